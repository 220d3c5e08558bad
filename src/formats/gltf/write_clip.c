/* Animations. glTF is stricter than a draft: times must rise, a clip lasts only as long as its
 * keys, and all of a mesh's morph weights share one set of times and one interpolation. */
#include "formats/gltf/writer.h"

#include <stdlib.h>
#include <string.h>

typedef struct clip_job {
    gltf_writer *writer;
    zoe_error *error;
    uint64_t numbers; /* in the keys of all clips so far */
    /* The clip's channel for each property: [node][path], and [weight]. */
    const zoe_channel **of_nodes, **of_weights;
    const zoe_draft_clip *clip;
    cJSON *channels, *samplers;
    uint32_t channel_count;
    /* The times that were written last, since neighbouring channels usually share theirs. */
    const float *times;
    uint32_t time_count, times_accessor;
} clip_job;

static bool count_numbers(clip_job *job, uint64_t count)
{
    return (job->numbers += count) <= ZOE_MAX_KEY_VALUES ||
           zoe_fail(job->error, ZOE_PAST_LIMIT,
                    "as glTF, the clips would pass the limit of %u numbers in keys; write fewer "
                    "clips or frames",
                    ZOE_MAX_KEY_VALUES);
}

static uint32_t write_times(clip_job *job, const float *times, uint32_t count)
{
    if (job->times && count == job->time_count &&
        memcmp(times, job->times, count * sizeof *times) == 0)
        return job->times_accessor;
    /* Two keys at one time make a jump. One float apart, they still do. */
    float *rising = ZOE_TAKE(job->writer->scratch, float, count);
    for (uint32_t k = 0; rising && k < count; k++)
        rising[k] = zoe_max(times[k], k ? nextafterf(rising[k - 1], INFINITY) : 0);
    job->times = times;
    job->time_count = count;
    return job->times_accessor = zoe_glb_accessor(
               job->writer, (gltf_data){rising, count, 1, GLTF_FLOAT, .bounded = true});
}

/* The channel's target is a node of the file, and its values are in the accessor `output`. */
static void add_channel(clip_job *job, const zoe_channel *channel, uint32_t output)
{
    gltf_writer *writer = job->writer;
    cJSON *sampler = zoe_glb_object(writer, job->samplers, NULL);
    zoe_glb_number(writer, sampler, "input", write_times(job, channel->times, channel->key_count));
    zoe_glb_number(writer, sampler, "output", output);
    if (channel->interpolation != ZOE_LINEAR)
        zoe_json_add_text(&writer->json, sampler, "interpolation",
                          zoe_gltf_interpolations[channel->interpolation]);
    cJSON *json = zoe_glb_object(writer, job->channels, NULL);
    zoe_glb_number(writer, json, "sampler", job->channel_count++);
    cJSON *target = zoe_glb_object(writer, json, "target");
    zoe_glb_number(writer, target, "node", channel->target);
    zoe_json_add_text(&writer->json, target, "path", zoe_gltf_paths[channel->path]);
}

/* The first channel of a clip is made to last as long as the clip. */
static bool must_lengthen(const clip_job *job, float last_seconds)
{
    return job->channel_count == 0 && last_seconds < job->clip->duration_seconds;
}

/* ---- Nodes, and weights once they are merged ---- */

/* `width` is the numbers in one value. */
static bool write_channel(clip_job *job, zoe_channel channel, uint32_t width)
{
    const bool cubic = channel.interpolation == ZOE_CUBIC;
    const size_t size = (cubic ? 3 : 1) * (size_t)width, last = channel.key_count - 1;
    /* One more key holds the last value. A cubic channel may not have only one. */
    const bool hold = must_lengthen(job, channel.times[last]) || (cubic && last == 0);
    if (!count_numbers(job, (uint64_t)channel.key_count * size))
        return false;
    float *times = ZOE_TAKE(job->writer->scratch, float, last + 2);
    float *values = ZOE_NEW(job->writer->scratch, float, (last + 2) * size);
    if (!times || !values)
        return zoe_fail_memory(job->error);
    channel.times = memcpy(times, channel.times, channel.key_count * sizeof *times);
    memcpy(values, channel.values, channel.key_count * size * sizeof *values);
    if (hold) {
        float *value = values + last * size + (cubic ? width : 0);
        memcpy(value + size, value, width * sizeof *value);
        if (cubic)
            memset(value + width, 0, width * sizeof *value);
        times[channel.key_count++] = job->clip->duration_seconds;
    }
    for (uint32_t k = 0; channel.path == ZOE_PATH_ROTATION && k < channel.key_count; k++) {
        zoe_quat *rotation = (zoe_quat *)(values + k * size + (cubic ? width : 0));
        *rotation = zoe_glb_unit_rotation(*rotation);
    }
    const uint32_t components = zoe_path_components(channel.path);
    const gltf_data data = {values, (uint32_t)(channel.key_count * size / components), components,
                            GLTF_FLOAT};
    add_channel(job, &channel, zoe_glb_accessor(job->writer, data));
    return true;
}

