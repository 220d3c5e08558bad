#include "embedded/pose.h"

typedef struct key_pair {
    uint32_t from, to;
    int32_t fraction; /* 16.16 */
} key_pair;

static key_pair find_keys(const zoe_fixed_model *model, const zoe_fixed_channel *channel,
                          uint32_t time)
{
    const uint16_t *times = ZOE_FIXED_AT(model, uint16_t, channel->times);
    uint32_t low = 0, high = channel->key_count - 1u;
    if (time >= times[high])
        return (key_pair){high, high, 0};
    if (time < times[0])
        return (key_pair){0, 0, 0};
    while (high - low > 1) {
        const uint32_t middle = (low + high) / 2;
        *(time < times[middle] ? &high : &low) = middle;
    }
    if (channel->stepped)
        return (key_pair){low, low, 0};
    const zoe_reciprocal by_span = zoe_reciprocal_of((uint32_t)(times[high] - times[low]));
    return (key_pair){low, high,
                      (int32_t)((time - times[low]) * (uint32_t)by_span.mantissa >> by_span.log2)};
}

/* Returns the layer's first channel for this property or a later one. */
static const zoe_fixed_channel *find_channel(const zoe_fixed_layer *layer, uint32_t property)
{
    const zoe_fixed_channel *low = layer->channels, *high = layer->end;
    while (low < high) {
        const zoe_fixed_channel *middle = low + (high - low) / 2;
        if (middle->property < property)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Rotations are interpolated in a straight line too. The encoder keeps their keys close together
 * and on the same side, so that this follows slerp. */
static void sample(const zoe_fixed_model *model, const zoe_fixed_channel *channel, uint32_t time,
                   uint32_t components, int32_t *values)
{
    const key_pair keys = find_keys(model, channel, time);
    const int16_t *from =
        ZOE_FIXED_AT(model, int16_t, channel->values) + (size_t)keys.from * components;
    const int16_t *to = from + (size_t)(keys.to - keys.from) * components;
    for (uint32_t i = 0; i < components; i++) {
        const int32_t value =
            from[i] + (((to[i] - from[i]) * (keys.fraction >> 2) + (1 << 13)) >> 14);
        values[i] = zoe_wrapping_mul(value, 1 << channel->value_shift);
    }
}

static zoe_fixed_layer layer_of(const zoe_fixed_model *model, int32_t clip_number, uint32_t ms,
                                int32_t weight)
{
    const zoe_fixed_channel *none = ZOE_FIXED_AT(model, zoe_fixed_channel, 0);
    zoe_fixed_layer layer = {none, none, 0, weight, {0, 0}, 0};
    if ((uint32_t)clip_number >= model->clips.count)
        return layer;
    const zoe_fixed_clip *clip = ZOE_FIXED_ITEMS(model, zoe_fixed_clip, model->clips) + clip_number;
    layer.channels = ZOE_FIXED_ITEMS(model, zoe_fixed_channel, clip->channels);
    layer.end = layer.channels + clip->channels.count;
    layer.time = ms >> clip->time_shift;
    const zoe_fixed_channel *frames = find_channel(&layer, zoe_fixed_frame_property(model));
    if (frames == layer.end)
        return layer;
    const key_pair keys = find_keys(model, frames, layer.time);
    layer.frames[0] = ZOE_FIXED_AT(model, uint16_t, frames->values)[keys.from];
    layer.frames[1] = ZOE_FIXED_AT(model, uint16_t, frames->values)[keys.to];
    layer.frame_fraction = keys.fraction;
    /* Locators step with the frames. Otherwise a sword would leave the hand between them. */
    if (frames->stepped)
        layer.time = ZOE_FIXED_AT(model, uint16_t, frames->times)[keys.from];
    return layer;
}

void zoe_fixed_mix_of(const zoe_embedded_actor *actor, zoe_fixed_mix *mix)
{
    const zoe_fixed_model *model = actor->model->pack;
    int32_t previous = 0;
    if (actor->fade_ms && actor->fade_left_ms)
        previous = actor->fade_left_ms >= actor->fade_ms
                       ? ZOE_FIXED_ONE
                       : (int32_t)((int64_t)actor->fade_left_ms * ZOE_FIXED_ONE / actor->fade_ms);
    /* Pictures cannot blend, so they show the heavier clip. */
    if (model->cells.count)
        previous = previous > ZOE_FIXED_ONE / 2 ? ZOE_FIXED_ONE : 0;
    mix->model = model;
    mix->layer_count = 0;
    if (previous < ZOE_FIXED_ONE)
        mix->layers[mix->layer_count++] =
            layer_of(model, actor->clip, actor->time_ms, ZOE_FIXED_ONE - previous);
    if (previous > 0)
        mix->layers[mix->layer_count++] =
            layer_of(model, actor->previous_clip, actor->previous_time_ms, previous);
}

static void sample_node(const zoe_fixed_model *model, const zoe_fixed_layer *layer, uint32_t node,
                        int32_t pose[ZOE_FIXED_POSE])
{
    static const uint8_t starts[] = {ZOE_FIXED_TRANSLATION, ZOE_FIXED_ROTATION, ZOE_FIXED_SCALE,
                                     ZOE_FIXED_POSE};
    const int32_t *rest = ZOE_FIXED_ITEMS(model, zoe_fixed_node, model->nodes)[node].rest;
    for (int i = 0; i < ZOE_FIXED_POSE; i++)
        pose[i] = rest[i];
    for (const zoe_fixed_channel *c = find_channel(layer, 3 * node);
         c < layer->end && c->property < 3 * node + 3; c++) {
        const uint8_t *start = starts + (c->property - 3 * node);
        sample(model, c, layer->time, (uint32_t)(start[1] - start[0]), pose + start[0]);
    }
}

static void blend(int32_t *pose, const int32_t *other, int32_t weight)
{
    /* q and -q are the same rotation. The one on the same side gives the shorter way. */
    int32_t dot = 0;
    for (int i = ZOE_FIXED_ROTATION; i < ZOE_FIXED_SCALE; i++)
        dot = zoe_wrapping_add(dot, zoe_wrapping_mul(pose[i] >> 2, other[i] >> 2));
    for (int i = 0; i < ZOE_FIXED_POSE; i++) {
        const bool flip = dot < 0 && i >= ZOE_FIXED_ROTATION && i < ZOE_FIXED_SCALE;
        pose[i] = zoe_wrapping_add(zoe_fixed_mul(pose[i], ZOE_FIXED_ONE - weight),
                                   zoe_fixed_mul(other[i], flip ? -weight : weight));
    }
}

/* The usual formula has the factor 2. With 2 / |q|^2 instead, it needs no unit quaternion, and so
 * no square root. */
static void matrix_of(const int32_t pose[ZOE_FIXED_POSE], zoe_fixed_affine *m)
{
    int32_t q[4], scaled[3];
    uint32_t length_squared = 1;
    for (int i = 0; i < 4; i++) {
        q[i] = zoe_int_clamp(pose[ZOE_FIXED_ROTATION + i] >> 2, -(1 << 14), 1 << 14);
        length_squared += (uint32_t)(q[i] * q[i]);
    }
    const zoe_reciprocal inverse = zoe_reciprocal_of(length_squared);
    for (int i = 0; i < 3; i++)
        scaled[i] = q[i] * inverse.mantissa >> zoe_int_max(inverse.log2 - 14, 0);
#define TERM(a, b) (zoe_wrapping_mul(scaled[a], q[b]) >> 13)
    const int32_t xx = TERM(0, 0), yy = TERM(1, 1), zz = TERM(2, 2);
    const int32_t xy = TERM(0, 1), xz = TERM(0, 2), yz = TERM(1, 2);
    const int32_t xw = TERM(0, 3), yw = TERM(1, 3), zw = TERM(2, 3);
    const int32_t *t = pose + ZOE_FIXED_TRANSLATION, one = ZOE_FIXED_ONE;
    *m = (zoe_fixed_affine){{{one - yy - zz, xy - zw, xz + yw, t[0]},
                             {xy + zw, one - xx - zz, yz - xw, t[1]},
                             {xz - yw, yz + xw, one - xx - yy, t[2]}}};
    for (int column = 0; column < 3; column++)
        for (int row = 0; row < 3 && pose[ZOE_FIXED_SCALE + column] != one; row++)
            m->rows[row][column] =
                zoe_fixed_mul(m->rows[row][column], pose[ZOE_FIXED_SCALE + column]);
}

void zoe_fixed_parent_from_node(const zoe_fixed_mix *mix, uint32_t node, zoe_fixed_affine *result)
{
    int32_t pose[ZOE_FIXED_POSE], other[ZOE_FIXED_POSE];
    sample_node(mix->model, &mix->layers[0], node, pose);
    if (mix->layer_count > 1) {
        sample_node(mix->model, &mix->layers[1], node, other);
        blend(pose, other, mix->layers[1].weight);
    }
    matrix_of(pose, result);
}

void zoe_fixed_model_from_node(const zoe_fixed_mix *mix, uint32_t node, zoe_fixed_affine *result)
{
    const zoe_fixed_node *nodes = ZOE_FIXED_ITEMS(mix->model, zoe_fixed_node, mix->model->nodes);
    *result = (zoe_fixed_affine){
        {{ZOE_FIXED_ONE, 0, 0, 0}, {0, ZOE_FIXED_ONE, 0, 0}, {0, 0, ZOE_FIXED_ONE, 0}}};
    for (; node != ZOE_FIXED_NONE; node = nodes[node].parent) {
        zoe_fixed_affine local;
        zoe_fixed_parent_from_node(mix, node, &local);
        zoe_fixed_affine_mul(result, &local, result);
    }
}

int32_t zoe_fixed_morph_weight(const zoe_fixed_mix *mix, uint32_t weight)
{
    const uint32_t property = zoe_fixed_weight_property(mix->model, weight);
    int32_t sum = 0;
    for (const zoe_fixed_layer *layer = mix->layers; layer < mix->layers + mix->layer_count;
         layer++) {
        int32_t value =
            ZOE_FIXED_ITEMS(mix->model, zoe_fixed_weight, mix->model->weights)[weight].rest;
        const zoe_fixed_channel *channel = find_channel(layer, property);
        if (channel < layer->end && channel->property == property)
            sample(mix->model, channel, layer->time, 1, &value);
        sum = zoe_wrapping_add(sum, zoe_fixed_mul(value, layer->weight));
    }
    return sum;
}
