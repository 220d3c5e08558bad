/* MD2: one mesh and one skin. Each frame stores every vertex as three bytes on a grid of its own.
 * A corner has one index for its place and another for its texel, so vertices are split here. */
#include "formats/quake/quake.h"

#include "asset/validate.h"
#include "core/letters.h"
#include "formats/flipbook.h"
#include "formats/io/folder.h"
#include "formats/io/path.h"
#include "formats/quake/clips.h"
#include "formats/quake/layout.h"
#include "formats/quake/space.h"
#include "formats/reading.h"
#include "formats/texture.h"

enum { MOST_SKINS = 32 }; /* as in the game */

typedef struct md2 {
    md2_header head;
    zoe_cursor skins, texels, triangles, frames;
} md2;

static bool read_header(zoe_bytes bytes, md2 *file, zoe_error *error)
{
    md2_header head;
    if (!zoe_quake_read_header(bytes, &head, sizeof head) || !zoe_bytes_start_with(bytes, "IDP2"))
        return zoe_fail(error, ZOE_BAD_INPUT, "this is not an MD2: it has no IDP2 header");
    if (head.version != MD2_VERSION)
        return zoe_fail(error, ZOE_UNSUPPORTED, "this is MD2 version %u; only 8 is read",
                        head.version);
    *file = (md2){
        head,
        zoe_bytes_section(bytes, head.skins_at, head.skin_count, QUAKE_NAME_BYTES),
        zoe_bytes_section(bytes, head.texels_at, head.texel_count, MD2_TEXEL_BYTES),
        zoe_bytes_section(bytes, head.triangles_at, head.triangle_count, MD2_TRIANGLE_BYTES),
        zoe_bytes_section(bytes, head.frames_at, head.frame_count, head.frame_bytes),
    };
    if (file->skins.failed || file->texels.failed || file->triangles.failed ||
        file->frames.failed ||
        head.frame_bytes < MD2_FRAME_HEADER_BYTES + MD2_PLACE_BYTES * (uint64_t)head.place_count)
        return zoe_fail(error, ZOE_BAD_INPUT,
                        "the header lists more than the file holds; it may have been cut short");
    if (!head.frame_count || !head.triangle_count)
        return zoe_fail(error, ZOE_BAD_INPUT, "it has no frames or no triangles");
    return zoe_validate_count(head.frame_count, ZOE_MAX_FRAMES, "frames", error) &&
           zoe_validate_count(head.triangle_count, ZOE_MAX_TRIANGLES, "triangles", error);
}

/* `places` gets each vertex's index in a frame. */
static bool read_triangles(md2 *file, zoe_arena *scratch, zoe_draft_mesh *mesh, uint16_t *places,
                           zoe_error *error)
{
    zoe_table vertices = {scratch};
    for (uint32_t corner = 0; corner < 3 * file->head.triangle_count; corner++) {
        zoe_cursor_seek(&file->triangles, corner / 3 * MD2_TRIANGLE_BYTES + corner % 3 * 2);
        const uint16_t place = zoe_cursor_u16(&file->triangles);
        zoe_cursor_take(&file->triangles, 2, sizeof place); /* on to the same corner's texel */
        const uint32_t texel = mesh->uvs ? zoe_cursor_u16(&file->triangles) : 0;
        if (place >= file->head.place_count || (mesh->uvs && texel >= file->head.texel_count))
            return zoe_fail(error, ZOE_BAD_INPUT, "triangle %u names a vertex that is not there",
                            corner / 3);
        const uint32_t v = zoe_table_put(&vertices, texel << 16 | place, NULL, mesh->vertex_count);
        if (v == ZOE_NONE)
            return zoe_fail_memory(error);
        mesh->indices[zoe_turned_corner(corner)] = v;
        mesh->vertex_count += v == mesh->vertex_count;
        places[v] = place;
        if (mesh->uvs) {
            zoe_cursor_seek(&file->texels, MD2_TEXEL_BYTES * texel);
            const float s = (int16_t)zoe_cursor_u16(&file->texels);
            const float t = (int16_t)zoe_cursor_u16(&file->texels);
            mesh->uvs[v] = (zoe_vec2){(s + 0.5f) / (float)file->head.skin_width,
                                      (t + 0.5f) / (float)file->head.skin_height};
        }
    }
    return true;
}

/* Keeps the file's own grids, so that a frame costs what it did and loses nothing more. */
static bool read_frames(md2 *file, const uint16_t *places, const char **names, zoe_arena *arena,
                        zoe_draft_mesh *mesh, zoe_error *error)
{
    const uint64_t total = (uint64_t)file->head.frame_count * mesh->vertex_count;
    if (!zoe_validate_count(total, ZOE_MAX_SHAPE_VERTICES, "vertices in frames", error))
        return false;
    zoe_vec3 *vectors = ZOE_TAKE(arena, zoe_vec3, (size_t)total);
    zoe_box *boxes = ZOE_TAKE(arena, zoe_box, file->head.frame_count);
    if (!vectors || !boxes)
        return zoe_fail_memory(error);
    mesh->positions = (zoe_draft_shapes){file->head.frame_count, 8, vectors, boxes};
    mesh->normals.bits = 8;
    for (uint32_t f = 0; f < file->head.frame_count; f++) {
        zoe_cursor frame = zoe_cursor_slice(&file->frames, 1, file->head.frame_bytes);
        const zoe_vec3 step = zoe_quake_read_vec3(&frame), origin = zoe_quake_read_vec3(&frame);
        const zoe_vec3 far = zoe_vec3_add_scaled(origin, step, 255);
        if (!zoe_validate_finite(&far, sizeof far, "its scale or origin", error))
            return zoe_fail_in(error, "frame %u", f);
        boxes[f] = zoe_box_include((zoe_box){origin, origin}, far);
        names[f] = zoe_cursor_text(&frame, QUAKE_FRAME_NAME_BYTES, arena);
        const uint8_t *bytes = zoe_cursor_take(&frame, file->head.place_count, MD2_PLACE_BYTES);
        for (uint32_t v = 0; v < mesh->vertex_count; v++)
            *vectors++ = zoe_quake_grid_point(bytes + MD2_PLACE_BYTES * places[v], origin, step);
    }
    return !arena->failed || zoe_fail_memory(error);
}

