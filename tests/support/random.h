/* Seeded vectors and rotations, for tests and benchmarks. */
#ifndef ZOE_TESTS_RANDOM_H
#define ZOE_TESTS_RANDOM_H

#include "core/maths.h"
#include "core/random.h"

static inline zoe_vec3 random_vec3(uint32_t *seed, float reach)
{
    const float x = zoe_random_between(seed, -reach, reach);
    const float y = zoe_random_between(seed, -reach, reach);
    return (zoe_vec3){x, y, zoe_random_between(seed, -reach, reach)};
}

static inline zoe_quat random_rotation(uint32_t *seed)
{
    const zoe_vec3 v = random_vec3(seed, 1);
    return zoe_quat_normalize((zoe_quat){v.x, v.y, v.z, zoe_random_between(seed, -1, 1)});
}

#endif