/* ---- Morph weights ---- */

typedef struct curve_point {
    float value, slope;
} curve_point;

/* A weight's curve at a time. Where that is a key's time, `arriving` takes the piece before it. */
static curve_point curve_at(const zoe_channel *channel, float seconds, bool arriving)
{
    uint32_t next = 0;
    for (uint32_t high = channel->key_count; next < high;) {
        const uint32_t middle = (next + high) / 2;
        if (arriving ? channel->times[middle] < seconds : channel->times[middle] <= seconds)
            next = middle + 1;
        else
            high = middle;
    }
    const size_t size = zoe_key_size(ZOE_PATH_WEIGHT, channel->interpolation);
    const float *from = channel->values + size / 2 + (next ? next - 1 : 0) * size;
    if (next == 0 || next == channel->key_count || channel->interpolation == ZOE_STEP)
        return (curve_point){*from, 0};

    const float span = channel->times[next] - channel->times[next - 1], rise = from[size] - *from;
    const float t = (seconds - channel->times[next - 1]) / span;
    if (channel->interpolation == ZOE_LINEAR)
        return (curve_point){*from + rise * t, rise / span};
    /* The Hermite curve as a polynomial in t. */
    const float c1 = from[1] * span, end = from[2] * span;
    const float c2 = 3 * rise - 2 * c1 - end, c3 = c1 + end - 2 * rise;
    return (curve_point){*from + t * (c1 + t * (c2 + t * c3)),
                         (c1 + t * (2 * c2 + 3 * t * c3)) / span};
}

