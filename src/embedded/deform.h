/* The steps that differ between the four mesh techniques. Private to this folder. */
#ifndef ZOE_EMBEDDED_DEFORM_H
#define ZOE_EMBEDDED_DEFORM_H

#include "embedded/frame.h"

/* The vertices of one part in mesh space. Each has three numbers in each array. */
typedef struct zoe_fixed_vertices {
    const int16_t *positions;
    const int8_t *normals;
} zoe_fixed_vertices;

#define ZOE_CLIP_MATRIX_BITS 13

/* A bone, ready for its vertices. The lamp is turned into mesh space, so no normal is turned. */
typedef struct zoe_clip_bone {
    int32_t clip_from_mesh[3][4]; /* the last column has no fraction bits */
    int32_t light[3];             /* its length is the diffuse light, with 10 fraction bits */
} zoe_clip_bone;

typedef struct zoe_part_job {
    const zoe_fixed_view *view;
    const zoe_fixed_part *part;
    const zoe_clip_bone *bones;
    int32_t ambient; /* 16.16 */
    zoe_fixed_vertices vertices;
    zoe_screen_vertex *projected;
} zoe_part_job;

struct zoe_fixed_deformer {
    /* Optional. Blends the shapes of a part that has several, in nine bytes for each vertex. */
    zoe_fixed_vertices (*blend)(const zoe_fixed_mix *mix, const zoe_fixed_part *part, void *memory);
    /* Optional. Transforms, lights and projects the vertices of a part that has influences. */
    void (*skin)(const zoe_part_job *job);
};

zoe_fixed_vertices zoe_fixed_blend_frames(const zoe_fixed_mix *mix, const zoe_fixed_part *part,
                                          void *memory);
zoe_fixed_vertices zoe_fixed_blend_targets(const zoe_fixed_mix *mix, const zoe_fixed_part *part,
                                           void *memory);

void zoe_fixed_transform_rigid(const zoe_part_job *job);
void zoe_fixed_transform_skinned(const zoe_part_job *job);

#endif
