#include "demos/lessons/cast.h"

#include "anim/motion.h"
#include "api/handles.h"

/* ---- The screen ---- */

bool zoe_screen_create(zoe_stage *stage, zoe_screen *screen, zoe_rect rect, int32_t rows,
                       float raise)
{
    const zoe_area area = zoe_canvas_area(&stage->canvas, rect);
    const int32_t width = ZOE_MAX(area.right - area.left, 1);
    const int32_t height = ZOE_MAX(area.bottom - area.top, 1);
    /* A whole number of the canvas's pixels, so that all of the screen's pixels are alike. */
    const int32_t zoom = ZOE_MAX((ZOE_MAX(height, width / 2) + rows / 2) / rows, 1);
    const int32_t shown = (height + zoom - 1) / zoom;
    const int32_t top = (int32_t)(2 * raise * (float)shown);
    *screen = (zoe_screen){(width + zoom - 1) / zoom, top + shown, .rect = rect,
                           .pixel = (float)zoom / stage->canvas.scale, .top = top};
    const size_t count = (size_t)screen->width * (size_t)screen->height;
    screen->colors = ZOE_TAKE(&stage->frame, zoe_color, count);
    screen->depths = ZOE_TAKE(&stage->frame, float, count);
    return screen->colors && screen->depths;
}

static zoe_rect rect_of(const zoe_screen *screen, zoe_area pixels)
{
    return (zoe_rect){screen->rect.x + (float)pixels.left * screen->pixel,
                      screen->rect.y + (float)(pixels.top - screen->top) * screen->pixel,
                      (float)(pixels.right - pixels.left) * screen->pixel,
                      (float)(pixels.bottom - pixels.top) * screen->pixel};
}

void zoe_screen_show(const zoe_stage *stage, const zoe_screen *screen)
{
    const zoe_canvas canvas = zoe_canvas_within(&stage->canvas, screen->rect);
    const zoe_image image = {(uint32_t)screen->width, (uint32_t)screen->height, screen->colors};
    const zoe_area shown = {0, screen->top, screen->width, screen->height};
    zoe_draw_image(&canvas, rect_of(screen, shown), &image, shown);
}

void zoe_screen_clear_depths(const zoe_screen *screen)
{
    for (int32_t i = 0; i < screen->width * screen->height; i++)
        screen->depths[i] = INFINITY;
}

static void mark(const zoe_stage *stage, const zoe_screen *screen, zoe_area pixels)
{
    const zoe_canvas canvas = zoe_canvas_within(&stage->canvas, screen->rect);
    zoe_draw_outline(&canvas, zoe_rect_inset(rect_of(screen, pixels), -1, -1), 0, 1,
                     zoe_faded(ZOE_WHITE, 0.7f));
}

void zoe_screen_mark_column(const zoe_stage *stage, const zoe_screen *screen, int32_t x)
{
    mark(stage, screen, (zoe_area){x, 0, x + 1, screen->height});
}

void zoe_screen_mark_row(const zoe_stage *stage, const zoe_screen *screen, int32_t y)
{
    mark(stage, screen, (zoe_area){0, y, screen->width, y + 1});
}

/* ---- The camera ---- */

zoe_pinhole zoe_pinhole_create(const zoe_screen *screen, zoe_vec3 eye, zoe_vec3 forward,
                               float field_of_view_radians)
{
    forward = zoe_vec3_normalize(forward);
    const zoe_vec3 right = zoe_vec3_normalize(zoe_vec3_cross(forward, (zoe_vec3){0, 1, 0}));
    const float half = field_of_view_radians / 2;
    return (zoe_pinhole){eye,
                         right,
                         zoe_vec3_cross(right, forward),
                         forward,
                         {(float)screen->width / 2, (float)screen->height / 2},
                         (float)(screen->height - screen->top) / 2 * zoe_cos(half) / zoe_sin(half)};
}

/* ---- The characters ---- */

bool zoe_cast_check(const zoe_cast *cast, zoe_status status, zoe_error *error)
{
    if (status == ZOE_OK)
        return true;
    if (status == ZOE_ERROR_MEMORY)
        return zoe_fail_memory(error);
    return zoe_fail(error, ZOE_UNSUPPORTED, "%s", zoe_context_message(cast->context));
}

/* A game would call zoe_model_load() and zoe_model_bake(). The stage has loaded its model already,
 * outside any context, so this is the one step that goes round the public header. */
