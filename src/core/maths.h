/* Vectors, rotations and affine transforms.
 * Column vectors, right-handed, Y up, characters face +Z. A matrix is named
 * destination_from_source, so that in a correct product the neighbouring spaces match. */
#ifndef ZOE_CORE_MATHS_H
#define ZOE_CORE_MATHS_H

#include "core/x87.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define ZOE_PI 3.14159265358979f
#define ZOE_DEGREE (ZOE_PI / 180.0f)

/* For integers of one type. The arguments are evaluated twice. */
#define ZOE_MIN(a, b) ((a) < (b) ? (a) : (b))
#define ZOE_MAX(a, b) ((a) > (b) ? (a) : (b))

typedef struct zoe_vec2 {
    float x, y;
} zoe_vec2;

typedef struct zoe_vec3 {
    float x, y, z;
} zoe_vec3;

typedef struct zoe_quat {
    float x, y, z, w;
} zoe_quat;

/* A 3x4 matrix as its columns: where the source's axes and origin go. */
typedef struct zoe_affine {
    zoe_vec3 x, y, z, origin;
} zoe_affine;

/* Scale first, then rotate, then translate. */
typedef struct zoe_transform {
    zoe_vec3 translation;
    zoe_quat rotation;
    zoe_vec3 scale;
} zoe_transform;

typedef struct zoe_box {
    zoe_vec3 min, max;
} zoe_box;

#define ZOE_QUAT_IDENTITY ((zoe_quat){0, 0, 0, 1})
#define ZOE_AFFINE_IDENTITY ((zoe_affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})
#define ZOE_TRANSFORM_IDENTITY ((zoe_transform){{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}})
#define ZOE_BOX_EMPTY ((zoe_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

/* ---- Numbers ---- */

static inline float zoe_min(float a, float b)
{
    return a < b ? a : b;
}

static inline float zoe_max(float a, float b)
{
    return a > b ? a : b;
}

/* NaN becomes `low`. */
static inline float zoe_clamp(float value, float low, float high)
{
    return zoe_min(zoe_max(value, low), high);
}

static inline float zoe_lerp(float from, float to, float t)
{
    return from + (to - from) * t;
}

/* Eases from 0 to 1 as `value` goes from `low` to `high`. */
static inline float zoe_smoothstep(float low, float high, float value)
{
    const float t = zoe_clamp((value - low) / (high - low), 0, 1);
    return t * t * (3 - 2 * t);
}

/* Accurate to 1e-6. Each libm rounds differently, and pixels must be the same everywhere. */
float zoe_sin(float radians);
float zoe_cos(float radians);
float zoe_atan2(float y, float x);
float zoe_acos(float cosine); /* clamps to [-1, 1] */

/* ---- Vectors ---- */

