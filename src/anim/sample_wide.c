/* A clip at one moment. Each track is searched once, and then its channels are interpolated side
 * by side, one to a lane. Nothing is remembered between calls, so any time costs the same. */
#include "anim/kernels.h"
#include "anim/keys.h"
#include "anim/rotations.h"

/* One track on its way into a pose. Indices count numbers from the track's first. */
typedef struct reading {
    const void *values; /* floats if `step` is 0, otherwise quantised */
    float bias, step;
    size_t channels;
    size_t from, to; /* where the two keys start */
    const uint16_t *targets;
    float *planes; /* the first that the track writes */
    size_t stride;
} reading;

ZOE_INLINE zoe_floats load(const reading *r, size_t index)
{
    if (r->step == 0)
        return zoe_load((const float *)r->values + index);
    return r->bias + zoe_to_floats(zoe_load_u16((const uint16_t *)r->values + index)) * r->step;
}

ZOE_INLINE zoe_quats load_quats(const reading *r, size_t index)
{
    return (zoe_quats){load(r, index), load(r, index + r->channels),
                       load(r, index + 2 * r->channels), load(r, index + 3 * r->channels)};
}

/* Writes `count` components of the channels from `first` on. Targets ascend, so if the last lane's
 * is the right distance from the first's, all are neighbours and one store serves them. */
ZOE_INLINE void store(const reading *r, size_t first, const zoe_floats *values, size_t count)
{
    const uint16_t *targets = r->targets + first;
    const size_t lanes = r->channels - first < ZOE_LANES ? r->channels - first : ZOE_LANES;
    if (lanes == ZOE_LANES && targets[ZOE_LANES - 1] - targets[0] == ZOE_LANES - 1) {
        ZOE_UNROLL
        for (size_t i = 0; i < count; i++)
            zoe_store(r->planes + i * r->stride + targets[0], values[i]);
        return;
    }
    float numbers[4][ZOE_LANES];
    ZOE_UNROLL
    for (size_t i = 0; i < count; i++)
        zoe_store(numbers[i], values[i]);
    for (size_t lane = 0; lane < lanes; lane++) {
        ZOE_UNROLL
        for (size_t i = 0; i < count; i++)
            r->planes[i * r->stride + targets[lane]] = numbers[i][lane];
    }
}

ZOE_INLINE void store_rotations(const reading *r, size_t first, zoe_quats q)
{
    store(r, first, (const zoe_floats[]){q.x, q.y, q.z, q.w}, 4);
}

ZOE_INLINE void lerp_track(const reading *r, size_t components, float t)
{
    for (size_t channel = 0; channel < r->channels; channel += ZOE_LANES) {
        zoe_floats values[3];
        ZOE_UNROLL
        for (size_t i = 0; i < components; i++) {
            const zoe_floats from = load(r, r->from + i * r->channels + channel);
            values[i] = from + (load(r, r->to + i * r->channels + channel) - from) * t;
        }
        store(r, channel, values, components);
    }
}

ZOE_INLINE void slerp_track(const reading *r, float t)
{
    zoe_slerp slerp;
    zoe_slerp_prepare(&slerp, t);
    for (size_t channel = 0; channel < r->channels; channel += ZOE_LANES) {
        const zoe_quats from = load_quats(r, r->from + channel),
                        to = load_quats(r, r->to + channel);
        store_rotations(r, channel, zoe_quats_renormalize(zoe_quats_slerp(&slerp, from, to)));
    }
}

/* A Hermite spline. A key is in-tangent, value, out-tangent, with tangents in units per second. */
static void cubic_track(reading r, size_t components, float t, float span_seconds)
{
    const float to_value = t * t * (3 - 2 * t);
    const float out_tangent = span_seconds * t * (1 - t) * (1 - t);
    const float in_tangent = span_seconds * t * t * (t - 1);
    const size_t third = components * r.channels;
    for (size_t channel = 0; channel < r.channels; channel += ZOE_LANES) {
        zoe_floats v[4] = {0};
        for (size_t i = 0; i < components; i++) {
            const size_t at = i * r.channels + channel;
            v[i] = load(&r, r.from + third + at) * (1 - to_value) +
                   load(&r, r.from + 2 * third + at) * out_tangent +
                   load(&r, r.to + third + at) * to_value + load(&r, r.to + at) * in_tangent;
        }
        if (components == 4)
            store_rotations(&r, channel, zoe_quats_normalize((zoe_quats){v[0], v[1], v[2], v[3]}));
        else if (components == 3)
            store(&r, channel, v, 3);
        else
            store(&r, channel, v, 1);
    }
}

static const size_t first_plane[ZOE_PATH_COUNT] = {ZOE_TRANSLATION_PLANE, ZOE_ROTATION_PLANE,
                                                   ZOE_SCALE_PLANE, ZOE_PLANES};

