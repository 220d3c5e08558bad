/* Creating and destroying players, changing their models, and placing them. */
#include "api/handles.h"

_Static_assert(ZOE_CARD_FACES_SCREEN == +ZOE_FACING_SCREEN &&
                   ZOE_CARD_UPRIGHT == +ZOE_FACING_UPRIGHT && ZOE_CARD_FIXED == +ZOE_FACING_FIXED,
               "cards are facings");

/* Uses one block of the exact size, because a crowd has thousands of players. */
static bool create_body(zoe_context *context, zoe_holding *holding, zoe_body *body)
{
    const zoe_model *model = holding->model;
    *body = (zoe_body){.holding = holding};
    const size_t bytes = zoe_arena_overhead() +
                         zoe_arena_footprint(holding->backend->state_size(model)) +
                         zoe_arena_footprint(model->weight_count * sizeof *body->settings);
    body->memory = context->allocator.allocate(context->allocator.user, bytes);
    if (!body->memory)
        return zoe_fail_memory(&context->error);
    zoe_arena arena = zoe_arena_fixed(body->memory, bytes);
    zoe_actor_create_with(&body->actor, model, holding->backend, &arena);
    body->settings = ZOE_TAKE(&arena, zoe_weight_setting, model->weight_count);
    for (uint32_t i = 0; i < model->weight_count; i++)
        body->settings[i] = (zoe_weight_setting){ZOE_NONE, 0};
    holding->user_count++;
    return true;
}

static void destroy_body(zoe_context *context, const zoe_body *body)
{
    context->allocator.release(context->allocator.user, body->memory);
    if (body->visibility)
        context->allocator.release(context->allocator.user, body->visibility);
    zoe_holding_unuse(context, body->holding);
}

static bool create(zoe_context *context, const zoe_model *handle, zoe_player **player)
{
    zoe_holding *holding = zoe_holding_of(context, handle);
    zoe_body body;
    if (!holding || !create_body(context, holding, &body))
        return false;
    zoe_player *made = context->allocator.allocate(context->allocator.user, sizeof *made);
    if (!made) {
        destroy_body(context, &body);
        return zoe_fail_memory(&context->error);
    }
    *made = (zoe_player){.context = context,
                         .next = context->players,
                         .link = &context->players,
                         .body = body,
                         .parent_from_model = ZOE_AFFINE_IDENTITY,
                         .fetched = zoe_arena_create(&context->allocator)};
    if (made->next)
        made->next->link = &made->next;
    *player = context->players = made;
    return true;
}

zoe_status zoe_player_create(zoe_context *context, const zoe_model *model, zoe_player **player)
{
    if (player)
        *player = NULL;
    return zoe_finish(context, zoe_begin(context) &&
                                   zoe_check_given(context, player, "the place for the player") &&
                                   create(context, model, player));
}

static void set_parent(zoe_player *player, zoe_player *parent, uint32_t socket)
{
    if (player->parent) {
        *player->sibling_link = player->next_sibling;
        if (player->next_sibling)
            player->next_sibling->sibling_link = player->sibling_link;
    }
    if (parent) {
        player->next_sibling = parent->first_child;
        player->sibling_link = &parent->first_child;
        if (player->next_sibling)
            player->next_sibling->sibling_link = &player->next_sibling;
        parent->first_child = player;
    }
    player->parent = parent;
    player->socket = socket;
}

void zoe_player_free(zoe_player *player)
{
    zoe_context *context = player->context;
    while (player->first_child)
        set_parent(player->first_child, NULL, ZOE_NONE);
    set_parent(player, NULL, ZOE_NONE);
    *player->link = player->next;
    if (player->next)
        player->next->link = player->link;
    destroy_body(context, &player->body);
    zoe_arena_destroy(&player->fetched);
    context->allocator.release(context->allocator.user, player);
}

zoe_status zoe_player_destroy(zoe_player *player)
{
    if (player && !zoe_begin(player->context))
        return ZOE_ERROR_USAGE;
    if (player)
        zoe_player_free(player);
    return ZOE_OK;
}

/* ---- Changing models ---- */

/* The weight of a missing clip goes to the other clips. Replacing it with the rest pose would cover
 * the layers below. */
static void carry_over_play(zoe_play *play, const zoe_model *from, const zoe_model *to)
{
    zoe_motion kept = {0};
    float total = 0;
    for (uint32_t i = 0; i < play->motion.count; i++) {
        const uint32_t clip = zoe_counterpart(zoe_name_of_clip, from, play->motion.clips[i], to);
        const bool missing = clip == ZOE_NONE && play->motion.clips[i] != ZOE_REST;
        if (missing || play->motion.weights[i] == 0)
            continue;
        kept.clips[kept.count] = clip;
        kept.weights[kept.count++] = play->motion.weights[i];
        total += play->motion.weights[i];
    }
    for (uint32_t i = 0; i < kept.count; i++)
        kept.weights[i] /= total;
    play->motion = kept;
    play->mask = zoe_counterpart(zoe_name_of_node, from, play->mask, to);
}

