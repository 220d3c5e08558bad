/* Shared by the write*.c files. Running out of memory is remembered by the arena, the buffers and
 * the JSON, and looked at once at the end, so most steps return nothing. */
#ifndef ZOE_FORMATS_GLTF_WRITER_H
#define ZOE_FORMATS_GLTF_WRITER_H

#include "asset/draft.h"
#include "formats/gltf/schema.h"
#include "formats/io/json.h"

/* One of the document's top-level lists. It is made on first use, since glTF allows none empty. */
typedef struct gltf_list {
    const char *key;
    cJSON *json;
    uint32_t count;
} gltf_list;

/* A run of parts that share their node, skin and weights: one glTF mesh, on one glTF node. */
typedef struct gltf_group {
    uint32_t first_part, part_count;
    uint32_t node; /* the file's */
    uint32_t skin, first_weight, target_count;
} gltf_group;

typedef struct gltf_writer {
    const zoe_draft *draft;
    zoe_arena *scratch;
    zoe_json_writer json;
    gltf_list views, accessors, meshes, nodes, skins, images, samplers, textures, materials, clips;
    zoe_buffer *binary; /* the output: the header and the JSON are put in front at the end */
    /* All animation keys share one view, which saves much JSON. */
    zoe_buffer keys;
    cJSON *keys_view;
    uint32_t keys_view_index;
    uint32_t group_count;
    gltf_group *groups;
    zoe_gamma gamma;
} gltf_writer;

/* ---- write_data.c ---- */

/* A new object at the end of a list, with that name unless it is empty. */
cJSON *zoe_glb_item(gltf_writer *writer, gltf_list *list, const char *name);

cJSON *zoe_glb_object(gltf_writer *writer, cJSON *parent, const char *key);
cJSON *zoe_glb_array(gltf_writer *writer, cJSON *parent, const char *key);
void zoe_glb_number(gltf_writer *writer, cJSON *parent, const char *key, double number);
void zoe_glb_floats(gltf_writer *writer, cJSON *parent, const char *key, const void *floats,
                    uint32_t count);

/* A view of what was added to `binary` since `start`. `target` may be 0. */
uint32_t zoe_glb_view(gltf_writer *writer, size_t start, uint32_t target);

typedef struct gltf_data {
    const void *elements; /* NULL if there was no memory for them */
    uint32_t count, width;
    gltf_component component;
    uint32_t target; /* GLTF_VERTEX_DATA, GLTF_INDEX_DATA, or 0 for keys and matrices */
    bool bounded;    /* glTF requires the minimum and maximum of positions and times */
} gltf_data;

uint32_t zoe_glb_accessor(gltf_writer *writer, gltf_data data);

/* `count` floats, all zero but for ones at `places`, which ascend. */
uint32_t zoe_glb_ones(gltf_writer *writer, uint32_t count, const uint32_t *places,
                      uint32_t place_count);

/* Moves `keys` to the end of `binary`. */
void zoe_glb_close_data(gltf_writer *writer);

/* ---- The steps of writing, in order ---- */

bool zoe_glb_write_scene(gltf_writer *writer); /* makes the groups; false when out of memory */
void zoe_glb_write_meshes(gltf_writer *writer);
bool zoe_glb_write_clips(gltf_writer *writer, zoe_error *error);

/* A per-vertex model's frame 0 is the mesh, and each later frame a target. */
static inline uint32_t zoe_glb_target_count(const zoe_draft_mesh *mesh)
{
    return mesh->positions.count > 1 ? mesh->positions.count - 1 : mesh->position_deltas.count;
}

/* Leaves alone one that is of unit length but for rounding, so that rewriting changes nothing. */
static inline zoe_quat zoe_glb_unit_rotation(zoe_quat q)
{
    const bool in_range =
        zoe_max(zoe_max(fabsf(q.x), fabsf(q.y)), zoe_max(fabsf(q.z), fabsf(q.w))) <= 1;
    return in_range && fabsf(zoe_quat_dot(q, q) - 1) < 1e-6f ? q : zoe_quat_normalize(q);
}

#endif
