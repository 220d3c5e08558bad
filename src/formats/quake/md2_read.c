/* MD2: one mesh and one skin. Each frame stores every vertex as three bytes on a grid of its own.
 * A corner has one index for its place and another for its texel, so vertices are split here. */
#include "formats/quake/quake.h"

#include "asset/validate.h"
#include "formats/folder.h"
#include "formats/path.h"
#include "formats/quake/clips.h"
#include "formats/quake/space.h"
#include "formats/reading.h"
#include "formats/texture.h"

typedef struct md2 {
    uint32_t skin_width, skin_height, frame_size;
    uint32_t skin_count, place_count, texel_count, triangle_count, frame_count;
    zoe_cursor skins, texels, triangles, frames;
} md2;

static bool read_header(zoe_bytes bytes, md2 *file, zoe_error *error)
{
    uint32_t words[17];
    zoe_cursor in = {bytes};
    for (size_t i = 0; i < ZOE_COUNT(words); i++)
        words[i] = zoe_cursor_u32(&in);
    if (in.failed || !zoe_bytes_start_with(bytes, "IDP2"))
        return zoe_fail(error, ZOE_BAD_INPUT, "this is not an MD2: it has no IDP2 header");
    if (words[1] != 8)
        return zoe_fail(error, ZOE_UNSUPPORTED, "this is MD2 version %u; only 8 is read", words[1]);
    *file = (md2){words[2], words[3], words[4], words[5], words[6], words[7], words[8], words[10]};
    file->skins = zoe_quake_section(bytes, words[11], file->skin_count, 64);
    file->texels = zoe_quake_section(bytes, words[12], file->texel_count, 4);
    file->triangles = zoe_quake_section(bytes, words[13], file->triangle_count, 12);
    file->frames = zoe_quake_section(bytes, words[14], file->frame_count, file->frame_size);
    if (file->skins.failed || file->texels.failed || file->triangles.failed ||
        file->frames.failed || file->frame_size < 40 + 4 * (uint64_t)file->place_count)
        return zoe_fail(error, ZOE_BAD_INPUT,
                        "the header lists more than the file holds; it may have been cut short");
    if (!file->frame_count || !file->triangle_count)
        return zoe_fail(error, ZOE_BAD_INPUT, "it has no frames or no triangles");
    return zoe_validate_count(file->frame_count, ZOE_MAX_FRAMES, "frames", error) &&
           zoe_validate_count(file->triangle_count, ZOE_MAX_TRIANGLES, "triangles", error);
}

/* `places` gets each vertex's index in a frame. */
static bool read_triangles(md2 *file, zoe_arena *scratch, zoe_draft_mesh *mesh, uint16_t *places,
                           zoe_error *error)
{
    zoe_table vertices = {scratch};
    for (uint32_t corner = 0; corner < 3 * file->triangle_count; corner++) {
        zoe_cursor_seek(&file->triangles, corner / 3 * 12 + corner % 3 * 2);
        const uint16_t place = zoe_cursor_u16(&file->triangles);
        zoe_cursor_take(&file->triangles, 2, 2);
        const uint32_t texel = mesh->uvs ? zoe_cursor_u16(&file->triangles) : 0;
        if (place >= file->place_count || (mesh->uvs && texel >= file->texel_count))
            return zoe_fail(error, ZOE_BAD_INPUT, "triangle %u names a vertex that is not there",
                            corner / 3);
        const uint32_t v = zoe_table_put(&vertices, texel << 16 | place, NULL, mesh->vertex_count);
        if (v == ZOE_NONE)
            return zoe_fail_memory(error);
        mesh->indices[zoe_turned_corner(corner)] = v;
        mesh->vertex_count += v == mesh->vertex_count;
        places[v] = place;
        if (mesh->uvs) {
            zoe_cursor_seek(&file->texels, 4 * texel);
            const float s = (int16_t)zoe_cursor_u16(&file->texels);
            const float t = (int16_t)zoe_cursor_u16(&file->texels);
            mesh->uvs[v] = (zoe_vec2){(s + 0.5f) / (float)file->skin_width,
                                      (t + 0.5f) / (float)file->skin_height};
        }
    }
    return true;
}