static bool bake_into_context(zoe_stage *stage, zoe_cast *cast, const zoe_cast_options *options,
                              zoe_error *error)
{
    const zoe_bake_options bake = {.technique = options->technique,
                                   .clips = {1, &cast->clip},
                                   .choices = options->choices,
                                   .allocator = stage->settings.allocator,
                                   .workers = stage->settings.workers,
                                   .simd = stage->settings.simd};
    if (zoe_bake_obstacle(stage->model, bake.technique, bake.clips))
        return zoe_lesson_refuse(stage,
                                 zoe_model_triangle_count(stage->model)
                                     ? "a skeleton, or motion to fit one to"
                                     : "a 3D mesh",
                                 error);
    zoe_model *baked = zoe_bake(stage->model, &bake, error);
    if (!baked)
        return false;
    cast->nodes = baked->nodes;
    return zoe_adopt(cast->context, baked, &cast->model) || zoe_fail_memory(error);
}

static bool start_player(zoe_cast *cast, uint32_t index, uint32_t card, zoe_error *error)
{
    zoe_status status = zoe_player_create(cast->context, cast->model, &cast->players[index]);
    zoe_player *player = cast->players[index];
    if (status == ZOE_OK)
        status = zoe_player_configure(player, ZOE_DESC(zoe_player_desc, .card = card));
    const char *clip = cast->clip == ZOE_REST ? "rest" : "0";
    if (status == ZOE_OK)
        status = zoe_player_play(player, ZOE_DESC(zoe_play_desc, .clip = clip));
    return zoe_cast_check(cast, status, error);
}

bool zoe_cast_create(zoe_stage *stage, zoe_cast *cast, const zoe_cast_options *options,
                     zoe_error *error)
{
    const zoe_allocator *heap = &stage->arena.allocator;
    if (zoe_context_create(ZOE_DESC(zoe_context_desc, .allocate = heap->allocate,
                                    .release = heap->release, .user = heap->user),
                           &cast->context) != ZOE_OK)
        return zoe_fail_memory(error);
    cast->look = zoe_looks[zoe_stage_look_number(stage)].name;
    cast->clip = zoe_lesson_clip(stage, options->clip_words);
    if (!bake_into_context(stage, cast, options, error))
        return false;

    /* An animal that is longer than it is tall is sized by its length. */
    const zoe_box box = zoe_stage_bounds(stage, stage->model, cast->clip);
    const zoe_vec3 size = zoe_box_size(box), centre = zoe_box_centre(box);
    const float extent = zoe_max(size.y, 0.7f * zoe_max(size.x, size.z));
    const float scale = extent > 0 ? options->height / extent : 1;
    cast->world_from_model = zoe_affine_placed(
        zoe_vec3_scale((zoe_vec3){centre.x, box.min.y, centre.z}, -scale), 0, scale);
    for (; cast->count < options->count; cast->count++)
        if (!start_player(cast, cast->count, options->card, error))
            return false;
    return true;
}

void zoe_cast_destroy(zoe_cast *cast)
{
    zoe_context_destroy(cast->context);
}

float zoe_cast_progress(const zoe_stage *stage, const zoe_cast *cast)
{
    const float length = zoe_clip_seconds(stage->model, cast->clip);
    return length > 0 ? zoe_stage_clip_seconds(stage, stage->model, cast->clip) / length : 0;
}

bool zoe_cast_place(const zoe_stage *stage, zoe_cast *cast, uint32_t index, zoe_vec3 position,
                    float yaw_radians, zoe_error *error)
{
    float matrix[16];
    zoe_affine_to_columns(
        zoe_affine_mul(zoe_affine_placed(position, yaw_radians, 1), cast->world_from_model),
        matrix);
    cast->positions[index] = position;
    /* A game would call zoe_player_advance(). A lesson must be able to jump to any time. */
    const float progress = zoe_cast_progress(stage, cast) + 0.37f * (float)index;
    zoe_player *player = cast->players[index];
    zoe_status status = zoe_player_place(player, ZOE_DESC(zoe_place_desc, .matrix = matrix));
    if (status == ZOE_OK)
        status = zoe_player_seek(player, 0, progress - floorf(progress));
    return zoe_cast_check(cast, status, error);
}

zoe_draw_desc zoe_cast_draw_desc(const zoe_cast *cast, const zoe_screen *screen,
                                 const zoe_pinhole *camera)
{
    const zoe_vec3 eye = camera->eye, target = zoe_vec3_add_scaled(eye, camera->forward, 8);
    return (zoe_draw_desc){
        .size = sizeof(zoe_draw_desc),
        .pixels = screen->colors,
        .depths = screen->depths,
        .keep_pixels = true,
        .width = (uint32_t)screen->width,
        .height = (uint32_t)screen->height,
        .look = cast->look,
        .players = cast->players,
        .player_count = cast->count,
        .eye = {eye.x, eye.y, eye.z},
        .target = {target.x, target.y, target.z},
        .field_of_view_radians = 2 * zoe_atan2(camera->centre.y, camera->focal_length),
        .near_depth = 0.1f,
        .far_depth = 200,
    };
}
