/* One MD3 file, checked and indexed where it lies: surfaces whose vertices are stored for every
 * frame, and tags, the named places at which other MD3s are attached. */
#ifndef ZOE_FORMATS_QUAKE_MD3_FILE_H
#define ZOE_FORMATS_QUAKE_MD3_FILE_H

#include "formats/source.h"

typedef struct zoe_md3_surface {
    const char *name, *shader;
    uint32_t vertex_count, triangle_count;
    zoe_cursor triangles, uvs, vertices;
} zoe_md3_surface;

typedef struct zoe_md3 {
    zoe_source source;
    uint32_t frame_count, tag_count, surface_count;
    const char **frame_names, **tag_names;
    zoe_cursor tags;
    zoe_md3_surface *surfaces;
} zoe_md3;

/* Into the source's scratch arena. */
bool zoe_md3_open(const zoe_source *source, zoe_md3 *file, zoe_error *error);

/* These give our space, not Quake's. */
zoe_affine zoe_md3_tag(const zoe_md3 *file, uint32_t frame, uint32_t tag);
void zoe_md3_frame(const zoe_md3_surface *surface, uint32_t frame, zoe_affine model_from_file,
                   zoe_vec3 *positions, zoe_vec3 *normals);

/* Replaces the surfaces' shaders by those of the .skin file, if there is one. */
bool zoe_md3_apply_skin(zoe_md3 *file, zoe_error *error);

/* The length of a name without its "_1" or "_2", which marks a lower level of detail. */
size_t zoe_md3_without_detail(const char *name, size_t length);

#endif