/* Keeps the file's own grids, so that a frame costs what it did and loses nothing more. */
static bool read_frames(md2 *file, const uint16_t *places, const char **names, zoe_arena *arena,
                        zoe_draft_mesh *mesh, zoe_error *error)
{
    const uint64_t total = (uint64_t)file->frame_count * mesh->vertex_count;
    if (!zoe_validate_count(total, ZOE_MAX_SHAPE_VERTICES, "vertices in frames", error))
        return false;
    zoe_vec3 *vectors = ZOE_TAKE(arena, zoe_vec3, (size_t)total);
    zoe_box *boxes = ZOE_TAKE(arena, zoe_box, file->frame_count);
    if (!vectors || !boxes)
        return zoe_fail_memory(error);
    mesh->positions = (zoe_draft_shapes){file->frame_count, 8, vectors, boxes};
    mesh->normals.bits = 8;
    for (uint32_t f = 0; f < file->frame_count; f++) {
        zoe_cursor frame = zoe_cursor_slice(&file->frames, 1, file->frame_size);
        const zoe_vec3 step = zoe_quake_read_vec3(&frame), origin = zoe_quake_read_vec3(&frame);
        const zoe_vec3 far = zoe_vec3_add_scaled(origin, step, 255);
        if (!zoe_validate_finite(&far, sizeof far, "its scale or origin", error))
            return zoe_fail_in(error, "frame %u", f);
        boxes[f] = zoe_box_include((zoe_box){origin, origin}, far);
        names[f] = zoe_cursor_text(&frame, 16, arena);
        const uint8_t *bytes = zoe_cursor_take(&frame, file->place_count, 4);
        for (uint32_t v = 0; v < mesh->vertex_count; v++) {
            const uint8_t *at = bytes + 4 * places[v];
            const zoe_vec3 n = zoe_from_quake((zoe_vec3){at[0], at[1], at[2]});
            *vectors++ = zoe_vec3_add(origin, (zoe_vec3){n.x * step.x, n.y * step.y, n.z * step.z});
        }
    }
    return !arena->failed || zoe_fail_memory(error);
}

/* How well a file's name says "I am the skin of `model`". A player is always tris.md2, names no
 * skin, and lies among its skins and their icons (*_i.pcx). */
static int skin_rank(const char *name, const char *model)
{
    const bool is_image = zoe_path_is(name, ".pcx .png .tga .jpg .jpeg .bmp");
    const size_t length = (size_t)(zoe_path_extension(name) - name);
    const size_t stem = (size_t)(zoe_path_extension(model) - model);
    if (!is_image || (length > 2 && zoe_starts_like(name + length - 2, "_i", 2)))
        return 0;
    if (zoe_starts_like(name, model, stem))
        return length == stem ? 4 : 3;
    if (!zoe_same_letters(model, "tris.md2") || zoe_starts_like(name, "w_", 2))
        return 0;
    return zoe_starts_like(name, "weapon", 6) ? 1 : 2;
}

/* The first skin that the file names and we can find, or else the likeliest image beside it, or
 * else the first name, for the warning. NULL if there is none of these. */
static const char *choose_skin(const zoe_source *source, md2 *file)
{
    const char *chosen = NULL;
    zoe_folder folder;
    if (!zoe_folder_beside(source->path, source->scratch, &folder))
        return NULL;
    for (uint32_t i = 0; i < ZOE_MIN(file->skin_count, 32); i++) {
        const char *name = zoe_cursor_text(&file->skins, 64, source->scratch);
        const char *found = name && *name ? zoe_texture_find_any_kind(source, name) : NULL;
        if (found)
            return found;
        chosen = chosen || !name || !*name ? chosen : name;
    }
    int best = 0;
    for (size_t i = 0; i < folder.count; i++) {
        const int rank = skin_rank(folder.names[i], zoe_path_name(source->path));
        chosen = rank > best ? folder.names[i] : chosen;
        best = ZOE_MAX(best, rank);
    }
    return chosen;
}

bool zoe_md2_read(const zoe_source *source, zoe_draft *draft, zoe_error *error)
{
    md2 file;
    if (!read_header(source->bytes, &file, error))
        return false;
    zoe_arena *arena = &draft->arena;
    const size_t corners = 3 * (size_t)file.triangle_count;
    const bool textured = file.texel_count && file.skin_width && file.skin_height;
    zoe_draft_mesh mesh = {.triangle_count = file.triangle_count,
                           .indices = ZOE_TAKE(arena, uint32_t, corners),
                           .uvs = textured ? ZOE_TAKE(arena, zoe_vec2, corners) : NULL};
    uint16_t *places = ZOE_NEW(source->scratch, uint16_t, corners);
    const char **names = ZOE_NEW(source->scratch, const char *, file.frame_count);
    const char *skin = textured ? choose_skin(source, &file) : NULL;
    if (arena->failed || source->scratch->failed)
        return zoe_fail_memory(error);

    zoe_material material = ZOE_MATERIAL_DEFAULT;
    zoe_table textures = {source->scratch};
    if (!read_triangles(&file, source->scratch, &mesh, places, error) ||
        !read_frames(&file, places, names, arena, &mesh, error) ||
        (skin && !zoe_texture_add(source, skin, &textures, draft, &material.image, error)))
        return false;
    const zoe_part part = {.node = ZOE_NONE, .skin = ZOE_NONE};
    draft->technique = ZOE_VERTEX;
    draft->frame_count = file.frame_count;
    draft->materials = ZOE_COPY(arena, &material, draft->material_count = 1);
    draft->meshes = ZOE_COPY(arena, &mesh, draft->mesh_count = 1);
    draft->parts = ZOE_COPY(arena, &part, draft->part_count = 1);
    if (arena->failed)
        return zoe_fail_memory(error);
    return zoe_quake_find_clips(source, names, ZOE_MD2_FRAMES_PER_SECOND, draft, error);
}
