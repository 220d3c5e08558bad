/* Key reduction and key compression. */
#ifndef ZOE_BAKE_MESH_KEYS_H
#define ZOE_BAKE_MESH_KEYS_H

#include "bake/baker.h"

/* Keys whose values are rows of `width` numbers. For weights, `reach` says how far a unit of each
 * number moves a vertex. */
typedef struct zoe_curve {
    zoe_path path;
    zoe_interpolation interpolation;
    uint32_t key_count, width;
    const float *times, *values, *reach;
} zoe_curve;

/* Lists the keys that follow the curve to within the tolerance, and returns how many. */
uint32_t zoe_curve_reduce(const zoe_curve *curve, float tolerance, uint32_t *kept);

/* Thins the nodes' channels until a vertex may be `percent` of the diagonal astray, and sets how
 * all channels are stored. */
bool zoe_compress_keys(zoe_baker *baker, float percent, bool quantised);

#endif
