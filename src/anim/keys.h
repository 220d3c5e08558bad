/* Finds the two keys, or the two frames of a flipbook, on either side of a time. */
#ifndef ZOE_ANIM_KEYS_H
#define ZOE_ANIM_KEYS_H

#include "asset/model.h"

/* Before the first key and after the last, `from` and `to` are the same. */
typedef struct zoe_span {
    uint32_t from, to;
    float fraction; /* of the way between them */
} zoe_span;

static inline float zoe_key_time(const void *times, size_t stride_bytes, uint32_t key)
{
    return *(const float *)((const char *)times + key * stride_bytes);
}

/* Most keys are evenly spaced, so the search starts at the key that even spacing predicts and
 * continues as a binary search. A player therefore needs no cursor. There must be at least one
 * key. */
static inline zoe_span zoe_find_keys(const void *times, size_t stride_bytes, uint32_t count,
                                     float seconds)
{
    const uint32_t last = count - 1;
    const float start = zoe_key_time(times, stride_bytes, 0);
    const float end = zoe_key_time(times, stride_bytes, last);
    if (seconds >= end)
        return (zoe_span){last, last, 0};
    if (!(seconds >= start))
        return (zoe_span){0, 0, 0};

    const uint32_t guess = (uint32_t)(zoe_min((seconds - start) / (end - start), 1) * (float)last);
    uint32_t key = ZOE_MIN(guess, last - 1);
    for (uint32_t low = 0, high = last - 1;; key = (low + high) / 2) {
        const float from = zoe_key_time(times, stride_bytes, key);
        const float to = zoe_key_time(times, stride_bytes, key + 1);
        if (seconds < from)
            high = key - 1;
        else if (seconds >= to)
            low = key + 1;
        else
            return (zoe_span){key, key + 1, (seconds - from) / (to - from)};
    }
}

/* The two frames on either side of a time, and the time at which the first one starts. */
typedef struct zoe_flip {
    zoe_span frames;
    float key_seconds;
} zoe_flip;

/* The rest pose, and a clip with no frame keys, show frame 0. */
zoe_flip zoe_flip_at(const zoe_model *model, uint32_t clip, float seconds);

#endif
