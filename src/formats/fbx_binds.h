/* The inverse bind matrices of an FBX, read from the file itself. Assimp 5.2 passes them on. Later
 * versions make new ones from the mesh's node, which is wrong if the mesh was moved after it was
 * bound, and 5.4.3 leaves that node out altogether. */
#ifndef ZOE_FORMATS_FBX_BINDS_H
#define ZOE_FORMATS_FBX_BINDS_H

#include "formats/io/table.h"
#include "formats/source.h"

typedef struct zoe_fbx_binds {
    zoe_table mesh_nodes; /* from a name to a number */
    zoe_table clusters;   /* from that number and a bone's name to a place in `objects` */
    struct zoe_fbx_object *objects;
} zoe_fbx_binds;

/* Reads binary or text FBX 7, into the scratch arena. A file that it cannot follow gives no
 * matrices. False only when out of memory. */
bool zoe_fbx_read_binds(const zoe_source *source, zoe_fbx_binds *binds);

/* joint_from_mesh, or NULL if there is none or the names are ambiguous. */
const zoe_affine *zoe_fbx_find_bind(const zoe_fbx_binds *binds, const char *mesh_node,
                                    const char *bone);

#endif
