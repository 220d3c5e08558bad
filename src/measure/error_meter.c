/* Times, yaws and pitches step by irrational shares of their ranges. They spread evenly, and so do
 * not line up with any frame rate or number of directions. */
#include "measure/error_meter.h"

#include "asset/fixed/codec.h"
#include "measure/estimate.h"

#define LEAST_VIEWS 24u
#define MOST_SEEN_VIEWS 48u
#define MOST_CLOSE_UPS 160u

/* The steps are 2^32 times the fractional parts of the golden ratio, root 2 and root 3. */
static const uint32_t time_step = 2654435769u, yaw_step = 1779033704u, pitch_step = 3144134278u;

static float share_at(uint32_t i, uint32_t step)
{
    return (float)((i + 1) * step >> 8) * 0x1p-24f;
}

zoe_trial zoe_error_meter_trial(const zoe_error_meter *meter, uint32_t i)
{
    zoe_trial trial = {ZOE_REST_MOMENT, ZOE_REST_MOMENT, 2 * ZOE_PI * share_at(i, yaw_step),
                       2 * share_at(i, pitch_step) - 1};
    const uint32_t count = meter->clip_count;
    if (count == 0)
        return trial;
    /* With many clips, the first trials must not see only the first clips. */
    const uint32_t stride = count <= MOST_SEEN_VIEWS ? 1 : 10007; /* a prime above ZOE_MAX_CLIPS */
    const uint32_t clip = i * stride % count;
    const uint32_t original = zoe_clip_set_at(meter->task.options->clips, clip);
    const float seconds =
        meter->source->clips[original].duration_seconds * share_at(i / count + clip, time_step);
    trial.baked = (zoe_moment){clip, seconds};
    trial.source = (zoe_moment){original, seconds};
    return trial;
}

zoe_box zoe_error_meter_box(const zoe_error_meter *meter, const zoe_actor *actor,
                            zoe_worker *worker)
{
    const zoe_box box = zoe_actor_tight_bounds(actor, worker->simd, &worker->scratch);
    return zoe_box_diagonal(box) > 0 ? box : meter->box;
}

zoe_scene zoe_error_meter_scene(const zoe_error_meter *meter, zoe_actor *actor, zoe_camera camera,
                                float subject_distance)
{
    zoe_scene scene = zoe_studio_scene(actor, camera);
    const zoe_look *look = meter->task.options->look;
    if (look)
        zoe_look_apply(look, meter->palette, subject_distance, &scene);
    scene.sky_top = scene.sky_bottom = 0;
    scene.style.shadow = ZOE_NO_SHADOW;
    scene.style.pixel_aspect = 0;
    return scene;
}

static bool fit_palette(void *context, uint32_t job, zoe_worker *worker)
{
    zoe_error_meter *meter = context;
    (void)job;
    zoe_actor actor;
    meter->palette = ZOE_NEW(&worker->kept, zoe_palette, 1);
    if (!meter->palette || !zoe_worker_actor(worker, meter->source, ZOE_REST_MOMENT, &actor) ||
        !zoe_worker_renderer(worker))
        return false;
    const float distance = zoe_camera_fit(meter->box, 0, 2, 1);
    const zoe_scene scene = zoe_studio_scene(
        &actor, zoe_camera_orbit(zoe_box_centre(meter->box), distance, 0.5f, 0, 2));
    return zoe_look_fit_palette(meter->task.options->look, &scene, worker->renderer,
                                &worker->scratch, meter->palette, &worker->error);
}

bool zoe_error_meter_begin(zoe_error_meter *meter, const zoe_model *source,
                           const zoe_bake_options *options, uint32_t seen_pixels, zoe_error *error)
{
    *meter = (zoe_error_meter){.source = source,
                               .seen_pixels = seen_pixels ? seen_pixels : zoe_seen_pixels(options),
                               .flip = zoe_flip_create()};
    zoe_task_begin(&meter->task, options, error);
    if (!zoe_clip_set_check(options->clips, source, error) ||
        !zoe_task_reference_box(&meter->task, source, &meter->box))
        return false;
    meter->diagonal = zoe_box_diagonal(meter->box);
    meter->clip_count = zoe_clip_set_count(options->clips, source);
    meter->seen.count = zoe_error_meter_trial_count(meter, 2, LEAST_VIEWS, MOST_SEEN_VIEWS);
    meter->close_ups.count = zoe_error_meter_trial_count(meter, 2, LEAST_VIEWS, MOST_CLOSE_UPS);
    const bool has_palette = options->look && options->look->light_rows;
    return zoe_task_run(&meter->task, fit_palette, meter, has_palette, 0);
}

bool zoe_error_meter_make_references(zoe_error_meter *meter, zoe_references *references,
                                     zoe_task_job *job)
{
    if (references->views)
        return true;
    references->views = ZOE_NEW(&meter->task.arena, zoe_reference, references->count);
    if (!references->views)
        return zoe_fail_memory(meter->task.error);
    return zoe_task_run(&meter->task, job, meter, references->count, 0.2f);
}

static bool estimate(zoe_task *task, const zoe_model *baked, zoe_estimate *result)
{
    const zoe_arena_mark mark = zoe_arena_save(&task->arena);
    zoe_error quiet = {0}; /* the export gives the warnings, and only once */
    const zoe_fixed_model *pack = zoe_fixed_encode(baked, &task->arena, &quiet);
    const bool ok =
        pack && zoe_estimate_pack(pack, task->options->target, &task->arena, result, &quiet);
    zoe_arena_rewind(&task->arena, mark);
    return ok || zoe_fail(task->error, quiet.cause, "%s", quiet.message);
}

bool zoe_error_meter_read(zoe_error_meter *meter, const zoe_model *baked,
                          zoe_measurement *measurement)
{
    if (baked->clip_count < meter->clip_count)
        return zoe_fail(meter->task.error, ZOE_BAD_USAGE, "the bake lacks some of these clips");
    *measurement = (zoe_measurement){zoe_backend_for(baked->technique)->cost(baked)};
    const bool has_target = meter->task.options->target != NULL;
    return zoe_shipping_of(baked, has_target, &meter->task.arena, &measurement->shipping,
                           meter->task.error) &&
           (!has_target || estimate(&meter->task, baked, &measurement->estimate)) &&
           zoe_visible_error(meter, baked, &measurement->visible_error);
}

bool zoe_error_meter_read_details(zoe_error_meter *meter, const zoe_model *baked,
                                  zoe_measurement *measurement, float *heat)
{
    measurement->has_vertex_error =
        zoe_model_triangle_count(baked) && zoe_model_triangle_count(meter->source);
    for (uint32_t v = 0, count = zoe_model_vertex_count(meter->source); heat && v < count; v++)
        heat[v] = 0;
    return zoe_pixel_error(meter, baked, &measurement->pixel_error) &&
           (!measurement->has_vertex_error || zoe_vertex_errors(meter, baked, measurement, heat));
}
