#include "formats/quake/md3_file.h"

#include "asset/validate.h"
#include "core/letters.h"
#include "formats/io/folder.h"
#include "formats/io/lines.h"
#include "formats/io/path.h"
#include "formats/quake/layout.h"
#include "formats/quake/space.h"

#include <string.h>

/* Well past what any engine takes, and few enough to search through. */
#define MOST_SURFACES 256u
#define MOST_TAGS 256u

static bool cut_short(zoe_error *error)
{
    return zoe_fail(error, ZOE_BAD_INPUT,
                    "its header lists more than the file holds; it may have been cut short");
}

/* Takes the surface off the front of `rest`. */
static bool open_surface(const zoe_md3 *file, zoe_cursor *rest, zoe_md3_surface *surface,
                         zoe_error *error)
{
    const zoe_bytes bytes = {rest->bytes.data + rest->at, rest->bytes.size - rest->at};
    md3_surface_header head;
    if (rest->failed || !zoe_quake_read_header(bytes, &head, sizeof head) ||
        head.end_at < sizeof head)
        return cut_short(error);
    zoe_arena *scratch = file->source.scratch;
    zoe_cursor name = {bytes, offsetof(md3_surface_header, name)};
    zoe_cursor shaders =
        zoe_bytes_section(bytes, head.shaders_at, head.shader_count, MD3_SHADER_BYTES);
    *surface = (zoe_md3_surface){
        .name = zoe_cursor_text(&name, sizeof head.name, scratch),
        .vertex_count = head.vertex_count,
        .triangle_count = head.triangle_count,
        .triangles =
            zoe_bytes_section(bytes, head.triangles_at, head.triangle_count, MD3_TRIANGLE_BYTES),
        .uvs = zoe_bytes_section(bytes, head.uvs_at, head.vertex_count, MD3_UV_BYTES),
        .vertices =
            zoe_bytes_section(bytes, head.vertices_at,
                              (uint64_t)head.frame_count * head.vertex_count, MD3_VERTEX_BYTES),
    };
    if (shaders.failed || surface->triangles.failed || surface->uvs.failed ||
        surface->vertices.failed)
        return cut_short(error);
    surface->shader = zoe_cursor_text(&shaders, QUAKE_NAME_BYTES, scratch);
    zoe_cursor_take(rest, head.end_at, 1);
    return head.frame_count == file->frame_count ||
           zoe_fail(error, ZOE_BAD_INPUT, "it has %u frames, but the model has %u",
                    head.frame_count, file->frame_count);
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
    const zoe_bytes bytes = source->bytes;
    md3_header head;
    if (!zoe_quake_read_header(bytes, &head, sizeof head) || !zoe_bytes_start_with(bytes, "IDP3"))
        return zoe_fail(error, ZOE_BAD_INPUT, "this is not an MD3: it has no IDP3 header");
    if (head.version != MD3_VERSION)
        return zoe_fail(error, ZOE_UNSUPPORTED, "this is MD3 version %u; only 15 is read",
                        head.version);

    *file = (zoe_md3){*source, head.frame_count, head.tag_count, head.surface_count};
    const zoe_cursor frames =
        zoe_bytes_section(bytes, head.frames_at, head.frame_count, MD3_FRAME_BYTES);
    file->tags = zoe_bytes_section(bytes, head.tags_at, (uint64_t)head.frame_count * head.tag_count,
                                   MD3_TAG_BYTES);
    if (frames.failed || file->tags.failed)
        return cut_short(error);
    if (file->frame_count == 0)
        return zoe_fail(error, ZOE_BAD_INPUT, "it has no frames");
    if (!zoe_validate_count(file->frame_count, ZOE_MAX_FRAMES, "frames", error) ||
        !zoe_validate_count(file->tag_count, MOST_TAGS, "tags", error) ||
        !zoe_validate_count(file->surface_count, MOST_SURFACES, "surfaces", error))
        return false;

    zoe_arena *arena = source->scratch;
    file->frame_names =
        read_names(frames, file->frame_count, MD3_FRAME_BYTES,
                   MD3_FRAME_BYTES - QUAKE_FRAME_NAME_BYTES, QUAKE_FRAME_NAME_BYTES, arena);
    file->tag_names =
        read_names(file->tags, file->tag_count, MD3_TAG_BYTES, 0, QUAKE_NAME_BYTES, arena);
    file->surfaces = ZOE_NEW(arena, zoe_md3_surface, file->surface_count);
    zoe_cursor rest = {bytes};
    zoe_cursor_seek(&rest, head.surfaces_at);
    for (uint32_t s = 0; file->surfaces && s < file->surface_count; s++)
        if (!open_surface(file, &rest, &file->surfaces[s], error))
            return zoe_fail_in(error, "surface %u", s);
    return !arena->failed || zoe_fail_memory(error);
}

zoe_affine zoe_md3_tag(const zoe_md3 *file, uint32_t frame, uint32_t tag)
{
    zoe_cursor in = file->tags;
    zoe_cursor_seek(&in,
                    ((uint64_t)frame * file->tag_count + tag) * MD3_TAG_BYTES + QUAKE_NAME_BYTES);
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
    zoe_cursor_seek(&in, (uint64_t)frame * surface->vertex_count * MD3_VERTEX_BYTES);
    for (uint32_t v = 0; v < surface->vertex_count; v++) {
        const float x = (int16_t)zoe_cursor_u16(&in), y = (int16_t)zoe_cursor_u16(&in);
        const float z = (int16_t)zoe_cursor_u16(&in);
        const float polar = (float)zoe_cursor_u8(&in) * (ZOE_PI / 128);
        const float azimuth = (float)zoe_cursor_u8(&in) * (ZOE_PI / 128);
        const zoe_vec3 place = zoe_vec3_scale((zoe_vec3){x, y, z}, 1.0f / MD3_STEPS_PER_UNIT);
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
