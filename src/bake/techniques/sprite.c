/* Sprites, as Diablo (1997) made them: the model is photographed in every frame from a few
 * directions, through a lens so long that it has no perspective. One point on the floor is at the
 * same place in every picture, so trimming cannot make the character jitter. Its size is frames
 * times directions times area. */
#include "bake/mesh/keys.h"
#include "bake/mesh/nodes.h"
#include "bake/mesh/parts.h"
#include "bake/techniques/atlas.h"
#include "bake/techniques/bakers.h"
#include "bake/techniques/frame_keys.h"
#include "core/hash.h"

#include <stdatomic.h>

#define DEFAULT_DIRECTIONS 8u
#define DEFAULT_HEIGHT 64u
#define LEAST_ALPHA 64u     /* of a texel that is kept */
#define LENS_DISTANCE 32.0f /* in multiples of the subject's reach */
#define MOST_TEXELS 120e6f  /* in all pictures together, as they are held before packing */

typedef struct sprite_bake {
    zoe_baker *baker;
    const zoe_model *subject;
    zoe_timeline timeline;
    zoe_atlas atlas;
    uint32_t view_count; /* directions that are not mirrored from others */
    const zoe_palette *look_palette;
    zoe_cutout *cutouts; /* [moment][view] */
    _Atomic uint32_t texel_count;
    atomic_bool too_large;
} sprite_bake;

/* In texels right of and below the anchor. */
typedef struct viewport {
    float left, top, right, bottom;
} viewport;

static viewport viewport_around(const sprite_bake *s, zoe_box box, zoe_affine view_from_world)
{
    const zoe_box seen = zoe_box_transform(view_from_world, box);
    const float scale = 1 / s->atlas.texel_size;
    /* Even a long lens makes the near side a little larger. */
    const float margin =
        1 + scale * zoe_max(zoe_max(-seen.min.x, seen.max.x), zoe_max(-seen.min.y, seen.max.y)) /
                (LENS_DISTANCE - 1);
    return (viewport){floorf(seen.min.x * scale - margin), floorf(-seen.max.y * scale - margin),
                      ceilf(seen.max.x * scale + margin), ceilf(-seen.min.y * scale + margin)};
}

static bool fits_a_cell(viewport w)
{
    return w.right - w.left <= ZOE_MAX_IMAGE_SIDE && w.bottom - w.top <= ZOE_MAX_IMAGE_SIDE &&
           w.left > -INT16_MAX && w.top > -INT16_MAX && w.right < INT16_MAX && w.bottom < INT16_MAX;
}

static zoe_camera camera_for(const sprite_bake *s, zoe_box box, uint32_t direction, viewport *w)
{
    const float reach = zoe_vec3_distance(zoe_box_centre(box), s->atlas.anchor) +
                        zoe_max(zoe_box_diagonal(box), s->baker->diagonal) / 2;
    const float distance = LENS_DISTANCE * reach;
    const float yaw = 2 * ZOE_PI * (float)direction / (float)s->atlas.direction_count;
    zoe_camera camera = zoe_camera_orbit(s->atlas.anchor, distance, yaw,
                                         s->baker->choices.pitch_degrees * ZOE_DEGREE, 1);
    *w = viewport_around(s, box, camera.view_from_world);
    const float height = w->bottom - w->top;
    camera.focal_length = distance / (s->atlas.texel_size * height);
    camera.shift =
        (zoe_vec2){-(w->left + w->right) / 2 / height, (w->top + w->bottom) / 2 / height};
    camera.near = distance - 2 * reach;
    camera.far = distance + 2 * reach;
    return camera;
}

/* A cut-out has no floor to shade, no distance to fog, and square texels. */
static zoe_scene scene_for(const sprite_bake *s, zoe_actor *actor, zoe_camera camera)
{
    zoe_scene scene = zoe_studio_scene(actor, camera);
    const zoe_look *look = s->baker->task.options->look;
    if (look)
        zoe_look_apply(look, s->look_palette, camera.near, &scene);
    scene.sky_top = scene.sky_bottom = 0;
    scene.style.fog_start = scene.style.fog_end = scene.style.pixel_aspect = 0;
    scene.style.shadow = ZOE_NO_SHADOW;
    scene.style.soften = false;
    return scene;
}

/* A translucent surface has been blended with the empty sky, which is black; that is undone. */
static zoe_color cut_out(const zoe_picture *picture, int32_t x, int32_t y)
{
    const zoe_color color = ((const zoe_color *)zoe_picture_row(picture, y))[x];
    const uint32_t alpha = zoe_color_channel(color, ZOE_ALPHA);
    if (alpha == 255 || alpha < LEAST_ALPHA)
        return alpha == 255 ? color : 0;
    zoe_color solid = ZOE_BLACK;
    for (int channel = ZOE_RED; channel <= ZOE_BLUE; channel++)
        solid |= ZOE_MIN(zoe_color_channel(color, channel) * 255 / alpha, 255) << 8 * channel;
    return solid;
}

