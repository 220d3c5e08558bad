/* --turn and --scale. The change goes into the topmost nodes and their keys, so no node is added
 * and the inverse bind matrices still hold. Meshes that hang from no such node are changed
 * themselves. */
#include "asset/root_motion.h"
#include "bake/prepare/editor.h"

#include <string.h>

typedef struct placement {
    zoe_quat turn;
    float scale;
} placement;

static zoe_vec3 place(placement p, zoe_vec3 v)
{
    return zoe_vec3_scale(zoe_quat_rotate(p.turn, v), p.scale);
}

/* The nodes of root motion must keep an identity rest transform. Only their travel changes, and the
 * placement passes through them to their children. */
static bool holds_root_motion(const zoe_draft *draft, uint32_t node)
{
    return zoe_is_root_node(&draft->nodes[node], ZOE_ROOT_CARRIER) ||
           zoe_is_root_node(&draft->nodes[node], ZOE_ROOT_RECORD);
}

static bool is_model_space(const zoe_draft *draft, uint32_t node)
{
    return node == ZOE_NONE || holds_root_motion(draft, node);
}

/* Each change is linear, so it is right for the tangents of cubic keys too. */
static bool place_channel(zoe_editor *editor, placement p, zoe_channel *channel)
{
    const size_t width = zoe_path_components(channel->path);
    const size_t count =
        (size_t)channel->key_count * zoe_key_size(channel->path, channel->interpolation);
    channel->values = ZOE_COPY(editor->arena, channel->values, count); /* clips may share them */
    for (size_t i = 0; channel->values && i < count; i += width) {
        float *v = channel->values + i;
        const zoe_vec3 vector = {v[0], v[1], v[2]};
        if (channel->path == ZOE_PATH_ROTATION) {
            const zoe_quat turned = zoe_quat_mul(p.turn, (zoe_quat){v[0], v[1], v[2], v[3]});
            memcpy(v, &turned, sizeof turned);
        } else {
            const zoe_vec3 placed = channel->path == ZOE_PATH_SCALE
                                        ? zoe_vec3_scale(vector, p.scale)
                                        : place(p, vector);
            memcpy(v, &placed, sizeof placed);
        }
    }
    return channel->values != NULL;
}

static bool place_nodes(zoe_editor *editor, placement p)
{
    zoe_draft *draft = editor->draft;
    for (uint32_t n = 0; n < draft->node_count; n++) {
        zoe_transform *rest = &draft->nodes[n].rest;
        if (is_model_space(draft, draft->nodes[n].parent) && !holds_root_motion(draft, n))
            *rest =
                (zoe_transform){place(p, rest->translation), zoe_quat_mul(p.turn, rest->rotation),
                                zoe_vec3_scale(rest->scale, p.scale)};
    }
    for (zoe_draft_clip *clip = draft->clips; clip < draft->clips + draft->clip_count; clip++)
        for (zoe_channel *c = clip->channels; c < clip->channels + clip->channel_count; c++)
            if (c->path != ZOE_PATH_WEIGHT &&
                is_model_space(draft, draft->nodes[c->target].parent) &&
                (c->path == ZOE_PATH_TRANSLATION || !holds_root_motion(draft, c->target)) &&
                !place_channel(editor, p, c))
                return false;
    return true;
}

static void place_shapes(zoe_draft_shapes *shapes, uint32_t vertex_count, placement p,
                         zoe_arena *arena)
{
    const size_t count = (size_t)shapes->count * vertex_count;
    zoe_vec3 *vectors = count ? ZOE_TAKE(arena, zoe_vec3, count) : NULL;
    for (size_t i = 0; vectors && i < count; i++)
        vectors[i] = place(p, shapes->vectors[i]);
    *shapes = (zoe_draft_shapes){shapes->count, shapes->bits, vectors};
}

/* Each such part gets a copy, because a part on another node may use the same mesh. */
static bool place_meshes(zoe_editor *editor, placement p)
{
    zoe_draft *draft = editor->draft;
    const placement turn_only = {p.turn, 1};
    if (!ZOE_GROW(editor->arena, draft->meshes, draft->mesh_count, draft->part_count))
        return false;
    for (zoe_part *part = draft->parts; part < draft->parts + draft->part_count; part++) {
        zoe_draft_mesh mesh = draft->meshes[part->mesh];
        if ((part->skin != ZOE_NONE && mesh.influence_count) || !is_model_space(draft, part->node))
            continue;
        place_shapes(&mesh.positions, mesh.vertex_count, p, editor->arena);
        place_shapes(&mesh.position_deltas, mesh.vertex_count, p, editor->arena);
        place_shapes(&mesh.normals, mesh.vertex_count, turn_only, editor->arena);
        place_shapes(&mesh.normal_deltas, mesh.vertex_count, turn_only, editor->arena);
        part->mesh = draft->mesh_count;
        draft->meshes[draft->mesh_count++] = mesh;
    }
    return !editor->arena->failed && zoe_drop_unused(draft);
}

static bool place_model(zoe_editor *editor, float degrees, float scale)
{
    const placement p = {degrees == 0
                             ? ZOE_QUAT_IDENTITY
                             : zoe_quat_from_axis((zoe_vec3){0, 1, 0}, degrees * ZOE_DEGREE),
                         scale};
    zoe_atlas *atlas = &editor->draft->atlas;
    if (!zoe_techniques[editor->draft->technique].has_mesh) {
        atlas->anchor = place(p, atlas->anchor);
        atlas->texel_size *= scale;
        atlas->eye_distance *= scale;
        atlas->yaw_degrees = fmodf(atlas->yaw_degrees + degrees, 360);
    }
    return (place_nodes(editor, p) && place_meshes(editor, p)) || zoe_fail_memory(editor->error);
}

bool zoe_edit_turn(zoe_editor *editor, const char *text)
{
    float degrees;
    return zoe_read_real("it", text, -360, 360, &degrees, editor->error) &&
           place_model(editor, degrees, 1);
}

bool zoe_edit_scale(zoe_editor *editor, const char *text)
{
    float scale;
    return zoe_read_real("it", text, 1e-6f, 1e6f, &scale, editor->error) &&
           place_model(editor, 0, scale);
}
