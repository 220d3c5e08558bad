/* The usual wrong versions of each exercise. If a student's function agrees with one of these on
 * every input, it most likely has the same mistake. */
#include "demos/lab/lab.h"

static int sprite_row(int directions, float seconds, float frame_rate, int frames)
{
    return zoe_lab_solutions.sprite_cell(0, directions, seconds, frame_rate, frames);
}

static zoe_quat mix(zoe_quat a, float p, zoe_quat b, float q)
{
    return (zoe_quat){p * a.x + q * b.x, p * a.y + q * b.y, p * a.z + q * b.z, p * a.w + q * b.w};
}

static zoe_affine matrix_of(zoe_vec3 translation, zoe_quat rotation, float scale)
{
    return zoe_affine_from_transform((zoe_transform){translation, rotation, {scale, scale, scale}});
}

static int edge_function(zoe_lab_point a, zoe_lab_point b, zoe_lab_point p)
{
    return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

static void fill_with_margin(zoe_lab_point a, zoe_lab_point b, zoe_lab_point c, int margin,
                             bool pixels[ZOE_LAB_SIDE][ZOE_LAB_SIDE])
{
    const int area = edge_function(a, b, c), sign = area < 0 ? -1 : 1;
    for (int y = 0; area && y < ZOE_LAB_SIDE; y++)
        for (int x = 0; x < ZOE_LAB_SIDE; x++) {
            const zoe_lab_point p = {x, y};
            pixels[y][x] = sign * edge_function(a, b, p) >= margin &&
                           sign * edge_function(b, c, p) >= margin &&
                           sign * edge_function(c, a, p) >= margin;
        }
}

static int first_cell(float bearing_degrees, int directions, float seconds, float frame_rate,
                      int frames)
{
    return 0;
}

static int direction_rounded_down(float bearing_degrees, int directions, float seconds,
                                  float frame_rate, int frames)
{
    return zoe_lab_solutions.sprite_cell(bearing_degrees - 180 / (float)directions, directions,
                                         seconds, frame_rate, frames);
}

static int direction_truncated(float bearing_degrees, int directions, float seconds,
                               float frame_rate, int frames)
{
    const int direction = (int)(bearing_degrees / 360 * (float)directions);
    return sprite_row(directions, seconds, frame_rate, frames) +
           (direction % directions + directions) % directions;
}

static int half_added_and_truncated(float bearing_degrees, int directions, float seconds,
                                    float frame_rate, int frames)
{
    const int direction = (int)(bearing_degrees / 360 * (float)directions + 0.5f);
    return sprite_row(directions, seconds, frame_rate, frames) +
           (direction % directions + directions) % directions;
}

static int negative_remainder(float bearing_degrees, int directions, float seconds,
                              float frame_rate, int frames)
{
    const int direction = (int)floorf(bearing_degrees / 360 * (float)directions + 0.5f);
    return sprite_row(directions, seconds, frame_rate, frames) + direction % directions;
}

static int never_loops(float bearing_degrees, int directions, float seconds, float frame_rate,
                       int frames)
{
    return zoe_lab_solutions.sprite_cell(bearing_degrees, directions, seconds, frame_rate,
                                         INT16_MAX);
}

static int rows_for_columns(float bearing_degrees, int directions, float seconds, float frame_rate,
                            int frames)
{
    const int cell =
        zoe_lab_solutions.sprite_cell(bearing_degrees, directions, seconds, frame_rate, frames);
    return cell % directions * frames + cell / directions;
}

static zoe_quat stays_at_start(zoe_quat a, zoe_quat b, float t)
{
    return a;
}

static zoe_quat plain_lerp(zoe_quat a, zoe_quat b, float t)
{
    return mix(a, 1 - t, b, t);
}

static zoe_quat nlerp(zoe_quat a, zoe_quat b, float t)
{
    return zoe_quat_normalize(mix(a, 1 - t, b, zoe_quat_dot(a, b) < 0 ? -t : t));
}

static zoe_quat long_nlerp(zoe_quat a, zoe_quat b, float t)
{
    return zoe_quat_normalize(mix(a, 1 - t, b, t));
}

static zoe_quat long_way_round(zoe_quat a, zoe_quat b, float t)
{
    const float angle = zoe_acos(zoe_quat_dot(a, b)), sine = zoe_sin(angle);
    return sine < 0.01f ? a : mix(a, zoe_sin((1 - t) * angle) / sine, b, zoe_sin(t * angle) / sine);
}

static void all_at_origin(int count, const int *parents, const zoe_affine *parent_from_joint,
                          zoe_affine *model_from_joint)
{
    for (int j = 0; j < count; j++)
        model_from_joint[j] = ZOE_AFFINE_IDENTITY;
}

static void parents_ignored(int count, const int *parents, const zoe_affine *parent_from_joint,
                            zoe_affine *model_from_joint)
{
    for (int j = 0; j < count; j++)
        model_from_joint[j] = parent_from_joint[j];
}

static void child_times_parent(int count, const int *parents, const zoe_affine *parent_from_joint,
                               zoe_affine *model_from_joint)
{
    for (int j = 0; j < count; j++)
        model_from_joint[j] =
            parents[j] < 0 ? parent_from_joint[j]
                           : zoe_affine_mul(parent_from_joint[j], model_from_joint[parents[j]]);
}

static void local_parent(int count, const int *parents, const zoe_affine *parent_from_joint,
                         zoe_affine *model_from_joint)
{
    for (int j = 0; j < count; j++)
        model_from_joint[j] =
            parents[j] < 0 ? parent_from_joint[j]
                           : zoe_affine_mul(parent_from_joint[parents[j]], parent_from_joint[j]);
}

static void one_chain(int count, const int *parents, const zoe_affine *parent_from_joint,
                      zoe_affine *model_from_joint)
{
    for (int j = 0; j < count; j++)
        model_from_joint[j] = j == 0
                                  ? parent_from_joint[j]
                                  : zoe_affine_mul(model_from_joint[j - 1], parent_from_joint[j]);
}

static zoe_affine identity(zoe_vec3 translation, zoe_quat rotation, float scale)
{
    return ZOE_AFFINE_IDENTITY;
}

static zoe_affine not_inverted(zoe_vec3 translation, zoe_quat rotation, float scale)
{
    return matrix_of(translation, rotation, scale);
}

static zoe_affine undone_in_same_order(zoe_vec3 translation, zoe_quat rotation, float scale)
{
    return matrix_of(zoe_vec3_scale(translation, -1), zoe_quat_inverse(rotation), 1 / scale);
}

static zoe_affine scale_forgotten(zoe_vec3 translation, zoe_quat rotation, float scale)
{
    return zoe_lab_solutions.inverse_bind(translation, rotation, 1);
}

static zoe_affine only_transposed(zoe_vec3 translation, zoe_quat rotation, float scale)
{
    return zoe_lab_solutions.inverse_bind(translation, rotation, 1 / scale);
}

static zoe_vec3 unmoved(zoe_vec3 vertex, int count, const float *weights,
                        const zoe_affine *model_from_joint, const zoe_affine *joint_from_mesh)
{
    return vertex;
}

static zoe_vec3 no_inverse_bind(zoe_vec3 vertex, int count, const float *weights,
                                const zoe_affine *model_from_joint,
                                const zoe_affine *joint_from_mesh)
{
    zoe_vec3 sum = {0, 0, 0};
    for (int j = 0; j < count; j++)
        sum = zoe_vec3_add_scaled(sum, zoe_affine_point(model_from_joint[j], vertex), weights[j]);
    return sum;
}

static zoe_vec3 bind_after_pose(zoe_vec3 vertex, int count, const float *weights,
                                const zoe_affine *model_from_joint,
                                const zoe_affine *joint_from_mesh)
{
    const zoe_affine *first = model_from_joint, *second = joint_from_mesh;
    return zoe_lab_solutions.skin_vertex(vertex, count, weights, second, first);
}

static zoe_vec3 first_joint_only(zoe_vec3 vertex, int count, const float *weights,
                                 const zoe_affine *model_from_joint,
                                 const zoe_affine *joint_from_mesh)
{
    return zoe_affine_point(model_from_joint[0], zoe_affine_point(joint_from_mesh[0], vertex));
}

static zoe_vec3 sum_starts_at_vertex(zoe_vec3 vertex, int count, const float *weights,
                                     const zoe_affine *model_from_joint,
                                     const zoe_affine *joint_from_mesh)
{
    return zoe_vec3_add(vertex, zoe_lab_solutions.skin_vertex(vertex, count, weights,
                                                              model_from_joint, joint_from_mesh));
}

static zoe_vec3 only_base(zoe_vec3 base, int count, const zoe_vec3 *targets, const float *weights)
{
    return base;
}

static zoe_vec3 targets_as_offsets(zoe_vec3 base, int count, const zoe_vec3 *targets,
                                   const float *weights)
{
    return zoe_vec3_add(base,
                        zoe_lab_solutions.blend_morphs((zoe_vec3){0}, count, targets, weights));
}

static zoe_vec3 base_left_out(zoe_vec3 base, int count, const zoe_vec3 *targets,
                              const float *weights)
{
    return zoe_lab_solutions.blend_morphs((zoe_vec3){0}, count, targets, weights);
}

static zoe_vec3 one_after_another(zoe_vec3 base, int count, const zoe_vec3 *targets,
                                  const float *weights)
{
    for (int i = 0; i < count; i++)
        base = zoe_vec3_lerp(base, targets[i], weights[i]);
    return base;
}

static zoe_lab_angles straight_ahead(float upper, float lower, zoe_vec2 target)
{
    return (zoe_lab_angles){0, 0};
}

static zoe_lab_angles inner_angle(float upper, float lower, zoe_vec2 target)
{
    const zoe_lab_angles right = zoe_lab_solutions.two_bone_ik(upper, lower, target);
    return (zoe_lab_angles){right.shoulder, ZOE_PI - right.elbow};
}

static zoe_lab_angles upper_bone_aimed(float upper, float lower, zoe_vec2 target)
{
    return (zoe_lab_angles){zoe_atan2(target.y, target.x),
                            zoe_lab_solutions.two_bone_ik(upper, lower, target).elbow};
}

static zoe_lab_angles shoulder_turned_forward(float upper, float lower, zoe_vec2 target)
{
    const zoe_lab_angles right = zoe_lab_solutions.two_bone_ik(upper, lower, target);
    return (zoe_lab_angles){2 * zoe_atan2(target.y, target.x) - right.shoulder, right.elbow};
}

static zoe_lab_angles bent_backward(float upper, float lower, zoe_vec2 target)
{
    const zoe_lab_angles other = shoulder_turned_forward(upper, lower, target);
    return (zoe_lab_angles){other.shoulder, -other.elbow};
}

static void nothing_drawn(zoe_lab_point a, zoe_lab_point b, zoe_lab_point c,
                          bool pixels[ZOE_LAB_SIDE][ZOE_LAB_SIDE])
{
    pixels[0][0] = false;
}

static void all_edges(zoe_lab_point a, zoe_lab_point b, zoe_lab_point c,
                      bool pixels[ZOE_LAB_SIDE][ZOE_LAB_SIDE])
{
    fill_with_margin(a, b, c, 0, pixels);
}

static void no_edges(zoe_lab_point a, zoe_lab_point b, zoe_lab_point c,
                     bool pixels[ZOE_LAB_SIDE][ZOE_LAB_SIDE])
{
    fill_with_margin(a, b, c, 1, pixels);
}

static void clockwise_only(zoe_lab_point a, zoe_lab_point b, zoe_lab_point c,
                           bool pixels[ZOE_LAB_SIDE][ZOE_LAB_SIDE])
{
    if (edge_function(a, b, c) > 0)
        zoe_lab_solutions.fill_triangle(a, b, c, pixels);
}

static void counter_clockwise_only(zoe_lab_point a, zoe_lab_point b, zoe_lab_point c,
                                   bool pixels[ZOE_LAB_SIDE][ZOE_LAB_SIDE])
{
    if (edge_function(a, b, c) < 0)
        zoe_lab_solutions.fill_triangle(a, b, c, pixels);
}

static void bottom_right(zoe_lab_point a, zoe_lab_point b, zoe_lab_point c,
                         bool pixels[ZOE_LAB_SIDE][ZOE_LAB_SIDE])
{
    bool turned[ZOE_LAB_SIDE][ZOE_LAB_SIDE] = {0};
    const int last = ZOE_LAB_SIDE - 1;
    zoe_lab_solutions.fill_triangle((zoe_lab_point){last - a.x, last - a.y},
                                    (zoe_lab_point){last - b.x, last - b.y},
                                    (zoe_lab_point){last - c.x, last - c.y}, turned);
    for (int y = 0; y <= last; y++)
        for (int x = 0; x <= last; x++)
            pixels[y][x] = turned[last - y][last - x];
}

#define UNWRITTEN                                                                                  \
    "This is still the function that was handed out. Write it in demos/lab/exercises.c."

const zoe_lab_mistake zoe_lab_mistakes[] = {
    {ZOE_LAB_SPRITE, {.sprite_cell = first_cell}, UNWRITTEN},
    {ZOE_LAB_SPRITE,
     {.sprite_cell = direction_rounded_down},
     "The direction is rounded down. Round it to the nearest, so that a picture serves both sides "
     "of its own bearing."},
    {ZOE_LAB_SPRITE,
     {.sprite_cell = direction_truncated},
     "A cast to int cuts toward zero. Round to the nearest direction, with floorf(x + 0.5f)."},
    {ZOE_LAB_SPRITE,
     {.sprite_cell = half_added_and_truncated},
     "Negative bearings are one direction off. A cast to int cuts toward zero, so use floorf()."},
    {ZOE_LAB_SPRITE,
     {.sprite_cell = negative_remainder},
     "In C, % gives a negative result for a negative number. Add the number of directions, and "
     "take the remainder again."},
    {ZOE_LAB_SPRITE,
     {.sprite_cell = never_loops},
     "The frame runs past the end of the clip. It must wrap round to frame 0."},
    {ZOE_LAB_SPRITE,
     {.sprite_cell = rows_for_columns},
     "Rows and columns are swapped. A row is one frame, so the cell is frame * directions + "
     "direction."},
    {ZOE_LAB_SLERP, {.slerp = stays_at_start}, UNWRITTEN},
    {ZOE_LAB_SLERP,
     {.slerp = plain_lerp},
     "This is a straight line, which leaves the sphere, so the result is not of unit length. "
     "Weight the two by sines."},
    {ZOE_LAB_SLERP,
     {.slerp = nlerp},
     "This is nlerp. It takes the right path, but hurries in the middle. Weight the two by sines."},
    {ZOE_LAB_SLERP,
     {.slerp = long_nlerp},
     "This is nlerp, which hurries in the middle, and it may go the long way round. Check the sign "
     "of the dot product, and weight the two by sines."},
    {ZOE_LAB_SLERP,
     {.slerp = long_way_round},
     "It goes the long way round when the dot product is negative. b and -b are the same rotation: "
     "use the nearer one."},
    {ZOE_LAB_KINEMATICS, {.forward_kinematics = all_at_origin}, UNWRITTEN},
    {ZOE_LAB_KINEMATICS,
     {.forward_kinematics = parents_ignored},
     "Each joint is still in its parent's space. Multiply it by the parent's matrix."},
    {ZOE_LAB_KINEMATICS,
     {.forward_kinematics = child_times_parent},
     "The product is in reverse order. With column vectors it is model_from_parent * "
     "parent_from_joint."},
    {ZOE_LAB_KINEMATICS,
     {.forward_kinematics = local_parent},
     "This uses the parent's local matrix, so grandparents are lost. Use the parent's result, "
     "model_from_joint."},
    {ZOE_LAB_KINEMATICS,
     {.forward_kinematics = one_chain},
     "A skeleton has branches. The parent is parents[j], which need not be j - 1."},
    {ZOE_LAB_BIND, {.inverse_bind = identity}, UNWRITTEN},
    {ZOE_LAB_BIND,
     {.inverse_bind = not_inverted},
     "This is the bind matrix itself, mesh_from_joint. It must be undone."},
    {ZOE_LAB_BIND,
     {.inverse_bind = undone_in_same_order},
     "Each step is undone, but in the old order. Undo the translation first, so that it too gets "
     "rotated and scaled."},
    {ZOE_LAB_BIND, {.inverse_bind = scale_forgotten}, "The scale is not undone. Divide by it."},
    {ZOE_LAB_BIND,
     {.inverse_bind = only_transposed},
     "A transpose undoes a rotation, but keeps the scale. Divide by the scale instead of "
     "multiplying."},
    {ZOE_LAB_SKIN, {.skin_vertex = unmoved}, UNWRITTEN},
    {ZOE_LAB_SKIN,
     {.skin_vertex = no_inverse_bind},
     "The inverse bind matrix is missing. The vertex must go into the joint's space before the "
     "joint can carry it."},
    {ZOE_LAB_SKIN,
     {.skin_vertex = bind_after_pose},
     "The two matrices are in reverse order. joint_from_mesh acts on the vertex first."},
    {ZOE_LAB_SKIN,
     {.skin_vertex = first_joint_only},
     "Only the first joint is used. Add up every joint's result, times its weight."},
    {ZOE_LAB_SKIN,
     {.skin_vertex = sum_starts_at_vertex},
     "The sum starts from the vertex. It must start from zero."},
    {ZOE_LAB_MORPH, {.blend_morphs = only_base}, UNWRITTEN},
    {ZOE_LAB_MORPH,
     {.blend_morphs = targets_as_offsets},
     "The targets are positions, not offsets. Subtract the base from each before you weight it."},
    {ZOE_LAB_MORPH,
     {.blend_morphs = base_left_out},
     "The base is left out, so with no weights the vertex falls to the origin. Add weighted "
     "differences to the base."},
    {ZOE_LAB_MORPH,
     {.blend_morphs = one_after_another},
     "Each target is blended with the result so far, which weakens the earlier ones. Take every "
     "difference from the base."},
    {ZOE_LAB_IK, {.two_bone_ik = straight_ahead}, UNWRITTEN},
    {ZOE_LAB_IK,
     {.two_bone_ik = inner_angle},
     "The law of cosines gives the angle inside the triangle. The elbow's angle is pi minus that."},
    {ZOE_LAB_IK,
     {.two_bone_ik = upper_bone_aimed},
     "The upper bone points at the target, so the bent arm misses. Turn the shoulder back by the "
     "triangle's angle there."},
    {ZOE_LAB_IK,
     {.two_bone_ik = shoulder_turned_forward},
     "The shoulder turns the same way as the elbow. Subtract the triangle's angle at the shoulder, "
     "instead of adding it."},
    {ZOE_LAB_IK,
     {.two_bone_ik = bent_backward},
     "The hand arrives, but the elbow bends the other way. Its angle must be from 0 to pi."},
    {ZOE_LAB_TRIANGLE, {.fill_triangle = nothing_drawn}, UNWRITTEN},
    {ZOE_LAB_TRIANGLE,
     {.fill_triangle = all_edges},
     "Every point on an edge is drawn, so neighbouring triangles overlap. Keep only top and left "
     "edges."},
    {ZOE_LAB_TRIANGLE,
     {.fill_triangle = no_edges},
     "No point on an edge is drawn, so there are cracks between triangles. Keep top and left "
     "edges."},
    {ZOE_LAB_TRIANGLE,
     {.fill_triangle = clockwise_only},
     "Only clockwise triangles are drawn. If the area is negative, swap two corners first."},
    {ZOE_LAB_TRIANGLE,
     {.fill_triangle = counter_clockwise_only},
     "Only counter-clockwise triangles are drawn. Look at the sign of the area, and swap two "
     "corners if need be."},
    {ZOE_LAB_TRIANGLE,
     {.fill_triangle = bottom_right},
     "The bottom and right edges are kept, instead of the top and left. Remember that y runs "
     "downward."},
    {0},
};
