/* With all else held, one joint is a rigid fit, and one point's weights are the nearest place in
 * the hull of where each joint alone would put it. Both are solved in algebra.c. */
#include "bake/fit/rigging.h"

#include "asset/mesh.h"

#include <string.h>

static float *row_at(const zoe_take *take, float *rows, size_t i)
{
    return rows + i * take->length;
}

static zoe_vec3 get(const zoe_take *take, const float *row, uint32_t pose)
{
    return zoe_planes_at(row, take->pose_count, pose);
}

static void set(const zoe_take *take, float *row, uint32_t pose, zoe_vec3 value)
{
    zoe_planes_set(row, take->pose_count, pose, value);
}

static float *columns_of(const zoe_take *take, uint32_t joint)
{
    return row_at(take, take->columns, (size_t)joint * 4);
}

static zoe_affine get_matrix(const zoe_take *take, float *columns, uint32_t pose)
{
    return (zoe_affine){get(take, columns, pose), get(take, row_at(take, columns, 1), pose),
                        get(take, row_at(take, columns, 2), pose),
                        get(take, row_at(take, columns, 3), pose)};
}

static void set_matrix(const zoe_take *take, float *columns, uint32_t pose, zoe_affine m)
{
    set(take, columns, pose, m.x);
    set(take, row_at(take, columns, 1), pose, m.y);
    set(take, row_at(take, columns, 2), pose, m.z);
    set(take, row_at(take, columns, 3), pose, m.origin);
}

zoe_affine zoe_take_matrix(const zoe_take *take, uint32_t joint, uint32_t pose)
{
    return get_matrix(take, columns_of(take, joint), pose);
}

void zoe_take_set_joint(const zoe_take *take, uint32_t joint, uint32_t pose, zoe_quat rotation,
                        zoe_vec3 translation)
{
    take->rotations[(size_t)joint * take->pose_count + pose] = rotation;
    set_matrix(take, columns_of(take, joint), pose,
               zoe_affine_from_transform((zoe_transform){translation, rotation, {1, 1, 1}}));
}

void zoe_take_set_goal(const zoe_take *take, uint32_t point, uint32_t pose, zoe_vec3 goal)
{
    set(take, row_at(take, take->goals, point), pose, goal);
}

bool zoe_take_create(zoe_take *take, uint32_t pose_count, uint32_t point_count,
                     uint32_t joint_count, zoe_arena *arena)
{
    const size_t length = (size_t)zoe_padded(pose_count) * 3;
    *take = (zoe_take){pose_count, point_count, length};
    take->goals = ZOE_NEW(arena, float, point_count *length);
    take->misses = ZOE_NEW(arena, float, point_count *length);
    take->columns = ZOE_NEW(arena, float, 4 * length * joint_count);
    take->rotations = ZOE_TAKE(arena, zoe_quat, (size_t)joint_count * pose_count);
    take->spare = ZOE_TAKE(arena, float, 4 * length);
    if (arena->failed)
        return false;
    for (uint32_t joint = 0; joint < joint_count; joint++)
        for (uint32_t pose = 0; pose < pose_count; pose++)
            zoe_take_set_joint(take, joint, pose, ZOE_QUAT_IDENTITY, (zoe_vec3){0, 0, 0});
    return true;
}

/* sum += weight * matrix * point, in every pose. */
static void add_moved(float *restrict sum, const float *restrict columns, zoe_vec3 point,
                      float weight, size_t length)
{
    const zoe_vec3 p = zoe_vec3_scale(point, weight);
    const float *x = columns, *y = x + length, *z = y + length, *origin = z + length;
    for (size_t at = 0; at < length; at += 4)
        for (size_t i = 0; i < 4; i++)
            sum[at + i] +=
                x[at + i] * p.x + y[at + i] * p.y + z[at + i] * p.z + origin[at + i] * weight;
}

static void start_miss(const zoe_take *take, uint32_t point, float *miss)
{
    memset(miss, 0, take->length * sizeof *miss);
    zoe_row_add(miss, row_at(take, take->goals, point), -1, take->length);
}

double zoe_take_miss(const zoe_take *take, uint32_t point, const zoe_binding *binding)
{
    float *miss = row_at(take, take->misses, point);
    start_miss(take, point, miss);
    for (uint32_t i = 0; i < binding->count; i++)
        add_moved(miss, columns_of(take, binding->joints[i]), binding->position,
                  binding->weights[i], take->length);
    return zoe_row_dot(miss, miss, take->length);
}

