#include "formats/sprites/plan.h"

#include "asset/root_motion.h"
#include "asset/sprite_view.h"
#include "formats/io/table.h"
#include "formats/sheet/sheet.h"
#include "formats/sprites/rpgmaker.h"

#include <string.h>

/* ---- Travel ---- */

static zoe_vec3 travel_of(const zoe_model *model, uint32_t node, uint32_t clip, float seconds)
{
    const zoe_root root = zoe_root_at(model, node, clip, seconds);
    return (zoe_vec3){root.x, 0, root.z};
}

/* Trimmed frames have offsets, which can hold the travel of the carrier. Equal cells cannot. */
static bool keeps_travel(const zoe_sheet_plan *plan)
{
    const uint32_t engine = plan->options.engine;
    return !plan->model->atlas.grid.width && engine != ZOE_GAMEMAKER && engine != ZOE_RPGMAKER;
}

zoe_vec3 zoe_sheet_travel(const zoe_sheet_plan *plan, uint32_t clip, float seconds)
{
    const zoe_model *model = plan->model;
    const uint32_t carrier = keeps_travel(plan) ? ZOE_NONE : zoe_model_root_carrier(model);
    return zoe_vec3_add(travel_of(model, zoe_model_root_record(model), clip, seconds),
                        travel_of(model, carrier, clip, seconds));
}

static zoe_affine view_of(const zoe_atlas *atlas, uint32_t direction)
{
    return zoe_sprite_view_from_model(atlas, zoe_direction_yaw(atlas, direction));
}

zoe_vec2 zoe_sheet_pixels(const zoe_sheet_plan *plan, uint32_t direction, zoe_vec3 movement)
{
    const zoe_atlas *atlas = &plan->model->atlas;
    const zoe_vec3 seen = zoe_affine_vector(view_of(atlas, direction), movement);
    return (zoe_vec2){seen.x / atlas->texel_size, seen.y / atlas->texel_size};
}

static int16_t shifted(int16_t corner, float shift)
{
    return (int16_t)zoe_clamp((float)corner + shift, -INT16_MAX, INT16_MAX);
}

/* A baked frame shows the pose halfway through its stay. */
static void put_travel_back(const zoe_sheet_plan *plan, const zoe_animation *animation,
                            zoe_shown_frame *frame)
{
    const zoe_model *model = plan->model;
    const zoe_vec2 shift =
        zoe_sheet_pixels(plan, animation->direction,
                         travel_of(model, zoe_model_root_carrier(model), animation->clip,
                                   frame->seconds + (float)frame->milliseconds / 2000));
    frame->shift = (zoe_vec2){floorf(shift.x + 0.5f), floorf(shift.y + 0.5f)};
    frame->source.left = shifted(frame->source.left, frame->shift.x);
    frame->source.top = shifted(frame->source.top, frame->shift.y);
}

/* ---- What is shown, and for how long ---- */

static uint32_t in_milliseconds(float seconds)
{
    return (uint32_t)(zoe_max(seconds, 0) * 1000 + 0.5f);
}

/* Times are rounded rather than durations, so that no error builds up. */
static void time_clip(const zoe_clip *clip, zoe_animation *animation)
{
    const uint32_t end = in_milliseconds(clip->duration_seconds);
    for (uint32_t i = 0, start = 0; i < clip->frame_key_count; i++) {
        const bool last = i + 1 == clip->frame_key_count;
        const uint32_t until = last ? end : in_milliseconds(clip->frame_keys[i + 1].seconds);
        const zoe_frame_key key = clip->frame_keys[i];
        zoe_shown_frame *next = &animation->frames[animation->count];
        zoe_shown_frame *before = animation->count ? next - 1 : NULL;
        if (until > start) {
            *next = (zoe_shown_frame){key.frame, until - start, key.seconds};
            animation->count++;
        } else if (last && (!before || (key.frame != before->frame &&
                                        key.frame != clip->frame_keys[0].frame))) {
            /* The pose on which a clip ends has no time of its own, but must not be lost. */
            if (before && before->milliseconds > 1)
                before->milliseconds--;
            *next = (zoe_shown_frame){key.frame, 1, key.seconds};
            animation->count++;
        }
        start = ZOE_MAX(start, until);
    }
}

