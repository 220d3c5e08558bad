/* Quake's MDL (1996): one mesh, skins that index the game's palette, and frames that store each
 * vertex as three bytes on one grid. The skin has a front half and a back half. A vertex on the
 * seam between them has a place in both, so it is split here. */
#include "formats/quake/quake.h"

#include "asset/validate.h"
#include "formats/flipbook.h"
#include "formats/io/path.h"
#include "formats/quake/clips.h"
#include "formats/quake/layout.h"
#include "formats/quake/palettes.h"
#include "formats/quake/space.h"
#include "formats/reading.h"

#define FRAMES_PER_SECOND 10

enum { VERSION = 6, HAS_HOLES = 1 << 14, HOLE_INDEX = 255 };
enum { BOX_BYTES = 8, TEXEL_BYTES = 12, TRIANGLE_BYTES = 16, VERTEX_BYTES = 4 };

typedef struct mdl_header {
    char magic[4];
    uint32_t version;
    zoe_vec3 step, origin; /* of the grid, in Quake's space */
    float radius, eye[3];
    uint32_t skin_count, skin_width, skin_height, vertex_count, triangle_count, entry_count;
    uint32_t synchronisation, flags;
    float size;
} mdl_header;

/* An entry of the file is one frame, or a group of frames that loops at its own times. */
typedef struct mdl_frame {
    const uint8_t *vertices;
    uint32_t group;    /* the entry's number, or ZOE_NONE for a single frame */
    float end_seconds; /* within its group */
} mdl_frame;

typedef struct mdl {
    mdl_header head;
    zoe_cursor in;
    const zoe_source *source;
    zoe_draft *draft;
    zoe_error *error;
    mdl_frame *frames;
    const char **names;
} mdl;

static bool fail_short(const mdl *file)
{
    return zoe_fail(file->error, ZOE_BAD_INPUT,
                    "the header lists more than the file holds; it may have been cut short");
}

static bool read_header(mdl *file)
{
    mdl_header *head = &file->head;
    if (!zoe_quake_read_header(file->in.bytes, head, sizeof *head))
        return fail_short(file);
    file->in.at = sizeof *head;
    if (head->version != VERSION)
        return zoe_fail(file->error, ZOE_UNSUPPORTED, "this is MDL version %u; only 6 is read",
                        head->version);
    if (!head->entry_count || !head->triangle_count)
        return zoe_fail(file->error, ZOE_BAD_INPUT, "it has no frames or no triangles");
    const zoe_vec3 far = zoe_vec3_add_scaled(head->origin, head->step, 255);
    return zoe_validate_finite(&far, sizeof far, "its scale or origin", file->error) &&
           zoe_validate_count(ZOE_MAX(head->skin_width, head->skin_height), ZOE_MAX_IMAGE_SIDE,
                              "texels along the skin", file->error) &&
           zoe_validate_count(head->vertex_count, ZOE_MAX_VERTICES, "vertices", file->error) &&
           zoe_validate_count(head->triangle_count, ZOE_MAX_TRIANGLES, "triangles", file->error);
}

/* ---- The skin ---- */

/* A game with other colours has them in gfx/palette.lmp, beside its folder of models. */
static bool read_palette(const mdl *file, zoe_color palette[256])
{
    static const char name[] = "../gfx/palette.lmp";
    zoe_source lump = {0};
    if (zoe_path_find(file->source->path, name, file->source->scratch) &&
        !zoe_source_open(file->source, name, &lump, file->error))
        return false;
    const bool usable = lump.bytes.size >= 3 * 256;
    if (lump.path && !usable)
        zoe_warn(file->error, "%s is too short; using Quake's palette", lump.path);
    zoe_quake1_palette(palette);
    for (size_t i = 0; usable && i < 256; i++) {
        const uint8_t *rgb = lump.bytes.data + 3 * i;
        palette[i] = ZOE_RGB(rgb[0], rgb[1], rgb[2]);
    }
    return true;
}

