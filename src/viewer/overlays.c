/* What is inside a character: its bones, drawn flat over the picture, and its weights, painted in
 * place of its materials. */
#include "viewer/scenery.h"

/* ---- Bones ---- */

bool *zoe_find_joints(const zoe_model *model, zoe_arena *arena)
{
    bool *joints = ZOE_NEW(arena, bool, model->node_count);
    if (!joints)
        return NULL;
    for (uint32_t s = 0; s < model->skin_count; s++)
        for (uint32_t j = 0; j < model->skins[s].joint_count; j++)
            joints[model->skins[s].nodes[j]] = true;
    for (uint32_t p = 0; p < model->part_count; p++)
        if (model->parts[p].skin == ZOE_NONE && model->parts[p].node != ZOE_NONE)
            joints[model->parts[p].node] = true;
    for (uint32_t n = 0; n < model->node_count; n++)
        joints[n] |= model->nodes[n].locator;
    return joints;
}

void zoe_viewport_draw_skeleton(zoe_stage *stage, const zoe_viewport *viewport,
                                const zoe_actor *actor, uint32_t marked)
{
    const zoe_model *model = actor->model;
    const zoe_canvas canvas = zoe_canvas_within(&stage->canvas, viewport->rect);
    const bool *joints = zoe_find_joints(model, &stage->frame);
    zoe_vec2 *at = ZOE_TAKE(&stage->frame, zoe_vec2, model->node_count);
    uint32_t *above = ZOE_TAKE(&stage->frame, uint32_t, model->node_count); /* the nearest joint */
    if (!joints || !at || !above)
        return;
    for (uint32_t n = 0; n < model->node_count; n++) {
        const uint32_t parent = model->nodes[n].parent;
        above[n] = parent == ZOE_NONE || joints[parent] ? parent : above[parent];
        at[n] = zoe_viewport_project(stage, viewport, zoe_actor_locator(actor, n).origin);
    }

    /* Dark underneath, so that they show on any skin. */
    const float width = zoe_clamp(viewport->rect.height / 170, 1.2f, 2.4f);
    for (int rim = 1; rim >= 0; rim--)
        for (uint32_t n = 0; n < model->node_count; n++) {
            if (!joints[n])
                continue;
            const zoe_color dot = model->nodes[n].locator ? ZOE_MINT : ZOE_INK;
            const zoe_color bone = marked != ZOE_NONE && above[n] == marked ? ZOE_ACCENT : ZOE_INK;
            if (above[n] != ZOE_NONE)
                zoe_draw_line(&canvas, at[above[n]], at[n], width + 2 * (float)rim,
                              rim ? ZOE_BACKDROP : bone);
            zoe_draw_disc(&canvas, at[n], width * 1.4f + (float)rim, rim ? ZOE_BACKDROP : dot);
        }
    if (marked < model->node_count) {
        zoe_draw_disc(&canvas, at[marked], width * 2.4f + 1, ZOE_BACKDROP);
        zoe_draw_disc(&canvas, at[marked], width * 2.4f, ZOE_ACCENT);
    }
}

/* ---- Weights ---- */

/* Hues a golden angle apart, so that neighbouring joints differ. */
static zoe_vec3 joint_hue(uint32_t node)
{
    const float angle = (float)(node % 1024) * 2.39996f, third = 2 * ZOE_PI / 3;
    return (zoe_vec3){0.62f + 0.38f * zoe_cos(angle), 0.62f + 0.38f * zoe_cos(angle - third),
                      0.62f + 0.38f * zoe_cos(angle + third)};
}

/* What one joint adds to a vertex at full weight: its hue, or in x its heat. */
static zoe_vec3 paint_of(uint32_t joint_node, uint32_t wanted)
{
    return wanted == ZOE_ALL_JOINTS ? joint_hue(joint_node)
                                    : (zoe_vec3){(float)(joint_node == wanted)};
}