static bool trim(const zoe_picture *picture, viewport w, zoe_arena *arena, zoe_cutout *cutout)
{
    int32_t left = picture->width, right = 0, top = picture->height, bottom = 0;
    for (int32_t y = 0; y < picture->height; y++)
        for (int32_t x = 0; x < picture->width; x++)
            if (cut_out(picture, x, y)) {
                left = ZOE_MIN(left, x);
                right = ZOE_MAX(right, x + 1);
                top = ZOE_MIN(top, y);
                bottom = y + 1;
            }
    if (left >= right)
        return true;
    const zoe_cell cell = {.width = (uint16_t)(right - left),
                           .height = (uint16_t)(bottom - top),
                           .left = (int16_t)((int32_t)w.left + left),
                           .top = (int16_t)((int32_t)w.top + top)};
    const size_t area = (size_t)cell.width * cell.height;
    zoe_color *texels = ZOE_TAKE(arena, zoe_color, area), *next = texels;
    if (!texels)
        return false;
    for (int32_t y = top; y < bottom; y++)
        for (int32_t x = left; x < right; x++)
            *next++ = cut_out(picture, x, y);
    const uint64_t hash = zoe_hash_words(zoe_hash(0, cell.width), texels, area * sizeof *texels);
    *cutout = (zoe_cutout){cell, texels, hash};
    return true;
}

static bool render_moment(void *context, uint32_t moment, zoe_worker *worker)
{
    sprite_bake *s = context;
    zoe_actor actor;
    if (!zoe_worker_actor(worker, s->subject, s->timeline.moments[moment], &actor))
        return false;
    /* A card turns to the camera, so only its generous box holds from every side. */
    const zoe_box box = s->subject->technique == ZOE_SPRITE
                            ? actor.bounds
                            : zoe_actor_tight_bounds(&actor, worker->simd, &worker->scratch);
    const zoe_arena_mark mark = zoe_arena_save(&worker->scratch);
    for (uint32_t view = 0; view < s->view_count && !zoe_box_is_empty(box); view++) {
        viewport w;
        const zoe_scene scene = scene_for(s, &actor, camera_for(s, box, view, &w));
        if (!fits_a_cell(w) || (float)s->texel_count > MOST_TEXELS)
            s->too_large = true;
        if (s->too_large)
            break;
        const zoe_picture picture = zoe_picture_create(
            &worker->scratch, (int32_t)(w.right - w.left), (int32_t)(w.bottom - w.top));
        zoe_cutout *cutout = &s->cutouts[(size_t)moment * s->view_count + view];
        if (!zoe_worker_render(worker, &scene, &picture) ||
            !trim(&picture, w, &worker->kept, cutout))
            return false;
        s->texel_count += (uint32_t)cutout->cell.width * cutout->cell.height;
        zoe_arena_rewind(&worker->scratch, mark);
    }
    return !worker->scratch.failed;
}

static bool fit_look_palette(void *context, uint32_t job, zoe_worker *worker)
{
    sprite_bake *s = context;
    (void)job;
    zoe_actor actor;
    const zoe_box box = s->baker->box;
    zoe_palette *palette = ZOE_NEW(&worker->kept, zoe_palette, 1);
    if (!palette || !zoe_actor_create(&actor, s->subject, &worker->scratch) ||
        !zoe_worker_renderer(worker))
        return false;
    const zoe_scene scene = zoe_studio_scene(
        &actor, zoe_camera_orbit(zoe_box_centre(box), zoe_camera_fit(box, 0, 2, 1), 0.5f, 0, 2));
    s->look_palette = palette;
    return zoe_look_fit_palette(s->baker->task.options->look, &scene, worker->renderer,
                                &worker->scratch, palette, &worker->error);
}

/* The anchor and the scale come from the rest pose, so bakes of different clips agree. */
static zoe_atlas plan_atlas(const zoe_baker *baker)
{
    const zoe_bake_choices *choices = &baker->choices;
    const zoe_box box = baker->box;
    const zoe_vec3 centre = zoe_box_centre(box), size = zoe_box_size(box);
    /* A character usually stands on the origin, and is symmetrical about it whatever it holds. */
    const bool on_origin = fabsf(centre.x) <= size.x / 2 && fabsf(centre.z) <= size.z / 2;
    /* What lies flat would otherwise become enormous. */
    const float tall = zoe_max(size.y, baker->diagonal / 4);
    zoe_atlas atlas = {DEFAULT_DIRECTIONS, NULL,
                       on_origin ? (zoe_vec3){0, box.min.y, 0}
                                 : (zoe_vec3){centre.x, box.min.y, centre.z},
                       tall / DEFAULT_HEIGHT};
    if (baker->source->technique == ZOE_SPRITE)
        atlas = baker->source->atlas;
    if (choices->directions)
        atlas.direction_count = choices->directions;
    if (choices->height)
        atlas.texel_size = tall / (float)choices->height;
    return atlas;
}

