/* Writes an MD3. Positions are whole 64ths of a unit, so the model is scaled to Quake's size, and
 * it is cut into surfaces that the original engine's buffers can hold. */
#include "formats/quake/quake.h"

#include "formats/io/path.h"
#include "formats/io/table.h"
#include "formats/quake/export/game.h"
#include "formats/quake/layout.h"
#include "formats/quake/shader.h"
#include "formats/quake/space.h"

#include <stdio.h>

#define FARTHEST 511.0f /* what 16 bits reach */

/* Quake 3 stops if it has to resample a wider texture to a power of two. */
#define WIDEST_RESAMPLED 2048u

/* By default Quake 3 has 56 MB for a level and all of its models. */
#define LARGE_BYTES (16u << 20)

typedef struct surface {
    uint32_t material, vertex_count, triangle_count;
    uint32_t vertices[ZOE_MD3_MAX_SURFACE_VERTICES];
    uint32_t indices[3 * ZOE_MD3_MAX_SURFACE_TRIANGLES];
} surface;

typedef struct md3 {
    zoe_frame_export *frame_export;
    float scale;
    uint32_t surface_count, tag_count;
    surface *surfaces;
    uint32_t tags[ZOE_MD3_MAX_TAGS];
    zoe_buffer script;
} md3;

/* Each material fills one surface after another, in the order of its triangles. */
static bool split(md3 *file, zoe_error *error)
{
    zoe_frame_export *frame_export = file->frame_export;
    zoe_table local = {&frame_export->draft.arena};
    surface **filling = ZOE_NEW(local.arena, surface *, frame_export->draft.material_count);
    file->surfaces = ZOE_NEW(local.arena, surface, ZOE_MD3_MAX_SURFACES);
    if (!filling || !file->surfaces)
        return zoe_fail_memory(error);
    for (uint32_t t = 0; t < frame_export->triangle_count; t++) {
        const zoe_frame_export_triangle *triangle = &frame_export->triangles[t];
        surface *to = filling[triangle->material];
        if (!to || to->vertex_count + 3 > ZOE_MD3_MAX_SURFACE_VERTICES ||
            to->triangle_count == ZOE_MD3_MAX_SURFACE_TRIANGLES) {
            if (file->surface_count == ZOE_MD3_MAX_SURFACES)
                return zoe_fail(error, ZOE_PAST_LIMIT,
                                "MD3 holds %u surfaces, each of one material and %u vertices; "
                                "bake the model with fewer triangles or materials",
                                ZOE_MD3_MAX_SURFACES, ZOE_MD3_MAX_SURFACE_VERTICES);
            to = filling[triangle->material] = &file->surfaces[file->surface_count++];
            to->material = triangle->material;
        }
        for (uint32_t c = 0; c < 3; c++) {
            const uint64_t key = (uint64_t)(to - file->surfaces) << 32 | triangle->corners[c];
            const uint32_t index = zoe_table_put(&local, key, NULL, to->vertex_count);
            if (index == ZOE_NONE)
                return zoe_fail_memory(error);
            if (index == to->vertex_count)
                to->vertices[to->vertex_count++] = triangle->corners[c];
            to->indices[3 * to->triangle_count + c] = index;
        }
        to->triangle_count++;
    }
    return true;
}

static void choose_tags(md3 *file, const zoe_error *error)
{
    const zoe_draft *draft = &file->frame_export->draft;
    uint32_t count = 0;
    for (uint32_t n = 0; n < draft->node_count; n++)
        if (draft->nodes[n].locator && count++ < ZOE_MD3_MAX_TAGS)
            file->tags[file->tag_count++] = n;
    if (count > ZOE_MD3_MAX_TAGS)
        zoe_warn(error, "MD3 holds %u tags, so the last %u locators are left out", ZOE_MD3_MAX_TAGS,
                 count - ZOE_MD3_MAX_TAGS);
}

/* Uncompressed and from the bottom up, as Quake 3 reads it. The tint is multiplied in. */
static void write_tga(const zoe_draft *draft, const zoe_material *material, zoe_buffer *out)
{
    const zoe_image *image = material->image == ZOE_NONE ? NULL : &draft->images[material->image];
    const uint32_t width = image ? image->width : 8, height = image ? image->height : 8;
    const size_t channels = material->blend == ZOE_BLEND_OPAQUE ? 3 : 4;
    zoe_buffer_add(out, (uint8_t[12]){[2] = 2}, 12); /* type 2: true colour */
    zoe_buffer_u16(out, (uint16_t)width);
    zoe_buffer_u16(out, (uint16_t)height);
    zoe_buffer_u8(out, (uint8_t)(8 * channels));
    zoe_buffer_u8(out, channels == 4 ? 8 : 0);
    uint8_t *bytes = zoe_buffer_extend(out, channels * width * height);
    static const int order[] = {ZOE_BLUE, ZOE_GREEN, ZOE_RED, ZOE_ALPHA};
    for (uint32_t y = height; bytes && y-- > 0;)
        for (uint32_t x = 0; x < width; x++) {
            zoe_color color =
                zoe_color_mul(image ? zoe_image_at(image, x, y) : ZOE_WHITE, material->color);
            if (material->blend == ZOE_BLEND_MASK) /* a script cannot choose its cutoff */
                color = zoe_color_channel(color, ZOE_ALPHA) >= material->cutoff
                            ? color | ZOE_BLACK
                            : color & ~ZOE_BLACK;
            for (size_t c = 0; c < channels; c++)
                *bytes++ = (uint8_t)zoe_color_channel(color, order[c]);
        }
}