/* ---- Joints ---- */

static float weight_on(const zoe_binding *binding, uint32_t joint)
{
    for (uint32_t i = 0; i < binding->count; i++)
        if (binding->joints[i] == joint)
            return binding->weights[i];
    return 0;
}

float zoe_joint_centre(const zoe_binding *bindings, uint32_t count, uint32_t joint,
                       zoe_vec3 *centre)
{
    float mass = 0;
    zoe_vec3 sum = {0, 0, 0};
    for (uint32_t p = 0; p < count; p++) {
        const float weight = weight_on(&bindings[p], joint);
        mass += weight * weight;
        sum = zoe_vec3_add_scaled(sum, bindings[p].position, weight * weight);
    }
    *centre = zoe_vec3_scale(sum, mass > 0 ? 1 / mass : 0);
    return mass;
}

/* To cancel its miss, a point of weight w wants the joint to take it to where it does now, less
 * miss / w, and wants that w * w much. The best rigid answer needs only the points' spread about
 * their centre, which is returned, and four sums of their misses, left in the spare rows. */
static zoe_affine sum_misses(const zoe_take *take, const zoe_binding *bindings, uint32_t joint,
                             zoe_vec3 centre)
{
    zoe_affine spread = {0};
    memset(take->spare, 0, 4 * take->length * sizeof(float));
    for (uint32_t p = 0; p < take->point_count; p++) {
        const float weight = weight_on(&bindings[p], joint);
        if (weight == 0)
            continue;
        const zoe_vec3 arm = zoe_vec3_scale(zoe_vec3_sub(bindings[p].position, centre), weight);
        const float factors[] = {arm.x, arm.y, arm.z, weight};
        for (size_t i = 0; i < 4; i++)
            zoe_row_add(row_at(take, take->spare, i), row_at(take, take->misses, p), factors[i],
                        take->length);
        spread.x = zoe_vec3_add_scaled(spread.x, arm, arm.x);
        spread.y = zoe_vec3_add_scaled(spread.y, arm, arm.y);
        spread.z = zoe_vec3_add_scaled(spread.z, arm, arm.z);
    }
    return spread;
}

static zoe_affine difference(zoe_affine a, zoe_affine b)
{
    return (zoe_affine){zoe_vec3_sub(a.x, b.x), zoe_vec3_sub(a.y, b.y), zoe_vec3_sub(a.z, b.z),
                        zoe_vec3_sub(a.origin, b.origin)};
}

void zoe_fit_joint(const zoe_take *take, const zoe_binding *bindings, uint32_t joint)
{
    zoe_vec3 centre;
    const float mass = zoe_joint_centre(bindings, take->point_count, joint, &centre);
    if (mass == 0)
        return;
    const zoe_affine spread = sum_misses(take, bindings, joint, centre);
    for (uint32_t pose = 0; pose < take->pose_count; pose++) {
        const zoe_affine before = zoe_take_matrix(take, joint, pose);
        const zoe_affine sums = get_matrix(take, take->spare, pose);
        const zoe_quat rotation =
            zoe_best_rotation(difference(zoe_affine_mul(before, spread), sums),
                              take->rotations[(size_t)joint * take->pose_count + pose]);
        const zoe_vec3 goal =
            zoe_vec3_add_scaled(zoe_affine_point(before, centre), sums.origin, -1 / mass);
        zoe_take_set_joint(take, joint, pose, rotation,
                           zoe_vec3_sub(goal, zoe_quat_rotate(rotation, centre)));
        set_matrix(take, take->spare, pose, difference(zoe_take_matrix(take, joint, pose), before));
    }
    for (uint32_t p = 0; p < take->point_count; p++) {
        const float weight = weight_on(&bindings[p], joint);
        if (weight > 0)
            add_moved(row_at(take, take->misses, p), take->spare, bindings[p].position, weight,
                      take->length);
    }
}

/* ---- Weights ---- */

#define LEAST_WEIGHT 0.005

enum { CANDIDATES = ZOE_MAX_FITTED_INFLUENCES };

