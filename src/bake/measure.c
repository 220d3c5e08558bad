/* Times, and bounds. Errors are in gauge.c and vertex_error.c. */
#include "bake/gauge.h"
#include "core/clock.h"

#define TIMED_VIEWS 6u
#define TIMED_ROUNDS 3u
#define LEAST_TIMED_SECONDS 20e-6 /* well above the clock's own cost */

#define BOUNDS_RATE 30.0f
#define BOUNDS_WORK 8e6 /* vertices and nodes posed; some tens of milliseconds */

typedef struct timing {
    const zoe_model *model;
    zoe_desk *desk;
    zoe_actor actor;
    zoe_picture picture;
    zoe_moment moment;
    zoe_camera camera;
} timing;

typedef bool stage(timing *t);

static bool pose(timing *t)
{
    zoe_actor_pose_clip(&t->actor, t->moment.clip, t->moment.seconds, t->desk->simd);
    return true;
}

static bool emit(timing *t)
{
    const zoe_view view = {t->desk->simd, zoe_camera_eye(&t->camera), t->actor.facing};
    const zoe_arena_mark mark = zoe_arena_save(&t->desk->scratch);
    zoe_geometry geometry;
    const bool ok =
        t->actor.backend->emit(t->model, t->actor.state, &view, &t->desk->scratch, &geometry);
    zoe_arena_rewind(&t->desk->scratch, mark);
    return ok;
}

static bool render(timing *t)
{
    const zoe_scene scene = zoe_studio_scene(&t->actor, t->camera);
    return zoe_desk_render(t->desk, &scene, &t->picture);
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

static bool time_model(zoe_gauge *gauge, const zoe_model *model, zoe_measurement *measurement)
{
    timing t = {model, &gauge->task.desks[0]};
    t.picture = zoe_picture_create(&t.desk->scratch, ZOE_MEASURE_SIDE, ZOE_MEASURE_SIDE);
    if (!zoe_actor_create(&t.actor, model, &t.desk->scratch))
        return false;
    double posing = 0, emitting = 0, rendering = 0;
    for (uint32_t i = 0; i < TIMED_VIEWS; i++) {
        const uint32_t view = zoe_pick_evenly(i, TIMED_VIEWS, gauge->view_count);
        t.moment = zoe_gauge_trial(gauge, view).baked;
        t.camera = gauge->views[view].camera;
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
    zoe_gauge gauge;
    const bool ok = zoe_gauge_begin(&gauge, source, options, error) &&
                    zoe_gauge_read(&gauge, baked, measurement, heat) &&
                    (time_model(&gauge, baked, measurement) || zoe_fail_memory(error));
    if (ok)
        zoe_task_report(&gauge.task, 1);
    zoe_task_end(&gauge.task);
    return ok;
}

static float affordable_rate(const zoe_model *model, zoe_clip_set clips)
{
    double work = 0;
    for (uint32_t i = 0; i < zoe_clip_set_count(clips, model); i++)
        work += model->clips[zoe_clip_set_at(clips, i)].duration_seconds;
    /* In vertices: a node takes about as long as ten, and a pose of nothing as a hundred. */
    work *= 100.0 + zoe_model_vertex_count(model) + 10.0 * model->node_count;
    return work * BOUNDS_RATE > BOUNDS_WORK ? (float)(BOUNDS_WORK / work) : BOUNDS_RATE;
}

zoe_box zoe_measure_bounds(const zoe_model *model, zoe_clip_set clips, zoe_simd simd,
                           zoe_arena *scratch)
{
    const zoe_arena_mark mark = zoe_arena_save(scratch);
    const uint32_t count = zoe_clip_set_count(clips, model);
    const float rate = affordable_rate(model, clips);
    zoe_actor actor;
    if (!zoe_actor_create(&actor, model, scratch))
        return ZOE_BOX_EMPTY;
    zoe_box box = count ? ZOE_BOX_EMPTY : zoe_actor_tight_bounds(&actor, simd, scratch);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t clip = zoe_clip_set_at(clips, i);
        const float seconds = model->clips[clip].duration_seconds;
        const uint32_t steps = (uint32_t)zoe_max(seconds * rate + 0.5f, 1);
        for (uint32_t step = 0; step <= steps; step++) {
            zoe_actor_pose_clip(&actor, clip, seconds * ((float)step / (float)steps), simd);
            box = zoe_box_union(box, zoe_actor_tight_bounds(&actor, simd, scratch));
        }
    }
    zoe_arena_rewind(scratch, mark);
    return scratch->failed ? ZOE_BOX_EMPTY : box;
}
