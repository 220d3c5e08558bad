/* Sprites, as Diablo (1997) made them: the model is rendered in every frame from a few directions.
 * One point on the floor is at the same place in every picture, so trimming cannot make the
 * character jitter. The size is frames times directions times area. The steps are in bake/sprite.
 */
#include "asset/sprite_view.h"
#include "bake/mesh/keys.h"
#include "bake/mesh/nodes.h"
#include "bake/mesh/parts.h"
#include "bake/sprite/atlas.h"
#include "bake/sprite/framing.h"
#include "bake/sprite/normals.h"
#include "bake/techniques/bakers.h"
#include "bake/techniques/frame_keys.h"
#include "core/hash.h"

#include <stdatomic.h>

#define MOST_TEXELS 120e6f /* in all pictures together, as they are held before packing */

typedef struct sprite_bake {
    zoe_baker *baker;
    const zoe_model *subject;
    zoe_timeline timeline;
    zoe_atlas atlas;
    int32_t samples; /* along each side of a pixel */
    const zoe_palette *look_palette;
    const zoe_image *stencils; /* for the normal map */
    zoe_cutout *cutouts;       /* [moment][direction]; those of mirrored directions stay empty */
    _Atomic uint32_t texel_count;
    atomic_bool too_large;
} sprite_bake;

/* Returns the direction whose picture this one shows: itself, or an earlier one that it flips. */
static uint32_t rendered_direction(const sprite_bake *s, uint32_t direction)
{
    const uint32_t twin =
        s->baker->choices.mirror ? zoe_mirror_direction(&s->atlas, direction) : direction;
    return ZOE_MIN(twin, direction);
}

/* Averaging would wash out dither, wires and a look's own palette, and blur existing sprites. A
 * large sprite has less need of it. */
static int32_t choose_samples(const sprite_bake *s)
{
    const zoe_look *look = s->baker->task.options->look;
    const zoe_style *style = &(look ? look : zoe_looks)->style;
    if (s->subject->technique == ZOE_SPRITE || style->wire_color || style->snap ||
        style->color_depth != ZOE_TRUE_COLOR || style->cel_bands || style->translucency ||
        (look && look->light_rows))
        return 1;
    const float height = zoe_box_size(s->baker->box).y / s->atlas.texel_size;
    return height < 56 ? 3 : height < 400 ? 2 : 1;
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
    scene.style.mipmaps |= s->samples > 1; /* a few samples cannot average a fine texture */
    return scene;
}

static bool render_picture(sprite_bake *s, zoe_worker *worker, zoe_actor *actor, zoe_box box,
                           uint32_t direction, zoe_cutout *cutout)
{
    zoe_sprite_render render = {.outline = s->baker->choices.outline};
    const zoe_camera camera = zoe_sprite_camera(&s->atlas, box, direction, &render.window);
    if (!render.window.width || (float)s->texel_count > MOST_TEXELS)
        s->too_large = true;
    if (s->too_large)
        return true;
    const int32_t side = ZOE_MAX(render.window.width, render.window.height);
    render.samples = ZOE_MIN(s->samples, (int32_t)ZOE_MAX_IMAGE_SIDE / side);
    const int32_t width = render.window.width * render.samples;
    const int32_t height = render.window.height * render.samples;
    const zoe_scene scene = scene_for(s, actor, camera);
    render.colors = zoe_picture_create(&worker->scratch, width, height);
    if (s->stencils)
        render.normals = zoe_picture_create(&worker->scratch, width, height);
    if (!zoe_worker_render(worker, &scene, &render.colors) ||
        (s->stencils && !zoe_render_normals(worker, actor, s->stencils, camera, &render.normals)) ||
        !zoe_cut_out(&render, &worker->kept, &worker->scratch, cutout))
        return false;
    s->texel_count += (uint32_t)cutout->cell.width * cutout->cell.height;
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
                            ? zoe_box_transform(actor.world_from_model, actor.bounds)
                            : zoe_actor_tight_bounds(&actor, worker->simd, &worker->scratch);
    const zoe_arena_mark mark = zoe_arena_save(&worker->scratch);
    zoe_cutout *cutouts = s->cutouts + (size_t)moment * s->atlas.direction_count;
    for (uint32_t d = 0; d < s->atlas.direction_count && !zoe_box_is_empty(box); d++) {
        if (rendered_direction(s, d) == d &&
            !render_picture(s, worker, &actor, box, d, &cutouts[d]))
            return false;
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

static uint32_t color_count(const zoe_baker *baker)
{
    const zoe_bake_choices *choices = &baker->choices;
    if (choices->palette)
        return choices->colors ? ZOE_MIN(choices->colors, 256u) : 256;
    if (choices->colors)
        return choices->colors;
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
    const size_t count = (size_t)s->timeline.count * s->atlas.direction_count;
    const float rendered = (float)count * (baker->choices.mirror ? 0.5f : 1);
    if (rendered * size.y * (size.x + size.z) / 2 > MOST_TEXELS)
        return refuse_size(baker);
    s->samples = choose_samples(s);
    s->cutouts = ZOE_NEW(&task->arena, zoe_cutout, count);
    s->stencils = s->atlas.normal_map ? zoe_make_stencils(s->subject, &task->arena) : NULL;
    if (task->arena.failed)
        return zoe_baker_fail_memory(baker);
    const zoe_look *look = task->options->look;
    return zoe_task_run(task, fit_look_palette, s, look && look->light_rows, 0) &&
           zoe_task_run(task, render_moment, s, s->timeline.count, 0.9f) &&
           (!s->too_large || refuse_size(baker));
}

static zoe_cell cell_for(const sprite_bake *s, uint32_t moment, uint32_t direction)
{
    const uint32_t rendered = rendered_direction(s, direction);
    zoe_cell cell = s->cutouts[(size_t)moment * s->atlas.direction_count + rendered].cell;
    if (rendered != direction) {
        cell.left = (int16_t)(-cell.left - cell.width);
        cell.mirrored = 1;
    }
    return cell;
}

static bool make_frames(const sprite_bake *s)
{
    zoe_baker *baker = s->baker;
    zoe_draft *draft = &baker->draft;
    const uint32_t directions = s->atlas.direction_count;
    uint64_t *hashes = ZOE_NEW(&baker->task.arena, uint64_t, s->timeline.count);
    if (!hashes ||
        !zoe_assemble_atlas(baker, s->cutouts, s->timeline.count * directions, color_count(baker)))
        return false;
    for (uint32_t i = 0; i < s->timeline.count * directions; i++)
        hashes[i / directions] =
            zoe_hash_words(hashes[i / directions], &s->cutouts[i].cell, sizeof(zoe_cell));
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
    sprite_bake s = {baker, baker->source};
    if (baker->choices.normal_map && baker->source->technique == ZOE_SPRITE)
        return zoe_fail(baker->task.error, ZOE_UNSUPPORTED,
                        "--normal-map needs a mesh, and sprites are only pictures");
    if (!zoe_timeline_of_frames(&s.timeline, baker->source, baker->choices.frames_per_second, false,
                                &baker->task) ||
        !zoe_take_root_motion(baker, &s.timeline, ZOE_TRAVEL) ||
        !zoe_frame_sprites(baker, &s.timeline, &s.atlas))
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
