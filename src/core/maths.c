#include "core/maths.h"

/* sin(radians + quarters * pi / 2): the Taylor series about the nearest multiple of pi / 2. */
static float sine_from_quarter(float radians, int32_t quarters)
{
    const float nearest = floorf(zoe_clamp(radians, -1e6f, 1e6f) * (2 / ZOE_PI) + 0.5f);
    /* pi / 2 in three parts, so that the first products are exact. */
    const float x =
        radians - nearest * 1.5703125f - nearest * 4.83751297e-4f - nearest * 7.54978995e-8f;
    const float xx = zoe_min(x * x, 1);
    const uint32_t quadrant = (uint32_t)((int32_t)nearest + quarters);
    const float value = quadrant & 1
                            ? 1 - xx / 2 * (1 - xx / 12 * (1 - xx / 30 * (1 - xx / 56)))
                            : x * (1 - xx / 6 * (1 - xx / 20 * (1 - xx / 42 * (1 - xx / 72))));
    return quadrant & 2 ? -value : value;
}

float zoe_sin(float radians)
{
    return sine_from_quarter(radians, 0);
}

float zoe_cos(float radians)
{
    return sine_from_quarter(radians, 1);
}

float zoe_atan2(float y, float x)
{
    const float larger = zoe_max(fabsf(x), fabsf(y));
    if (!(larger > 0))
        return 0;
    /* Halving the angle brings the tangent under 0.42, where the series soon converges. */
    const float tangent = zoe_min(fabsf(x), fabsf(y)) / larger;
    const float half = tangent / (1 + sqrtf(1 + tangent * tangent));
    float sum = 0;
    for (int n = 15; n > 0; n -= 2)
        sum = 1 / (float)n - half * half * sum;
    float angle = 2 * half * sum;
    angle = fabsf(y) > fabsf(x) ? ZOE_PI / 2 - angle : angle;
    angle = x < 0 ? ZOE_PI - angle : angle;
    return y < 0 ? -angle : angle;
}

float zoe_acos(float cosine)
{
    const float c = zoe_clamp(cosine, -1, 1);
    return zoe_atan2(sqrtf((1 - c) * (1 + c)), c);
}

zoe_vec3 zoe_vec3_perpendicular(zoe_vec3 v)
{
    const zoe_vec3 across = zoe_vec3_normalize(fabsf(v.x) > fabsf(v.z) ? (zoe_vec3){-v.y, v.x, 0}
                                                                       : (zoe_vec3){0, -v.z, v.y});
    return zoe_vec3_dot(across, across) > 0 ? across : (zoe_vec3){1, 0, 0};
}

