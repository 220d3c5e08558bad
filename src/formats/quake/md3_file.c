#include "formats/quake/md3_file.h"

#include "asset/validate.h"
#include "formats/folder.h"
#include "formats/lines.h"
#include "formats/path.h"
#include "formats/quake/space.h"

#include <string.h>

enum { NAME_BYTES = 64, FRAME_BYTES = 56, TAG_BYTES = 112, SURFACE_BYTES = 108 };

/* Well past what any engine takes, and few enough to search through. */
#define MOST_SURFACES 256u
#define MOST_TAGS 256u

static bool cut_short(zoe_error *error)
{
    return zoe_fail(error, ZOE_BAD_INPUT,
                    "its header lists more than the file holds; it may have been cut short");
}

/* Leaves `in` at the next surface. */
static bool open_surface(const zoe_md3 *file, zoe_cursor *in, zoe_md3_surface *surface,
                         zoe_error *error)
{
    const size_t start = in->at;
    const zoe_bytes bytes = {in->bytes.data + start, in->bytes.size - start};
    uint32_t words[10];
    zoe_cursor_u32(in);
    surface->name = zoe_cursor_text(in, NAME_BYTES, file->source.scratch);
    for (size_t i = 0; i < ZOE_COUNT(words); i++)
        words[i] = zoe_cursor_u32(in);
    surface->vertex_count = words[3];
    surface->triangle_count = words[4];
    surface->triangles = zoe_quake_section(bytes, words[5], words[4], 12);
    surface->uvs = zoe_quake_section(bytes, words[7], words[3], 8);
    surface->vertices = zoe_quake_section(bytes, words[8], (uint64_t)words[1] * words[3], 8);
    zoe_cursor shaders = zoe_quake_section(bytes, words[6], words[2], NAME_BYTES + 4);
    if (in->failed || shaders.failed || surface->triangles.failed || surface->uvs.failed ||
        surface->vertices.failed || words[9] < SURFACE_BYTES)
        return cut_short(error);
    surface->shader = zoe_cursor_text(&shaders, NAME_BYTES, file->source.scratch);
    zoe_cursor_seek(in, (uint64_t)start + words[9]);
    return words[1] == file->frame_count ||
           zoe_fail(error, ZOE_BAD_INPUT, "it has %u frames, but the model has %u", words[1],
                    file->frame_count);
}

static const char **read_names(zoe_cursor records, uint32_t count, size_t record_size,
                               size_t offset, size_t size, zoe_arena *arena)
{
    const char **names = ZOE_NEW(arena, const char *, count);
    for (uint32_t i = 0; names && i < count; i++) {
        zoe_cursor_seek(&records, i * record_size + offset);
        names[i] = zoe_cursor_text(&records, size, arena);
    }
    return names;
}

bool zoe_md3_open(const zoe_source *source, zoe_md3 *file, zoe_error *error)
{
    zoe_cursor in = {source->bytes};
    uint32_t words[9];
    zoe_cursor_u32(&in);
    const uint32_t version = zoe_cursor_u32(&in);
    zoe_cursor_take(&in, 1, NAME_BYTES);
    for (size_t i = 0; i < ZOE_COUNT(words); i++)
        words[i] = zoe_cursor_u32(&in);
    if (in.failed || !zoe_bytes_start_with(source->bytes, "IDP3"))
        return zoe_fail(error, ZOE_BAD_INPUT, "this is not an MD3: it has no IDP3 header");
    if (version != 15)
        return zoe_fail(error, ZOE_UNSUPPORTED, "this is MD3 version %u; only 15 is read", version);

    *file = (zoe_md3){*source, words[1], words[2], words[3]};
    const zoe_cursor frames = zoe_quake_section(in.bytes, words[5], words[1], FRAME_BYTES);
    file->tags = zoe_quake_section(in.bytes, words[6], (uint64_t)words[1] * words[2], TAG_BYTES);
    if (frames.failed || file->tags.failed)
        return cut_short(error);
    if (file->frame_count == 0)
        return zoe_fail(error, ZOE_BAD_INPUT, "it has no frames");
    if (!zoe_validate_count(file->frame_count, ZOE_MAX_FRAMES, "frames", error) ||
        !zoe_validate_count(file->tag_count, MOST_TAGS, "tags", error) ||
        !zoe_validate_count(file->surface_count, MOST_SURFACES, "surfaces", error))
        return false;

    zoe_arena *arena = source->scratch;
    file->frame_names = read_names(frames, file->frame_count, FRAME_BYTES, 40, 16, arena);
    file->tag_names = read_names(file->tags, file->tag_count, TAG_BYTES, 0, NAME_BYTES, arena);
    file->surfaces = ZOE_NEW(arena, zoe_md3_surface, file->surface_count);
    zoe_cursor_seek(&in, words[7]);
    for (uint32_t s = 0; file->surfaces && s < file->surface_count; s++)
        if (!open_surface(file, &in, &file->surfaces[s], error))
            return zoe_fail_in(error, "surface %u", s);
    return !arena->failed || zoe_fail_memory(error);
}

