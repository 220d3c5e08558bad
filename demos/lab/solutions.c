/* One way to write each function of exercises.c. */
#include "demos/lab/lab.h"

static int edge_function(zoe_lab_point a, zoe_lab_point b, zoe_lab_point p)
{
    return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

/* With clockwise corners, a left edge goes up and a top edge goes right. */
static bool is_inside(zoe_lab_point a, zoe_lab_point b, zoe_lab_point p)
{
    const bool top_or_left = b.y < a.y || (b.y == a.y && b.x > a.x);
    return edge_function(a, b, p) >= (top_or_left ? 0 : 1);
}

static int sprite_cell(float bearing_degrees, int directions, float seconds, float frame_rate,
                       int frames)
{
    const int nearest = (int)floorf(bearing_degrees / 360 * (float)directions + 0.5f);
    /* In C, the remainder of a negative number is negative. */
    const int direction = (nearest % directions + directions) % directions;
    const int frame = (int)(seconds * frame_rate) % frames;
    return frame * directions + direction;
}

static zoe_quat slerp(zoe_quat a, zoe_quat b, float t)
{
    const float cosine = zoe_quat_dot(a, b), angle = zoe_acos(fabsf(cosine));
    float share_a = 1 - t, share_b = t;
    if (angle > 0.01f) {
        share_a = zoe_sin((1 - t) * angle) / zoe_sin(angle);
        share_b = zoe_sin(t * angle) / zoe_sin(angle);
    }
    if (cosine < 0) /* -b is the same rotation, and is nearer */
        share_b = -share_b;
    return (zoe_quat){share_a * a.x + share_b * b.x, share_a * a.y + share_b * b.y,
                      share_a * a.z + share_b * b.z, share_a * a.w + share_b * b.w};
}

static void forward_kinematics(int count, const int *parents, const zoe_affine *parent_from_joint,
                               zoe_affine *model_from_joint)
{
    for (int j = 0; j < count; j++)
        model_from_joint[j] =
            parents[j] < 0 ? parent_from_joint[j]
                           : zoe_affine_mul(model_from_joint[parents[j]], parent_from_joint[j]);
}

/* Undo the steps in reverse order: the translation, then the rotation, then the scale. */
static zoe_affine inverse_bind(zoe_vec3 translation, zoe_quat rotation, float scale)
{
    zoe_affine undo = zoe_affine_from_transform(
        (zoe_transform){{0, 0, 0}, zoe_quat_inverse(rotation), {1 / scale, 1 / scale, 1 / scale}});
    undo.origin = zoe_affine_vector(undo, zoe_vec3_scale(translation, -1));
    return undo;
}

static zoe_vec3 skin_vertex(zoe_vec3 vertex, int count, const float *weights,
                            const zoe_affine *model_from_joint, const zoe_affine *joint_from_mesh)
{
    zoe_vec3 sum = {0, 0, 0};
    for (int j = 0; j < count; j++) {
        const zoe_vec3 in_joint = zoe_affine_point(joint_from_mesh[j], vertex);
        sum = zoe_vec3_add_scaled(sum, zoe_affine_point(model_from_joint[j], in_joint), weights[j]);
    }
    return sum;
}

static zoe_vec3 blend_morphs(zoe_vec3 base, int count, const zoe_vec3 *targets,
                             const float *weights)
{
    zoe_vec3 sum = base;
    for (int i = 0; i < count; i++)
        sum = zoe_vec3_add_scaled(sum, zoe_vec3_sub(targets[i], base), weights[i]);
    return sum;
}

/* The law of cosines gives the elbow. Then turn the whole arm until the hand is in line. */
static zoe_lab_angles two_bone_ik(float upper, float lower, zoe_vec2 target)
{
    const float squared = target.x * target.x + target.y * target.y;
    const float cosine = (squared - upper * upper - lower * lower) / (2 * upper * lower);
    const float elbow = zoe_acos(zoe_clamp(cosine, -1, 1));
    const float hand = zoe_atan2(lower * zoe_sin(elbow), upper + lower * zoe_cos(elbow));
    return (zoe_lab_angles){zoe_atan2(target.y, target.x) - hand, elbow};
}

static void fill_triangle(zoe_lab_point a, zoe_lab_point b, zoe_lab_point c,
                          bool pixels[ZOE_LAB_SIDE][ZOE_LAB_SIDE])
{
    if (edge_function(a, b, c) < 0) {
        const zoe_lab_point swapped = b;
        b = c;
        c = swapped;
    }
    for (int y = 0; y < ZOE_LAB_SIDE; y++)
        for (int x = 0; x < ZOE_LAB_SIDE; x++) {
            const zoe_lab_point p = {x, y};
            pixels[y][x] = is_inside(a, b, p) && is_inside(b, c, p) && is_inside(c, a, p);
        }
}

const zoe_lab_functions zoe_lab_solutions = {sprite_cell,  slerp,        forward_kinematics,
                                             inverse_bind, skin_vertex,  blend_morphs,
                                             two_bone_ik,  fill_triangle};
