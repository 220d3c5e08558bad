/* Visible error: FLIP between the bake and its source, at the size that they will be seen.
 * The camera has a long lens and the sprites' own pitch, as in a game that uses sprites. Better
 * sprites can then bring the error toward zero. */
#include "measure/error_meter.h"

#define LENS_DISTANCE 32.0f /* in diagonals of the pose */
#define MARGIN 0.06f        /* of the size seen, for what a bake puts outside the source */
#define LARGEST_VIEW 2.0f   /* in sizes seen; a pose that is larger is seen from farther away */
#define SAMPLES 2           /* each way in a pixel, so that aliasing is not taken for error */

/* A crack shows against one of these, whatever the character's colour. Views use them in turn. */
static const zoe_color backdrops[] = {ZOE_RGB(40, 46, 66), ZOE_RGB(176, 184, 200)};

/* Averages four samples, which are already multiplied by their alpha, and adds the backdrop. */
static zoe_color resolve(const zoe_color *upper, const zoe_color *lower, zoe_color backdrop)
{
    const uint32_t mask = 0x00ff00ff;
    uint32_t even = 0x00020002, odd = 0x00020002; /* red and blue; green and alpha */
    for (int i = 0; i < SAMPLES; i++) {
        even += (upper[i] & mask) + (lower[i] & mask);
        odd += (upper[i] >> 8 & mask) + (lower[i] >> 8 & mask);
    }
    const zoe_color mean = (even >> 2 & mask) | (odd >> 2 & mask) << 8;
    const uint32_t alpha = zoe_color_channel(mean, ZOE_ALPHA);
    if (alpha == 0 || alpha == 255)
        return alpha ? mean : backdrop & 0x00ffffff;
    zoe_color color = alpha << 24;
    for (int channel = ZOE_RED; channel <= ZOE_BLUE; channel++) {
        const uint32_t behind = zoe_color_channel(backdrop, channel) * (255 - alpha) / 255;
        color |= ZOE_MIN(zoe_color_channel(mean, channel) + behind, 255u) << 8 * channel;
    }
    return color;
}

/* Fills a picture with the actor over the view's backdrop. Alpha is the actor's coverage. */
static bool draw(const zoe_error_meter *meter, zoe_actor *actor, uint32_t view,
                 const zoe_picture *picture, zoe_worker *worker)
{
    zoe_scene scene = zoe_error_meter_scene(meter, actor, meter->seen.views[view].camera, 0);
    scene.style.soften = false;
    scene.style.rasterizer = ZOE_VECTOR_RASTERIZER;
    const zoe_picture samples =
        zoe_picture_create(&worker->scratch, SAMPLES * picture->width, SAMPLES * picture->height);
    if (!picture->pixels || !zoe_worker_render(worker, &scene, &samples))
        return false;
    for (int32_t y = 0; y < picture->height; y++) {
        const zoe_color *upper = zoe_picture_row(&samples, SAMPLES * y);
        const zoe_color *lower = zoe_picture_row(&samples, SAMPLES * y + 1);
        zoe_color *row = zoe_picture_row(picture, y);
        for (int32_t x = 0; x < picture->width; x++, upper += SAMPLES, lower += SAMPLES)
            row[x] = resolve(upper, lower, backdrops[view % ZOE_COUNT(backdrops)]);
    }
    return true;
}

static float longest_side(zoe_box box)
{
    const zoe_vec3 size = zoe_box_size(box);
    return zoe_max(size.x, zoe_max(size.y, size.z));
}

/* Sets the camera, and returns the size of a picture that just holds the pose. */
static zoe_size frame(const zoe_error_meter *meter, zoe_box box, float yaw_radians,
                      zoe_camera *camera)
{
    const zoe_bake_options *options = meter->task.options;
    const float diagonal = zoe_max(zoe_box_diagonal(box), meter->diagonal);
    const float distance = LENS_DISTANCE * diagonal;
    *camera = zoe_camera_orbit(zoe_box_centre(box), distance, yaw_radians,
                               options->choices.pitch_degrees * ZOE_DEGREE, 1);
    const zoe_vec3 extent = zoe_box_size(zoe_box_transform(camera->view_from_world, box));
    const float pixels = (float)meter->seen_pixels;
    const float scale =
        pixels / zoe_max(longest_side(meter->box), zoe_max(extent.x, extent.y) / LARGEST_VIEW);
    const float margins = 2 * (MARGIN * pixels + 1);
    const zoe_size size = {(int32_t)zoe_padded((uint32_t)(extent.x * scale + margins)),
                           (int32_t)(extent.y * scale + margins)};
    camera->focal_length = distance * scale / (float)size.height;
    camera->near = distance - 4 * diagonal;
    camera->far = distance + 4 * diagonal;
    return size;
}