static int compare_times(const void *left, const void *right)
{
    const float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

/* Every time at which any of the channels has a key, and an interpolation that can follow them all
 * exactly: a cubic can be a line, and a line can be a step, given a key just before the jump. */
static bool merge_times(const clip_job *job, const zoe_channel **channels, uint32_t count,
                        zoe_channel *merged)
{
    size_t most = 0;
    merged->interpolation = ZOE_STEP;
    for (uint32_t c = 0; c < count; c++) {
        most += channels[c] ? 2 * channels[c]->key_count : 0;
        if (channels[c] && channels[c]->interpolation != ZOE_STEP &&
            merged->interpolation != ZOE_CUBIC)
            merged->interpolation = channels[c]->interpolation;
    }
    float *times = merged->times = ZOE_TAKE(job->writer->scratch, float, most);
    if (!times)
        return zoe_fail_memory(job->error);
    size_t found = 0;
    for (uint32_t c = 0; c < count; c++) {
        for (uint32_t k = 0; channels[c] && k < channels[c]->key_count; k++) {
            const float *time = &channels[c]->times[k];
            const bool jumps = k && (channels[c]->interpolation == ZOE_STEP || time[-1] == *time);
            times[found++] = *time > 0 ? *time : 0;
            if (jumps && merged->interpolation != ZOE_STEP && *time > 0)
                times[found++] = nextafterf(*time, 0);
        }
    }
    qsort(times, found, sizeof *times, compare_times);
    for (size_t i = 0; i < found; i++)
        if (i == 0 || times[i] != times[merged->key_count - 1])
            times[merged->key_count++] = times[i];
    return true;
}

static bool write_weights(clip_job *job, const gltf_group *group)
{
    const zoe_channel **channels = job->of_weights + group->first_weight;
    const uint32_t count = group->target_count;
    zoe_channel merged = {ZOE_PATH_WEIGHT, .target = group->node};
    if (!merge_times(job, channels, count, &merged))
        return false;
    if (!merged.key_count)
        return true;
    const size_t size = zoe_key_size(ZOE_PATH_WEIGHT, merged.interpolation) * (size_t)count;
    if ((uint64_t)merged.key_count * size > ZOE_MAX_KEY_VALUES)
        return count_numbers(job, (uint64_t)merged.key_count * size);
    merged.values = ZOE_NEW(job->writer->scratch, float, merged.key_count *size);
    if (!merged.values)
        return zoe_fail_memory(job->error);

    for (uint32_t k = 0; k < merged.key_count; k++) {
        for (uint32_t c = 0; c < count; c++) {
            float *key = merged.values + k * size + c;
            const curve_point point =
                channels[c]
                    ? curve_at(channels[c], merged.times[k], false)
                    : (curve_point){job->writer->draft->weights[group->first_weight + c].rest};
            if (merged.interpolation != ZOE_CUBIC) {
                key[0] = point.value;
                continue;
            }
            key[0] = channels[c] ? curve_at(channels[c], merged.times[k], true).slope : 0;
            key[count] = point.value;
            key[2 * count] = point.slope;
        }
    }
    return write_channel(job, merged, count);
}

/* ---- Per-vertex frames ---- */

/* At each frame key one target has full weight, so blending the weights blends the frames. */
static bool write_frame_keys(clip_job *job, const gltf_group *group)
{
    const zoe_draft_clip *clip = job->clip;
    const uint32_t last = clip->frame_key_count - 1;
    zoe_channel channel = {
        ZOE_PATH_WEIGHT, job->writer->draft->stepped ? ZOE_STEP : ZOE_LINEAR, group->node,
        clip->frame_key_count + must_lengthen(job, clip->frame_keys[last].seconds)};
    if (!count_numbers(job, (uint64_t)channel.key_count * group->target_count))
        return false;
    channel.times = ZOE_TAKE(job->writer->scratch, float, channel.key_count);
    uint32_t *places = ZOE_TAKE(job->writer->scratch, uint32_t, channel.key_count), found = 0;
    if (!channel.times || !places)
        return zoe_fail_memory(job->error);
    for (uint32_t k = 0; k < channel.key_count; k++) {
        const zoe_frame_key frame_key = clip->frame_keys[ZOE_MIN(k, last)];
        channel.times[k] = k > last ? clip->duration_seconds : frame_key.seconds;
        if (frame_key.frame)
            places[found++] = k * group->target_count + frame_key.frame - 1;
    }
    add_channel(job, &channel,
                zoe_glb_ones(job->writer, channel.key_count * group->target_count, places, found));
    return true;
}

/* ---- Clips ---- */

static const zoe_channel **slot_of(const clip_job *job, const zoe_channel *channel)
{
    return channel->path == ZOE_PATH_WEIGHT
               ? &job->of_weights[channel->target]
               : &job->of_nodes[channel->target * ZOE_PATH_WEIGHT + channel->path];
}

static bool write_channels(clip_job *job)
{
    const gltf_writer *writer = job->writer;
    const zoe_draft_clip *clip = job->clip;
    for (uint32_t c = 0; c < clip->channel_count; c++) {
        const zoe_channel *channel = &clip->channels[c];
        if (channel->path != ZOE_PATH_WEIGHT && *slot_of(job, channel) == channel &&
            !write_channel(job, *channel, zoe_path_components(channel->path)))
            return false;
    }
    for (uint32_t g = 0; g < writer->group_count; g++) {
        const gltf_group *group = &writer->groups[g];
        const bool frames = writer->draft->technique == ZOE_VERTEX;
        if (group->target_count && !(frames ? !clip->frame_key_count || write_frame_keys(job, group)
                                            : write_weights(job, group)))
            return false;
    }
    if (job->channel_count)
        return true;
    /* A clip may not be empty, so one in which nothing moves keeps node 0 where it is. */
    const zoe_vec3 rest =
        writer->draft->node_count ? writer->draft->nodes[0].rest.translation : (zoe_vec3){0, 0, 0};
    const zoe_channel still = {ZOE_PATH_TRANSLATION, .key_count = 1, (float[]){0},
                               (float[]){rest.x, rest.y, rest.z}};
    return write_channel(job, still, 3);
}

bool zoe_glb_write_clips(gltf_writer *writer, zoe_error *error)
{
    const zoe_draft *draft = writer->draft;
    clip_job job = {writer, error};
    job.of_nodes =
        ZOE_NEW(writer->scratch, const zoe_channel *, draft->node_count *ZOE_PATH_WEIGHT);
    job.of_weights = ZOE_NEW(writer->scratch, const zoe_channel *, draft->weight_count);
    if (!job.of_nodes || !job.of_weights)
        return zoe_fail_memory(error);
    for (uint32_t i = 0; i < draft->clip_count; i++) {
        const zoe_draft_clip *clip = job.clip = &draft->clips[i];
        cJSON *json = zoe_glb_item(writer, &writer->clips, clip->name);
        job.channels = zoe_glb_array(writer, json, "channels");
        job.samplers = zoe_glb_array(writer, json, "samplers");
        job.channel_count = 0;
        if (clip->once)
            zoe_json_add(&writer->json,
                         zoe_json_add(&writer->json, json, "extras", cJSON_CreateObject()), "once",
                         cJSON_CreateTrue());
        /* Of two channels for one property, the later wins. */
        for (uint32_t c = 0; c < clip->channel_count; c++)
            *slot_of(&job, &clip->channels[c]) = &clip->channels[c];
        if (!write_channels(&job))
            return false;
        for (uint32_t c = 0; c < clip->channel_count; c++)
            *slot_of(&job, &clip->channels[c]) = NULL;
    }
    return true;
}