static inline zoe_vec3 zoe_vec3_add(zoe_vec3 a, zoe_vec3 b)
{
    return (zoe_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline zoe_vec3 zoe_vec3_sub(zoe_vec3 a, zoe_vec3 b)
{
    return (zoe_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline zoe_vec3 zoe_vec3_scale(zoe_vec3 v, float factor)
{
    return (zoe_vec3){v.x * factor, v.y * factor, v.z * factor};
}

/* a + b * factor */
static inline zoe_vec3 zoe_vec3_add_scaled(zoe_vec3 a, zoe_vec3 b, float factor)
{
    return zoe_vec3_add(a, zoe_vec3_scale(b, factor));
}

static inline zoe_vec3 zoe_vec3_lerp(zoe_vec3 from, zoe_vec3 to, float t)
{
    return zoe_vec3_add_scaled(from, zoe_vec3_sub(to, from), t);
}

static inline float zoe_vec3_dot(zoe_vec3 a, zoe_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline zoe_vec3 zoe_vec3_cross(zoe_vec3 a, zoe_vec3 b)
{
    return (zoe_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float zoe_vec3_length(zoe_vec3 v)
{
    return sqrtf(zoe_vec3_dot(v, v));
}

static inline float zoe_vec3_distance(zoe_vec3 a, zoe_vec3 b)
{
    return zoe_vec3_length(zoe_vec3_sub(a, b));
}

/* A vector with no length gives zero. */
static inline zoe_vec3 zoe_vec3_normalize(zoe_vec3 v)
{
    const float length = zoe_vec3_length(v);
    return length > 0 ? zoe_vec3_scale(v, 1 / length) : (zoe_vec3){0, 0, 0};
}

/* Some unit vector at right angles to `v`. */
zoe_vec3 zoe_vec3_perpendicular(zoe_vec3 v);

/* ---- Rotations ---- */

static inline float zoe_quat_dot(zoe_quat a, zoe_quat b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline zoe_quat zoe_quat_inverse(zoe_quat q)
{
    return (zoe_quat){-q.x, -q.y, -q.z, q.w};
}

zoe_quat zoe_quat_mul(zoe_quat second, zoe_quat first);
zoe_quat zoe_quat_normalize(zoe_quat q); /* no length gives the identity */
zoe_quat zoe_quat_from_axis(zoe_vec3 unit_axis, float radians);
zoe_quat zoe_quat_between(zoe_vec3 from, zoe_vec3 to);        /* the least turn; any lengths */
zoe_quat zoe_quat_slerp(zoe_quat from, zoe_quat to, float t); /* the short way round */
zoe_vec3 zoe_quat_rotate(zoe_quat q, zoe_vec3 v);

/* ---- Affine transforms ---- */

static inline zoe_vec3 zoe_affine_vector(zoe_affine m, zoe_vec3 v)
{
    return zoe_vec3_add_scaled(zoe_vec3_add_scaled(zoe_vec3_scale(m.x, v.x), m.y, v.y), m.z, v.z);
}

static inline zoe_vec3 zoe_affine_point(zoe_affine m, zoe_vec3 p)
{
    return zoe_vec3_add(zoe_affine_vector(m, p), m.origin);
}

static inline zoe_affine zoe_affine_mul(zoe_affine c_from_b, zoe_affine b_from_a)
{
    return (zoe_affine){
        zoe_affine_vector(c_from_b, b_from_a.x), zoe_affine_vector(c_from_b, b_from_a.y),
        zoe_affine_vector(c_from_b, b_from_a.z), zoe_affine_point(c_from_b, b_from_a.origin)};
}

/* Negative for a mirror image. */
static inline float zoe_affine_determinant(zoe_affine m)
{
    return zoe_vec3_dot(zoe_vec3_cross(m.x, m.y), m.z);
}

zoe_affine zoe_affine_inverse(zoe_affine m); /* all zero if there is none */

/* What `m` does to normals, up to their length. Unlike the inverse transpose, it always exists. */
zoe_affine zoe_affine_for_normals(zoe_affine m);

zoe_affine zoe_affine_from_transform(zoe_transform t);

/* Turned by `yaw` about Y, and standing at `position`. */
zoe_affine zoe_affine_placed(zoe_vec3 position, float yaw_radians, float scale);

/* From and to a 4x4 matrix stored column after column. Its bottom row is 0, 0, 0, 1. */
zoe_affine zoe_affine_from_columns(const float columns[16]);
void zoe_affine_to_columns(zoe_affine m, float columns[16]);

/* Shear is lost. A mirror becomes a negative scale along X. */
zoe_transform zoe_transform_from_affine(zoe_affine m);

/* ---- Boxes ---- */

static inline zoe_box zoe_box_union(zoe_box a, zoe_box b)
{
    return (zoe_box){
        {zoe_min(a.min.x, b.min.x), zoe_min(a.min.y, b.min.y), zoe_min(a.min.z, b.min.z)},
        {zoe_max(a.max.x, b.max.x), zoe_max(a.max.y, b.max.y), zoe_max(a.max.z, b.max.z)}};
}

static inline zoe_box zoe_box_include(zoe_box box, zoe_vec3 point)
{
    return zoe_box_union(box, (zoe_box){point, point});
}

static inline bool zoe_box_is_empty(zoe_box box)
{
    return !(box.min.x <= box.max.x);
}

static inline zoe_vec3 zoe_box_centre(zoe_box box)
{
    return zoe_vec3_scale(zoe_vec3_add(box.min, box.max), 0.5f);
}

static inline zoe_vec3 zoe_box_size(zoe_box box)
{
    return zoe_vec3_sub(box.max, box.min);
}

static inline float zoe_box_diagonal(zoe_box box)
{
    return zoe_box_is_empty(box) ? 0 : zoe_vec3_length(zoe_box_size(box));
}

/* The box around the transformed box. An empty one stays empty. */
zoe_box zoe_box_transform(zoe_affine m, zoe_box box);

#endif
