/* Posing players, and the pose hook. A player is posed only when its pose is asked for, so calls
 * may come in any order and an attachment never lags a frame behind its parent. */
#include "api/handles.h"

#include "anim/ik.h"

#include <string.h>

static void run_hook(void *user, zoe_pose *pose)
{
    zoe_player *player = user;
    player->adjusting = pose;
    player->context->hook_depth++;
    player->options.adjust(player->options.user, player);
    player->context->hook_depth--;
    player->adjusting = NULL;
}

const zoe_mix *zoe_player_mix(zoe_player *player)
{
    const zoe_model *model = player->body.actor.model;
    player->mix = zoe_animator_mix(&player->animator, model);
    player->mix.setting_count = model->weight_count;
    player->mix.settings = player->body.settings;
    player->mix.adjust = player->options.adjust ? run_hook : NULL;
    player->mix.user = player;
    player->mix.dual_quaternions = player->options.dual_quaternions;
    return &player->mix;
}

/* What a hook reads can change without our knowing, so it runs again in each call. */
void zoe_player_refresh(zoe_player *player)
{
    const zoe_context *context = player->context;
    if (!player->stale && (!player->options.adjust || player->posed_in_call == context->call))
        return;
    player->stale = false;
    player->posed_in_call = context->call;
    zoe_actor_pose(&player->body.actor, zoe_player_mix(player), context->simd);
}

static zoe_affine model_from_node(zoe_player *player, uint32_t node)
{
    if (node == ZOE_NONE)
        return ZOE_AFFINE_IDENTITY;
    if (player->adjusting)
        return zoe_pose_model_from_node(player->adjusting, node);
    zoe_player_refresh(player);
    const zoe_actor *actor = &player->body.actor;
    return actor->backend->locator(actor->model, actor->state, node);
}

zoe_affine zoe_player_world_from_model(zoe_player *player)
{
    zoe_affine above_from_model = player->parent_from_model;
    for (; player->parent; player = player->parent) {
        const zoe_affine socket = model_from_node(player->parent, player->socket);
        above_from_model = zoe_affine_mul(player->parent->parent_from_model,
                                          zoe_affine_mul(socket, above_from_model));
    }
    return above_from_model;
}

zoe_status zoe_player_locate(zoe_player *player, const char *node, float world_from_node[16])
{
    zoe_context *context = zoe_context_of(player);
    uint32_t index = ZOE_NONE;
    if (!player || !(context->hook_depth || zoe_begin(context)) ||
        !zoe_check_given(context, world_from_node, "world_from_node") ||
        (node && !zoe_find_node(context, player->body.actor.model, node, &index)))
        return zoe_finish(context, false);
    const zoe_affine world_from_model = zoe_player_world_from_model(player);
    zoe_affine_to_columns(zoe_affine_mul(world_from_model, model_from_node(player, index)),
                          world_from_node);
    return ZOE_OK;
}

/* ---- Within the hook ---- */

_Static_assert(sizeof(zoe_joint) == sizeof(zoe_transform), "a joint is a transform");

static bool in_hook(const zoe_player *player)
{
    return player && (player->adjusting ||
                      zoe_misuse(player->context, "joints can be reached only from the player's "
                                                  "pose hook: see zoe_player_configure()"));
}

static bool find_joint(const zoe_player *player, const char *name, uint32_t *node)
{
    return zoe_find_node(player->context, player->body.actor.model, name, node);
}

zoe_status zoe_player_get_joint(zoe_player *player, const char *node, zoe_joint *joint)
{
    uint32_t index;
    if (!in_hook(player) || !find_joint(player, node, &index) ||
        !zoe_check_given(player->context, joint, "the joint"))
        return zoe_finish(zoe_context_of(player), false);
    const zoe_transform local = zoe_pose_local(player->adjusting, index);
    memcpy(joint, &local, sizeof local);
    return ZOE_OK;
}

