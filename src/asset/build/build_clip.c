/* Converts a draft clip to its runtime form. Channels with the same key times become one track. */
#include "asset/build/build.h"

#include <stdlib.h>
#include <string.h>

static bool all_equal(const float *a, const float *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

static bool equals_rest(const zoe_channel *channel, const zoe_model *model)
{
    if (channel->path == ZOE_PATH_WEIGHT)
        return channel->values[0] == model->weights[channel->target].rest;
    const zoe_transform *rest = &model->nodes[channel->target].rest;
    float numbers[4];
    if (channel->path == ZOE_PATH_ROTATION)
        memcpy(numbers, &rest->rotation, sizeof rest->rotation);
    else
        memcpy(numbers, channel->path == ZOE_PATH_SCALE ? &rest->scale : &rest->translation,
               sizeof(zoe_vec3));
    return all_equal(channel->values, numbers, zoe_path_components(channel->path));
}

static bool is_constant(const zoe_channel *channel)
{
    const size_t size = zoe_path_components(channel->path);
    return channel->interpolation != ZOE_CUBIC &&
           all_equal(channel->values, channel->values + size, (channel->key_count - 1) * size);
}

/* Exporters round quaternions, but slerp needs unit length. */
static float *normalized_rotations(const zoe_channel *channel, zoe_arena *scratch)
{
    zoe_quat *rotations =
        zoe_arena_copy(scratch, channel->values, channel->key_count, sizeof *rotations);
    for (uint32_t k = 0; rotations && k < channel->key_count; k++)
        rotations[k] = zoe_quat_normalize(rotations[k]);
    return (float *)rotations;
}

/* Returns the channels that differ from the rest pose, with the model's node numbers. */
static zoe_channel *tidy_channels(const zoe_draft_clip *draft, const zoe_model *model,
                                  const uint32_t *node_ranks, zoe_arena *scratch, uint32_t *count)
{
    zoe_channel *channels = ZOE_NEW(scratch, zoe_channel, draft->channel_count);
    float *zero = ZOE_NEW(scratch, float, 1);
    *count = 0;
    for (uint32_t i = 0; channels && zero && i < draft->channel_count; i++) {
        zoe_channel channel = draft->channels[i];
        if (channel.path != ZOE_PATH_WEIGHT)
            channel.target = node_ranks[channel.target];
        if (channel.path == ZOE_PATH_ROTATION && channel.interpolation != ZOE_CUBIC)
            channel.values = normalized_rotations(&channel, scratch);
        if (!channel.values)
            return NULL;
        if (is_constant(&channel)) {
            if (equals_rest(&channel, model))
                continue;
            channel.key_count = 1;
            channel.times = zero;
            channel.interpolation = ZOE_STEP;
        }
        channels[(*count)++] = channel;
    }
    return zero ? channels : NULL;
}

static int compare_numbers(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

static int compare_times(const zoe_channel *a, const zoe_channel *b)
{
    const int order = compare_numbers(a->key_count, b->key_count);
    return order || a->times == b->times ? order
                                         : memcmp(a->times, b->times, a->key_count * sizeof(float));
}

static uint32_t kind(const zoe_channel *channel)
{
    return (uint32_t)channel->path << 3 | (uint32_t)channel->interpolation << 1 |
           channel->quantised;
}

static int compare_channels(const void *left, const void *right)
{
    const zoe_channel *a = left, *b = right;
    int order = compare_times(a, b);
    order = order ? order : compare_numbers(kind(a), kind(b));
    order = order ? order : compare_numbers(a->target, b->target);
    /* Two channels for one property are invalid but accepted. Their order must be the same on every
     * machine. */
    return order ? order
                 : memcmp(a->values, b->values,
                          sizeof(float) * a->key_count * zoe_key_size(a->path, a->interpolation));
}

static void choose_range(zoe_track *track, const zoe_channel *channels)
{
    const size_t count = (size_t)zoe_track_value_count(track) / track->channel_count;
    float low = INFINITY, high = -INFINITY;
    for (uint32_t c = 0; c < track->channel_count; c++)
        for (size_t i = 0; i < count; i++) {
            low = zoe_min(low, channels[c].values[i]);
            high = zoe_max(high, channels[c].values[i]);
        }
    track->bias = low;
    /* The step must not be 0, because 0 marks a track of floats. */
    track->step = zoe_max((high - low) / UINT16_MAX, 1e-30f);
}

/* Groups sorted channels, and counts what the clip's arrays must hold. */
static void plan_tracks(zoe_clip *clip, zoe_track *tracks, const zoe_channel *channels,
                        uint32_t count)
{
    for (uint32_t first = 0, end; first < count; first = end) {
        const zoe_channel *lead = &channels[first];
        for (end = first + 1; end < count; end++)
            if (compare_times(lead, &channels[end]) || kind(lead) != kind(&channels[end]) ||
                channels[end].target == channels[end - 1].target)
                break;
        if (first == 0 || compare_times(lead, lead - 1))
            clip->time_count += lead->key_count;
        uint32_t *pool = lead->quantised ? &clip->quantised_count : &clip->float_count;
        zoe_track *track = &tracks[clip->track_count++];
        *track = (zoe_track){.path = (uint8_t)lead->path,
                             .interpolation = (uint8_t)lead->interpolation,
                             .channel_count = (uint16_t)(end - first),
                             .key_count = lead->key_count,
                             .first_target = first,
                             .first_time = clip->time_count - lead->key_count,
                             .first_value = *pool};
        *pool += (uint32_t)zoe_track_value_count(track);
        if (lead->quantised)
            choose_range(track, lead);
    }
    clip->target_count = count;
    clip->float_count += clip->float_count ? ZOE_MAX_LANES - 1 : 0;
    clip->quantised_count += clip->quantised_count ? ZOE_MAX_LANES - 1 : 0;
}

static void store_values(const zoe_track *track, const zoe_channel *channels, float *floats,
                         uint16_t *quantised)
{
    const size_t count = (size_t)zoe_track_value_count(track) / track->channel_count;
    for (uint32_t c = 0; c < track->channel_count; c++)
        for (size_t i = 0; i < count; i++) {
            const size_t at = track->first_value + i * track->channel_count + c;
            const float value = channels[c].values[i];
            if (track->step == 0)
                floats[at] = value;
            else
                quantised[at] =
                    (uint16_t)zoe_clamp((value - track->bias) / track->step + 0.5f, 0, UINT16_MAX);
        }
}

static float duration_of(const zoe_draft_clip *draft)
{
    float seconds = draft->duration_seconds;
    for (uint32_t i = 0; i < draft->channel_count; i++)
        seconds = zoe_max(seconds, draft->channels[i].times[draft->channels[i].key_count - 1]);
    return draft->frame_key_count
               ? zoe_max(seconds, draft->frame_keys[draft->frame_key_count - 1].seconds)
               : seconds;
}

bool zoe_build_clip(zoe_clip *clip, const zoe_draft_clip *draft, const zoe_model *model,
                    const uint32_t *node_ranks, zoe_arena *arena, zoe_arena *scratch)
{
    uint32_t count;
    zoe_channel *channels = tidy_channels(draft, model, node_ranks, scratch, &count);
    zoe_track *tracks = ZOE_NEW(scratch, zoe_track, count);
    if (!channels || !tracks)
        return false;
    qsort(channels, count, sizeof *channels, compare_channels);
    *clip = (zoe_clip){.duration_seconds = duration_of(draft),
                       .once = draft->once,
                       .frame_key_count = draft->frame_key_count};
    plan_tracks(clip, tracks, channels, count);

    uint16_t *targets = ZOE_NEW(arena, uint16_t, count);
    float *times = ZOE_NEW(arena, float, clip->time_count);
    float *floats = ZOE_NEW(arena, float, clip->float_count);
    uint16_t *quantised = ZOE_NEW(arena, uint16_t, clip->quantised_count);
    if (!targets || !times || !floats || !quantised)
        return false;
    for (uint32_t c = 0; c < count; c++)
        targets[c] = (uint16_t)channels[c].target;
    for (uint32_t t = 0; t < clip->track_count; t++) {
        const zoe_channel *lead = &channels[tracks[t].first_target];
        memcpy(times + tracks[t].first_time, lead->times, lead->key_count * sizeof *times);
        store_values(&tracks[t], lead, floats, quantised);
    }
    clip->name = zoe_arena_text(arena, draft->name);
    clip->tracks = ZOE_COPY(arena, tracks, clip->track_count);
    clip->frame_keys = ZOE_COPY(arena, draft->frame_keys, draft->frame_key_count);
    clip->targets = targets;
    clip->times = times;
    clip->floats = floats;
    clip->quantised = quantised;
    return !arena->failed;
}
