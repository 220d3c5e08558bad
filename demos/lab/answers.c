/* The right results, found by searching and by other slow methods. They share no formula with
 * solutions.c, so a mistake there cannot hide. Do not learn from them. */
#include "demos/lab/lab.h"

static zoe_vec3 hand_of(float upper, float lower, float elbow)
{
    return (zoe_vec3){upper + lower * zoe_cos(elbow), lower * zoe_sin(elbow), 0};
}

/* Tries every direction, and counts the frames as they pass. */
static int sprite_cell(float bearing_degrees, int directions, float seconds, float frame_rate,
                       int frames)
{
    int best = 0, frame = 0;
    float nearest = -1;
    for (int d = 0; d < directions; d++) {
        const float cosine =
            zoe_cos((bearing_degrees - 360 * (float)d / (float)directions) * ZOE_DEGREE);
        best = cosine > nearest ? d : best;
        nearest = zoe_max(cosine, nearest);
    }
    for (int passed = 1; (float)passed / frame_rate <= seconds; passed++)
        frame = frame + 1 == frames ? 0 : frame + 1;
    return frame * directions + best;
}

/* Finds the axis and angle of the turn from a to b, and makes a part of that turn. */
static zoe_quat slerp(zoe_quat a, zoe_quat b, float t)
{
    const zoe_quat turn = zoe_quat_mul(b, zoe_quat_inverse(a));
    const zoe_vec3 axis = {turn.x, turn.y, turn.z};
    const float angle = remainderf(2 * zoe_atan2(zoe_vec3_length(axis), turn.w), 2 * ZOE_PI);
    return zoe_quat_mul(zoe_quat_from_axis(zoe_vec3_normalize(axis), t * angle), a);
}

/* Carries each joint's origin and axes up to the root, one step at a time. */
static void forward_kinematics(int count, const int *parents, const zoe_affine *parent_from_joint,
                               zoe_affine *model_from_joint)
{
    for (int j = 0; j < count; j++) {
        zoe_affine frame = ZOE_AFFINE_IDENTITY;
        for (int at = j; at >= 0; at = parents[at]) {
            const zoe_affine up = parent_from_joint[at];
            frame =
                (zoe_affine){zoe_affine_vector(up, frame.x), zoe_affine_vector(up, frame.y),
                             zoe_affine_vector(up, frame.z), zoe_affine_point(up, frame.origin)};
        }
        model_from_joint[j] = frame;
    }
}

/* Inverts the matrix by its cofactors. */
static zoe_affine inverse_bind(zoe_vec3 translation, zoe_quat rotation, float scale)
{
    return zoe_affine_inverse(
        zoe_affine_from_transform((zoe_transform){translation, rotation, {scale, scale, scale}}));
}

/* Averages the matrices first, number by number. */
static zoe_vec3 skin_vertex(zoe_vec3 vertex, int count, const float *weights,
                            const zoe_affine *model_from_joint, const zoe_affine *joint_from_mesh)
{
    float average[16] = {0}, columns[16];
    for (int j = 0; j < count; j++) {
        zoe_affine_to_columns(zoe_affine_mul(model_from_joint[j], joint_from_mesh[j]), columns);
        for (int i = 0; i < 16; i++)
            average[i] += weights[j] * columns[i];
    }
    return zoe_affine_point(zoe_affine_from_columns(average), vertex);
}

/* A weighted average of positions, in which the base takes the weight that is left over. */
static zoe_vec3 blend_morphs(zoe_vec3 base, int count, const zoe_vec3 *targets,
                             const float *weights)
{
    zoe_vec3 sum = {0, 0, 0};
    float left_over = 1;
    for (int i = 0; i < count; i++) {
        sum = zoe_vec3_add_scaled(sum, targets[i], weights[i]);
        left_over -= weights[i];
    }
    return zoe_vec3_add_scaled(sum, base, left_over);
}

/* Bisection: the more the elbow bends, the nearer the hand comes. */
static zoe_lab_angles two_bone_ik(float upper, float lower, zoe_vec2 target)
{
    const zoe_vec3 goal = {target.x, target.y, 0};
    float low = 0, high = ZOE_PI;
    for (int i = 0; i < 30; i++) {
        const float middle = (low + high) / 2;
        *(zoe_vec3_length(hand_of(upper, lower, middle)) > zoe_vec3_length(goal) ? &low : &high) =
            middle;
    }
    const zoe_vec3 hand = hand_of(upper, lower, low);
    return (zoe_lab_angles){zoe_atan2(zoe_vec3_cross(hand, goal).z, zoe_vec3_dot(hand, goal)), low};
}

/* Moves each point a little to the right and far less downward, so that it lies on no edge. It is
 * then inside if an odd number of edges pass to its left. */
static void fill_triangle(zoe_lab_point a, zoe_lab_point b, zoe_lab_point c,
                          bool pixels[ZOE_LAB_SIDE][ZOE_LAB_SIDE])
{
    const zoe_lab_point corners[] = {a, b, c, a};
    for (int y = 0; y < ZOE_LAB_SIDE; y++)
        for (int x = 0; x < ZOE_LAB_SIDE; x++)
            for (int i = 0; i < 3; i++) {
                const zoe_lab_point p = corners[i], q = corners[i + 1];
                const double row = y + 1e-7;
                if ((p.y < row) != (q.y < row) &&
                    p.x + (q.x - p.x) * (row - p.y) / (q.y - p.y) < x + 1e-3)
                    pixels[y][x] = !pixels[y][x];
            }
}

const zoe_lab_functions zoe_lab_answers = {sprite_cell,  slerp,        forward_kinematics,
                                           inverse_bind, skin_vertex,  blend_morphs,
                                           two_bone_ik,  fill_triangle};
