#include "bake/timeline.h"

#include <stdlib.h>

#define DEFAULT_FRAME_RATE 15.0f
#define MOST_ADDED_MOMENTS 50000.0 /* between keys, so that a day-long clip stays quick */
#define LEAST_GAP_SECONDS 0.002f   /* keys nearer than this count as one */

static bool allocate(zoe_timeline *timeline, const zoe_model *model, size_t most, zoe_task *task)
{
    timeline->paths = NULL;
    timeline->moments = ZOE_TAKE(&task->arena, zoe_moment, most);
    timeline->times = ZOE_TAKE(&task->arena, float, most);
    timeline->starts = ZOE_TAKE(&task->arena, uint32_t, model->clip_count + 1);
    if (!timeline->moments || !timeline->times || !timeline->starts)
        return zoe_fail_memory(task->error);
    timeline->moments[0] = ZOE_REST_MOMENT;
    timeline->times[0] = 0;
    timeline->starts[0] = timeline->count = 1;
    return true;
}

static void add(zoe_timeline *timeline, uint32_t clip, float seconds)
{
    timeline->times[timeline->count] = seconds;
    timeline->moments[timeline->count++] = (zoe_moment){clip, seconds};
    timeline->starts[clip + 1] = timeline->count;
}

/* ---- Frames ---- */

static uint32_t step_count(const zoe_clip *clip, float rate)
{
    return (uint32_t)zoe_max(clip->duration_seconds * rate + 0.5f, 1);
}

static uint32_t frame_count(const zoe_clip *clip, float rate, bool closed)
{
    if (rate == 0)
        return ZOE_MAX(clip->frame_key_count, 1);
    return step_count(clip, rate) + (closed && clip->duration_seconds > 0);
}

static float frame_seconds(const zoe_clip *clip, float rate, uint32_t frame)
{
    if (rate == 0)
        return clip->frame_key_count ? clip->frame_keys[frame].seconds : 0;
    return clip->duration_seconds * ((float)frame / (float)step_count(clip, rate));
}

bool zoe_timeline_of_frames(zoe_timeline *timeline, const zoe_model *model, float rate, bool closed,
                            zoe_task *task)
{
    if (rate == 0 && model->technique != task->options->technique)
        rate = DEFAULT_FRAME_RATE;
    uint64_t count = 1;
    for (uint32_t c = 0; c < model->clip_count; c++)
        count += frame_count(&model->clips[c], rate, closed);
    if (count > ZOE_MAX_FRAMES)
        return zoe_fail(task->error, ZOE_PAST_LIMIT,
                        "that makes %llu frames, and the limit is %u: lower --frame-rate or choose "
                        "a --clip",
                        (unsigned long long)count, ZOE_MAX_FRAMES);
    if (!allocate(timeline, model, (size_t)count, task))
        return false;
    for (uint32_t c = 0; c < model->clip_count; c++)
        for (uint32_t frame = 0; frame < frame_count(&model->clips[c], rate, closed); frame++) {
            const zoe_clip *clip = &model->clips[c];
            add(timeline, c, frame_seconds(clip, rate, frame));
            if (rate > 0 && !closed)
                timeline->moments[timeline->count - 1].seconds +=
                    clip->duration_seconds / (float)step_count(clip, rate) / 2;
        }
    return true;
}

/* ---- Keys ---- */

typedef struct corner {
    float seconds;
    bool jump;
} corner;

static int compare_corners(const void *left, const void *right)
{
    const corner *a = left, *b = right;
    if (a->seconds != b->seconds)
        return a->seconds < b->seconds ? -1 : 1;
    return b->jump - a->jump;
}

static size_t corner_count(const zoe_clip *clip)
{
    size_t count = 1 + clip->frame_key_count;
    for (uint32_t t = 0; t < clip->track_count; t++)
        count += clip->tracks[t].key_count;
    return count;
}

static void list_corners(const zoe_clip *clip, bool stepped, corner *corners)
{
    size_t count = 0;
    corners[count++] = (corner){clip->duration_seconds, false};
    for (uint32_t i = 0; i < clip->frame_key_count; i++)
        corners[count++] = (corner){clip->frame_keys[i].seconds, stepped};
    for (uint32_t t = 0; t < clip->track_count; t++) {
        const zoe_track *track = &clip->tracks[t];
        const float *times = clip->times + track->first_time;
        for (uint32_t k = 0; k < track->key_count; k++) {
            const bool jump =
                k > 0 && (track->interpolation == ZOE_STEP || times[k] == times[k - 1]);
            corners[count++] = (corner){times[k], jump};
        }
    }
    qsort(corners, count, sizeof *corners, compare_corners);
}

/* Counts the clip's moments and, given a timeline, adds them. */
static size_t walk_corners(const corner *corners, size_t count, float rate, uint32_t clip,
                           zoe_timeline *timeline)
{
    size_t added = 1;
    float last = 0;
    if (timeline)
        add(timeline, clip, 0);
    for (size_t i = 0; i < count; i++) {
        const float seconds = corners[i].seconds, gap = seconds - last;
        if (gap <= (corners[i].jump ? 0 : LEAST_GAP_SECONDS))
            continue;
        /* Rounded up, but not for keys that come at the rate and miss it by rounding. */
        const uint32_t steps = (uint32_t)(gap * rate + 0.99f);
        added += ZOE_MAX(steps, 1) + corners[i].jump;
        for (uint32_t step = 1; timeline && step < steps; step++)
            add(timeline, clip, last + gap * ((float)step / (float)steps));
        if (timeline && corners[i].jump)
            add(timeline, clip,
                zoe_max(seconds * (1 - 0x1p-20f), timeline->times[timeline->count - 1]));
        if (timeline)
            add(timeline, clip, seconds);
        last = seconds;
    }
    return added;
}

bool zoe_timeline_of_keys(zoe_timeline *timeline, const zoe_model *model, float rate,
                          zoe_task *task)
{
    double seconds = 0;
    for (uint32_t c = 0; c < model->clip_count; c++)
        seconds += model->clips[c].duration_seconds;
    if (seconds * rate > MOST_ADDED_MOMENTS)
        rate = (float)(MOST_ADDED_MOMENTS / seconds);

    corner **corners = ZOE_TAKE(&task->arena, corner *, model->clip_count);
    if (!corners)
        return zoe_fail_memory(task->error);
    size_t count = 1;
    for (uint32_t c = 0; c < model->clip_count; c++) {
        const zoe_clip *clip = &model->clips[c];
        corners[c] = ZOE_TAKE(&task->arena, corner, corner_count(clip));
        if (!corners[c])
            return zoe_fail_memory(task->error);
        list_corners(clip, model->stepped, corners[c]);
        count += walk_corners(corners[c], corner_count(clip), rate, c, NULL);
    }
    if (!allocate(timeline, model, count, task))
        return false;
    for (uint32_t c = 0; c < model->clip_count; c++)
        walk_corners(corners[c], corner_count(&model->clips[c]), rate, c, timeline);
    return true;
}
