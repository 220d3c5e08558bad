/* Shared by the read_*.c files. Only what the scene uses is loaded, and whatever a small file can
 * make large (one accessor may serve any number of meshes and channels) is totalled first. */
#ifndef ZOE_FORMATS_GLTF_READER_H
#define ZOE_FORMATS_GLTF_READER_H

#include "asset/validate.h"
#include "formats/gltf/schema.h"
#include "formats/io/json.h"
#include "formats/reading.h"
#include "formats/source.h"

/* A typed array, checked to lie inside its buffer. */
typedef struct gltf_accessor {
    uint32_t index; /* for messages */
    uint32_t count, width;
    gltf_component component;
    bool normalized;
    const uint8_t *elements; /* NULL: all are zero */
    uint32_t stride;
    /* Elements that are replaced. Their indices ascend. */
    uint32_t sparse_count;
    gltf_component sparse_component;
    const uint8_t *sparse_indices, *sparse_elements;
} gltf_accessor;

/* Which texture coordinates a material uses, and its KHR_texture_transform. */
typedef struct gltf_mapping {
    uint32_t set;
    zoe_vec2 u, v, origin;
} gltf_mapping;

/* A glTF mesh is a run of the draft's meshes, one for each primitive that has triangles. */
typedef struct gltf_mesh {
    uint32_t uses; /* by nodes in the scene */
    uint32_t first, count, target_count;
} gltf_mesh;

typedef struct gltf_node {
    uint32_t mesh, skin; /* ZOE_NONE if it has none, or is not in the scene */
    uint32_t first_weight, weight_count;
    bool invisible, visibility_animated;     /* KHR_node_visibility, on this node itself */
    uint32_t toggle;                         /* the nearest node at or above it that a clip hides */
    uint32_t first_hider, hider_count;       /* see read_visibility.c */
    uint32_t holder;                         /* the draft's node that its mesh is attached to */
    uint32_t first_instance, instance_count; /* draft nodes, for EXT_mesh_gpu_instancing */
} gltf_node;

/* A KHR_animation_pointer that leads into a node. */
typedef struct gltf_pointer {
    uint32_t node;        /* ZOE_NONE if it leads elsewhere */
    const char *property; /* the text after "/nodes/N/"; or else the whole pointer */
} gltf_pointer;

#define GLTF_VISIBLE_PROPERTY "extensions/KHR_node_visibility/visible"

typedef struct gltf_reader {
    const zoe_source *source;
    zoe_draft *draft;
    zoe_arena *scratch;
    zoe_error *error;
    const cJSON *root;
    zoe_bytes binary_chunk;
    struct {
        zoe_json_list buffers, views, accessors, images, samplers, textures, materials;
        zoe_json_list meshes, nodes, skins, scenes, animations;
    } json;
    /* One for each item of the list of that name. The first three are filled on first use. */
    zoe_bytes *buffers, *decompressed_views;
    gltf_accessor *accessors;
    gltf_mapping *mappings; /* of materials */
    gltf_mesh *meshes;
    gltf_node *nodes;
    uint64_t named_bytes, decompressed_bytes, sparse_count; /* so far */
    zoe_gamma gamma;
} gltf_reader;

/* ---- read.c ---- */

/* A member that is the index of an item of `list`. An optional one that is absent is ZOE_NONE. */
bool zoe_gltf_optional(const gltf_reader *reader, const cJSON *object, const char *key,
                       const zoe_json_list *list, uint32_t *index);
bool zoe_gltf_required(const gltf_reader *reader, const cJSON *object, const char *key,
                       uint32_t limit, uint32_t *value);

/* A member that is one of `count` words; absent, it is the first. */
bool zoe_gltf_word(const gltf_reader *reader, const cJSON *object, const char *key,
                   const char *const *words, uint32_t count, uint32_t *which);

/* The object's name, in the draft's arena. */
const char *zoe_gltf_name(const gltf_reader *reader, const cJSON *object);

/* ---- read_extensions.c ---- */

/* The object's data for that extension, or NULL. */
const cJSON *zoe_gltf_extension(const cJSON *object, const char *name);

/* Refuses a file that requires an extension which changes its geometry and which we lack. */
bool zoe_gltf_check_extensions(const gltf_reader *reader);

/* `target` is a channel's. Without a pointer, the property is NULL. */
gltf_pointer zoe_gltf_pointer(const gltf_reader *reader, const cJSON *target);

/* ---- read_compressed.c ---- */

/* A buffer view's meshopt extension, or NULL if it has none or this build cannot decode it. */
const cJSON *zoe_gltf_meshopt(const cJSON *view);
bool zoe_gltf_decode_meshopt(gltf_reader *reader, const cJSON *meshopt, zoe_bytes compressed,
                             zoe_bytes *decoded);

/* If the primitive is compressed with Draco, fills the accessors of its attributes, and `indices`
 * with its triangles. Otherwise `indices` is left alone. */
bool zoe_gltf_decode_draco(gltf_reader *reader, const cJSON *primitive, gltf_accessor *indices);

/* ---- read_buffer.c ---- */

/* What a "uri" holds or names. `path` is set to the file's, or NULL for a data URI. */
bool zoe_gltf_uri(gltf_reader *reader, const char *uri, bool is_buffer, zoe_source *found);

/* `stride` is 0 unless the view gives one. */
bool zoe_gltf_view(gltf_reader *reader, uint32_t index, zoe_bytes *bytes, uint32_t *stride);

/* ---- read_accessor.c ---- */

/* The accessor that a member names, with `width` numbers to an element, or any number if that is
 * 0. NULL on failure, which includes the member's being absent. */
const gltf_accessor *zoe_gltf_accessor(gltf_reader *reader, const cJSON *object, const char *key,
                                       uint32_t width);

/* Of an accessor of one number. */
uint32_t zoe_gltf_unsigned_at(const gltf_accessor *accessor, uint32_t element);

/* Writes `count` elements as floats: those that `picks` lists, or the first if that is NULL.
 * Fails on a number that is not finite. */
bool zoe_gltf_floats(const gltf_reader *reader, const gltf_accessor *accessor,
                     const uint32_t *picks, uint32_t count, void *floats);

/* ---- read_scene.c ---- */

/* Adds unnamed nodes with no parent and no transform to the draft, and gives the first's number. */
bool zoe_gltf_add_nodes(const gltf_reader *reader, uint64_t count, uint32_t *first);

/* ---- The steps of reading, in order. The first calls the next two. ---- */

bool zoe_gltf_read_nodes(gltf_reader *reader);
bool zoe_gltf_read_visibility(gltf_reader *reader, const uint32_t *parents_first);
bool zoe_gltf_read_instances(gltf_reader *reader);
bool zoe_gltf_read_materials(gltf_reader *reader);
bool zoe_gltf_read_meshes(gltf_reader *reader);
bool zoe_gltf_read_parts(gltf_reader *reader);
bool zoe_gltf_read_skins(gltf_reader *reader);
bool zoe_gltf_read_clips(gltf_reader *reader);

#endif
