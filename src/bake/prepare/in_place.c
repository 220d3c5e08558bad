/* --in-place. The path of each clip is subtracted from the topmost nodes that the clip moves, and
 * is kept as the track of the root motion record. */
#include "bake/mesh/nodes.h"
#include "bake/prepare/channels.h"
#include "bake/prepare/editor.h"

#define TOLERANCE 1e-4f /* of the record, as a share of the farthest travel */

static zoe_channel *find_translation(const zoe_draft_clip *clip, uint32_t node)
{
    for (zoe_channel *c = clip->channels; c < clip->channels + clip->channel_count; c++)
        if (c->path == ZOE_PATH_TRANSLATION && c->target == node)
            return c;
    return NULL;
}

/* Adds `travel`, taken through the matrix, to the node's translation. */
static bool add_travel(zoe_editor *editor, zoe_draft_clip *clip, uint32_t node,
                       const zoe_channel *travel, zoe_affine parent_from_travel)
{
    zoe_channel *own = find_translation(clip, node);
    const zoe_channel both[] = {*travel, own ? *own : *travel};
    uint32_t count;
    float *times = zoe_merge_key_times(both, 2, clip->duration_seconds, &count, editor->arena);
    zoe_vec3 *values = times ? ZOE_TAKE(editor->arena, zoe_vec3, count) : NULL;
    zoe_channel *sum = own ? own : zoe_add_channels(clip, 1, editor->arena);
    if (!values || !sum)
        return false;
    for (uint32_t k = 0; k < count; k++) {
        float v[2][4] = {0};
        zoe_channel_sample(&both[0], times[k], v[0], NULL);
        zoe_channel_sample(&both[1], times[k], v[1], NULL);
        values[k] = zoe_vec3_add(
            own ? (zoe_vec3){v[1][0], v[1][1], v[1][2]}
                : editor->draft->nodes[node].rest.translation,
            zoe_affine_vector(parent_from_travel, (zoe_vec3){v[0][0], v[0][1], v[0][2]}));
    }
    *sum = (zoe_channel){ZOE_PATH_TRANSLATION, ZOE_LINEAR, node, count, times, (float *)values};
    return true;
}

/* Without a skeleton or a carrier, the travel is in the vertices. A new node then holds all. */
static uint32_t add_holder(zoe_editor *editor, uint32_t record)
{
    zoe_draft *draft = editor->draft;
    const uint32_t holder =
        zoe_editor_add_node(editor, (zoe_node){"zoe_in_place", ZOE_NONE, ZOE_TRANSFORM_IDENTITY});
    for (uint32_t n = 0; holder != ZOE_NONE && n < holder; n++)
        if (draft->nodes[n].parent == ZOE_NONE && n != record)
            draft->nodes[n].parent = holder;
    for (uint32_t p = 0; p < draft->part_count; p++)
        if (draft->parts[p].node == ZOE_NONE)
            draft->parts[p].node = holder;
    return holder;
}

static bool is_constant(const zoe_channel *channel)
{
    const size_t size = zoe_key_size(channel->path, channel->interpolation);
    for (size_t i = size; i < size * channel->key_count; i++)
        if (channel->values[i] != channel->values[i - size])
            return false;
    return true;
}

static bool take_out(zoe_editor *editor, zoe_draft_clip *clip, const zoe_root_path *path,
                     uint32_t record, uint32_t holder)
{
    const zoe_draft *draft = editor->draft;
    float farthest = 0;
    for (uint32_t k = 0; k < path->count; k++)
        farthest = zoe_max(farthest, fabsf(path->keys[k].x) + fabsf(path->keys[k].z));
    zoe_channel travel;
    bool *moves = ZOE_NEW(editor->arena, bool, draft->node_count);
    zoe_transform *locals = ZOE_TAKE(editor->arena, zoe_transform, draft->node_count);
    if (!moves || !locals ||
        !zoe_root_channel(&travel, path, ZOE_PATH_TRANSLATION, record, TOLERANCE * farthest,
                          editor->arena))
        return false;
    zoe_draft_pose(draft, clip, 0, locals);
    for (const zoe_channel *c = clip->channels; c < clip->channels + clip->channel_count; c++)
        if (c->path != ZOE_PATH_WEIGHT && c->target != record && !is_constant(c))
            moves[c->target] = true;
    if (holder != ZOE_NONE)
        moves[holder] = true;
    for (uint32_t n = 0; n < draft->node_count; n++) {
        bool topmost = moves[n];
        for (uint32_t up = draft->nodes[n].parent; topmost && up != ZOE_NONE;
             up = draft->nodes[up].parent)
            topmost = !moves[up];
        if (!topmost)
            continue;
        const zoe_affine parent_from_model =
            zoe_affine_inverse(zoe_draft_model_from_node(draft, locals, draft->nodes[n].parent));
        const zoe_affine reverse = {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}, {0, 0, 0}};
        if (!add_travel(editor, clip, n, &travel, zoe_affine_mul(parent_from_model, reverse)))
            return false;
    }
    return add_travel(editor, clip, record, &travel, ZOE_AFFINE_IDENTITY);
}

bool zoe_edit_in_place(zoe_editor *editor, const char *text)
{
    (void)text;
    zoe_draft *draft = editor->draft;
    zoe_model *model = zoe_editor_build_bare(editor);
    if (!model)
        return false;
    zoe_root_path *paths = ZOE_NEW(editor->arena, zoe_root_path, draft->clip_count);
    bool ok = paths &&
              zoe_root_paths_find(paths, model, NULL, draft->clip_count, ZOE_TRAVEL, editor->arena);
    const bool in_vertices =
        !zoe_model_traits(model)->has_skeleton && zoe_model_root_carrier(model) == ZOE_NONE;
    zoe_model_destroy(model);

    uint32_t record = ZOE_NONE, holder = ZOE_NONE;
    for (uint32_t c = 0; ok && c < draft->clip_count; c++) {
        if (paths[c].count == 0)
            continue;
        if (record == ZOE_NONE) {
            record = zoe_editor_root_record(editor);
            holder = in_vertices && record != ZOE_NONE ? add_holder(editor, record) : ZOE_NONE;
        }
        ok =
            !editor->arena->failed && take_out(editor, &draft->clips[c], &paths[c], record, holder);
    }
    return ok || zoe_fail_memory(editor->error);
}
