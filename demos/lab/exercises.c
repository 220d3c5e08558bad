/* The lab. Write the body of each function, in any order, and then run:
 *
 *     make lab                          checks each one, and names the likely mistake
 *     make && build/zoetrope demo lab   draws your result beside the right one
 *
 * src/core/maths.h has vectors, quaternions and matrices. Vectors are columns, and a matrix is
 * named destination_from_source, so in a right product the neighbouring names match. Each exercise
 * names the lesson that explains it: see it with `zoetrope demo NAME`. */
#include "demos/lab/lab.h"

/* 1. Pick a sprite's cell. Lesson: sprites.
 * An atlas has one row for each frame, and one column for each direction. Cells are numbered along
 * the rows, from 0. Column d was drawn from a bearing of d * 360 / directions degrees: choose the
 * one nearest to the camera's bearing, which may be negative or past 360. Frame f starts at
 * f / frame_rate seconds, and the clip loops. `seconds` is not negative. */
static int sprite_cell(float bearing_degrees, int directions, float seconds, float frame_rate,
                       int frames)
{
    return 0;
}

/* 2. Slerp. Lesson: poses.
 * Turn from the rotation a, at t = 0, to the rotation b, at t = 1. Go at an even speed, and the
 * shorter way round. Both have unit length, and they may be equal. Do not call zoe_quat_slerp(). */
static zoe_quat slerp(zoe_quat a, zoe_quat b, float t)
{
    return a;
}

/* 3. Forward kinematics. Lesson: poses.
 * Find where each joint is in the model. A joint's parent comes before it in the list, or is -1. */
static void forward_kinematics(int count, const int *parents, const zoe_affine *parent_from_joint,
                               zoe_affine *model_from_joint)
{
    for (int j = 0; j < count; j++)
        model_from_joint[j] = ZOE_AFFINE_IDENTITY;
}

/* 4. An inverse bind matrix. Lesson: bindpose.
 * In the bind pose, a joint is scaled, then rotated, then translated into the mesh's space. Return
 * the matrix that undoes this: joint_from_mesh. Do not call zoe_affine_inverse(). */
static zoe_affine inverse_bind(zoe_vec3 translation, zoe_quat rotation, float scale)
{
    return ZOE_AFFINE_IDENTITY;
}

/* 5. Skin a vertex. Lesson: skinning.
 * The vertex is in the bind pose, and follows `count` joints whose weights add up to 1. Return
 * where it is now. */
static zoe_vec3 skin_vertex(zoe_vec3 vertex, int count, const float *weights,
                            const zoe_affine *model_from_joint, const zoe_affine *joint_from_mesh)
{
    return vertex;
}

/* 6. Blend morph targets. Lesson: morph.
 * targets[i] is where the vertex is when weight i is 1 and all the others are 0. The weights need
 * not add up to 1, and may be below 0 or above 1. */
static zoe_vec3 blend_morphs(zoe_vec3 base, int count, const zoe_vec3 *targets,
                             const float *weights)
{
    return base;
}

/* 7. Two-bone inverse kinematics, in a plane. Lesson: ik.
 * The shoulder is at the origin, and the bones have the lengths `upper` and `lower`. Angles run
 * counter-clockwise. The shoulder's is measured from +X. The elbow's is measured from the upper
 * bone: 0 is a straight arm, and pi is a folded one. Put the hand on the target, or as near to it
 * as it can get. */
static zoe_lab_angles two_bone_ik(float upper, float lower, zoe_vec2 target)
{
    return (zoe_lab_angles){0, 0};
}

/* 8. Fill a triangle. Lesson: raster.
 * All pixels start false. Set pixels[y][x] if the point (x, y) is inside. y runs downward, and the
 * corners may run either way round and lie off the screen. A point exactly on an edge is inside
 * only if that is a left edge or a level top edge. A triangle with no area covers nothing. */
static void fill_triangle(zoe_lab_point a, zoe_lab_point b, zoe_lab_point c,
                          bool pixels[ZOE_LAB_SIDE][ZOE_LAB_SIDE])
{
    pixels[0][0] = false;
}

const zoe_lab_functions zoe_lab_exercises = {sprite_cell,  slerp,        forward_kinematics,
                                             inverse_bind, skin_vertex,  blend_morphs,
                                             two_bone_ik,  fill_triangle};