static void miss_alone(const zoe_take *take, uint32_t point, uint32_t joint, zoe_vec3 position,
                       float *miss)
{
    start_miss(take, point, miss);
    add_moved(miss, columns_of(take, joint), position, 1, take->length);
}

/* The joints that alone come nearest, best first, but those that the point has are never lost. */
static uint32_t list_candidates(const zoe_take *take, uint32_t point, uint32_t joint_count,
                                uint32_t most, const zoe_binding *binding, float *row,
                                uint16_t *joints)
{
    double errors[CANDIDATES + 1];
    uint32_t count = 0;
    for (uint32_t joint = 0; joint < joint_count; joint++) {
        double error = -1;
        if (most == 1 || weight_on(binding, joint) == 0) {
            miss_alone(take, point, joint, binding->position, row);
            error = zoe_row_dot(row, row, take->length);
        }
        uint32_t at = count;
        for (; at > 0 && errors[at - 1] > error; at--) {
            errors[at] = errors[at - 1];
            joints[at] = joints[at - 1];
        }
        errors[at] = error;
        joints[at] = (uint16_t)joint;
        count = ZOE_MIN(count + 1, most == 1 ? 1 : CANDIDATES);
    }
    return count;
}

/* Puts the last candidate in the place of one that is dropped. */
static void drop_candidate(double *gram, double *weights, uint16_t *joints, uint32_t dropped,
                           uint32_t last)
{
    for (uint32_t i = 0; i <= last; i++)
        gram[dropped * CANDIDATES + i] = gram[last * CANDIDATES + i];
    for (uint32_t i = 0; i <= last; i++)
        gram[i * CANDIDATES + dropped] = gram[i * CANDIDATES + last];
    weights[dropped] = weights[last];
    joints[dropped] = joints[last];
}

/* Weights add up to 1, so the blend's miss is the same blend of each joint's miss alone. */
void zoe_fit_weights(const zoe_take *take, uint32_t point, uint32_t joint_count, uint32_t most,
                     float *rows, zoe_binding *binding)
{
    uint16_t joints[CANDIDATES + 1] = {0};
    uint32_t count = list_candidates(take, point, joint_count, most, binding, rows, joints);
    double gram[CANDIDATES * CANDIDATES] = {0}, weights[CANDIDATES] = {1};
    for (uint32_t i = 0; count > 1 && i < count; i++) {
        miss_alone(take, point, joints[i], binding->position, row_at(take, rows, i));
        for (uint32_t j = 0; j <= i; j++)
            gram[i * CANDIDATES + j] = gram[j * CANDIDATES + i] =
                zoe_row_dot(row_at(take, rows, i), row_at(take, rows, j), take->length);
    }
    /* Solve, and drop the lightest while it is one too many or next to nothing. */
    while (count > 1) {
        zoe_nearest_in_hull(gram, CANDIDATES, NULL, count, weights);
        uint32_t lightest = 0;
        for (uint32_t i = 1; i < count; i++)
            lightest = weights[i] < weights[lightest] ? i : lightest;
        const double lost = weights[lightest];
        if (count <= most && lost > LEAST_WEIGHT)
            break;
        drop_candidate(gram, weights, joints, lightest, --count);
        for (uint32_t i = 0; i < count; i++)
            weights[i] /= 1 - lost;
    }
    binding->count = count;
    for (uint32_t i = 0; i < count; i++) {
        binding->joints[i] = joints[i];
        binding->weights[i] = (float)weights[i];
    }
}

/* One step down the slope. The blended matrices are nearly rotations, which makes it nearly exact;
 * they never stretch, so it cannot overshoot. */
void zoe_fit_position(const zoe_take *take, uint32_t point, float *rows, zoe_binding *binding)
{
    zoe_take_miss(take, point, binding);
    memset(rows, 0, 3 * take->length * sizeof *rows);
    for (uint32_t i = 0; i < binding->count; i++)
        zoe_row_add(rows, columns_of(take, binding->joints[i]), binding->weights[i],
                    3 * take->length);
    float slope[3];
    for (size_t axis = 0; axis < 3; axis++)
        slope[axis] = (float)zoe_row_dot(row_at(take, rows, axis),
                                         row_at(take, take->misses, point), take->length);
    binding->position = zoe_vec3_add_scaled(
        binding->position, (zoe_vec3){slope[0], slope[1], slope[2]}, -1 / (float)take->pose_count);
}
