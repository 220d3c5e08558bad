/* Turns a mix into a local pose. The plain layers are averaged, the masked and additive layers are
 * applied in order, and then the caller's hook may change the result. */
#include "anim/mix.h"

#include "anim/kernels.h"
#include "anim/keys.h"

#include <string.h>

typedef struct mixer {
    zoe_simd simd;
    zoe_pose layer, origin;
    float *mask;
} mixer;

/* If the model plays frames without interpolation, its locators must do the same. Otherwise a sword
 * would move away from the hand between frames. */
static void sample(const mixer *m, uint32_t clip, float seconds, const zoe_pose *pose)
{
    const zoe_model *model = pose->model;
    if (model->stepped || !zoe_model_traits(model)->has_mesh)
        seconds = zoe_flip_at(model, clip, seconds).key_seconds;
    ZOE_PICK(m->simd, zoe_sample_clip)(clip, seconds, pose);
}

/* Computes a running mean: each layer is blended in by its share of the total weight so far. */
static void average_layers(const mixer *m, const zoe_mix *mix, const zoe_pose *pose)
{
    uint32_t end = mix->layer_count;
    while (end > 0 && !zoe_layer_is_averaged(&mix->layers[end - 1]))
        end--;
    if (end == 0)
        sample(m, ZOE_REST, 0, pose);
    float total = 0;
    for (uint32_t i = 0; i < end; i++) {
        const zoe_layer *layer = &mix->layers[i];
        if (!zoe_layer_is_averaged(layer))
            continue;
        const bool first = total == 0;
        total += layer->weight;
        sample(m, layer->clip, layer->seconds, first ? pose : &m->layer);
        if (!first) {
            const zoe_share share = {layer->weight / total, NULL};
            ZOE_PICK(m->simd, zoe_blend_pose)(&m->layer, share, i + 1 == end, pose);
        }
    }
}

/* Marks the node, its descendants, and the morph weights of their parts. */
static void fill_mask(const zoe_model *model, uint32_t root, float *mask)
{
    memset(mask, 0, zoe_mask_floats(model) * sizeof *mask);
    for (uint32_t node = root; node < model->node_count; node++) {
        const uint32_t parent = model->nodes[node].parent;
        mask[node] = node == root ? 1 : parent == ZOE_NONE ? 0 : mask[parent];
    }
    float *weights = mask + zoe_padded(model->node_count);
    for (uint32_t i = 0; i < model->part_count; i++) {
        const zoe_part *part = &model->parts[i];
        if (part->node != ZOE_NONE && mask[part->node] != 0)
            for (uint32_t t = 0; t < model->meshes[part->mesh].position_deltas.count; t++)
                weights[part->first_weight + t] = 1;
    }
}

static void overlay(const mixer *m, const zoe_layer *layer, const zoe_pose *pose)
{
    const zoe_share share = {layer->additive ? layer->weight : zoe_clamp(layer->weight, 0, 1),
                             layer->masked ? m->mask : NULL};
    if (share.amount == 0)
        return;
    if (layer->masked)
        fill_mask(pose->model, layer->mask, m->mask);
    sample(m, layer->clip, layer->seconds, &m->layer);
    if (layer->additive) {
        sample(m, layer->clip, 0, &m->origin);
        ZOE_PICK(m->simd, zoe_add_pose)(&m->origin, &m->layer, share, pose);
    } else {
        ZOE_PICK(m->simd, zoe_blend_pose)(&m->layer, share, true, pose);
    }
}

void zoe_mix_pose(const zoe_mix *mix, uint32_t capabilities, zoe_simd simd, float *scratch,
                  zoe_pose *pose)
{
    const zoe_model *model = pose->model;
    const size_t floats = zoe_pose_floats(model);
    const mixer m = {simd, zoe_pose_in(model, scratch), zoe_pose_in(model, scratch + floats),
                     scratch + 2 * floats};
    average_layers(&m, mix, pose);
    for (uint32_t i = 0; i < mix->layer_count; i++) {
        const zoe_layer *layer = &mix->layers[i];
        const uint32_t needs =
            (layer->masked ? ZOE_CAN_MASK : 0u) | (layer->additive ? ZOE_CAN_ADD : 0u);
        if (needs != 0 && (needs & capabilities) == needs)
            overlay(&m, layer, pose);
    }
    for (uint32_t i = 0; i < mix->setting_count; i++)
        if (mix->settings[i].weight < model->weight_count)
            pose->weights[mix->settings[i].weight] = mix->settings[i].value;
    if (mix->adjust && capabilities & ZOE_CAN_IK)
        mix->adjust(mix->user, pose);
}
