/* Hiding some of a player's meshes. Such a player plays a shallow copy of its model that lists only
 * the visible parts. So no back end or renderer tests for visibility, and bounds, shadows and
 * fetches all follow. */
#include "api/handles.h"

#include <string.h>

/* One allocation: this, then room for all the parts, then `hidden` and `below`. */
typedef struct zoe_visibility {
    zoe_model model;
    bool *hidden; /* for each node, and last for the parts that have no node */
    bool *below;  /* scratch, of the same length */
    zoe_part parts[];
} zoe_visibility;

static zoe_visibility *visibility_of(zoe_context *context, zoe_body *body)
{
    if (body->visibility)
        return body->visibility;
    const zoe_model *model = body->holding->model;
    const size_t flags = (size_t)model->node_count + 1;
    zoe_visibility *made = context->allocator.allocate(
        context->allocator.user,
        sizeof *made + model->part_count * sizeof(zoe_part) + 2 * flags * sizeof(bool));
    if (!made) {
        (void)zoe_fail_memory(&context->error);
        return NULL;
    }
    made->model = *model;
    made->model.parts = made->parts;
    made->hidden = (bool *)(made->parts + model->part_count);
    made->below = made->hidden + flags;
    memset(made->hidden, 0, flags * sizeof(bool));
    return body->visibility = made;
}

static uint32_t flag_of(const zoe_model *model, uint32_t node)
{
    return node == ZOE_NONE ? model->node_count : node;
}

static void list_visible_parts(zoe_body *body)
{
    const zoe_model *model = body->holding->model;
    zoe_visibility *visibility = body->visibility;
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->part_count; i++)
        if (!visibility->hidden[flag_of(model, model->parts[i].node)])
            visibility->parts[count++] = model->parts[i];
    visibility->model.part_count = count;
    body->actor.model = count == model->part_count ? model : &visibility->model;
}

static bool show(zoe_player *player, const char *name, bool shown)
{
    const zoe_model *model = player->body.holding->model;
    uint32_t root = ZOE_NONE;
    if (name && !zoe_find_node(player->context, model, name, &root))
        return false;
    zoe_visibility *visibility = visibility_of(player->context, &player->body);
    if (!visibility)
        return false;
    bool *below = visibility->below;
    below[model->node_count] = root == ZOE_NONE;
    for (uint32_t node = 0; node < model->node_count; node++)
        below[node] = node == root || below[flag_of(model, model->nodes[node].parent)];
    for (uint32_t flag = 0; flag <= model->node_count; flag++)
        visibility->hidden[flag] = below[flag] ? !shown : visibility->hidden[flag];
    list_visible_parts(&player->body);
    return true;
}

zoe_status zoe_player_show(zoe_player *player, const char *node, bool shown)
{
    return zoe_finish(zoe_context_of(player),
                      zoe_begin_change(player) && show(player, node, shown));
}

/* A node that the old model lacks follows its parent. */
bool zoe_carry_over_visibility(zoe_context *context, const zoe_body *from, zoe_body *to)
{
    if (!from->visibility)
        return true;
    zoe_visibility *visibility = visibility_of(context, to);
    if (!visibility)
        return false;
    const zoe_model *old = from->holding->model, *model = to->holding->model;
    bool *hidden = visibility->hidden;
    hidden[model->node_count] = from->visibility->hidden[old->node_count];
    for (uint32_t node = 0; node < model->node_count; node++) {
        const uint32_t same = zoe_counterpart(zoe_name_of_node, model, node, old);
        hidden[node] = same == ZOE_NONE ? hidden[flag_of(model, model->nodes[node].parent)]
                                        : from->visibility->hidden[same];
    }
    list_visible_parts(to);
    return true;
}