/* If `commit` is false, this only checks that the new model has every attachment node. */
static bool carry_over_sockets(const zoe_player *player, const zoe_model *to, bool commit)
{
    const zoe_model *from = player->body.actor.model;
    for (zoe_player *child = player->first_child; child; child = child->next_sibling) {
        if (child->socket == ZOE_NONE)
            continue;
        const uint32_t socket = zoe_counterpart(zoe_name_of_node, from, child->socket, to);
        if (socket == ZOE_NONE)
            return zoe_misuse(player->context,
                              "the new model has no node \"%s\": detach what it holds, or use a "
                              "locator, which bakes keep",
                              from->nodes[child->socket].name);
        child->socket = commit ? socket : child->socket;
    }
    return true;
}

static bool set_model(zoe_player *player, const zoe_model *handle)
{
    zoe_context *context = player->context;
    zoe_holding *holding = zoe_holding_of(context, handle);
    if (!holding)
        return false;
    const zoe_model *from = player->body.actor.model, *to = holding->model;
    zoe_body body;
    if (!carry_over_sockets(player, to, false) || !create_body(context, holding, &body))
        return false;
    if (!zoe_carry_over_visibility(context, &player->body, &body)) {
        destroy_body(context, &body);
        return false;
    }
    carry_over_sockets(player, to, true);
    for (zoe_fade_stack *stack = player->animator.layers;
         stack < player->animator.layers + ZOE_ANIMATOR_LAYERS; stack++)
        for (uint32_t i = 0; i < stack->count; i++)
            carry_over_play(&stack->entries[i].play, from, to);
    for (uint32_t i = 0; i < from->weight_count; i++) {
        const zoe_weight_setting held = player->body.settings[i];
        const uint32_t weight = zoe_counterpart(zoe_name_of_morph, from, held.weight, to);
        if (weight != ZOE_NONE)
            body.settings[weight] = (zoe_weight_setting){weight, held.value};
    }
    destroy_body(context, &player->body);
    player->body = body;
    return true;
}

zoe_status zoe_player_set_model(zoe_player *player, const zoe_model *model)
{
    return zoe_finish(zoe_context_of(player), zoe_begin_change(player) && set_model(player, model));
}

/* ---- Settings and placement ---- */

zoe_status zoe_player_configure(zoe_player *player, const zoe_player_desc *desc)
{
    zoe_context *context = zoe_context_of(player);
    zoe_player_desc d;
    if (!zoe_begin_change(player) || !zoe_read_desc(context, desc, &d, sizeof d) ||
        !zoe_check_choice(context, d.card, ZOE_CARD_FIXED, "card"))
        return zoe_finish(context, false);
    player->options = d;
    return ZOE_OK;
}

static bool place(zoe_player *player, const zoe_place_desc *d)
{
    zoe_context *context = player->context;
    if (d->matrix)
        return zoe_read_matrix(context, d->matrix, &player->parent_from_model);
    if (!zoe_check_numbers(context, d->position, 3, "position") ||
        !zoe_check_numbers(context, &d->scale, 1, "scale") ||
        !zoe_check_range(context, d->yaw_radians, -1e6f, 1e6f, "yaw_radians"))
        return false;
    player->parent_from_model =
        zoe_affine_placed(zoe_vec3_from(d->position), d->yaw_radians, d->scale == 0 ? 1 : d->scale);
    return true;
}

zoe_status zoe_player_place(zoe_player *player, const zoe_place_desc *desc)
{
    zoe_context *context = zoe_context_of(player);
    zoe_place_desc d;
    return zoe_finish(context, player && zoe_begin(context) &&
                                   zoe_read_desc(context, desc, &d, sizeof d) && place(player, &d));
}

static bool attach(zoe_player *player, zoe_player *parent, const char *node)
{
    zoe_context *context = player->context;
    if (parent && parent->context != context)
        return zoe_misuse(context, "the parent is another context's");
    for (const zoe_player *above = parent; above; above = above->parent)
        if (above == player)
            return zoe_misuse(context,
                              "a player cannot be attached to itself, or to what it holds");
    uint32_t socket = ZOE_NONE;
    if (parent && node && !zoe_find_node(context, parent->body.actor.model, node, &socket))
        return false;
    set_parent(player, parent, socket);
    return true;
}

zoe_status zoe_player_attach(zoe_player *player, zoe_player *parent, const char *node)
{
    zoe_context *context = zoe_context_of(player);
    return zoe_finish(context, player && zoe_begin(context) && attach(player, parent, node));
}
