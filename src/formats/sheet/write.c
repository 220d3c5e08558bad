/* Writes a sheet that serves two kinds of loader: those for Aseprite read "frameTags" and
 * "duration", and Pixi reads "animations" and "anchor". Neither knows of directions, so each clip
 * is written once for each: walk_1 from the front, and on round the character as Doom counts. */
#include "formats/sheet/sheet.h"

#include "formats/image.h"
#include "formats/json.h"
#include "formats/path.h"
#include "formats/sheet/doom.h"
#include "formats/sheet/order.h"
#include "formats/sheet/pieces.h"
#include "formats/table.h"

typedef struct timed_frame {
    uint32_t frame, milliseconds;
} timed_frame;

typedef struct timeline {
    const char *name, *unique_name;
    uint32_t count;
    timed_frame *timed_frames;
} timeline;

typedef struct sheet {
    const zoe_model *model;
    zoe_arena *arena;
    uint32_t timeline_count, frame_count;
    timeline *timelines;
    uint32_t *frames; /* those of the model's that are shown, in order of first timed_frame */
    uint32_t *places; /* for each of the model's frames, its place in that list */
    zoe_cell *cells;  /* [place][direction], in the new picture */
    const char **doom_names;          /* [frame][direction], or NULL */
    int32_t left, top, right, bottom; /* of the canvas that all frames share, from the anchor */
    zoe_json_writer json;
} sheet;

/* ---- What is shown, and for how long ---- */

static uint32_t in_milliseconds(float seconds)
{
    return (uint32_t)(zoe_max(seconds, 0) * 1000 + 0.5f);
}

/* Times are rounded rather than durations, so that no error builds up. */
static void time_clip(const zoe_clip *clip, timeline *line)
{
    const uint32_t end = in_milliseconds(clip->duration_seconds);
    for (uint32_t i = 0, start = 0; i < clip->frame_key_count; i++) {
        const bool last = i + 1 == clip->frame_key_count;
        const uint32_t until = last ? end : in_milliseconds(clip->frame_keys[i + 1].seconds);
        const uint32_t frame = clip->frame_keys[i].frame;
        timed_frame *before = line->count ? &line->timed_frames[line->count - 1] : NULL;
        if (until > start) {
            line->timed_frames[line->count++] = (timed_frame){frame, until - start};
        } else if (last &&
                   (!before || (frame != before->frame && frame != clip->frame_keys[0].frame))) {
            /* The pose on which a clip ends has no time of its own, but must not be lost. */
            if (before && before->milliseconds > 1)
                before->milliseconds--;
            line->timed_frames[line->count++] = (timed_frame){frame, 1};
        }
        start = ZOE_MAX(start, until);
    }
}

static bool plan(sheet *s, zoe_error *error)
{
    const zoe_model *model = s->model;
    const zoe_clip rest = {"rest", ZOE_SHEET_FRAME_SECONDS, .frame_key_count = 1,
                           .frame_keys = &(zoe_frame_key){0}};
    s->timeline_count = ZOE_MAX(model->clip_count, 1);
    s->timelines = ZOE_NEW(s->arena, timeline, s->timeline_count);
    s->frames = ZOE_NEW(s->arena, uint32_t, model->frame_count);
    s->places = ZOE_NEW(s->arena, uint32_t, model->frame_count);
    zoe_table names = {s->arena};
    uint64_t total = 0;
    for (uint32_t c = 0; c < s->timeline_count && !s->arena->failed; c++) {
        const zoe_clip *clip = model->clip_count ? &model->clips[c] : &rest;
        timeline *line = &s->timelines[c];
        *line = (timeline){clip->name, *clip->name ? clip->name : "clip", 0,
                           ZOE_NEW(s->arena, timed_frame, clip->frame_key_count)};
        while (!s->arena->failed && zoe_table_put(&names, 0, line->unique_name, c) != c)
            line->unique_name = zoe_format(s->arena, "%s (%u)", line->unique_name, c);
        if (s->arena->failed)
            break;
        time_clip(clip, line);
        total += (uint64_t)line->count * model->atlas.direction_count;
        for (const timed_frame *shown = line->timed_frames;
             shown < line->timed_frames + line->count; shown++)
            if (s->frame_count == 0 || s->frames[s->places[shown->frame]] != shown->frame) {
                s->places[shown->frame] = s->frame_count;
                s->frames[s->frame_count++] = shown->frame;
            }
    }
    if (s->arena->failed)
        return zoe_fail_memory(error);
    return total <= ZOE_MAX_FRAMES ||
           zoe_fail(error, ZOE_PAST_LIMIT,
                    "a sheet holds %u frames in all directions together; bake fewer",
                    ZOE_MAX_FRAMES);
}