static uint32_t color_count(const zoe_baker *baker)
{
    if (baker->choices.colors)
        return baker->choices.colors;
    const zoe_model *source = baker->source;
    const bool true_color =
        source->technique == ZOE_SPRITE && source->image_count && source->images[0].texels;
    return true_color ? UINT32_MAX : 256;
}

static bool refuse_size(const zoe_baker *baker)
{
    return zoe_fail(baker->task.error, ZOE_PAST_LIMIT,
                    "the sprites would be too large: lower --sprite-height, --directions or "
                    "--frame-rate, or choose a --clip");
}

static bool render_pictures(sprite_bake *s)
{
    zoe_baker *baker = s->baker;
    zoe_task *task = &baker->task;
    const zoe_vec3 size = zoe_vec3_scale(zoe_box_size(baker->box), 1 / s->atlas.texel_size);
    const size_t count = (size_t)s->timeline.count * s->view_count;
    if ((float)count * size.y * (size.x + size.z) / 2 > MOST_TEXELS)
        return refuse_size(baker);
    s->cutouts = ZOE_NEW(&task->arena, zoe_cutout, count);
    if (!s->cutouts)
        return zoe_baker_fail_memory(baker);
    const zoe_look *look = task->options->look;
    return zoe_task_run(task, fit_look_palette, s, look && look->light_rows, 0) &&
           zoe_task_run(task, render_moment, s, s->timeline.count, 0.9f) &&
           (!s->too_large || refuse_size(baker));
}

static zoe_cell cell_for(const sprite_bake *s, uint32_t moment, uint32_t direction)
{
    const zoe_cutout *views = s->cutouts + (size_t)moment * s->view_count;
    if (direction < s->view_count)
        return views[direction].cell;
    zoe_cell cell = views[s->atlas.direction_count - direction].cell;
    cell.left = (int16_t)(-cell.left - cell.width);
    cell.mirrored = 1;
    return cell;
}

static bool make_frames(const sprite_bake *s)
{
    zoe_baker *baker = s->baker;
    zoe_draft *draft = &baker->draft;
    const uint32_t directions = s->atlas.direction_count;
    uint64_t *hashes = ZOE_NEW(&baker->task.arena, uint64_t, s->timeline.count);
    if (!hashes || !zoe_assemble_atlas(baker, s->cutouts, s->timeline.count * s->view_count,
                                       color_count(baker)))
        return false;
    for (uint32_t i = 0; i < s->timeline.count * s->view_count; i++)
        hashes[i / s->view_count] =
            zoe_hash_words(hashes[i / s->view_count], &s->cutouts[i].cell, sizeof(zoe_cell));
    const uint32_t *moments = zoe_make_frame_keys(baker, &s->timeline, hashes);
    zoe_cell *cells = ZOE_TAKE(&draft->arena, zoe_cell, (size_t)draft->frame_count * directions);
    if (!moments || !cells)
        return false;
    for (uint32_t i = 0; i < draft->frame_count * directions; i++)
        cells[i] = cell_for(s, moments[i / directions], i % directions);
    draft->atlas = s->atlas;
    draft->atlas.cells = cells;
    draft->mesh_count = draft->part_count = draft->skin_count = draft->material_count = 0;
    draft->stepped = false;
    return true;
}

bool zoe_bake_sprite(zoe_baker *baker)
{
    sprite_bake s = {baker, baker->source, .atlas = plan_atlas(baker)};
    s.view_count =
        baker->choices.mirror ? s.atlas.direction_count / 2 + 1 : s.atlas.direction_count;
    if (!zoe_timeline_of_frames(&s.timeline, baker->source, baker->choices.frames_per_second, false,
                                &baker->task))
        return false;

    zoe_model *simplified = NULL;
    if (baker->choices.triangles) {
        baker->draft.borrow_images = true;
        s.subject = simplified = zoe_model_build(&baker->draft, baker->task.error);
    }
    const bool taken = s.subject && render_pictures(&s);
    zoe_model_destroy(simplified);
    return taken && (make_frames(&s) || zoe_baker_fail_memory(baker)) &&
           zoe_freeze_weights(baker) && zoe_keep_tags(baker, &s.timeline, ZOE_STEP) &&
           zoe_compress_keys(baker, 0, true);
}
