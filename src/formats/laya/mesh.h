/* An .lm file: interleaved vertices, bone names with their inverse bind matrices, and a submesh for
 * each material. A submesh is drawn in batches of at most 24 bones, and a vertex's bone numbers are
 * slots in the palette of the batch that draws it. */
#ifndef ZOE_FORMATS_LAYA_MESH_H
#define ZOE_FORMATS_LAYA_MESH_H

#include "formats/laya/container.h"

enum {
    ZOE_LAYA_POSITION,
    ZOE_LAYA_NORMAL,
    ZOE_LAYA_COLOR,
    ZOE_LAYA_UV,
    ZOE_LAYA_WEIGHTS,
    ZOE_LAYA_SLOTS,
    ZOE_LAYA_USED_ATTRIBUTES
};

typedef struct zoe_laya_mesh {
    zoe_laya_file file;
    const char *name;
    uint32_t vertex_count, index_size, stride;
    uint32_t offsets[ZOE_LAYA_USED_ATTRIBUTES]; /* within a vertex, or ZOE_NONE */
    zoe_cursor vertices, indices;
    uint32_t bone_count, submesh_count;
    const char **bone_names;
    zoe_cursor matrices;
    uint32_t *submeshes; /* where each one's block goes on after its name */
} zoe_laya_mesh;

/* Indexes the file where it lies, in the source's scratch arena. */
bool zoe_laya_mesh_open(const zoe_source *source, zoe_laya_mesh *mesh, zoe_error *error);

/* Leaves `material` unset. Joints are positions in the list of bones, and are read if `skinned`. */
bool zoe_laya_submesh(const zoe_laya_mesh *mesh, uint32_t submesh, bool skinned, zoe_arena *arena,
                      zoe_arena *scratch, zoe_draft_mesh *out, zoe_error *error);

/* Fills the skin's count and matrices. False when out of memory. */
bool zoe_laya_bind_matrices(const zoe_laya_mesh *mesh, zoe_arena *arena, zoe_skin *skin);

#endif