static zoe_color color_of(zoe_vec3 paint, uint32_t wanted)
{
    return wanted == ZOE_ALL_JOINTS ? zoe_color_from_floats(paint.x, paint.y, paint.z, 1)
                                    : zoe_heat_color(paint.x);
}

static void paint_part(const zoe_model *model, const zoe_part *part, uint32_t wanted,
                       zoe_color *colors)
{
    const zoe_mesh *mesh = &model->meshes[part->mesh];
    const zoe_skin_weights *skin = &mesh->skin;
    const bool skinned = part->skin != ZOE_NONE;
    const zoe_vec3 solid = skinned ? (zoe_vec3){0} : paint_of(part->node, wanted);
    for (uint32_t packet = 0; packet < zoe_mesh_packet_count(mesh); packet++) {
        zoe_vec3 sums[ZOE_PACKET_VERTICES];
        for (uint32_t lane = 0; lane < ZOE_PACKET_VERTICES; lane++)
            sums[lane] = solid;
        const uint32_t end = skinned ? skin->starts[packet + 1] : 0;
        for (uint32_t entry = skinned ? skin->starts[packet] : 0; entry < end; entry++) {
            const uint16_t *weights = &skin->weights[entry * ZOE_PACKET_VERTICES];
            const zoe_vec3 paint =
                paint_of(model->skins[part->skin].nodes[skin->joints[entry]], wanted);
            for (uint32_t lane = 0; lane < ZOE_PACKET_VERTICES; lane++)
                sums[lane] =
                    zoe_vec3_add_scaled(sums[lane], paint, (float)weights[lane] / ZOE_FULL_WEIGHT);
        }
        for (uint32_t lane = 0; lane < ZOE_PACKET_VERTICES; lane++)
            colors[packet * ZOE_PACKET_VERTICES + lane] = color_of(sums[lane], wanted);
    }
}

/* A back end that wraps an actor's own, and repaints what that emits. */
typedef struct painter {
    zoe_backend backend;
    const zoe_actor *actor;
    uint32_t node;
} painter;

static bool emit_painted(const zoe_model *model, const void *state, const zoe_view *view,
                         zoe_arena *arena, zoe_geometry *geometry)
{
    static const zoe_material materials[2] = {
        {.name = "", .color = ZOE_WHITE, .image = ZOE_NONE},
        {.name = "", .color = ZOE_WHITE, .image = ZOE_NONE, .double_sided = true}};
    const painter *self = state;
    if (!self->actor->backend->emit(model, self->actor->state, view, arena, geometry))
        return false;
    for (uint32_t p = 0; p < model->part_count; p++) {
        zoe_batch *batch = &geometry->batches[p];
        zoe_color *colors = ZOE_TAKE(arena, zoe_color, zoe_padded(batch->triangles.vertex_count));
        if (!colors)
            return false;
        paint_part(model, &model->parts[p], self->node, colors);
        batch->material = &materials[batch->material->double_sided];
        batch->triangles.colors = colors;
        batch->triangles.image = NULL;
        batch->triangles.uvs = NULL;
    }
    return true;
}

bool zoe_paint_weights(zoe_stage *stage, zoe_scene *scene, uint32_t node)
{
    zoe_actor *copies = ZOE_TAKE(&stage->frame, zoe_actor, scene->actor_count);
    painter *painters = ZOE_TAKE(&stage->frame, painter, scene->actor_count);
    if (!copies || !painters)
        return false;
    for (uint32_t i = 0; i < scene->actor_count; i++) {
        zoe_actor *actor = &scene->actors[i];
        if (actor->mix)
            zoe_actor_pose(actor, actor->mix, stage->settings.simd);
        copies[i] = *actor;
        copies[i].mix = NULL;
        if (!zoe_model_traits(actor->model)->has_skeleton)
            continue;
        painters[i] = (painter){{actor->backend->technique, .emit = emit_painted}, actor, node};
        copies[i].backend = &painters[i].backend;
        copies[i].state = &painters[i];
    }
    scene->actors = copies;
    return true;
}