/* How likely a file is to be the skin of `model`, by its name. A player is always tris.md2, names
 * no skin, and lies among its skins and their icons (*_i.pcx). */
static int skin_rank(const char *name, const char *model, bool among_skins)
{
    const bool is_image = zoe_path_is(name, ".pcx .png .tga .jpg .jpeg .bmp");
    const size_t length = (size_t)(zoe_path_extension(name) - name);
    const size_t stem = (size_t)(zoe_path_extension(model) - model);
    if (!is_image || (length > 2 && zoe_starts_like(name + length - 2, "_i", 2)))
        return 0;
    if (zoe_starts_like(name, model, stem))
        return length == stem ? 4 : 3;
    if (!(among_skins || zoe_same_letters(model, "tris.md2")) || zoe_starts_like(name, "w_", 2))
        return 0;
    return zoe_starts_like(name, "weapon", 6) ? 1 : 2;
}

/* The likeliest image beside the model, or else in its skins folder, where any image is a skin. */
static const char *search_for_skin(const zoe_source *source)
{
    static const char *const places[] = {"", "skins/", "Skins/"};
    const char *chosen = NULL, *model = source->path ? zoe_path_name(source->path) : NULL;
    for (size_t p = 0; model && !chosen && p < ZOE_COUNT(places); p++) {
        zoe_folder folder;
        const char *inside = zoe_format(source->scratch, "%.*s%s", (int)(model - source->path),
                                        source->path, places[p]);
        if (!zoe_folder_beside(inside, source->scratch, &folder))
            return NULL;
        int best = 0;
        for (size_t i = 0; i < folder.count; i++) {
            const int rank = skin_rank(folder.names[i], model, p > 0);
            if (rank > best)
                chosen = zoe_format(source->scratch, "%s%s", places[p], folder.names[i]);
            best = ZOE_MAX(best, rank);
        }
    }
    return chosen;
}

/* The first skin that the file names and we can find, or else the likeliest image, or else the
 * first name, for the warning. NULL if there is none of these. */
static const char *choose_skin(const zoe_source *source, md2 *file)
{
    const char *missing = NULL;
    for (uint32_t i = 0; i < ZOE_MIN(file->head.skin_count, MOST_SKINS); i++) {
        const char *name = zoe_cursor_text(&file->skins, QUAKE_NAME_BYTES, source->scratch);
        if (!name || !*name)
            continue;
        const char *found = zoe_texture_find_any_kind(source, name);
        const char *moved = zoe_format(source->scratch, "skins/%s", zoe_path_name(name));
        if (found || (moved && (found = zoe_texture_find_any_kind(source, moved))))
            return found;
        missing = missing ? missing : name;
    }
    const char *likeliest = search_for_skin(source);
    return likeliest ? likeliest : missing;
}

bool zoe_md2_read(const zoe_source *source, zoe_draft *draft, zoe_error *error)
{
    md2 file;
    if (!read_header(source->bytes, &file, error))
        return false;
    zoe_arena *arena = &draft->arena;
    const size_t corners = 3 * (size_t)file.head.triangle_count;
    const bool textured = file.head.texel_count && file.head.skin_width && file.head.skin_height;
    zoe_draft_mesh mesh = {.triangle_count = file.head.triangle_count,
                           .indices = ZOE_TAKE(arena, uint32_t, corners),
                           .uvs = textured ? ZOE_TAKE(arena, zoe_vec2, corners) : NULL};
    uint16_t *places = ZOE_NEW(source->scratch, uint16_t, corners);
    const char **names = ZOE_NEW(source->scratch, const char *, file.head.frame_count);
    const char *skin = textured ? choose_skin(source, &file) : NULL;
    if (arena->failed || source->scratch->failed)
        return zoe_fail_memory(error);

    zoe_material material = ZOE_MATERIAL_DEFAULT;
    zoe_textures textures = {{source->scratch}};
    if (!read_triangles(&file, source->scratch, &mesh, places, error) ||
        !read_frames(&file, places, names, arena, &mesh, error) ||
        (skin && !zoe_texture_add(source, skin, &textures, draft, &material.image, error)))
        return false;
    draft->frame_count = file.head.frame_count;
    if (textured && !skin && source->path)
        zoe_warn(error,
                 "drawing without a texture: the model names no skin, and no image beside it "
                 "or in skins/ looks like one");
    if (!zoe_flipbook_set_mesh(draft, &mesh, &material))
        return zoe_fail_memory(error);
    return zoe_quake_find_clips(source, names, ZOE_MD2_FRAMES_PER_SECOND, draft, error) &&
           zoe_textures_decode(&textures, false, draft, error);
}
