/* Times a bake on this machine. Other programs only ever add time, so the shortest run of each
 * stage is the best estimate. Rounds are repeated until those shortest runs stop improving. */
#include "core/clock.h"
#include "measure/error_meter.h"

#define VIEWS 6u
#define LEAST_RUN_SECONDS 20e-6 /* well above the clock's own cost */
#define STEADY_ROUNDS 6u        /* in a row, in which neither time fell by more than this: */
#define STEADY_SHARE 0.01
#define LEAST_ROUNDS 3u
#define MOST_SECONDS 0.25 /* after this long the times are given as rough */

typedef struct timing {
    const zoe_error_meter *meter;
    zoe_worker *worker;
    zoe_actor actor;
    zoe_picture picture;
    zoe_moment moment;
    zoe_camera camera;
} timing;

static bool pose(timing *t)
{
    zoe_actor_pose_clip(&t->actor, t->moment.clip, t->moment.seconds, t->worker->simd);
    return true;
}

static bool emit(timing *t)
{
    const zoe_view view = {t->worker->simd, zoe_camera_eye(&t->camera), t->actor.facing};
    const zoe_arena_mark mark = zoe_arena_save(&t->worker->scratch);
    zoe_geometry geometry;
    const bool ok = t->actor.backend->emit(t->actor.model, t->actor.state, &view,
                                           &t->worker->scratch, &geometry);
    zoe_arena_rewind(&t->worker->scratch, mark);
    return ok;
}

static bool render(timing *t)
{
    const float distance =
        zoe_vec3_distance(zoe_camera_eye(&t->camera), zoe_box_centre(t->actor.bounds));
    const zoe_scene scene = zoe_error_meter_scene(t->meter, &t->actor, t->camera, distance);
    return zoe_worker_render(t->worker, &scene, &t->picture);
}

enum { POSE, EMIT, RENDER, STAGE_COUNT };
static bool (*const stages[STAGE_COUNT])(timing *) = {pose, emit, render};

typedef struct stopwatch {
    uint32_t doublings; /* a run repeats its stage 2^doublings times */
    double best;        /* seconds for one repeat, or 0 before the first run */
} stopwatch;

static bool time_stage(timing *t, int stage, stopwatch *watch)
{
    for (;; watch->doublings++) {
        const uint32_t repeats = 1u << watch->doublings;
        const double start = zoe_clock_seconds();
        for (uint32_t i = 0; i < repeats; i++)
            if (!stages[stage](t))
                return false;
        const double seconds = zoe_clock_seconds() - start;
        if (seconds < LEAST_RUN_SECONDS)
            continue;
        if (watch->best == 0 || seconds / repeats < watch->best)
            watch->best = seconds / repeats;
        return true;
    }
}

/* Gives the mean of each stage's best time over the views, in microseconds. */
static bool run_round(timing *t, stopwatch watches[VIEWS][STAGE_COUNT], double means[STAGE_COUNT])
{
    const zoe_references *close_ups = &t->meter->close_ups;
    for (uint32_t i = 0; i < VIEWS; i++) {
        const uint32_t view = zoe_pick_evenly(i, VIEWS, close_ups->count);
        t->moment = zoe_error_meter_trial(t->meter, view).baked;
        t->camera = close_ups->views[view].camera;
        for (int stage = 0; stage < STAGE_COUNT; stage++) {
            if (!time_stage(t, stage, &watches[i][stage]))
                return false;
            means[stage] += watches[i][stage].best * 1e6 / VIEWS;
        }
    }
    return true;
}

static bool time_model(timing *t, zoe_measurement *measurement)
{
    stopwatch watches[VIEWS][STAGE_COUNT] = {0};
    const double end = zoe_clock_seconds() + MOST_SECONDS;
    double steady_posing = INFINITY, steady_rendering = INFINITY;
    uint32_t steady_rounds = 0;
    for (uint32_t round = 0;
         steady_rounds < STEADY_ROUNDS && (round < LEAST_ROUNDS || zoe_clock_seconds() < end);
         round++) {
        double means[STAGE_COUNT] = {0};
        if (!run_round(t, watches, means))
            return false;
        /* The renderer emits for itself, so that time moves from drawing to posing. */
        const double posing = means[POSE] + means[EMIT];
        measurement->pose_us = (float)posing;
        measurement->draw_us = (float)fmax(means[RENDER] - means[EMIT], 0);
        steady_rounds++;
        if (posing < steady_posing * (1 - STEADY_SHARE) ||
            means[RENDER] < steady_rendering * (1 - STEADY_SHARE)) {
            steady_posing = posing;
            steady_rendering = means[RENDER];
            steady_rounds = 0;
        }
    }
    measurement->time_digits = steady_rounds == STEADY_ROUNDS ? 2 : 1;
    return true;
}

bool zoe_error_meter_time(zoe_error_meter *meter, const zoe_model *baked,
                          zoe_measurement *measurement)
{
    timing t = {meter, &meter->task.workers[0]};
    t.picture = zoe_picture_create(&t.worker->scratch, ZOE_MEASURE_SIDE, ZOE_MEASURE_SIDE);
    const bool ok =
        zoe_actor_create(&t.actor, baked, &t.worker->scratch) && time_model(&t, measurement);
    zoe_arena_reset(&t.worker->scratch);
    return ok || zoe_fail_memory(meter->task.error);
}
