/* Converts clips. The device only interpolates in straight lines, so splines and wide turns get
 * more keys. */
#include "asset/fixed/encoder.h"

#include <stdlib.h>
#include <string.h>

/* Between keys 20 degrees apart, a straight line stays within 0.02 degrees of slerp. */
#define WIDEST_TURN (20 * ZOE_DEGREE)
#define SPLINE_KEYS_PER_SECOND 30.0f
enum { MOST_STEPS = 64 };

static const float *value_at(const zoe_channel *channel, uint32_t key)
{
    return channel->values + (size_t)key * zoe_key_size(channel->path, channel->interpolation) +
           (channel->interpolation == ZOE_CUBIC ? zoe_path_components(channel->path) : 0);
}

static zoe_quat quat_of(const float *v)
{
    return (zoe_quat){v[0], v[1], v[2], v[3]};
}

/* The number of keys that stand for the stretch from this key up to the next. */
static uint32_t steps_after(const zoe_channel *channel, uint32_t key)
{
    float steps = 1;
    if (key + 1 < channel->key_count && channel->interpolation == ZOE_CUBIC)
        steps = (channel->times[key + 1] - channel->times[key]) * SPLINE_KEYS_PER_SECOND;
    else if (key + 1 < channel->key_count && channel->interpolation == ZOE_LINEAR &&
             channel->path == ZOE_PATH_ROTATION)
        steps = 2 *
                zoe_acos(fabsf(zoe_quat_dot(quat_of(value_at(channel, key)),
                                            quat_of(value_at(channel, key + 1))))) /
                WIDEST_TURN;
    return (uint32_t)zoe_clamp(ceilf(steps), 1, MOST_STEPS);
}

static void evaluate(const zoe_channel *channel, uint32_t key, float t, float out[4])
{
    const size_t n = zoe_path_components(channel->path);
    const float *from = value_at(channel, key), *to = t > 0 ? value_at(channel, key + 1) : from;
    memcpy(out, from, n * sizeof *out);
    if (t > 0 && channel->interpolation == ZOE_CUBIC) {
        const float span = channel->times[key + 1] - channel->times[key];
        for (size_t i = 0; i < n; i++)
            out[i] = zoe_lerp(from[i], to[i], t * t * (3 - 2 * t)) +
                     span * t * (1 - t) * ((from + n)[i] * (1 - t) - (to - n)[i] * t);
    }
    if (channel->path == ZOE_PATH_ROTATION) {
        const zoe_quat q = channel->interpolation == ZOE_CUBIC
                               ? zoe_quat_normalize(quat_of(out))
                               : zoe_quat_slerp(quat_of(from), quat_of(to), t);
        memcpy(out, &q, sizeof q);
    }
}

static uint16_t key_time(const zoe_fixed_clip *clip, float seconds)
{
    return (uint16_t)((uint32_t)zoe_clamp(seconds * 1000 + 0.5f, 0, (float)clip->duration_ms) >>
                      clip->time_shift);
}

/* Stores the values with the smallest shift that lets them fit in 16 bits. */
static void store_values(zoe_encoder *e, const float *values, size_t count, int32_t bits,
                         zoe_fixed_channel *out)
{
    float largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = zoe_max(largest, fabsf(values[i]));
    while (out->value_shift < 16 && ldexpf(largest, bits - out->value_shift) > INT16_MAX)
        out->value_shift++;
    int16_t *stored = ZOE_TAKE(&e->draft.arena, int16_t, count);
    for (size_t i = 0; stored && i < count; i++) {
        const int32_t value = zoe_encoder_round(e, values[i], bits - out->value_shift);
        e->overflowed |= value != (int16_t)value;
        stored[i] = (int16_t)value;
    }
    out->values = zoe_encoder_add(e, stored, count * sizeof *stored);
}

static bool check_key_count(zoe_encoder *e, size_t count)
{
    return count <= ZOE_FIXED_MAX_COUNT ||
           zoe_fail(
               e->error, ZOE_PAST_LIMIT,
               "a channel of a fixed-point pack holds at most %d keys; shorten the clip with --cut",
               ZOE_FIXED_MAX_COUNT);
}

