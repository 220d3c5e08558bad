/* Per-vertex frames and morph targets are both a weighted sum of stored shapes. */
#include "embedded/deform.h"

#include <string.h>

enum { WEIGHT_BITS = 12, HALF = 1 << (WEIGHT_BITS - 1) };

typedef struct sum {
    int16_t *positions;
    int8_t *normals;
} sum;

static sum begin_sum(const zoe_fixed_part *part, void *memory)
{
    const size_t numbers = 3 * (size_t)part->vertex_count;
    zoe_scanline_fill_words(memory, (numbers * 3 + 3) / 4, 0);
    return (sum){memory, (int8_t *)memory + 2 * numbers};
}

/* The weight is in 16.16. A shape that has none costs nothing. */
static void add_shape(sum to, const zoe_fixed_model *model, const zoe_fixed_shape *shape,
                      int32_t weight)
{
    weight = (zoe_int_clamp(weight, -(15 << 16), 15 << 16) + 8) >> (16 - WEIGHT_BITS);
    if (weight == 0)
        return;
    int16_t *position = to.positions + 3 * (size_t)shape->first, *const end =
                                                                     position +
                                                                     3 * (size_t)shape->count;
    if (shape->bits == 16) {
        for (const int16_t *from = ZOE_FIXED_AT(model, int16_t, shape->positions); position < end;
             position += 3, from += 3) {
            position[0] = (int16_t)(position[0] + ((from[0] * weight + HALF) >> WEIGHT_BITS));
            position[1] = (int16_t)(position[1] + ((from[1] * weight + HALF) >> WEIGHT_BITS));
            position[2] = (int16_t)(position[2] + ((from[2] * weight + HALF) >> WEIGHT_BITS));
        }
    } else {
        for (int axis = 0; axis < 3; axis++) {
            const int32_t low = shape->low[axis] * weight + HALF,
                          step = zoe_wrapping_mul(shape->step[axis], weight) >> 8;
            const uint8_t *from = ZOE_FIXED_AT(model, uint8_t, shape->positions);
            for (int16_t *at = position; at < end; at += 3, from += 3)
                at[axis] =
                    (int16_t)(at[axis] + (zoe_wrapping_add(low, from[axis] * step) >> WEIGHT_BITS));
        }
    }
    if (!shape->normals)
        return;
    int8_t *normal = to.normals + 3 * (size_t)shape->first;
    const int8_t *from = ZOE_FIXED_AT(model, int8_t, shape->normals), *const last =
                                                                          from +
                                                                          3 * (size_t)shape->count;
    for (; from < last; normal += 3, from += 3) {
        normal[0] = (int8_t)(normal[0] + ((from[0] * weight + HALF) >> WEIGHT_BITS));
        normal[1] = (int8_t)(normal[1] + ((from[1] * weight + HALF) >> WEIGHT_BITS));
        normal[2] = (int8_t)(normal[2] + ((from[2] * weight + HALF) >> WEIGHT_BITS));
    }
}

zoe_fixed_vertices zoe_fixed_blend_frames(const zoe_fixed_mix *mix, const zoe_fixed_part *part,
                                          void *memory)
{
    const zoe_fixed_shape *frames = ZOE_FIXED_ITEMS(mix->model, zoe_fixed_shape, part->shapes);
    const sum blended = begin_sum(part, memory);
    for (const zoe_fixed_layer *layer = mix->layers; layer < mix->layers + mix->layer_count;
         layer++) {
        const int32_t later = zoe_fixed_mul(layer->weight, layer->frame_fraction) & ~15;
        add_shape(blended, mix->model, frames + layer->frames[0], layer->weight - later);
        add_shape(blended, mix->model, frames + layer->frames[1], later);
    }
    return (zoe_fixed_vertices){blended.positions, blended.normals};
}

zoe_fixed_vertices zoe_fixed_blend_targets(const zoe_fixed_mix *mix, const zoe_fixed_part *part,
                                           void *memory)
{
    const zoe_fixed_model *model = mix->model;
    const zoe_fixed_shape *base = ZOE_FIXED_ITEMS(model, zoe_fixed_shape, part->shapes);
    const uint32_t count = model->frame_count ? 0 : part->shapes.count - 1;
    uint32_t target = 0;
    while (target < count && zoe_fixed_morph_weight(mix, part->first_weight + target) == 0)
        target++;
    if (target == count)
        return (zoe_fixed_vertices){ZOE_FIXED_AT(model, int16_t, base->positions),
                                    ZOE_FIXED_AT(model, int8_t, base->normals)};
    const sum blended = begin_sum(part, memory);
    add_shape(blended, model, base, ZOE_FIXED_ONE);
    for (; target < count; target++)
        add_shape(blended, model, base + 1 + target,
                  zoe_fixed_morph_weight(mix, part->first_weight + target));
    return (zoe_fixed_vertices){blended.positions, blended.normals};
}