zoe_quat zoe_quat_mul(zoe_quat second, zoe_quat first)
{
    const zoe_quat a = second, b = first;
    return (zoe_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                      a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                      a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                      a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

zoe_quat zoe_quat_normalize(zoe_quat q)
{
    const float length = sqrtf(zoe_quat_dot(q, q));
    if (!(length > 0))
        return ZOE_QUAT_IDENTITY;
    return (zoe_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

zoe_quat zoe_quat_from_axis(zoe_vec3 unit_axis, float radians)
{
    const zoe_vec3 v = zoe_vec3_scale(unit_axis, zoe_sin(radians / 2));
    return (zoe_quat){v.x, v.y, v.z, zoe_cos(radians / 2)};
}

zoe_quat zoe_quat_between(zoe_vec3 from, zoe_vec3 to)
{
    const zoe_vec3 a = zoe_vec3_normalize(from), b = zoe_vec3_normalize(to);
    if (zoe_vec3_dot(a, a) == 0 || zoe_vec3_dot(b, b) == 0)
        return ZOE_QUAT_IDENTITY;
    /* A quaternion holds half its angle: the turn from `a` to the direction halfway to `b`. */
    const zoe_vec3 sum = zoe_vec3_add(a, b);
    const zoe_vec3 halfway =
        zoe_vec3_dot(sum, sum) > 1e-8f ? zoe_vec3_normalize(sum) : zoe_vec3_perpendicular(a);
    const zoe_vec3 axis = zoe_vec3_cross(a, halfway);
    return zoe_quat_normalize((zoe_quat){axis.x, axis.y, axis.z, zoe_vec3_dot(a, halfway)});
}

zoe_quat zoe_quat_slerp(zoe_quat from, zoe_quat to, float t)
{
    const float cosine = zoe_quat_dot(from, to);
    const float angle = zoe_acos(fabsf(cosine));
    /* The usual division by sin(angle) is left to the normalisation. */
    const float a = angle > 1e-3f ? zoe_sin((1 - t) * angle) : 1 - t;
    const float b = (angle > 1e-3f ? zoe_sin(t * angle) : t) * (cosine < 0 ? -1.0f : 1.0f);
    return zoe_quat_normalize((zoe_quat){a * from.x + b * to.x, a * from.y + b * to.y,
                                         a * from.z + b * to.z, a * from.w + b * to.w});
}

zoe_vec3 zoe_quat_rotate(zoe_quat q, zoe_vec3 v)
{
    const zoe_vec3 axis = {q.x, q.y, q.z};
    const zoe_vec3 twice = zoe_vec3_scale(zoe_vec3_cross(axis, v), 2);
    return zoe_vec3_add(zoe_vec3_add_scaled(v, twice, q.w), zoe_vec3_cross(axis, twice));
}

static zoe_affine cofactors(zoe_affine m, float scale)
{
    return (zoe_affine){zoe_vec3_scale(zoe_vec3_cross(m.y, m.z), scale),
                        zoe_vec3_scale(zoe_vec3_cross(m.z, m.x), scale),
                        zoe_vec3_scale(zoe_vec3_cross(m.x, m.y), scale),
                        {0, 0, 0}};
}

zoe_affine zoe_affine_inverse(zoe_affine m)
{
    const float scale = 1 / zoe_affine_determinant(m);
    const zoe_affine c = cofactors(m, isfinite(scale) ? scale : 0);
    zoe_affine inverse = {
        {c.x.x, c.y.x, c.z.x}, {c.x.y, c.y.y, c.z.y}, {c.x.z, c.y.z, c.z.z}, {0, 0, 0}};
    inverse.origin = zoe_vec3_scale(zoe_affine_vector(inverse, m.origin), -1);
    return inverse;
}

zoe_affine zoe_affine_for_normals(zoe_affine m)
{
    /* Dividing out the size keeps normals near unit length, whatever the model's units. */
    const float size = zoe_vec3_dot(m.x, m.x) + zoe_vec3_dot(m.y, m.y) + zoe_vec3_dot(m.z, m.z);
    return cofactors(m, (zoe_affine_determinant(m) < 0 ? -3.0f : 3.0f) / zoe_max(size, 1e-30f));
}

zoe_affine zoe_affine_from_transform(zoe_transform t)
{
    const float x = t.rotation.x, y = t.rotation.y, z = t.rotation.z, w = t.rotation.w;
    const zoe_vec3 to_x = {1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)};
    const zoe_vec3 to_y = {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)};
    const zoe_vec3 to_z = {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)};
    return (zoe_affine){zoe_vec3_scale(to_x, t.scale.x), zoe_vec3_scale(to_y, t.scale.y),
                        zoe_vec3_scale(to_z, t.scale.z), t.translation};
}

zoe_affine zoe_affine_placed(zoe_vec3 position, float yaw_radians, float scale)
{
    const float s = scale * zoe_sin(yaw_radians), c = scale * zoe_cos(yaw_radians);
    return (zoe_affine){{c, 0, -s}, {0, scale, 0}, {s, 0, c}, position};
}

zoe_affine zoe_affine_from_columns(const float columns[16])
{
    const float *c = columns;
    return (zoe_affine){
        {c[0], c[1], c[2]}, {c[4], c[5], c[6]}, {c[8], c[9], c[10]}, {c[12], c[13], c[14]}};
}

void zoe_affine_to_columns(zoe_affine m, float columns[16])
{
    const zoe_vec3 each[4] = {m.x, m.y, m.z, m.origin};
    for (int i = 0; i < 4; i++) {
        columns[4 * i] = each[i].x;
        columns[4 * i + 1] = each[i].y;
        columns[4 * i + 2] = each[i].z;
        columns[4 * i + 3] = i == 3 ? 1.0f : 0.0f;
    }
}

/* Each row is the quaternion times four times one of its components. The largest row has the
 * least rounding error. */
static zoe_quat rotation_from_axes(zoe_vec3 x, zoe_vec3 y, zoe_vec3 z)
{
    const zoe_quat rows[4] = {{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                              {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                              {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                              {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    int best = 3;
    for (int i = 0; i < 3; i++)
        if (zoe_quat_dot(rows[i], rows[i]) > zoe_quat_dot(rows[best], rows[best]))
            best = i;
    return zoe_quat_normalize(rows[best]);
}

zoe_transform zoe_transform_from_affine(zoe_affine m)
{
    const float mirror = zoe_affine_determinant(m) < 0 ? -1.0f : 1.0f;
    zoe_vec3 axes[3] = {zoe_vec3_scale(zoe_vec3_normalize(m.x), mirror), zoe_vec3_normalize(m.y),
                        zoe_vec3_normalize(m.z)};
    /* An axis that is scaled to nothing takes its direction from the others. */
    for (int i = 0; i < 3; i++) {
        const zoe_vec3 next = axes[(i + 1) % 3], last = axes[(i + 2) % 3];
        if (zoe_vec3_dot(axes[i], axes[i]) == 0)
            axes[i] = zoe_vec3_cross(next, last);
        if (zoe_vec3_dot(axes[i], axes[i]) == 0)
            axes[i] = zoe_vec3_perpendicular(zoe_vec3_add(next, last));
    }
    return (zoe_transform){
        m.origin,
        rotation_from_axes(axes[0], axes[1], axes[2]),
        {mirror * zoe_vec3_length(m.x), zoe_vec3_length(m.y), zoe_vec3_length(m.z)}};
}

zoe_box zoe_box_transform(zoe_affine m, zoe_box box)
{
    if (zoe_box_is_empty(box))
        return box;
    const zoe_vec3 centre = zoe_affine_point(m, zoe_box_centre(box));
    const zoe_vec3 h = zoe_vec3_scale(zoe_box_size(box), 0.5f);
    const zoe_vec3 reach = {fabsf(m.x.x) * h.x + fabsf(m.y.x) * h.y + fabsf(m.z.x) * h.z,
                            fabsf(m.x.y) * h.x + fabsf(m.y.y) * h.y + fabsf(m.z.y) * h.z,
                            fabsf(m.x.z) * h.x + fabsf(m.y.z) * h.y + fabsf(m.z.z) * h.z};
    return (zoe_box){zoe_vec3_sub(centre, reach), zoe_vec3_add(centre, reach)};
}