static bool paint(sheet *s, zoe_image *picture, zoe_error *error)
{
    const uint32_t directions = s->model->atlas.direction_count,
                   count = s->frame_count * directions;
    s->cells = ZOE_TAKE(s->arena, zoe_cell, count);
    if (!s->cells)
        return zoe_fail_memory(error);
    for (uint32_t i = 0; i < count; i++)
        s->cells[i] =
            s->model->atlas.cells[s->frames[i / directions] * directions + i % directions];
    if (!zoe_cells_repack(s->model->images, s->cells, NULL, count, s->arena, s->arena, picture,
                          error))
        return false;
    /* As wide on each side of the anchor, so that an engine may flip a sprite in place. */
    for (const zoe_cell *cell = s->cells; cell < s->cells + count; cell++) {
        s->right = ZOE_MAX(s->right, ZOE_MAX(-cell->left, cell->left + cell->width));
        s->top = ZOE_MIN(s->top, cell->top);
        s->bottom = ZOE_MAX(s->bottom, cell->top + cell->height);
    }
    s->left = -s->right;
    return true;
}

/* ---- JSON ---- */

/* An object of numbers, whose keys are the letters of `keys`. */
static void add_numbers(sheet *s, cJSON *parent, const char *name, const char *keys,
                        const double *values)
{
    cJSON *object = zoe_json_add(&s->json, parent, name, cJSON_CreateObject());
    for (size_t i = 0; keys[i]; i++)
        zoe_json_add_number(&s->json, object, (char[]){keys[i], 0}, values[i]);
}

static void add_frame(sheet *s, cJSON *frames, const char *name, timed_frame shown,
                      uint32_t direction)
{
    const uint32_t directions = s->model->atlas.direction_count;
    const zoe_cell cell = s->cells[s->places[shown.frame] * directions + direction];
    const double size[] = {s->right - s->left, s->bottom - s->top};
    const double pivot[] = {-s->left / size[0], -s->top / size[1]};
    cJSON *frame = zoe_json_add(&s->json, frames, name, cJSON_CreateObject());
    add_numbers(s, frame, "frame", "xywh", (double[]){cell.x, cell.y, cell.width, cell.height});
    zoe_json_add(&s->json, frame, "rotated", cJSON_CreateFalse());
    zoe_json_add(&s->json, frame, "trimmed", cJSON_CreateTrue());
    add_numbers(s, frame, "spriteSourceSize", "xywh",
                (double[]){cell.left - s->left, cell.top - s->top, cell.width, cell.height});
    add_numbers(s, frame, "sourceSize", "wh", size);
    zoe_json_add_number(&s->json, frame, "duration", shown.milliseconds);
    add_numbers(s, frame, "pivot", "xy", pivot);
    add_numbers(s, frame, "anchor", "xy", pivot);
    if (s->doom_names)
        zoe_json_add_text(&s->json, frame, "doom",
                          s->doom_names[shown.frame * directions + direction]);
}