/* Steps over all the skins, and uses the first picture of the first. */
static bool read_skins(mdl *file, zoe_material *material)
{
    const size_t size = (size_t)file->head.skin_width * file->head.skin_height;
    const uint8_t *indices = NULL;
    bool animated = false;
    for (uint32_t s = 0; s < file->head.skin_count && !file->in.failed; s++) {
        const bool group = zoe_cursor_u32(&file->in) != 0;
        const uint32_t count = group ? zoe_cursor_u32(&file->in) : 1;
        zoe_cursor_take(&file->in, group ? count : 0, sizeof(float));
        const uint8_t *pictures = zoe_cursor_take(&file->in, (uint64_t)count * size, 1);
        if (s == 0 && count && size)
            indices = pictures;
        animated |= s == 0 && count > 1;
    }
    if (file->in.failed)
        return fail_short(file);
    if (animated)
        zoe_warn(file->error, "the skin is animated; only its first picture is used");
    if (!indices)
        return true;

    zoe_color palette[256], *texels = ZOE_TAKE(&file->draft->arena, zoe_color, size);
    if (!texels)
        return zoe_fail_memory(file->error);
    if (!read_palette(file, palette))
        return false;
    if (file->head.flags & HAS_HOLES) {
        palette[HOLE_INDEX] = 0;
        material->blend = ZOE_BLEND_MASK;
    }
    for (size_t i = 0; i < size; i++)
        texels[i] = palette[indices[i]];
    const zoe_image image = {file->head.skin_width, file->head.skin_height, texels};
    file->draft->images = ZOE_COPY(&file->draft->arena, &image, file->draft->image_count = 1);
    material->image = 0;
    return true;
}

/* ---- The mesh ---- */

/* `*originals` gets each of the mesh's vertices' numbers in a frame of the file. */
static bool read_triangles(mdl *file, zoe_draft_mesh *mesh, uint32_t **originals)
{
    const mdl_header *head = &file->head;
    zoe_cursor texels = zoe_cursor_slice(&file->in, head->vertex_count, TEXEL_BYTES);
    zoe_cursor triangles = zoe_cursor_slice(&file->in, head->triangle_count, TRIANGLE_BYTES);
    if (file->in.failed)
        return fail_short(file);
    const size_t most = 2 * (size_t)head->vertex_count;
    uint32_t *numbers = ZOE_NEW(file->source->scratch, uint32_t, most); /* each plus one */
    *originals = ZOE_NEW(file->source->scratch, uint32_t, most);
    mesh->triangle_count = head->triangle_count;
    mesh->indices = ZOE_TAKE(&file->draft->arena, uint32_t, 3 * (size_t)head->triangle_count);
    mesh->uvs = ZOE_TAKE(&file->draft->arena, zoe_vec2, most);
    if (!numbers || !*originals || !mesh->indices || !mesh->uvs)
        return zoe_fail_memory(file->error);

    const uint32_t half_width = head->skin_width / 2;
    bool in_front = true;
    for (uint32_t corner = 0; corner < 3 * head->triangle_count; corner++) {
        if (corner % 3 == 0)
            in_front = zoe_cursor_u32(&triangles) != 0;
        const uint32_t original = zoe_cursor_u32(&triangles);
        if (original >= head->vertex_count)
            return zoe_fail(file->error, ZOE_BAD_INPUT,
                            "triangle %u names a vertex that is not there", corner / 3);
        zoe_cursor_seek(&texels, (uint64_t)TEXEL_BYTES * original);
        const bool shifted = zoe_cursor_u32(&texels) != 0 && !in_front;
        uint32_t *number = &numbers[2 * original + shifted];
        if (!*number) {
            const float s = (float)(int32_t)zoe_cursor_u32(&texels) + (float)(shifted * half_width);
            const float t = (float)(int32_t)zoe_cursor_u32(&texels);
            mesh->uvs[mesh->vertex_count] =
                (zoe_vec2){(s + 0.5f) / (float)ZOE_MAX(head->skin_width, 1),
                           (t + 0.5f) / (float)ZOE_MAX(head->skin_height, 1)};
            (*originals)[mesh->vertex_count] = original;
            *number = ++mesh->vertex_count;
        }
        mesh->indices[zoe_turned_corner(corner)] = *number - 1;
    }
    return true;
}

static bool list_frames(mdl *file)
{
    zoe_cursor *in = &file->in;
    zoe_arena *scratch = file->source->scratch;
    for (uint32_t entry = 0; entry < file->head.entry_count && !in->failed; entry++) {
        const bool group = zoe_cursor_u32(in) != 0;
        const uint32_t count = group ? zoe_cursor_u32(in) : 1;
        zoe_cursor_take(in, group, BOX_BYTES);
        zoe_cursor times = zoe_cursor_slice(in, group ? count : 0, sizeof(float));
        for (uint32_t i = 0; i < count && !in->failed; i++) {
            const uint32_t f = file->draft->frame_count++;
            if (!zoe_validate_count(f + 1, ZOE_MAX_FRAMES, "frames", file->error))
                return false;
            zoe_cursor_take(in, 1, BOX_BYTES);
            const char *name = zoe_cursor_text(in, QUAKE_FRAME_NAME_BYTES, scratch);
            if (!name || !ZOE_APPEND(scratch, file->frames, f) ||
                !ZOE_APPEND(scratch, file->names, f))
                return zoe_fail_memory(file->error);
            file->names[f] = name;
            file->frames[f].vertices = zoe_cursor_take(in, file->head.vertex_count, VERTEX_BYTES);
            file->frames[f].group = group ? entry : ZOE_NONE;
            file->frames[f].end_seconds = zoe_cursor_float(&times);
        }
    }
    return (!in->failed && file->frames) || fail_short(file);
}