zoe_status zoe_player_set_joint(zoe_player *player, const char *node, const zoe_joint *joint)
{
    zoe_context *context = zoe_context_of(player);
    uint32_t index;
    if (!in_hook(player) || !find_joint(player, node, &index) ||
        !zoe_check_given(context, joint, "the joint") ||
        !zoe_check_numbers(context, joint->translation, 3, "translation") ||
        !zoe_check_numbers(context, joint->rotation, 4, "rotation") ||
        !zoe_check_numbers(context, joint->scale, 3, "scale"))
        return zoe_finish(context, false);
    zoe_transform local;
    memcpy(&local, joint, sizeof local);
    local.rotation = zoe_quat_normalize(local.rotation);
    zoe_pose_set_local(player->adjusting, index, local);
    return ZOE_OK;
}

static bool read_point(zoe_player *player, const float in_world[3], const char *what,
                       zoe_vec3 *in_model)
{
    if (!zoe_check_numbers(player->context, in_world, 3, what))
        return false;
    const zoe_affine model_from_world = zoe_affine_inverse(zoe_player_world_from_model(player));
    *in_model = zoe_affine_point(model_from_world, zoe_vec3_from(in_world));
    return true;
}

static bool aim(zoe_player *player, const zoe_aim_desc *d)
{
    zoe_context *context = player->context;
    uint32_t node;
    zoe_vec3 target;
    if (!find_joint(player, d->node, &node) || !read_point(player, d->target, "target", &target) ||
        !zoe_check_numbers(context, d->forward, 3, "forward") ||
        !zoe_check_range(context, d->max_radians, 0, 7, "max_radians") ||
        !zoe_check_range(context, d->slack, 0, 1, "slack"))
        return false;
    const zoe_vec3 forward =
        zoe_is_zero(d->forward) ? (zoe_vec3){0, 0, 1} : zoe_vec3_from(d->forward);
    return zoe_ik_look_at(player->adjusting, node, forward, target,
                          d->max_radians > 0 ? d->max_radians : 2 * ZOE_PI, 1 - d->slack) ||
           zoe_misuse(context, "the target is too far from the player");
}

zoe_status zoe_player_aim(zoe_player *player, const zoe_aim_desc *desc)
{
    zoe_context *context = zoe_context_of(player);
    zoe_aim_desc d;
    return zoe_finish(context, in_hook(player) && zoe_read_desc(context, desc, &d, sizeof d) &&
                                   aim(player, &d));
}

static bool reach(zoe_player *player, const zoe_reach_desc *d)
{
    zoe_context *context = player->context;
    zoe_limb limb;
    zoe_vec3 target, pole;
    if (!find_joint(player, d->root, &limb.root) || !find_joint(player, d->end, &limb.end) ||
        (d->middle && !find_joint(player, d->middle, &limb.middle)) ||
        !read_point(player, d->target, "target", &target) ||
        (d->pole && !read_point(player, d->pole, "pole", &pole)) ||
        !zoe_check_range(context, d->slack, 0, 1, "slack"))
        return false;
    if (d->pole && !d->middle)
        return zoe_misuse(context, "a pole needs a middle joint to bend toward it");
    zoe_pose *pose = player->adjusting;
    const float weight = 1 - d->slack;
    const bool solved = d->middle
                            ? zoe_ik_two_bone(pose, limb, target, d->pole ? &pole : NULL, weight)
                            : zoe_ik_chain(pose, limb.root, limb.end, target, weight);
    return solved ||
           zoe_misuse(context, "no chain of up to %u nodes leads down from \"%s\" to \"%s\"%s",
                      ZOE_MAX_CHAIN, d->root, d->end, d->middle ? " through the middle" : "");
}

zoe_status zoe_player_reach(zoe_player *player, const zoe_reach_desc *desc)
{
    zoe_context *context = zoe_context_of(player);
    zoe_reach_desc d;
    return zoe_finish(context, in_hook(player) && zoe_read_desc(context, desc, &d, sizeof d) &&
                                   reach(player, &d));
}
