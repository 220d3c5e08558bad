/* The file that was opened gives the triangles, texture coordinates and materials; each gives
 * positions and normals. Only one frame's text is in memory at a time. */
#include "formats/obj/obj.h"

#include "asset/validate.h"
#include "formats/flipbook.h"
#include "formats/obj/file.h"
#include "formats/reading.h"

typedef struct sequence {
    const zoe_source *source;
    uint32_t count;
    const zoe_obj_frame *frames;
    zoe_obj first;
    uint32_t **corners; /* [mesh][vertex]: the corner of `first` that it was made for */
    bool has_normals;   /* at every corner, in every frame so far */
} sequence;

static bool parse_frame(const sequence *s, uint32_t f, zoe_obj *obj, zoe_error *error)
{
    const char *name = f > 0 ? s->frames[f].name : NULL;
    zoe_source file = *s->source;
    if (name && !zoe_source_open(s->source, name, &file, error))
        return false;
    return zoe_obj_parse(&file, obj, error) || (name && zoe_fail_in(error, "frame %.200s", name));
}

/* ---- Meshes ---- */

static const uint32_t *corner_at(const zoe_obj *obj, uint32_t corner)
{
    return obj->triangles[corner / 3].corners[corner % 3];
}

/* A number that only equal corners of one material share: 16 bits of material, 24 of position, and
 * 24 for its place among the `pairs` of UV and normal. Running out of memory fails their arena. */
static uint64_t corner_key(zoe_table *pairs, uint32_t material, const uint32_t *corner)
{
    _Static_assert(ZOE_MAX_VERTICES < 1 << 24 && 3 * ZOE_MAX_TRIANGLES < 1 << 24, "they fit");
    const uint64_t pair = (uint64_t)corner[ZOE_OBJ_UV] << 32 | corner[ZOE_OBJ_NORMAL];
    return (uint64_t)material << 48 | (uint64_t)corner[ZOE_OBJ_POSITION] << 24 |
           zoe_table_put(pairs, pair, NULL, (uint32_t)pairs->count);
}

/* A mesh for each material, and in it a vertex for each distinct corner. */
static bool number_corners(sequence *s, zoe_draft *draft)
{
    const zoe_obj *obj = &s->first;
    zoe_arena *scratch = s->source->scratch;
    draft->meshes = ZOE_NEW(&draft->arena, zoe_draft_mesh, obj->material_count);
    draft->parts = ZOE_NEW(&draft->arena, zoe_part, obj->material_count);
    s->corners = ZOE_NEW(scratch, uint32_t *, obj->material_count);
    if (!draft->meshes || !draft->parts || !s->corners)
        return false;
    draft->mesh_count = draft->part_count = obj->material_count;
    zoe_table numbers = {scratch}, pairs = {scratch};
    for (uint32_t c = 0; c < 3 * obj->triangle_count; c++) {
        const uint32_t m = obj->triangles[c / 3].material, *corner = corner_at(obj, c);
        zoe_draft_mesh *mesh = &draft->meshes[m];
        const uint64_t key = corner_key(&pairs, m, corner);
        const uint32_t v = zoe_table_put(&numbers, key, NULL, mesh->vertex_count);
        const uint32_t at = 3 * mesh->triangle_count + c % 3;
        if (scratch->failed || !ZOE_APPEND(&draft->arena, mesh->indices, at))
            return false;
        mesh->indices[at] = v;
        mesh->triangle_count += c % 3 == 2;
        if (v < mesh->vertex_count)
            continue;
        if (!ZOE_APPEND(scratch, s->corners[m], v))
            return false;
        s->corners[m][mesh->vertex_count++] = c;
    }
    return true;
}

static bool make_meshes(sequence *s, zoe_draft *draft, zoe_error *error)
{
    const zoe_obj *obj = &s->first;
    if (!number_corners(s, draft))
        return zoe_fail_memory(error);
    uint64_t total = 0;
    for (uint32_t m = 0; m < draft->mesh_count; m++)
        total += (uint64_t)draft->meshes[m].vertex_count * s->count;
    if (!zoe_validate_count(total, ZOE_MAX_SHAPE_VERTICES, "vertices in frames", error))
        return false;
    for (uint32_t m = 0; m < draft->mesh_count; m++) {
        zoe_draft_mesh *mesh = &draft->meshes[m];
        zoe_arena *arena = &draft->arena;
        const size_t count = mesh->vertex_count;
        draft->parts[m] = (zoe_part){m, ZOE_NONE, ZOE_NONE};
        mesh->material = m;
        mesh->positions =
            (zoe_draft_shapes){s->count, 0, ZOE_TAKE(arena, zoe_vec3, count * s->count)};
        mesh->normals =
            (zoe_draft_shapes){s->count, 0, ZOE_TAKE(arena, zoe_vec3, count * s->count)};
        mesh->uvs = obj->counts[ZOE_OBJ_UV] ? ZOE_NEW(arena, zoe_vec2, count) : NULL;
        mesh->colors = obj->colored ? ZOE_TAKE(arena, zoe_color, count) : NULL;
        if (arena->failed)
            return zoe_fail_memory(error);
        for (size_t v = 0; v < count; v++) {
            const uint32_t *corner = corner_at(obj, s->corners[m][v]);
            if (mesh->colors)
                mesh->colors[v] = obj->colors[corner[ZOE_OBJ_POSITION]];
            if (mesh->uvs && corner[ZOE_OBJ_UV] != ZOE_NONE) {
                const zoe_vec3 uv = obj->lists[ZOE_OBJ_UV][corner[ZOE_OBJ_UV]];
                mesh->uvs[v] = (zoe_vec2){uv.x, 1 - uv.y}; /* OBJ's origin is the bottom left */
            }
        }
    }
    return true;
}

