/* Pixel error. Times, yaws and pitches step by irrational shares of their ranges, so they spread
 * evenly and fall in with no frame rate and no count of directions. */
#include "bake/gauge.h"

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

zoe_trial zoe_gauge_trial(const zoe_gauge *gauge, uint32_t i)
{
    const uint32_t count = gauge->clip_count;
    if (count == 0)
        return (zoe_trial){ZOE_REST_MOMENT, ZOE_REST_MOMENT};
    /* Of very many clips, the first trials must not see only the first ones. */
    const uint32_t stride = count <= MOST_VIEWS ? 1 : 10007; /* a prime above ZOE_MAX_CLIPS */
    const uint32_t clip = i * stride % count;
    const uint32_t original = zoe_clip_set_at(gauge->task.options->clips, clip);
    const float seconds =
        gauge->source->clips[original].duration_seconds * share_at(i / count + clip, time_step);
    return (zoe_trial){{clip, seconds}, {original, seconds}};
}

static bool draw(zoe_actor *actor, zoe_camera camera, zoe_arena *arena, zoe_picture *picture,
                 zoe_desk *desk)
{
    const zoe_scene scene = zoe_studio_scene(actor, camera);
    *picture = zoe_picture_create(arena, ZOE_MEASURE_SIDE, ZOE_MEASURE_SIDE);
    return zoe_desk_render(desk, &scene, picture);
}

static bool take_reference(void *context, uint32_t view, zoe_desk *desk)
{
    const zoe_gauge *gauge = context;
    zoe_actor actor;
    if (!zoe_desk_actor(desk, gauge->source, zoe_gauge_trial(gauge, view).source, &actor))
        return false;
    zoe_box box = zoe_actor_tight_bounds(&actor, desk->simd, &desk->scratch);
    if (!(zoe_box_diagonal(box) > 0))
        box = (zoe_box){{0, 0, 0}, {gauge->diagonal, gauge->diagonal, gauge->diagonal}};
    const float degrees = gauge->task.options->choices.pitch_degrees +
                          PITCH_SPREAD_DEGREES * (2 * share_at(view, pitch_step) - 1);
    const float pitch = zoe_clamp(degrees, -89, 89) * ZOE_DEGREE;
    const float distance = MARGIN * zoe_camera_fit(box, pitch, FOCAL_LENGTH, 1);
    zoe_reference *reference = &gauge->views[view];
    reference->camera = zoe_camera_orbit(
        zoe_box_centre(box), distance, 2 * ZOE_PI * share_at(view, yaw_step), pitch, FOCAL_LENGTH);
    return !desk->scratch.failed &&
           draw(&actor, reference->camera, &desk->kept, &reference->picture, desk);
}

bool zoe_gauge_begin(zoe_gauge *gauge, const zoe_model *source, const zoe_bake_options *options,
                     zoe_error *error)
{
    zoe_task_begin(&gauge->task, options, error);
    zoe_box box;
    if (!zoe_clip_set_check(options->clips, source, error) ||
        !zoe_task_yardstick(&gauge->task, source, &box))
        return false;
    gauge->source = source;
    gauge->diagonal = zoe_box_diagonal(box);
    gauge->clip_count = zoe_clip_set_count(options->clips, source);
    gauge->view_count = zoe_gauge_trial_count(gauge, 2, LEAST_VIEWS, MOST_VIEWS);
    gauge->views = ZOE_TAKE(&gauge->task.arena, zoe_reference, gauge->view_count);
    if (gauge->task.arena.failed)
        return zoe_fail_memory(error);
    return zoe_task_run(&gauge->task, take_reference, gauge, gauge->view_count, 0.35f);
}

typedef struct comparing {
    const zoe_gauge *gauge;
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

static bool compare_view(void *context, uint32_t view, zoe_desk *desk)
{
    comparing *c = context;
    const zoe_reference *reference = &c->gauge->views[view];
    zoe_actor actor;
    zoe_picture picture;
    if (!zoe_desk_actor(desk, c->baked, zoe_gauge_trial(c->gauge, view).baked, &actor) ||
        !draw(&actor, reference->camera, &desk->scratch, &picture, desk))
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

bool zoe_gauge_read(zoe_gauge *gauge, const zoe_model *baked, zoe_measurement *measurement,
                    float *heat)
{
    if (baked->clip_count < gauge->clip_count)
        return zoe_fail(gauge->task.error, ZOE_BAD_USAGE, "the bake lacks some of these clips");
    comparing c = {gauge, baked};
    if (!zoe_task_run(&gauge->task, compare_view, &c, gauge->view_count, 0.5f))
        return false;
    *measurement =
        (zoe_measurement){.cost = zoe_backend_for(baked->technique)->cost(baked),
                          .pixel_error = c.covered ? (float)c.different / (float)c.covered : 0,
                          .has_vertex_error = zoe_model_triangle_count(baked) &&
                                              zoe_model_triangle_count(gauge->source)};
    for (uint32_t v = 0, count = zoe_model_vertex_count(gauge->source); heat && v < count; v++)
        heat[v] = 0;
    return !measurement->has_vertex_error || zoe_gauge_vertices(gauge, baked, measurement, heat);
}