zoe_affine zoe_md3_tag(const zoe_md3 *file, uint32_t frame, uint32_t tag)
{
    zoe_cursor in = file->tags;
    zoe_cursor_seek(&in, ((uint64_t)frame * file->tag_count + tag) * TAG_BYTES + NAME_BYTES);
    const zoe_vec3 origin = zoe_quake_read_vec3(&in);
    const zoe_vec3 forward = zoe_vec3_normalize(zoe_quake_read_vec3(&in));
    const zoe_vec3 left = zoe_vec3_normalize(zoe_quake_read_vec3(&in));
    const zoe_vec3 up = zoe_vec3_normalize(zoe_quake_read_vec3(&in));
    return (zoe_affine){left, up, forward, origin};
}

void zoe_md3_frame(const zoe_md3_surface *surface, uint32_t frame, zoe_affine model_from_file,
                   zoe_vec3 *positions, zoe_vec3 *normals)
{
    zoe_cursor in = surface->vertices;
    zoe_cursor_seek(&in, (uint64_t)frame * surface->vertex_count * 8);
    for (uint32_t v = 0; v < surface->vertex_count; v++) {
        const float x = (int16_t)zoe_cursor_u16(&in), y = (int16_t)zoe_cursor_u16(&in);
        const float z = (int16_t)zoe_cursor_u16(&in);
        const float polar = (float)zoe_cursor_u8(&in) * (ZOE_PI / 128);
        const float azimuth = (float)zoe_cursor_u8(&in) * (ZOE_PI / 128);
        const zoe_vec3 place = zoe_vec3_scale((zoe_vec3){x, y, z}, 1.0f / ZOE_MD3_STEPS_PER_UNIT);
        const float ring = zoe_sin(polar);
        const zoe_vec3 normal = {zoe_cos(azimuth) * ring, zoe_sin(azimuth) * ring, zoe_cos(polar)};
        positions[v] = zoe_affine_point(model_from_file, zoe_from_quake(place));
        normals[v] = zoe_affine_vector(model_from_file, zoe_from_quake(normal));
    }
}

/* ---- Skins ---- */

size_t zoe_md3_without_detail(const char *name, size_t length)
{
    const bool marked = length > 2 && name[length - 2] == '_' && strchr("12", name[length - 1]);
    return marked ? length - 2 : length;
}

/* For lower.md3: lower_default.skin, or else the first lower_*.skin or lower.skin. */
static const char *choose_skin(const zoe_folder *folder, const char *model)
{
    const size_t stem = zoe_md3_without_detail(model, (size_t)(zoe_path_extension(model) - model));
    const char *chosen = NULL;
    for (size_t i = 0; i < folder->count; i++) {
        const char *name = folder->names[i];
        if (zoe_path_is(name, ".skin") && zoe_starts_like(name, model, stem) &&
            strchr("_.", name[stem]) && (!chosen || zoe_same_letters(name + stem, "_default.skin")))
            chosen = name;
    }
    return chosen;
}

static char *unquoted(char *text)
{
    for (char *quote = text; (quote = strchr(quote, '"'));)
        *quote = ' ';
    return zoe_trim(text);
}

bool zoe_md3_apply_skin(zoe_md3 *file, zoe_error *error)
{
    zoe_folder folder;
    if (!zoe_folder_beside(file->source.path, file->source.scratch, &folder))
        return zoe_fail_memory(error);
    const char *name = folder.count ? choose_skin(&folder, zoe_path_name(file->source.path)) : NULL;
    zoe_source skin;
    zoe_lines lines;
    if (!name)
        return true;
    if (!zoe_source_open(&file->source, name, &skin, error))
        return false;
    if (!zoe_lines_open(&skin, &lines, error))
        return zoe_fail_in(error, "%s", skin.path);
    for (char *line; (line = zoe_lines_next(&lines));) {
        char *comma = strchr(line, ',');
        if (!comma)
            continue;
        *comma = 0;
        const char *key = unquoted(line), *shader = unquoted(comma + 1);
        for (uint32_t s = 0; s < file->surface_count; s++) {
            const char *own = file->surfaces[s].name;
            const size_t length = zoe_md3_without_detail(own, strlen(own));
            if (zoe_same_letters(key, own) || (zoe_starts_like(key, own, length) && !key[length]))
                file->surfaces[s].shader = shader;
        }
    }
    return true;
}
