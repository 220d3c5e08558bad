/* Times a bake. Its errors are measured in error_meter.c and vertex_error.c. */
#include "core/clock.h"
#include "measure/error_meter.h"

#define TIMED_VIEWS 6u
#define TIMED_ROUNDS 3u
#define LEAST_TIMED_SECONDS 20e-6 /* well above the clock's own cost */

typedef struct timing {
    const zoe_model *model;
    zoe_worker *worker;
    zoe_actor actor;
    zoe_picture picture;
    zoe_moment moment;
    zoe_camera camera;
} timing;

typedef bool stage(timing *t);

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
    const bool ok =
        t->actor.backend->emit(t->model, t->actor.state, &view, &t->worker->scratch, &geometry);
    zoe_arena_rewind(&t->worker->scratch, mark);
    return ok;
}

static bool render(timing *t)
{
    const zoe_scene scene = zoe_studio_scene(&t->actor, t->camera);
    return zoe_worker_render(t->worker, &scene, &t->picture);
}

/* Other programs only ever add time, so the best round is the truest. */
static bool time_stage(timing *t, stage *run, double *total)
{
    double best = INFINITY;
    for (uint32_t round = 0, repeats = 1; round < TIMED_ROUNDS;) {
        const double start = zoe_clock_seconds();
        for (uint32_t i = 0; i < repeats; i++)
            if (!run(t))
                return false;
        const double seconds = zoe_clock_seconds() - start;
        if (seconds < LEAST_TIMED_SECONDS) {
            repeats *= 4;
            continue;
        }
        best = seconds / repeats < best ? seconds / repeats : best;
        round++;
    }
    *total += best;
    return true;
}

static bool time_model(zoe_error_meter *meter, const zoe_model *model, zoe_measurement *measurement)
{
    timing t = {model, &meter->task.workers[0]};
    t.picture = zoe_picture_create(&t.worker->scratch, ZOE_MEASURE_SIDE, ZOE_MEASURE_SIDE);
    if (!zoe_actor_create(&t.actor, model, &t.worker->scratch))
        return false;
    double posing = 0, emitting = 0, rendering = 0;
    for (uint32_t i = 0; i < TIMED_VIEWS; i++) {
        const uint32_t view = zoe_pick_evenly(i, TIMED_VIEWS, meter->view_count);
        t.moment = zoe_error_meter_trial(meter, view).baked;
        t.camera = meter->views[view].camera;
        if (!time_stage(&t, pose, &posing) || !time_stage(&t, emit, &emitting) ||
            !time_stage(&t, render, &rendering))
            return false;
    }
    /* The renderer emits for itself, so that time moves from its account to posing's. */
    measurement->pose_us = (float)((posing + emitting) * 1e6 / TIMED_VIEWS);
    measurement->draw_us = zoe_max((float)((rendering - emitting) * 1e6 / TIMED_VIEWS), 0);
    return true;
}

bool zoe_measure(const zoe_model *source, const zoe_model *baked, const zoe_bake_options *options,
                 zoe_measurement *measurement, float *heat, zoe_error *error)
{
    zoe_error_meter meter;
    const bool ok = zoe_error_meter_begin(&meter, source, options, error) &&
                    zoe_error_meter_read(&meter, baked, measurement, heat) &&
                    (time_model(&meter, baked, measurement) || zoe_fail_memory(error));
    if (ok)
        zoe_task_report(&meter.task, 1);
    zoe_task_end(&meter.task);
    return ok;
}