/* Surfaces that look alike share a file. Gives the name by which the model refers to it. */
static bool look_alike(const zoe_material *a, const zoe_material *b)
{
    return a->image == b->image && a->color == b->color && a->blend == b->blend &&
           a->cutoff == b->cutoff && a->double_sided == b->double_sided && a->unlit == b->unlit &&
           a->wrap_u == b->wrap_u && a->wrap_v == b->wrap_v;
}

static bool check_texture(const md3 *file, const zoe_material *material, zoe_error *error)
{
    if (material->image == ZOE_NONE)
        return true;
    const zoe_image *image = &file->frame_export->draft.images[material->image];
    if (material->wrap_u != material->wrap_v || material->wrap_u == ZOE_WRAP_MIRROR)
        zoe_warn(error, "MD3 cannot mirror a texture, or clamp it one way; \"%.60s\" repeats",
                 material->name);
    const bool resampled = image->width & (image->width - 1) || image->height & (image->height - 1);
    return !file->frame_export->engine || !resampled || image->width <= WIDEST_RESAMPLED ||
           zoe_fail(error, ZOE_UNSUPPORTED,
                    "Quake 3 cannot load a texture of %u by %u; add --texture-size %u",
                    image->width, image->height, WIDEST_RESAMPLED);
}

/* Surfaces that look alike share a file and a shader. Gives the name that the model stores. */
static const char *add_texture(md3 *file, uint32_t index, zoe_files *files, zoe_error *error)
{
    const zoe_material *materials = file->frame_export->draft.materials;
    const zoe_material *own = &materials[file->surfaces[index].material];
    uint32_t first = 0;
    while (!look_alike(&materials[file->surfaces[first].material], own))
        first++;
    const char *ending = zoe_format(files->arena, "_skin%u.tga", first);
    const char *path =
        ending ? zoe_path_with_ending(file->frame_export->path, ending, files->arena) : NULL;
    if (!path) {
        (void)zoe_fail_memory(error);
        return NULL;
    }
    const char *name = zoe_quake_reference(file->frame_export, path, files->arena, error);
    if (!name || first < index)
        return name;
    zoe_buffer tga = {files->arena};
    if (!check_texture(file, own, error))
        return NULL;
    write_tga(&file->frame_export->draft, own, &tga);
    if (file->frame_export->engine || zoe_shader_is_needed(own))
        zoe_shader_write(name, own, &file->script);
    return zoe_files_add(files, path, &tga, error) ? name : NULL;
}

static void write_frames_and_tags(const md3 *file, zoe_buffer *out)
{
    const zoe_frame_export *frame_export = file->frame_export;
    for (uint32_t f = 0; f < frame_export->frame_count; f++) {
        const zoe_box box = zoe_frame_export_box(frame_export, f);
        zoe_quake_write_vec3(out, zoe_vec3_scale(box.min, file->scale));
        zoe_quake_write_vec3(out, zoe_vec3_scale(box.max, file->scale));
        zoe_quake_write_vec3(out, zoe_vec3_scale(zoe_box_centre(box), file->scale));
        zoe_buffer_float(out, zoe_box_diagonal(box) / 2 * file->scale);
        zoe_quake_write_name(out, frame_export->frames[f].name, QUAKE_FRAME_NAME_BYTES);
    }
    for (uint32_t i = 0; i < frame_export->frame_count * file->tag_count; i++) {
        const uint32_t node = file->tags[i % file->tag_count];
        const zoe_affine tag = frame_export->frames[i / file->tag_count].model_from_node[node];
        zoe_quake_write_name(out, frame_export->draft.nodes[node].name, QUAKE_NAME_BYTES);
        zoe_quake_write_vec3(out, zoe_vec3_scale(tag.origin, file->scale));
        zoe_quake_write_vec3(out, zoe_vec3_normalize(tag.z));
        zoe_quake_write_vec3(out, zoe_vec3_normalize(tag.x));
        zoe_quake_write_vec3(out, zoe_vec3_normalize(tag.y));
    }
}

static int32_t nearest_whole(float value)
{
    return (int32_t)floorf(zoe_clamp(value, INT16_MIN, INT16_MAX) + 0.5f);
}