static void sample_track(const zoe_clip *clip, const zoe_track *track, zoe_span keys,
                         const zoe_pose *pose)
{
    const float *times = clip->times + track->first_time;
    const size_t key_size = zoe_key_size(track->path, track->interpolation) * track->channel_count;
    const reading r = {
        .values = track->step == 0 ? (const void *)(clip->floats + track->first_value)
                                   : clip->quantised + track->first_value,
        .bias = track->bias,
        .step = track->step,
        .channels = track->channel_count,
        .from = keys.from * key_size,
        .to = keys.to * key_size,
        .targets = clip->targets + track->first_target,
        .planes = pose->planes + first_plane[track->path] * pose->stride,
        .stride = pose->stride,
    };
    const float t = track->interpolation == ZOE_STEP ? 0 : keys.fraction;
    if (track->interpolation == ZOE_CUBIC)
        cubic_track(r, zoe_path_components(track->path), t, times[keys.to] - times[keys.from]);
    else if (track->path == ZOE_PATH_ROTATION)
        slerp_track(&r, t);
    else if (track->path == ZOE_PATH_WEIGHT)
        lerp_track(&r, 1, t);
    else
        lerp_track(&r, 3, t);
}

/* A channel with one key needs no interpolation. */
ZOE_INLINE void copy_constants(const zoe_clip *clip, const zoe_track *track, const zoe_pose *pose,
                               size_t components)
{
    const size_t channels = track->channel_count, stride = pose->stride;
    const uint16_t *targets = clip->targets + track->first_target;
    const float *values = clip->floats + track->first_value;
    float *planes = pose->planes + first_plane[track->path] * stride;
    for (size_t channel = 0; channel < channels; channel++) {
        float *to = planes + targets[channel];
        ZOE_UNROLL
        for (size_t i = 0; i < components; i++)
            to[i * stride] = values[i * channels + channel];
    }
}

static bool is_constant(const zoe_track *track)
{
    return track->key_count == 1 && track->step == 0 && track->interpolation != ZOE_CUBIC &&
           track->path != ZOE_PATH_WEIGHT;
}

/* Copies the rest transforms of one node in each lane. */
ZOE_INLINE void fill_rest(float *planes, size_t stride, const zoe_node *nodes, size_t count)
{
    const void *records[ZOE_LANES];
    /* The planes' padding repeats the last node, so that later kernels meet only sane numbers. */
    ZOE_UNROLL
    for (size_t lane = 0; lane < ZOE_LANES; lane++)
        records[lane] = &nodes[ZOE_MIN(lane, count - 1)].rest;
    /* Four fields are read at once. The last read overlaps, so that it stays within the transform.
     */
    ZOE_UNROLL
    for (size_t plane = 0; plane < ZOE_PLANES; plane += 4) {
        const size_t from = ZOE_MIN(plane, ZOE_PLANES - 4);
        zoe_floats fields[4];
        zoe_load_records(records, from * sizeof(float), fields);
        ZOE_UNROLL
        for (size_t i = plane - from; i < 4; i++)
            zoe_store(planes + (from + i) * stride, fields[i]);
    }
}

/* Exporters often key every node, and rest values would then only be written over. */
static void fill_unkeyed(const zoe_clip *clip, const zoe_pose *pose)
{
    const zoe_model *model = pose->model;
    const size_t count = model->node_count, stride = pose->stride;
    uint32_t keyed_paths = 0;
    for (uint32_t i = 0; i < clip->track_count; i++)
        keyed_paths |= (uint32_t)(clip->tracks[i].channel_count == count) << clip->tracks[i].path;
    size_t first = (~keyed_paths & ((1u << ZOE_PATH_WEIGHT) - 1)) ? 0 : count - count % ZOE_LANES;
    for (; ZOE_LANES > 1 && first + ZOE_LANES <= count; first += ZOE_LANES)
        fill_rest(pose->planes + first, stride, model->nodes + first, ZOE_LANES);
    for (; first < stride; first += ZOE_LANES) {
        const size_t node = ZOE_MIN(first, count - 1);
        fill_rest(pose->planes + first, stride, model->nodes + node, count - node);
    }
    for (uint32_t i = 0; i < zoe_padded(model->weight_count); i++)
        pose->weights[i] = i < model->weight_count ? model->weights[i].rest : 0;
}

void ZOE_WIDE(zoe_sample_clip)(uint32_t clip, float seconds, const zoe_pose *pose)
{
    static const zoe_clip rest = {0};
    const zoe_clip *playing = clip < pose->model->clip_count ? &pose->model->clips[clip] : &rest;
    fill_unkeyed(playing, pose);
    zoe_span keys = {0};
    for (uint32_t i = 0; i < playing->track_count; i++) {
        const zoe_track *track = &playing->tracks[i];
        if (is_constant(track)) {
            if (track->path == ZOE_PATH_ROTATION)
                copy_constants(playing, track, pose, 4);
            else
                copy_constants(playing, track, pose, 3);
            keys = (zoe_span){0};
            continue;
        }
        /* Tracks that share their times are neighbours, and share the search. */
        if (i == 0 || track->first_time != track[-1].first_time ||
            track->key_count != track[-1].key_count)
            keys = zoe_find_keys(playing->times + track->first_time, sizeof(float),
                                 track->key_count, seconds);
        sample_track(playing, track, keys, pose);
    }
}
