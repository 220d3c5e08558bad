/* From Assimp's scene to a draft. Assimp's matrices are stored row after row, its quaternions put
 * w first, its texture origin is at the bottom left, and it links things by name. */
#ifndef ZOE_IMPORT_IMPORT_H
#define ZOE_IMPORT_IMPORT_H

#include "formats/fbx_binds.h"
#include "formats/reading.h"
#include "formats/texture.h"

#include <assimp/scene.h>

typedef struct import_node {
    const struct aiNode *from;
    uint32_t index; /* in the draft */
    uint32_t first_weight, weight_count;
} import_node;

typedef struct importer {
    const zoe_source *source;
    const struct aiScene *scene;
    zoe_draft *draft;
    zoe_arena *arena; /* the draft's. Names stay Assimp's, since the scene outlives the draft. */
    zoe_error *error;
    uint32_t node_count;
    import_node *nodes; /* parents first */
    zoe_table node_names, image_names;
    zoe_textures textures;
    zoe_fbx_binds binds; /* empty for other formats */
} importer;

/* NULL on failure. The scene is never freed: the program ends first. */
const struct aiScene *import_open(const zoe_source *source, zoe_error *error);

/* The steps, in order. */
bool import_nodes(importer *job);
bool import_materials(importer *job);
bool import_parts(importer *job);
bool import_clips(importer *job);

/* The first of that name, or NULL. */
const import_node *import_find_node(const importer *job, const char *name);

/* Fills the mesh but for its skin weights. False when out of memory, like the next. */
bool import_mesh(const importer *job, const struct aiMesh *from, zoe_draft_mesh *mesh);

/* Most of Assimp's readers give each corner its own vertex. Its own welding merges vertices that
 * have different bones, so we merge those that are equal in everything. */
bool import_weld(zoe_draft_mesh *mesh, zoe_arena *arena);

static inline zoe_vec3 import_vec3(struct aiVector3D v)
{
    return (zoe_vec3){v.x, v.y, v.z};
}

static inline zoe_affine import_affine(const struct aiMatrix4x4 *m)
{
    return (zoe_affine){
        {m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}};
}

#endif