/* Exporters merge equal normals, so their numbers change from frame to frame: they are found by
 * corner. They may also cut a quad along its other diagonal, and that corner's is then lost. */
static bool copy_frame(sequence *s, uint32_t f, const zoe_obj *obj, zoe_draft *draft,
                       zoe_error *error)
{
    if (obj->counts[ZOE_OBJ_POSITION] != s->first.counts[ZOE_OBJ_POSITION] ||
        obj->triangle_count != s->first.triangle_count)
        return zoe_fail(error, ZOE_IO_FAILED, "%.100s changed while it was read",
                        s->frames[f].name);
    for (uint32_t m = 0; m < draft->mesh_count; m++) {
        const zoe_draft_mesh *mesh = &draft->meshes[m];
        for (size_t v = 0, at = (size_t)f * mesh->vertex_count; v < mesh->vertex_count; v++, at++) {
            const uint32_t place = corner_at(&s->first, s->corners[m][v])[ZOE_OBJ_POSITION];
            const uint32_t *own = corner_at(obj, s->corners[m][v]);
            mesh->positions.vectors[at] = obj->lists[ZOE_OBJ_POSITION][place];
            s->has_normals &= own[ZOE_OBJ_POSITION] == place && own[ZOE_OBJ_NORMAL] != ZOE_NONE;
            if (s->has_normals)
                mesh->normals.vectors[at] =
                    zoe_vec3_normalize(obj->lists[ZOE_OBJ_NORMAL][own[ZOE_OBJ_NORMAL]]);
        }
    }
    return true;
}

/* ---- The clip ---- */

/* Numbers give the times, so frames exported at a step, or with one missing, keep their pace. */
static bool make_clip(const sequence *s, zoe_draft *draft, zoe_error *error)
{
    const char *name = s->frames[0].name;
    zoe_draft_clip clip = {
        .name = zoe_stem_as_name(name, zoe_obj_split_name(name).stem_length, &draft->arena),
        .frame_key_count = s->count,
        .frame_keys = ZOE_NEW(&draft->arena, zoe_frame_key, s->count + 1)};
    if (!clip.name || !clip.frame_keys)
        return zoe_fail_memory(error);
    /* Frame 0 is the file that was opened, which plays after those with lower numbers. */
    uint32_t earlier = 0, step = UINT32_MAX;
    while (earlier + 1 < s->count && s->frames[earlier + 1].number < s->frames[0].number)
        earlier++;
    for (uint32_t k = 0; k < s->count; k++) {
        const uint32_t f = k < earlier ? k + 1 : k == earlier ? 0 : k;
        const uint32_t since = s->frames[f].number - s->frames[earlier > 0].number;
        clip.frame_keys[k] = (zoe_frame_key){(float)since / ZOE_OBJ_FRAMES_PER_SECOND, f};
        if (k > 0)
            step =
                ZOE_MIN(step, s->frames[f].number - s->frames[clip.frame_keys[k - 1].frame].number);
    }
    zoe_clip_close(&clip, draft, (float)step / ZOE_OBJ_FRAMES_PER_SECOND);
    draft->clips = ZOE_COPY(&draft->arena, &clip, draft->clip_count = 1);
    return draft->clips || zoe_fail_memory(error);
}

bool zoe_obj_read(const zoe_source *source, const zoe_obj_frames *frames, zoe_draft *draft,
                  zoe_error *error)
{
    sequence s = {source, frames->count, frames->items, .has_normals = true};
    draft->technique = ZOE_VERTEX;
    draft->frame_count = s.count;
    if (!parse_frame(&s, 0, &s.first, error) || !make_meshes(&s, draft, error) ||
        !zoe_obj_read_materials(source, &s.first, draft, error))
        return false;
    for (uint32_t f = 0; f < s.count; f++) {
        const zoe_arena_mark mark = zoe_arena_save(source->scratch);
        zoe_obj obj = s.first;
        if ((f > 0 && !parse_frame(&s, f, &obj, error)) || !copy_frame(&s, f, &obj, draft, error))
            return false;
        zoe_arena_rewind(source->scratch, mark);
    }
    for (uint32_t m = 0; !s.has_normals && m < draft->mesh_count; m++)
        draft->meshes[m].normals = (zoe_draft_shapes){0};
    return s.count == 1 || make_clip(&s, draft, error);
}