static bool add_clip(zoe_sheet_plan *plan, const zoe_clip *clip, zoe_animation shared,
                     const uint32_t *directions)
{
    const zoe_atlas *atlas = &plan->model->atlas;
    shared.frames =
        ZOE_NEW(plan->arena, zoe_shown_frame, clip->frame_key_count + ZOE_RPGMAKER_COLUMNS);
    if (!shared.frames)
        return zoe_fail_memory(plan->error);
    time_clip(clip, &shared);
    if (plan->options.engine == ZOE_RPGMAKER)
        zoe_rpgmaker_pick_frames(plan->model, directions[1], &shared);
    plan->frame_count += shared.count * plan->direction_count;
    if (plan->frame_count > ZOE_MAX_FRAMES)
        return zoe_fail(plan->error, ZOE_PAST_LIMIT,
                        "a sheet holds %u frames in all directions together; bake fewer",
                        ZOE_MAX_FRAMES);
    for (uint32_t d = 0; d < plan->direction_count; d++) {
        zoe_animation *animation = &plan->animations[plan->animation_count++];
        *animation = shared;
        animation->direction = directions[d];
        animation->frames = ZOE_COPY(plan->arena, shared.frames, shared.count);
        animation->name = plan->direction_count == 1
                              ? shared.unique_clip_name
                              : zoe_format(plan->arena, "%s_%u", shared.unique_clip_name, d + 1);
        if (!animation->frames || !animation->name)
            return zoe_fail_memory(plan->error);
        for (zoe_shown_frame *f = animation->frames; f < animation->frames + shared.count; f++) {
            f->source = atlas->cells[f->frame * atlas->direction_count + directions[d]];
            if (keeps_travel(plan))
                put_travel_back(plan, animation, f);
        }
    }
    return true;
}

static bool add_clips(zoe_sheet_plan *plan, const uint32_t *directions)
{
    const zoe_model *model = plan->model;
    const zoe_clip rest = {"rest", ZOE_SHEET_FRAME_SECONDS, .frame_key_count = 1,
                           .frame_keys = &(zoe_frame_key){0}};
    const uint32_t count = ZOE_MAX(model->clip_count, 1);
    plan->animations = ZOE_NEW(plan->arena, zoe_animation, (size_t)count * plan->direction_count);
    zoe_table names = {plan->arena};
    for (uint32_t c = 0; c < count; c++) {
        const zoe_clip *clip = model->clip_count ? &model->clips[c] : &rest;
        const char *name = *clip->name ? clip->name : "clip";
        while (!plan->arena->failed && zoe_table_put(&names, 0, name, c) != c)
            name = zoe_format(plan->arena, "%s (%u)", name, c);
        if (plan->arena->failed)
            return zoe_fail_memory(plan->error);
        const zoe_animation shared = {.clip_name = clip->name,
                                      .unique_clip_name = name,
                                      .clip = model->clip_count ? c : ZOE_NONE,
                                      .once = clip->once};
        if (!add_clip(plan, clip, shared, directions))
            return false;
    }
    return true;
}

/* ---- The canvas and the palette ---- */

static bool choose_canvas(zoe_sheet_plan *plan)
{
    const zoe_cell grid = plan->model->atlas.grid;
    int32_t left = 0, right = 0, top = 0, bottom = 0;
    float farthest_shift = 0;
    for (const zoe_animation *a = plan->animations; a < plan->animations + plan->animation_count;
         a++)
        for (const zoe_shown_frame *f = a->frames; f < a->frames + a->count; f++) {
            const zoe_cell cell = f->source;
            left = ZOE_MIN(left, cell.left);
            right = ZOE_MAX(right, cell.left + ZOE_MAX(cell.width, !grid.width));
            top = ZOE_MIN(top, cell.top);
            bottom = ZOE_MAX(bottom, cell.top + ZOE_MAX(cell.height, !grid.width));
            farthest_shift = zoe_max(farthest_shift, fabsf(f->shift.x) + fabsf(f->shift.y));
        }
    if (grid.width) {
        plan->canvas = grid;
        if (left < grid.left || right > grid.left + grid.width || top < grid.top ||
            bottom > grid.top + grid.height)
            zoe_warn(
                plan->error,
                "the cells cut some frames off, which need %dx%d; enlarge --grid, or leave out "
                "--sprite-height to fit them",
                2 * ZOE_MAX(-left, right), bottom - top);
        return true;
    }
    if (2 * farthest_shift > (float)-top)
        zoe_warn(plan->error,
                 "frames travel %.0f pixels from the pivot; --in-place keeps them on it",
                 farthest_shift);
    /* It is as wide on each side of the pivot, so that an engine may flip a sprite in place. Godot
     * has no pivot but the centre. */
    right = ZOE_MAX(-left, right);
    if (plan->options.engine == ZOE_GODOT)
        top = -(bottom = ZOE_MAX(-top, bottom));
    if (right > INT16_MAX || bottom - top > UINT16_MAX || top < INT16_MIN)
        return zoe_fail(plan->error, ZOE_PAST_LIMIT,
                        "the frames lie too far from their pivot; try --in-place");
    plan->canvas = (zoe_cell){.width = (uint16_t)(2 * right),
                              .height = (uint16_t)(bottom - top),
                              .left = (int16_t)-right,
                              .top = (int16_t)top};
    return true;
}