/* Keeps the file's own grid, so that the frames lose no more precision. */
static bool read_frames(const mdl *file, const uint32_t *originals, zoe_draft_mesh *mesh)
{
    const uint32_t count = file->draft->frame_count;
    const uint64_t total = (uint64_t)count * mesh->vertex_count;
    if (!zoe_validate_count(total, ZOE_MAX_SHAPE_VERTICES, "vertices in frames", file->error))
        return false;
    zoe_vec3 *vectors = ZOE_TAKE(&file->draft->arena, zoe_vec3, (size_t)total);
    zoe_box *boxes = ZOE_TAKE(&file->draft->arena, zoe_box, count);
    if (!vectors || !boxes)
        return zoe_fail_memory(file->error);
    mesh->positions = (zoe_draft_shapes){count, 8, vectors, boxes};
    mesh->normals.bits = 8;
    const zoe_vec3 origin = zoe_from_quake(file->head.origin);
    const zoe_vec3 step = zoe_from_quake(file->head.step);
    for (uint32_t f = 0; f < count; f++) {
        boxes[f] =
            zoe_box_include((zoe_box){origin, origin}, zoe_vec3_add_scaled(origin, step, 255));
        for (uint32_t v = 0; v < mesh->vertex_count; v++)
            *vectors++ = zoe_quake_grid_point(
                file->frames[f].vertices + (size_t)VERTEX_BYTES * originals[v], origin, step);
    }
    return true;
}

/* ---- Clips ---- */

static bool add_group_clip(const mdl *file, uint32_t first, uint32_t end)
{
    zoe_draft *draft = file->draft;
    const char *name = file->names[first];
    const zoe_clip_row row = {
        zoe_stem_as_name(name, zoe_split_number(name, strlen(name)).stem_length, &draft->arena),
        first, end - first, end - first, .frames_per_second = FRAMES_PER_SECOND};
    if (!row.name || !ZOE_APPEND(&draft->arena, draft->clips, draft->clip_count))
        return false;
    zoe_draft_clip *clip = &draft->clips[draft->clip_count++];
    if (!zoe_clip_from_row(&row, &draft->arena, clip))
        return false;
    /* Some tools leave the times at zero. Such a frame gets the usual length. */
    for (uint32_t i = 0; i < row.count; i++) {
        const float start = clip->frame_keys[i].seconds, stop = file->frames[first + i].end_seconds;
        clip->duration_seconds = stop > start ? stop : start + 1.0f / FRAMES_PER_SECOND;
        clip->frame_keys[i + 1].seconds = clip->duration_seconds;
    }
    return true;
}

static bool find_clips(const mdl *file)
{
    zoe_draft *draft = file->draft;
    if (!zoe_quake_listed_clips(file->source, draft, file->error))
        return false;
    for (uint32_t first = draft->clip_count ? draft->frame_count : 0, end;
         first < draft->frame_count; first = end) {
        const uint32_t group = file->frames[first].group;
        for (end = first + 1; end < draft->frame_count && file->frames[end].group == group;)
            end++;
        if (group == ZOE_NONE
                ? !zoe_quake_named_clips(file->names, first, end, FRAMES_PER_SECOND, draft)
                : !add_group_clip(file, first, end))
            return zoe_fail_memory(file->error);
    }
    return true;
}

bool zoe_mdl_read(const zoe_source *source, zoe_draft *draft, zoe_error *error)
{
    mdl file = {.in = {source->bytes}, .source = source, .draft = draft, .error = error};
    zoe_material material = ZOE_MATERIAL_DEFAULT;
    zoe_draft_mesh mesh = {0};
    uint32_t *originals = NULL;
    if (!read_header(&file) || !read_skins(&file, &material) ||
        !read_triangles(&file, &mesh, &originals) || !list_frames(&file) ||
        !read_frames(&file, originals, &mesh))
        return false;
    return (zoe_flipbook_set_mesh(draft, &mesh, &material) || zoe_fail_memory(error)) &&
           find_clips(&file);
}