static void write_vertex(const md3 *file, uint32_t frame, uint32_t vertex, zoe_buffer *out)
{
    const zoe_vec3 at =
        zoe_vec3_scale(zoe_to_quake(zoe_frame_export_position(file->frame_export, frame, vertex)),
                       file->scale * MD3_STEPS_PER_UNIT);
    const zoe_vec3 normal =
        zoe_to_quake(zoe_frame_export_normal(file->frame_export, frame, vertex));
    zoe_buffer_u16(out, (uint16_t)nearest_whole(at.x));
    zoe_buffer_u16(out, (uint16_t)nearest_whole(at.y));
    zoe_buffer_u16(out, (uint16_t)nearest_whole(at.z));
    zoe_buffer_u8(out, (uint8_t)nearest_whole(zoe_acos(normal.z) * (128 / ZOE_PI)));
    zoe_buffer_u8(out, (uint8_t)nearest_whole(zoe_atan2(normal.y, normal.x) * (128 / ZOE_PI)));
}

static void write_surface(const md3 *file, uint32_t index, const char *shader, zoe_buffer *out)
{
    const surface *from = &file->surfaces[index];
    const uint32_t frames = file->frame_export->frame_count, count = from->vertex_count;
    md3_surface_header head = {.magic = {'I', 'D', 'P', '3'},
                               .frame_count = frames,
                               .shader_count = 1,
                               .vertex_count = count,
                               .triangle_count = from->triangle_count,
                               .shaders_at = sizeof head};
    snprintf(head.name, sizeof head.name, "surface%u", index);
    head.triangles_at = head.shaders_at + MD3_SHADER_BYTES;
    head.uvs_at = head.triangles_at + MD3_TRIANGLE_BYTES * from->triangle_count;
    head.vertices_at = head.uvs_at + MD3_UV_BYTES * count;
    head.end_at = head.vertices_at + MD3_VERTEX_BYTES * count * frames;
    zoe_buffer_add(out, &head, sizeof head);
    zoe_quake_write_name(out, shader, QUAKE_NAME_BYTES);
    zoe_buffer_u32(out, 0);
    zoe_buffer_add(out, from->indices, MD3_TRIANGLE_BYTES * (size_t)from->triangle_count);
    for (uint32_t v = 0; v < count; v++) {
        zoe_buffer_float(out, file->frame_export->vertices[from->vertices[v]].uv.x);
        zoe_buffer_float(out, file->frame_export->vertices[from->vertices[v]].uv.y);
    }
    for (uint32_t f = 0; f < frames; f++)
        for (uint32_t v = 0; v < count; v++)
            write_vertex(file, f, from->vertices[v], out);
}

static bool write_md3(zoe_frame_export *frame_export, zoe_files *files, zoe_buffer *out,
                      zoe_error *error)
{
    md3 file = {frame_export, .script = {files->arena}};
    if (!split(&file, error) || !zoe_quake_choose_scale(frame_export, FARTHEST, error))
        return false;
    file.scale = frame_export->scale;
    choose_tags(&file, error);

    md3_header head = {.magic = {'I', 'D', 'P', '3'},
                       .version = MD3_VERSION,
                       .frame_count = frame_export->frame_count,
                       .tag_count = file.tag_count,
                       .surface_count = file.surface_count,
                       .frames_at = sizeof head};
    snprintf(head.name, sizeof head.name, "%s", zoe_path_name(frame_export->path));
    head.tags_at = head.frames_at + MD3_FRAME_BYTES * head.frame_count;
    head.surfaces_at = head.tags_at + MD3_TAG_BYTES * head.frame_count * head.tag_count;
    zoe_buffer_add(out, &head, sizeof head);
    write_frames_and_tags(&file, out);
    for (uint32_t s = 0; s < file.surface_count; s++) {
        const char *shader = add_texture(&file, s, files, error);
        if (!shader)
            return false;
        write_surface(&file, s, shader, out);
    }
    zoe_buffer_patch_u32(out, offsetof(md3_header, end_at), (uint32_t)out->size);
    if (frame_export->engine && out->size > LARGE_BYTES)
        zoe_warn(error,
                 "the MD3 takes %zu MB, so Quake 3 may stop for lack of memory; bake fewer "
                 "clips or triangles, or raise com_hunkMegs",
                 out->size >> 20);
    return !file.script.size || zoe_quake_add_script(frame_export, &file.script, files, error);
}

bool zoe_md3_write(const zoe_model *model, const char *path, zoe_engine engine, bool keep_scale,
                   zoe_files *files, zoe_error *error)
{
    static const zoe_frame_export_format md3_format = {"MD3", ZOE_MD3_MAX_TRIANGLES,
                                                       ZOE_MD3_MAX_FRAMES, write_md3};
    return zoe_frame_export_write((zoe_frame_export){path, engine, keep_scale}, model, &md3_format,
                                  files, error);
}
