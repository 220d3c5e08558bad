/* Quaternion arithmetic with one quaternion in each lane, for sampling, blending and skinning. */
#ifndef ZOE_ANIM_ROTATIONS_H
#define ZOE_ANIM_ROTATIONS_H

#include "core/lanes.h"

typedef struct zoe_quats {
    zoe_floats x, y, z, w;
} zoe_quats;

ZOE_INLINE zoe_quats zoe_quats_load(const float *planes, size_t stride)
{
    return (zoe_quats){zoe_load(planes), zoe_load(planes + stride), zoe_load(planes + 2 * stride),
                       zoe_load(planes + 3 * stride)};
}

ZOE_INLINE void zoe_quats_store(float *planes, size_t stride, zoe_quats q)
{
    zoe_store(planes, q.x);
    zoe_store(planes + stride, q.y);
    zoe_store(planes + 2 * stride, q.z);
    zoe_store(planes + 3 * stride, q.w);
}

ZOE_INLINE zoe_floats zoe_quats_dot(zoe_quats a, zoe_quats b)
{
    return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

ZOE_INLINE zoe_quats zoe_quats_scale(zoe_quats q, zoe_floats factor)
{
    return (zoe_quats){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

/* a + b * factor */
ZOE_INLINE zoe_quats zoe_quats_add_scaled(zoe_quats a, zoe_quats b, zoe_floats factor)
{
    return (zoe_quats){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor,
                       a.w + b.w * factor};
}

ZOE_INLINE zoe_quats zoe_quats_inverse(zoe_quats q)
{
    return (zoe_quats){-q.x, -q.y, -q.z, q.w};
}

ZOE_INLINE zoe_quats zoe_quats_mul(zoe_quats second, zoe_quats first)
{
    const zoe_quats a = second, b = first;
    return (zoe_quats){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                       a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                       a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                       a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

/* The result is finite even for a zero quaternion, which converts to the identity matrix. */
ZOE_INLINE zoe_floats zoe_quats_inverse_length(zoe_quats q)
{
    return 1.0f / zoe_lanes_sqrt(zoe_quats_dot(q, q) + 1e-30f);
}

ZOE_INLINE zoe_quats zoe_quats_normalize(zoe_quats q)
{
    return zoe_quats_scale(q, zoe_quats_inverse_length(q));
}

/* If the length is already 1 apart from rounding or quantisation, one Newton step normalises it
 * without a square root or a division. */
ZOE_INLINE zoe_quats zoe_quats_renormalize(zoe_quats q)
{
    return zoe_quats_scale(q, 1.5f - 0.5f * zoe_quats_dot(q, q));
}

/* q and -q are the same rotation. A blend takes the shorter arc only if it uses the nearer of the
 * two, so the weight is negated where the dot product is negative. */
ZOE_INLINE zoe_floats zoe_short_way(zoe_floats weight, zoe_floats dot)
{
    return (zoe_floats)((zoe_ints)weight ^ ((dot < 0.0f) & INT32_MIN));
}

/* Slerp weighs its ends by sin(t angle) / sin(angle). As a power series in cos(angle) - 1, that has
 * coefficients which depend on t alone, so they are found once for all the joints of a track and no
 * trigonometry is left. After Eberly, "A Fast and Accurate Algorithm for Computing SLERP". */
enum { ZOE_SLERP_TERMS = 9 };

typedef struct zoe_slerp {
    float from[ZOE_SLERP_TERMS], to[ZOE_SLERP_TERMS];
} zoe_slerp;

ZOE_INLINE void zoe_slerp_series(float t, float terms[ZOE_SLERP_TERMS])
{
    terms[0] = t;
    ZOE_UNROLL
    for (int i = 1; i < ZOE_SLERP_TERMS; i++) {
        /* The last term is scaled to compensate for the omitted terms. This keeps the error near
         * 1e-5 radians, even between keys that are 180 degrees apart. */
        const float tail = i == ZOE_SLERP_TERMS - 1 ? 1.87f : 1;
        terms[i] = terms[i - 1] * ((t * t - (float)(i * i)) * (tail / (float)(i * (2 * i + 1))));
    }
}

ZOE_INLINE void zoe_slerp_prepare(zoe_slerp *slerp, float t)
{
    zoe_slerp_series(1 - t, slerp->from);
    zoe_slerp_series(t, slerp->to);
}

/* Terms are evaluated in pairs, which halves the length of the dependency chain. */
ZOE_INLINE zoe_floats zoe_slerp_weight(const float terms[ZOE_SLERP_TERMS], zoe_floats x)
{
    zoe_floats sum = zoe_splat(terms[ZOE_SLERP_TERMS - 1]);
    ZOE_UNROLL
    for (int i = ZOE_SLERP_TERMS - 3; i >= 0; i -= 2)
        sum = sum * (x * x) + (terms[i + 1] * x + terms[i]);
    return sum;
}

/* The result's length is only close to 1. */
ZOE_INLINE zoe_quats zoe_quats_slerp(const zoe_slerp *slerp, zoe_quats from, zoe_quats to)
{
    const zoe_floats dot = zoe_quats_dot(from, to);
    const zoe_floats x = zoe_lanes_min(zoe_lanes_abs(dot), zoe_splat(1)) - 1.0f;
    return zoe_quats_add_scaled(zoe_quats_scale(from, zoe_slerp_weight(slerp->from, x)), to,
                                zoe_short_way(zoe_slerp_weight(slerp->to, x), dot));
}

#endif