static uint32_t color_image_count(const zoe_model *model)
{
    return model->image_count / (model->atlas.normal_map ? 2 : 1);
}

static void find_palette(zoe_sheet_plan *plan)
{
    const zoe_image *images = plan->model->images;
    const uint32_t count = color_image_count(plan->model);
    for (uint32_t i = 0; i < count; i++)
        if (images[i].texels ||
            memcmp(images[i].palette, images->palette, 256 * sizeof(zoe_color)) != 0)
            return;
    for (uint32_t i = 0; count && !plan->palette && i < 256; i++)
        if (zoe_color_channel(images->palette[i], ZOE_ALPHA) == 0) {
            plan->palette = images->palette;
            plan->clear_index = (uint8_t)i;
        }
}

bool zoe_sheet_plan_make(zoe_sheet_plan *plan)
{
    uint32_t directions[ZOE_MAX_DIRECTIONS];
    for (uint32_t d = 0; d < ZOE_MAX_DIRECTIONS; d++)
        directions[d] = d;
    plan->direction_count = plan->model->atlas.direction_count;
    if (plan->options.engine == ZOE_RPGMAKER) {
        plan->direction_count = ZOE_RPGMAKER_ROWS;
        if (!zoe_rpgmaker_find_directions(&plan->model->atlas, directions, plan->error))
            return false;
    }
    find_palette(plan);
    return add_clips(plan, directions) && choose_canvas(plan);
}

/* ---- Painting ---- */

bool zoe_sheet_picture_create(zoe_sheet_picture *picture, const zoe_sheet_plan *plan,
                              uint32_t width, uint32_t height, bool normals, zoe_arena *arena)
{
    const bool indexed = plan->palette && !normals;
    const size_t area = (size_t)width * height;
    void *pixels = zoe_arena_zeroed(arena, area, indexed ? 1 : sizeof(zoe_color));
    *picture = (zoe_sheet_picture){{width, height, pixels}, pixels, normals};
    if (pixels && indexed)
        picture->image = (zoe_image){width, height, NULL, memset(pixels, plan->clear_index, area),
                                     plan->palette};
    return pixels || zoe_fail_memory(plan->error);
}

void zoe_sheet_paint(const zoe_sheet_picture *picture, const zoe_sheet_plan *plan, zoe_cell source,
                     zoe_cell placed)
{
    if (source.width == 0)
        return;
    const zoe_image *from =
        &plan->model
             ->images[source.image + (picture->normals ? color_image_count(plan->model) : 0)];
    const int32_t dx = source.left - placed.left, dy = source.top - placed.top;
    for (int32_t y = ZOE_MAX(0, -dy); y < ZOE_MIN(source.height, placed.height - dy); y++)
        for (int32_t x = ZOE_MAX(0, -dx); x < ZOE_MIN(source.width, placed.width - dx); x++) {
            const uint32_t u = (uint32_t)(source.x + (source.mirrored ? source.width - 1 - x : x));
            const uint32_t v = (uint32_t)(source.y + y);
            const size_t to =
                (size_t)(placed.y + dy + y) * picture->image.width + (size_t)(placed.x + dx + x);
            if (picture->image.indices) {
                ((uint8_t *)picture->pixels)[to] = from->indices[(size_t)v * from->width + u];
                continue;
            }
            /* A flipped normal points the other way, which inverts its red. */
            const zoe_color color = zoe_image_at(from, u, v);
            const bool flipped = picture->normals && source.mirrored && color;
            ((zoe_color *)picture->pixels)[to] = flipped ? color ^ ZOE_RGBA(255, 0, 0, 0) : color;
        }
}