static bool make_reference(void *context, uint32_t view, zoe_worker *worker)
{
    const zoe_error_meter *meter = context;
    const zoe_trial trial = zoe_error_meter_trial(meter, view);
    zoe_reference *reference = &meter->seen.views[view];
    zoe_actor actor;
    if (!zoe_worker_actor(worker, meter->source, trial.source, &actor))
        return false;
    const zoe_size size = frame(meter, zoe_error_meter_box(meter, &actor, worker),
                                trial.yaw_radians, &reference->camera);
    reference->picture = zoe_picture_create(&worker->kept, size.width, size.height);
    return !worker->scratch.failed && draw(meter, &actor, view, &reference->picture, worker) &&
           zoe_flip_prepare(&meter->flip, &reference->picture, worker->simd, &worker->kept,
                            &worker->scratch, &reference->flip);
}

/* The errors of the pixels that the source or the bake covers in one view. */
typedef struct view_error {
    double sum; /* of their cubes */
    uint32_t count;
    zoe_picture picture;
    float *map;
} view_error;

typedef struct comparing {
    const zoe_error_meter *meter;
    const zoe_model *baked;
    view_error *views;
    bool keep_maps;
} comparing;

static bool compare_view(void *context, uint32_t view, zoe_worker *worker)
{
    const comparing *c = context;
    const zoe_reference *reference = &c->meter->seen.views[view];
    const int32_t width = reference->picture.width, height = reference->picture.height;
    zoe_arena *arena = c->keep_maps ? &worker->kept : &worker->scratch;
    view_error result = {.picture = zoe_picture_create(arena, width, height),
                         .map = ZOE_TAKE(arena, float, (size_t)width *(size_t)height)};
    zoe_actor actor;
    zoe_flip_image image;
    if (!result.map ||
        !zoe_worker_actor(worker, c->baked, zoe_error_meter_trial(c->meter, view).baked, &actor) ||
        !draw(c->meter, &actor, view, &result.picture, worker) ||
        !zoe_flip_prepare(&c->meter->flip, &result.picture, worker->simd, &worker->scratch,
                          &worker->scratch, &image))
        return false;
    zoe_flip_compare(&reference->flip, &image, true, worker->simd, result.map);
    const zoe_color *ours = result.picture.pixels, *theirs = reference->picture.pixels;
    for (int32_t i = 0; i < width * height; i++)
        if (zoe_color_channel(ours[i] | theirs[i], ZOE_ALPHA)) {
            result.sum += result.map[i] * result.map[i] * result.map[i];
            result.count++;
        }
    c->views[view] = result;
    return true;
}

static bool compare_views(zoe_error_meter *meter, comparing *c)
{
    c->views = ZOE_TAKE(&meter->task.arena, view_error, meter->seen.count);
    if (!c->views)
        return zoe_fail_memory(meter->task.error);
    return zoe_error_meter_make_references(meter, &meter->seen, make_reference) &&
           zoe_task_run(&meter->task, compare_view, c, meter->seen.count, 0.3f);
}

/* Minkowski pooling with an exponent of 3. An eye goes to the worst place, so a few strong errors,
 * such as a crack, must weigh more than many faint ones. */
bool zoe_visible_error(zoe_error_meter *meter, const zoe_model *baked, float *error)
{
    comparing c = {meter, baked};
    if (!compare_views(meter, &c))
        return false;
    double sum = 0, count = 0;
    for (uint32_t view = 0; view < meter->seen.count; view++) {
        sum += c.views[view].sum;
        count += c.views[view].count;
    }
    *error = count > 0 ? (float)cbrt(sum / count) : 0;
    return true;
}

bool zoe_visible_error_map(zoe_error_meter *meter, const zoe_model *baked, zoe_picture *picture,
                           float **map)
{
    comparing c = {meter, baked, .keep_maps = true};
    if (!compare_views(meter, &c))
        return false;
    const view_error *worst = c.views;
    for (const view_error *view = c.views; view < c.views + meter->seen.count; view++)
        worst = view->sum > worst->sum ? view : worst;
    *picture = worst->picture;
    *map = worst->map;
    return true;
}
