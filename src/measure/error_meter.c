/* Pixel error. Times, yaws and pitches step by irrational shares of their ranges, so they spread
 * evenly and fall in with no frame rate and no count of directions. */
#include "measure/error_meter.h"

#include <stdatomic.h>
#include <stdlib.h>

#define LEAST_VIEWS 24u
#define MOST_VIEWS 160u
#define FOCAL_LENGTH 2.0f
#define MARGIN 1.15f               /* so that what a bake puts outside the source is seen too */
#define PITCH_SPREAD_DEGREES 10.0f /* each way */
#define VISIBLE_STEP 24            /* of 255, in any channel */

/* The steps are 2^32 times the fractional parts of the golden ratio, root 2 and root 3. */
static const uint32_t time_step = 2654435769u, yaw_step = 1779033704u, pitch_step = 3144134278u;

static float share_at(uint32_t i, uint32_t step)
{
    return (float)((i + 1) * step >> 8) * 0x1p-24f;
}

zoe_trial zoe_error_meter_trial(const zoe_error_meter *meter, uint32_t i)
{
    const uint32_t count = meter->clip_count;
    if (count == 0)
        return (zoe_trial){ZOE_REST_MOMENT, ZOE_REST_MOMENT};
    /* Of very many clips, the first trials must not see only the first ones. */
    const uint32_t stride = count <= MOST_VIEWS ? 1 : 10007; /* a prime above ZOE_MAX_CLIPS */
    const uint32_t clip = i * stride % count;
    const uint32_t original = zoe_clip_set_at(meter->task.options->clips, clip);
    const float seconds =
        meter->source->clips[original].duration_seconds * share_at(i / count + clip, time_step);
    return (zoe_trial){{clip, seconds}, {original, seconds}};
}

static bool draw(zoe_actor *actor, zoe_camera camera, zoe_arena *arena, zoe_picture *picture,
                 zoe_worker *worker)
{
    const zoe_scene scene = zoe_studio_scene(actor, camera);
    *picture = zoe_picture_create(arena, ZOE_MEASURE_SIDE, ZOE_MEASURE_SIDE);
    return zoe_worker_render(worker, &scene, picture);
}

static bool take_reference(void *context, uint32_t view, zoe_worker *worker)
{
    const zoe_error_meter *meter = context;
    zoe_actor actor;
    if (!zoe_worker_actor(worker, meter->source, zoe_error_meter_trial(meter, view).source, &actor))
        return false;
    zoe_box box = zoe_actor_tight_bounds(&actor, worker->simd, &worker->scratch);
    if (!(zoe_box_diagonal(box) > 0))
        box = (zoe_box){{0, 0, 0}, {meter->diagonal, meter->diagonal, meter->diagonal}};
    const float degrees = meter->task.options->choices.pitch_degrees +
                          PITCH_SPREAD_DEGREES * (2 * share_at(view, pitch_step) - 1);
    const float pitch = zoe_clamp(degrees, -89, 89) * ZOE_DEGREE;
    const float distance = MARGIN * zoe_camera_fit(box, pitch, FOCAL_LENGTH, 1);
    zoe_reference *reference = &meter->views[view];
    reference->camera = zoe_camera_orbit(
        zoe_box_centre(box), distance, 2 * ZOE_PI * share_at(view, yaw_step), pitch, FOCAL_LENGTH);
    return !worker->scratch.failed &&
           draw(&actor, reference->camera, &worker->kept, &reference->picture, worker);
}

bool zoe_error_meter_begin(zoe_error_meter *meter, const zoe_model *source,
                           const zoe_bake_options *options, zoe_error *error)
{
    zoe_task_begin(&meter->task, options, error);
    zoe_box box;
    if (!zoe_clip_set_check(options->clips, source, error) ||
        !zoe_task_reference_box(&meter->task, source, &box))
        return false;
    meter->source = source;
    meter->diagonal = zoe_box_diagonal(box);
    meter->clip_count = zoe_clip_set_count(options->clips, source);
    meter->view_count = zoe_error_meter_trial_count(meter, 2, LEAST_VIEWS, MOST_VIEWS);
    meter->views = ZOE_TAKE(&meter->task.arena, zoe_reference, meter->view_count);
    if (meter->task.arena.failed)
        return zoe_fail_memory(error);
    return zoe_task_run(&meter->task, take_reference, meter, meter->view_count, 0.35f);
}

typedef struct comparing {
    const zoe_error_meter *meter;
    const zoe_model *baked;
    atomic_uint covered, different;
} comparing;

static bool differ_visibly(zoe_color a, zoe_color b)
{
    for (int channel = ZOE_RED; channel <= ZOE_ALPHA; channel++)
        if (abs((int)zoe_color_channel(a, channel) - (int)zoe_color_channel(b, channel)) >
            VISIBLE_STEP)
            return true;
    return false;
}

static bool compare_view(void *context, uint32_t view, zoe_worker *worker)
{
    comparing *c = context;
    const zoe_reference *reference = &c->meter->views[view];
    zoe_actor actor;
    zoe_picture picture;
    if (!zoe_worker_actor(worker, c->baked, zoe_error_meter_trial(c->meter, view).baked, &actor) ||
        !draw(&actor, reference->camera, &worker->scratch, &picture, worker))
        return false;
    const zoe_color *ours = picture.pixels, *theirs = reference->picture.pixels;
    uint32_t covered = 0, different = 0;
    for (size_t i = 0; i < (size_t)ZOE_MEASURE_SIDE * ZOE_MEASURE_SIDE; i++) {
        covered += zoe_color_channel(ours[i] | theirs[i], ZOE_ALPHA) != 0;
        different += ours[i] != theirs[i] && zoe_color_channel(ours[i] | theirs[i], ZOE_ALPHA) &&
                     differ_visibly(ours[i], theirs[i]);
    }
    c->covered += covered;
    c->different += different;
    return true;
}

bool zoe_error_meter_read(zoe_error_meter *meter, const zoe_model *baked,
                          zoe_measurement *measurement, float *heat)
{
    if (baked->clip_count < meter->clip_count)
        return zoe_fail(meter->task.error, ZOE_BAD_USAGE, "the bake lacks some of these clips");
    comparing c = {meter, baked};
    if (!zoe_task_run(&meter->task, compare_view, &c, meter->view_count, 0.5f))
        return false;
    *measurement =
        (zoe_measurement){.cost = zoe_backend_for(baked->technique)->cost(baked),
                          .pixel_error = c.covered ? (float)c.different / (float)c.covered : 0,
                          .has_vertex_error = zoe_model_triangle_count(baked) &&
                                              zoe_model_triangle_count(meter->source)};
    for (uint32_t v = 0, count = zoe_model_vertex_count(meter->source); heat && v < count; v++)
        heat[v] = 0;
    return !measurement->has_vertex_error ||
           zoe_error_meter_vertices(meter, baked, measurement, heat);
}