static void add_clips(sheet *s, cJSON *frames, cJSON *animations, cJSON *tags)
{
    const uint32_t directions = s->model->atlas.direction_count;
    for (uint32_t i = 0, written = 0; i < s->timeline_count * directions; i++) {
        const timeline *line = &s->timelines[i / directions];
        const char *name =
            directions == 1 ? line->unique_name
                            : zoe_format(s->arena, "%s_%u", line->unique_name, i % directions + 1);
        if (!name)
            return;
        cJSON *tag = zoe_json_add(&s->json, tags, NULL, cJSON_CreateObject());
        zoe_json_add_text(&s->json, tag, "name", name);
        zoe_json_add_number(&s->json, tag, "from", written);
        zoe_json_add_number(&s->json, tag, "to", written + line->count - 1);
        zoe_json_add_text(&s->json, tag, "direction", "forward");
        cJSON *list = zoe_json_add(&s->json, animations, name, cJSON_CreateArray());
        for (uint32_t k = 0; k < line->count; k++, written++) {
            const char *frame = zoe_format(s->arena, ZOE_SHEET_FRAME_NAME, name, k);
            zoe_json_add_text(&s->json, list, NULL, frame);
            add_frame(s, frames, frame, line->timed_frames[k], i % directions);
        }
    }
}

static void add_extension(sheet *s, cJSON *meta)
{
    const zoe_atlas *atlas = &s->model->atlas;
    const float anchor[] = {atlas->anchor.x, atlas->anchor.y, atlas->anchor.z};
    cJSON *ours = zoe_json_add(&s->json, meta, "zoetrope", cJSON_CreateObject());
    zoe_json_add_number(&s->json, ours, "directions", atlas->direction_count);
    zoe_json_add_number(&s->json, ours, "texelSize", atlas->texel_size);
    zoe_json_add(&s->json, ours, "anchor", cJSON_CreateFloatArray(anchor, 3));
    cJSON *clips = zoe_json_add(&s->json, ours, "clips", cJSON_CreateArray());
    for (uint32_t c = 0; c < s->timeline_count; c++)
        zoe_json_add_text(&s->json, clips, NULL, s->timelines[c].name);
}

static void describe(sheet *s, const char *image_name, const zoe_image *picture, zoe_buffer *out)
{
    s->json = zoe_json_begin();
    cJSON *frames = zoe_json_add(&s->json, s->json.root, "frames", cJSON_CreateObject());
    cJSON *animations = zoe_json_add(&s->json, s->json.root, "animations", cJSON_CreateObject());
    cJSON *meta = zoe_json_add(&s->json, s->json.root, "meta", cJSON_CreateObject());
    zoe_json_add_text(&s->json, meta, "app", "Zoetrope");
    zoe_json_add_text(&s->json, meta, "version", ZOE_VERSION);
    zoe_json_add_text(&s->json, meta, "image", image_name);
    zoe_json_add_text(&s->json, meta, "format", "RGBA8888");
    add_numbers(s, meta, "size", "wh", (double[]){picture->width, picture->height});
    zoe_json_add_text(&s->json, meta, "scale", "1");
    add_clips(s, frames, animations,
              zoe_json_add(&s->json, meta, "frameTags", cJSON_CreateArray()));
    add_extension(s, meta);
    s->json.failed |= s->arena->failed;
    zoe_json_finish(&s->json, true, out);
}

bool zoe_sheet_write(const zoe_model *model, const char *path, bool doom_frames, zoe_files *files,
                     zoe_error *error)
{
    if (model->technique != ZOE_SPRITE)
        return zoe_fail(error, ZOE_BAD_USAGE, "a sheet holds only sprites");
    sheet s = {model, files->arena};
    const char *image_path = zoe_path_with_ending(path, ".png", s.arena);
    if (doom_frames)
        s.doom_names = ZOE_NEW(s.arena, const char *,
                               (size_t)model->frame_count * model->atlas.direction_count);
    zoe_buffer png = {s.arena}, text = {s.arena};
    zoe_image picture;
    if (!plan(&s, error) || !paint(&s, &picture, error) || !zoe_png_encode(&picture, &png, error) ||
        (doom_frames &&
         !zoe_doom_frames_write(model, s.frames, s.frame_count, path, files, s.doom_names, error)))
        return false;
    describe(&s, zoe_path_name(image_path), &picture, &text);
    return zoe_files_add(files, image_path, &png, error) &&
           zoe_files_add(files, path, &text, error);
}