static bool encode_channel(zoe_encoder *e, const zoe_fixed_clip *clip, const zoe_channel *channel,
                           zoe_fixed_channel *out)
{
    const size_t n = zoe_path_components(channel->path);
    size_t count = 0;
    for (uint32_t k = 0; k < channel->key_count; k++)
        count += steps_after(channel, k);
    if (!check_key_count(e, count))
        return false;
    uint16_t *times = ZOE_TAKE(&e->draft.arena, uint16_t, count), *time = times;
    float *values = ZOE_NEW(&e->draft.arena, float, count *n), *value = values;
    if (!times || !values)
        return zoe_fail_memory(e->error);
    for (uint32_t k = 0; k < channel->key_count; k++)
        for (uint32_t step = 0, steps = steps_after(channel, k); step < steps; step++, value += n) {
            const float t = (float)step / (float)steps;
            *time++ = key_time(clip, step ? zoe_lerp(channel->times[k], channel->times[k + 1], t)
                                          : channel->times[k]);
            evaluate(channel, k, t, value);
            if (n == 4 && value > values && zoe_quat_dot(quat_of(value), quat_of(value - n)) < 0)
                for (size_t i = 0; i < n; i++)
                    value[i] = -value[i];
        }
    const bool weight = channel->path == ZOE_PATH_WEIGHT;
    *out = (zoe_fixed_channel){weight ? zoe_fixed_weight_property(&e->header, channel->target)
                                      : 3 * channel->target + channel->path,
                               (uint16_t)count, 0, channel->interpolation == ZOE_STEP,
                               zoe_encoder_add(e, times, count * sizeof *times)};
    store_values(e, values, count * n,
                 16 + (weight ? 0 : zoe_encoder_path_bits(e, channel->target, channel->path)), out);
    return true;
}

static bool encode_frames(zoe_encoder *e, const zoe_fixed_clip *clip, const zoe_draft_clip *source,
                          zoe_fixed_channel *out)
{
    const size_t count = source->frame_key_count;
    if (!check_key_count(e, count))
        return false;
    uint16_t *times = ZOE_TAKE(&e->draft.arena, uint16_t, count),
             *frames = ZOE_TAKE(&e->draft.arena, uint16_t, count);
    if (!times || !frames)
        return zoe_fail_memory(e->error);
    for (size_t k = 0; k < count; k++) {
        times[k] = key_time(clip, source->frame_keys[k].seconds);
        frames[k] = (uint16_t)source->frame_keys[k].frame;
    }
    *out = (zoe_fixed_channel){zoe_fixed_frame_property(&e->header), (uint16_t)count, 0,
                               e->draft.stepped || e->header.cells.count};
    out->times = zoe_encoder_add(e, times, count * sizeof *times);
    out->values = zoe_encoder_add(e, frames, count * sizeof *frames);
    return true;
}

static int by_property(const void *left, const void *right)
{
    const zoe_fixed_channel *a = left, *b = right;
    return a->property != b->property ? (a->property < b->property ? -1 : 1)
                                      : (a->values > b->values) - (a->values < b->values);
}

static bool encode_clip(zoe_encoder *e, const zoe_draft_clip *source, zoe_fixed_clip *clip)
{
    *clip = (zoe_fixed_clip){zoe_encoder_add_name(e, source->name),
                             (uint32_t)(source->duration_seconds * 1000 + 0.5f), 0, source->once};
    while (clip->duration_ms >> clip->time_shift > UINT16_MAX)
        clip->time_shift++;
    zoe_fixed_channel *channels =
        ZOE_NEW(&e->draft.arena, zoe_fixed_channel, source->channel_count + 1);
    if (!channels)
        return zoe_fail_memory(e->error);
    uint32_t count = 0, kept = 0;
    for (; count < source->channel_count; count++)
        if (!encode_channel(e, clip, &source->channels[count], &channels[count]))
            return false;
    if (source->frame_key_count && !encode_frames(e, clip, source, &channels[count++]))
        return false;
    qsort(channels, count, sizeof *channels, by_property);
    /* A file may animate one property twice. Only one channel can be kept. */
    for (uint32_t i = 0; i < count; i++)
        if (i + 1 == count || channels[i].property != channels[i + 1].property)
            channels[kept++] = channels[i];
    clip->channels = (zoe_fixed_array){zoe_encoder_add(e, channels, kept * sizeof *channels), kept};
    return true;
}

bool zoe_encode_clips(zoe_encoder *e)
{
    const uint32_t count = e->draft.clip_count;
    zoe_fixed_clip *clips = ZOE_NEW(&e->draft.arena, zoe_fixed_clip, count);
    if (!clips)
        return zoe_fail_memory(e->error);
    for (uint32_t c = 0; c < count; c++)
        if (!encode_clip(e, &e->draft.clips[c], &clips[c]))
            return false;
    e->header.clips = (zoe_fixed_array){zoe_encoder_add(e, clips, count * sizeof *clips), count};
    return true;
}
