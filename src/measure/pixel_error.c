/* Pixel error: the share of the character's pixels that changed colour, in close-ups in the clean
 * look. It is strict, so it suits a check that a bake is exact. It does not rank bakes as a person
 * does; visible_error.c does that. */
#include "measure/error_meter.h"

#include <stdatomic.h>
#include <stdlib.h>

#define FOCAL_LENGTH 2.0f
#define MARGIN 1.15f               /* so that what a bake puts outside the source is seen too */
#define PITCH_SPREAD_DEGREES 10.0f /* each way */
#define LEAST_STEP 24              /* of 255, in any channel */

static bool draw(zoe_actor *actor, zoe_camera camera, zoe_arena *arena, zoe_picture *picture,
                 zoe_worker *worker)
{
    const zoe_scene scene = zoe_studio_scene(actor, camera);
    *picture = zoe_picture_create(arena, ZOE_MEASURE_SIDE, ZOE_MEASURE_SIDE);
    return zoe_worker_render(worker, &scene, picture);
}

static bool make_reference(void *context, uint32_t view, zoe_worker *worker)
{
    const zoe_error_meter *meter = context;
    const zoe_trial trial = zoe_error_meter_trial(meter, view);
    zoe_actor actor;
    if (!zoe_worker_actor(worker, meter->source, trial.source, &actor))
        return false;
    const zoe_box box = zoe_error_meter_box(meter, &actor, worker);
    const float degrees =
        meter->task.options->choices.pitch_degrees + PITCH_SPREAD_DEGREES * trial.tilt;
    const float pitch = zoe_clamp(degrees, -89, 89) * ZOE_DEGREE;
    const float distance = MARGIN * zoe_camera_fit(box, pitch, FOCAL_LENGTH, 1);
    zoe_reference *reference = &meter->close_ups.views[view];
    reference->camera =
        zoe_camera_orbit(zoe_box_centre(box), distance, trial.yaw_radians, pitch, FOCAL_LENGTH);
    return !worker->scratch.failed &&
           draw(&actor, reference->camera, &worker->kept, &reference->picture, worker);
}

typedef struct comparing {
    const zoe_error_meter *meter;
    const zoe_model *baked;
    atomic_uint covered, different;
} comparing;

static bool differ(zoe_color a, zoe_color b)
{
    for (int channel = ZOE_RED; channel <= ZOE_ALPHA; channel++)
        if (abs((int)zoe_color_channel(a, channel) - (int)zoe_color_channel(b, channel)) >
            LEAST_STEP)
            return true;
    return false;
}

static bool compare_view(void *context, uint32_t view, zoe_worker *worker)
{
    comparing *c = context;
    const zoe_reference *reference = &c->meter->close_ups.views[view];
    zoe_actor actor;
    zoe_picture picture;
    if (!zoe_worker_actor(worker, c->baked, zoe_error_meter_trial(c->meter, view).baked, &actor) ||
        !draw(&actor, reference->camera, &worker->scratch, &picture, worker))
        return false;
    const zoe_color *ours = picture.pixels, *theirs = reference->picture.pixels;
    uint32_t covered = 0, different = 0;
    for (size_t i = 0; i < (size_t)ZOE_MEASURE_SIDE * ZOE_MEASURE_SIDE; i++) {
        const bool is_covered = zoe_color_channel(ours[i] | theirs[i], ZOE_ALPHA) != 0;
        covered += is_covered;
        different += is_covered && ours[i] != theirs[i] && differ(ours[i], theirs[i]);
    }
    c->covered += covered;
    c->different += different;
    return true;
}

bool zoe_pixel_error(zoe_error_meter *meter, const zoe_model *baked, float *error)
{
    comparing c = {meter, baked};
    if (!zoe_error_meter_make_references(meter, &meter->close_ups, make_reference) ||
        !zoe_task_run(&meter->task, compare_view, &c, meter->close_ups.count, 0.3f))
        return false;
    *error = c.covered ? (float)c.different / (float)c.covered : 0;
    return true;
}
