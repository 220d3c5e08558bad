/* The runtime form of an animation clip.
 * A channel animates one property of one node, or one morph weight. Channels whose keys fall at
 * the same times are stored side by side in a track, so one search finds the keys of all of them
 * and a kernel interpolates several at once. A property with no channel keeps its rest value. */
#ifndef ZOE_ASSET_CLIP_H
#define ZOE_ASSET_CLIP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum zoe_path {
    ZOE_PATH_TRANSLATION,
    ZOE_PATH_ROTATION,
    ZOE_PATH_SCALE,
    ZOE_PATH_WEIGHT,
    ZOE_PATH_COUNT
} zoe_path;

/* As in glTF: linear rotations follow slerp, and a cubic key is in-tangent, value, out-tangent. */
typedef enum zoe_interpolation { ZOE_LINEAR, ZOE_STEP, ZOE_CUBIC } zoe_interpolation;

static inline uint32_t zoe_path_components(zoe_path path)
{
    return path == ZOE_PATH_WEIGHT ? 1 : path == ZOE_PATH_ROTATION ? 4 : 3;
}

/* The numbers in one key of one channel. */
static inline uint32_t zoe_key_size(zoe_path path, zoe_interpolation interpolation)
{
    return zoe_path_components(path) * (interpolation == ZOE_CUBIC ? 3 : 1);
}

/* A track holds no pointers, so the tracks of a pack can be used in place. */
typedef struct zoe_track {
    uint8_t path, interpolation;
    uint16_t channel_count;
    uint32_t key_count;
    uint32_t first_target; /* in the clip's targets; they ascend within a track */
    uint32_t first_time;   /* in the clip's times; they never descend within a track */
    uint32_t first_value;  /* values[key][number within the key][channel] */
    /* If `step` is 0 the values are in the clip's `floats`, otherwise in its `quantised`:
     * value = bias + number * step. */
    float bias, step;
} zoe_track;

/* A moment at which a flipbook (sprite or per-vertex) reaches a frame. Per-vertex animation may
 * interpolate toward the next frame key; the last frame key holds. */
typedef struct zoe_frame_key {
    float seconds;
    uint32_t frame;
} zoe_frame_key;

typedef struct zoe_clip {
    const char *name;
    float duration_seconds;
    uint32_t track_count, target_count, time_count, float_count, quantised_count, frame_key_count;
    const zoe_track *tracks;
    const uint16_t *targets; /* nodes, or morph weights */
    const float *times;      /* seconds */
    /* Both arrays end with ZOE_MAX_LANES - 1 spare values, so a kernel can load whole vectors. */
    const float *floats;
    const uint16_t *quantised;
    const zoe_frame_key *frame_keys;
    bool once; /* the clip is not meant to loop */
} zoe_clip;

static inline uint64_t zoe_track_value_count(const zoe_track *track)
{
    return (uint64_t)track->key_count * track->channel_count *
           zoe_key_size(track->path, track->interpolation);
}

/* One of a channel's numbers, counting through all its keys. */
static inline float zoe_track_value(const zoe_clip *clip, const zoe_track *track, uint32_t channel,
                                    size_t number)
{
    const size_t at = track->first_value + number * track->channel_count + channel;
    return track->step == 0 ? clip->floats[at]
                            : track->bias + (float)clip->quantised[at] * track->step;
}

#endif
