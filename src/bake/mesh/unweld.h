/* Between the two halves of simplifying: simplify.c chooses the triangles, and unweld.c gives their
 * corners back their UVs and normals. Vertices have the numbers of the posed source. */
#ifndef ZOE_BAKE_MESH_UNWELD_H
#define ZOE_BAKE_MESH_UNWELD_H

#include "bake/baker.h"

/* What a seam divides. */
typedef struct zoe_attributes {
    zoe_vec2 uv;
    zoe_color color;
} zoe_attributes;

typedef struct zoe_welded {
    uint32_t vertex_count;
    zoe_vec3 *positions, *normals; /* at rest */
    zoe_attributes *attributes;
    uint32_t *parts;
    uint32_t *alike;  /* for each vertex, the first of its part with its place and its paint */
    uint32_t *firsts; /* and the first that it is welded to */
    uint32_t *charts; /* and one that stands for its chart: a piece of surface with no seam in it */
    uint32_t triangle_count;
    uint32_t *indices; /* of `firsts` */
} zoe_welded;

/* Fills `charts` from `alike` and the draft's triangles. */
void zoe_find_charts(const zoe_draft *draft, const zoe_welded *welded);

/* Replaces the draft's triangles, and drops the parts that have none. False when out of memory. */
bool zoe_unweld(zoe_baker *baker, const zoe_welded *welded);

#endif
