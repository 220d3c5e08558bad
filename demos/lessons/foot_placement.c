/* Foot placement as games do it: find the ground under each foot, lower the hips to the lowest,
 * solve each leg as two bones, and tilt each foot to the slope. */
#include "demos/lessons/foot_placement.h"

#include "demos/lessons/common.h"

/* Hills along the way, and a camber that lifts one side and then the other. */
float zoe_ground_height(const zoe_ground *ground, float x, float z)
{
    const float turn = 2 * ZOE_PI * (z + ground->travel) / ground->period;
    const float hills = zoe_sin(turn),
                camber = zoe_sin(10 * x / ground->size) * zoe_cos(turn + 0.7f);
    return ground->size * ground->bumpiness * (0.08f * hills + 0.15f * camber);
}

zoe_vec3 zoe_ground_normal(const zoe_ground *ground, float x, float z)
{
    const float step = ground->size / 50;
    return zoe_vec3_normalize((zoe_vec3){
        zoe_ground_height(ground, x - step, z) - zoe_ground_height(ground, x + step, z), 2 * step,
        zoe_ground_height(ground, x, z - step) - zoe_ground_height(ground, x, z + step)});
}

/* The children of a node that lead to the floor. */
typedef struct ways_down {
    uint32_t count, child;
} ways_down;

bool zoe_find_legs(const zoe_model *model, zoe_box box, zoe_arena *scratch, zoe_legs *legs)
{
    const bool *deformers = zoe_find_deformers(model, scratch);
    ways_down *ways = ZOE_NEW(scratch, ways_down, model->node_count);
    zoe_actor rest;
    if (!deformers || !ways || !zoe_actor_create(&rest, model, scratch))
        return false;
    const float low = zoe_lerp(box.min.y, box.max.y, 0.15f);
    for (uint32_t node = model->node_count; node--;) {
        const uint32_t parent = model->nodes[node].parent;
        const bool grounded = deformers[node] && zoe_actor_locator(&rest, node).origin.y < low;
        if (parent != ZOE_NONE && (grounded || ways[node].count > 0))
            ways[parent] = (ways_down){ways[parent].count + 1, node};
    }
    legs->count = 0;
    for (uint32_t node = 0; node < model->node_count && legs->count < ZOE_MAX_LEGS; node++) {
        const uint32_t parent = model->nodes[node].parent, middle = ways[node].child;
        if (parent == ZOE_NONE || ways[parent].count < 2 || ways[node].count != 1 ||
            ways[middle].count != 1)
            continue;
        const zoe_limb limb = {node, middle, ways[middle].child};
        const zoe_vec3 down = zoe_vec3_sub(zoe_actor_locator(&rest, limb.end).origin,
                                           zoe_actor_locator(&rest, limb.root).origin);
        if (zoe_vec3_normalize(down).y < -0.8f)
            legs->limbs[legs->count++] = limb;
    }
    return true;
}

zoe_foot_placement zoe_find_foot_placement(const zoe_pose *pose, const zoe_legs *legs,
                                           const zoe_ground *ground)
{
    zoe_foot_placement foot_placement = {0};
    for (uint32_t i = 0; i < legs->count; i++) {
        const zoe_vec3 foot = zoe_pose_model_from_node(pose, legs->limbs[i].end).origin;
        const float height = zoe_ground_height(ground, foot.x, foot.z);
        foot_placement.lowest = i ? zoe_min(foot_placement.lowest, height) : height;
        foot_placement.highest = i ? zoe_max(foot_placement.highest, height) : height;
    }
    return foot_placement;
}

static zoe_quat turn_in_model(const zoe_pose *pose, uint32_t node)
{
    return zoe_transform_from_affine(zoe_pose_model_from_node(pose, node)).rotation;
}

static void plant(zoe_pose *pose, zoe_limb leg, zoe_vec3 target, zoe_vec3 normal)
{
    /* Bending the knee would swing the foot with it, so its turn is set afresh afterwards. */
    const zoe_quat wanted =
        zoe_quat_mul(zoe_quat_between((zoe_vec3){0, 1, 0}, normal), turn_in_model(pose, leg.end));
    zoe_ik_two_bone(pose, leg, target, NULL, 1);
    zoe_transform local = zoe_pose_local(pose, leg.end);
    local.rotation = zoe_quat_mul(
        local.rotation, zoe_quat_mul(zoe_quat_inverse(turn_in_model(pose, leg.end)), wanted));
    zoe_pose_set_local(pose, leg.end, local);
}

void zoe_plant_feet(zoe_pose *pose, const zoe_legs *legs, const zoe_ground *ground, float lift,
                    bool reach, float misses[ZOE_MAX_LEGS])
{
    for (uint32_t node = 0; node < pose->model->node_count; node++) {
        zoe_transform local = zoe_pose_local(pose, node);
        local.translation.y += pose->model->nodes[node].parent == ZOE_NONE ? lift : 0;
        zoe_pose_set_local(pose, node, local);
    }
    for (uint32_t i = 0; i < legs->count; i++) {
        const zoe_limb leg = legs->limbs[i];
        zoe_vec3 target = zoe_pose_model_from_node(pose, leg.end).origin;
        target.y += zoe_ground_height(ground, target.x, target.z) - lift;
        if (reach)
            plant(pose, leg, target, zoe_ground_normal(ground, target.x, target.z));
        misses[i] = zoe_pose_model_from_node(pose, leg.end).origin.y - target.y;
    }
}
