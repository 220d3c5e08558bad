/* What a fit learns from: some of the draft's vertices, followed through some of the moments. */
#ifndef ZOE_BAKE_FIT_SAMPLES_H
#define ZOE_BAKE_FIT_SAMPLES_H

#include "bake/baker.h"

/* Vertices that differ only in normal or UV move as one point. */
typedef struct zoe_points {
    uint32_t count;
    uint32_t *vertices;  /* for each point, one of the source's */
    uint32_t *of_vertex; /* for each of the draft's, mesh after mesh, its point */
} zoe_points;

bool zoe_find_points(zoe_baker *baker, const zoe_timeline *timeline, zoe_points *points);

/* At most `most` of them, evenly spread, with no `of_vertex`. */
bool zoe_thin_points(zoe_baker *baker, zoe_points *points, uint32_t most);

/* Fits work about the centre of the rest pose and in diagonals, so that units do not matter. */
static inline zoe_vec3 zoe_to_fit_space(const zoe_baker *baker, zoe_vec3 point)
{
    return zoe_vec3_scale(zoe_vec3_sub(point, zoe_box_centre(baker->box)), 1 / baker->diagonal);
}

static inline zoe_vec3 zoe_from_fit_space(const zoe_baker *baker, zoe_vec3 point)
{
    return zoe_vec3_add_scaled(zoe_box_centre(baker->box), point, baker->diagonal);
}

#endif
