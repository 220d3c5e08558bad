#include "bake/prepare/channels.h"

#include "anim/keys.h"

#include <stdlib.h>
#include <string.h>

#define CURVE_RATE 60.0f /* linear keys for each second of a cubic curve */
#define MOST_CURVE_KEYS 36000.0f
#define SAME_TIME 1e-4f /* seconds */

/* The cubic Hermite spline of glTF. A key is its in-tangent, its value and its out-tangent. */
static void sample_cubic(const zoe_channel *channel, zoe_span span, float *value, float *slope)
{
    const size_t width = zoe_path_components(channel->path);
    const float *from = channel->values + 3 * width * span.from;
    const float *to = channel->values + 3 * width * span.to;
    const float t = span.fraction, seconds = channel->times[span.to] - channel->times[span.from];
    for (size_t i = 0; i < width; i++) {
        const float start = from[width + i], change = to[width + i] - start;
        const float leaving = from[2 * width + i] * seconds, arriving = to[i] * seconds;
        const float square = 3 * change - 2 * leaving - arriving;
        const float cube = leaving + arriving - 2 * change;
        value[i] = start + t * (leaving + t * (square + t * cube));
        if (slope)
            slope[i] = seconds > 0 ? (leaving + t * (2 * square + 3 * t * cube)) / seconds : 0;
    }
}

void zoe_channel_sample(const zoe_channel *channel, float seconds, float *value, float *slope)
{
    const zoe_span span = zoe_find_keys(channel->times, sizeof(float), channel->key_count, seconds);
    const size_t width = zoe_path_components(channel->path);
    const float *from = channel->values + width * span.from,
                *to = channel->values + width * span.to;
    if (channel->interpolation == ZOE_CUBIC) {
        sample_cubic(channel, span, value, slope);
    } else if (channel->interpolation == ZOE_STEP || span.fraction == 0) {
        memcpy(value, from, width * sizeof *value);
    } else if (channel->path == ZOE_PATH_ROTATION) {
        const zoe_quat q = zoe_quat_slerp(
            zoe_quat_normalize((zoe_quat){from[0], from[1], from[2], from[3]}),
            zoe_quat_normalize((zoe_quat){to[0], to[1], to[2], to[3]}), span.fraction);
        memcpy(value, &q, sizeof q);
    } else {
        for (size_t i = 0; i < width; i++)
            value[i] = zoe_lerp(from[i], to[i], span.fraction);
    }
}

void zoe_draft_pose(const zoe_draft *draft, const zoe_draft_clip *clip, float seconds,
                    zoe_transform *locals)
{
    for (uint32_t n = 0; n < draft->node_count; n++)
        locals[n] = draft->nodes[n].rest;
    for (uint32_t c = 0; clip && c < clip->channel_count; c++) {
        const zoe_channel *channel = &clip->channels[c];
        float v[4] = {0};
        zoe_channel_sample(channel, seconds, v, NULL);
        if (channel->path == ZOE_PATH_TRANSLATION)
            locals[channel->target].translation = (zoe_vec3){v[0], v[1], v[2]};
        if (channel->path == ZOE_PATH_ROTATION)
            locals[channel->target].rotation =
                zoe_quat_normalize((zoe_quat){v[0], v[1], v[2], v[3]});
        if (channel->path == ZOE_PATH_SCALE)
            locals[channel->target].scale = (zoe_vec3){v[0], v[1], v[2]};
    }
}

zoe_affine zoe_draft_model_from_node(const zoe_draft *draft, const zoe_transform *locals,
                                     uint32_t node)
{
    zoe_affine product = ZOE_AFFINE_IDENTITY;
    for (; node != ZOE_NONE; node = draft->nodes[node].parent)
        product = zoe_affine_mul(zoe_affine_from_transform(locals[node]), product);
    return product;
}

static int compare_times(const void *a, const void *b)
{
    const float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

float *zoe_merge_key_times(const zoe_channel *channels, uint32_t channel_count, float seconds,
                           uint32_t *count, zoe_arena *arena)
{
    size_t room = 0, used = 0;
    uint32_t steps = 1;
    for (const zoe_channel *c = channels; c < channels + channel_count; c++) {
        room += (size_t)c->key_count * (c->interpolation == ZOE_STEP ? 2 : 1);
        if (c->interpolation == ZOE_CUBIC)
            steps = (uint32_t)zoe_clamp(seconds * CURVE_RATE, 1, MOST_CURVE_KEYS);
    }
    float *times = ZOE_TAKE(arena, float, room + steps + 1);
    if (!times)
        return NULL;
    for (uint32_t i = 0; i <= steps; i++)
        times[used++] = seconds * ((float)i / (float)steps);
    for (const zoe_channel *c = channels; c < channels + channel_count; c++)
        for (uint32_t k = 0; k < c->key_count; k++) {
            times[used++] = zoe_max(c->times[k], 0);
            if (c->interpolation == ZOE_STEP) /* a second key holds the old value until the jump */
                times[used++] = zoe_max(c->times[k] - 3 * SAME_TIME, 0);
        }
    qsort(times, used, sizeof *times, compare_times);
    *count = 1;
    for (size_t i = 1; i < used; i++)
        if (times[i] - times[*count - 1] > SAME_TIME)
            times[(*count)++] = times[i];
    return times;
}
