/* The JSON of a sheet. It serves two kinds of loader: those for Aseprite read "frameTags" and
 * "duration", and Pixi reads "animations" and "anchor". Several pages take one of TexturePacker's
 * two forms: a file for each page, which Pixi reads, or one file with a list of "textures", which
 * Phaser reads. */
#include "formats/io/json.h"
#include "formats/io/path.h"
#include "formats/sheet/order.h"
#include "formats/sprites/locators.h"
#include "formats/sprites/writers.h"

typedef struct document {
    const zoe_sheet_export *sheet;
    const zoe_sheet_plan *plan;
    uint32_t locator_count;
    const uint32_t *locators;
    zoe_json_writer json;
} document;

static cJSON *add_object(document *d, cJSON *parent, const char *key)
{
    return zoe_json_add(&d->json, parent, key, cJSON_CreateObject());
}

static cJSON *add_array(document *d, cJSON *parent, const char *key)
{
    return zoe_json_add(&d->json, parent, key, cJSON_CreateArray());
}

/* Adds an object of numbers, whose keys are the letters of `keys`. */
static cJSON *add_numbers(document *d, cJSON *parent, const char *name, const char *keys,
                          const double *values)
{
    cJSON *object = add_object(d, parent, name);
    for (size_t i = 0; keys[i]; i++)
        zoe_json_add_number(&d->json, object, (char[]){keys[i], 0}, values[i]);
    return object;
}

static double to_hundredths(float value)
{
    return floor((double)value * 100 + 0.5) / 100;
}

static bool finish(document *d, const char *path)
{
    zoe_buffer text = {d->plan->arena};
    d->json.failed |= d->plan->arena->failed;
    zoe_json_finish(&d->json, true, &text);
    return zoe_files_add(d->sheet->files, path, &text, d->plan->error);
}

/* Phaser looks up a tag's frames by their numbers in the whole sheet. */
static const char *frame_key(const zoe_sheet_plan *plan, const zoe_animation *animation, uint32_t k,
                             uint32_t number)
{
    const char *key = plan->options.engine == ZOE_PHASER
                          ? zoe_format(plan->arena, "%u", number)
                          : zoe_format(plan->arena, ZOE_SHEET_FRAME_NAME, animation->name, k);
    return key ? key : "";
}

/* ---- Frames ---- */

static void add_locators(document *d, cJSON *entry, const zoe_animation *animation,
                         const zoe_shown_frame *frame)
{
    const zoe_cell canvas = d->plan->canvas;
    cJSON *all = add_object(d, entry, "locators");
    for (uint32_t i = 0; i < d->locator_count; i++) {
        const zoe_frame_locator l = zoe_locate_on_frame(d->plan, animation, frame, d->locators[i]);
        cJSON *one = add_numbers(d, all, d->plan->model->nodes[d->locators[i]].name, "xy",
                                 (double[]){to_hundredths(l.at.x - (float)canvas.left),
                                            to_hundredths(l.at.y - (float)canvas.top)});
        zoe_json_add_number(&d->json, one, "depth", to_hundredths(l.at.z));
        zoe_json_add_number(&d->json, one, "angle", to_hundredths(l.degrees));
    }
}

static zoe_vec3 whole_travel(const zoe_sheet_plan *plan, const zoe_animation *animation)
{
    return zoe_vec3_sub(zoe_sheet_travel(plan, animation->clip, INFINITY),
                        zoe_sheet_travel(plan, animation->clip, 0));
}

static void add_travel(document *d, cJSON *entry, const zoe_animation *animation, zoe_vec3 travel)
{
    const zoe_vec2 pixels = zoe_sheet_pixels(d->plan, animation->direction, travel);
    if (zoe_vec3_length(whole_travel(d->plan, animation)) + zoe_vec3_length(travel) > 0)
        add_numbers(d, entry, "travel", "xy",
                    (double[]){to_hundredths(pixels.x), to_hundredths(pixels.y)});
}

static void describe_frame(document *d, cJSON *entry, const zoe_animation *animation,
                           const zoe_shown_frame *frame)
{
    const zoe_cell at = frame->placed, canvas = d->plan->canvas;
    const double pivot[] = {-canvas.left / (double)canvas.width,
                            -canvas.top / (double)canvas.height};
    add_numbers(d, entry, "frame", "xywh", (double[]){at.x, at.y, at.width, at.height});
    zoe_json_add(&d->json, entry, "rotated", cJSON_CreateFalse());
    zoe_json_add(&d->json, entry, "trimmed",
                 cJSON_CreateBool(at.width != canvas.width || at.height != canvas.height));
    add_numbers(d, entry, "spriteSourceSize", "xywh",
                (double[]){at.left - canvas.left, at.top - canvas.top, at.width, at.height});
    add_numbers(d, entry, "sourceSize", "wh", (double[]){canvas.width, canvas.height});
    zoe_json_add_number(&d->json, entry, "duration", frame->milliseconds);
    add_numbers(d, entry, "pivot", "xy", pivot);
    add_numbers(d, entry, "anchor", "xy", pivot);
    if (d->sheet->doom_names)
        zoe_json_add_text(
            &d->json, entry, "doom",
            d->sheet->doom_names[frame->frame * d->plan->model->atlas.direction_count +
                                 animation->direction]);
    if (d->locator_count)
        add_locators(d, entry, animation, frame);
    add_travel(d, entry, animation, zoe_sheet_travel(d->plan, animation->clip, frame->seconds));
}

/* `frames` is an object with a key for each frame, or an array. */
static void add_frames(document *d, cJSON *frames, uint32_t page)
{
    const zoe_sheet_plan *plan = d->plan;
    const bool listed = cJSON_IsArray(frames);
    uint32_t number = 0;
    for (const zoe_animation *a = plan->animations; a < plan->animations + plan->animation_count;
         a++)
        for (uint32_t k = 0; k < a->count; k++, number++) {
            if (a->frames[k].placed.image != page)
                continue;
            const char *key = frame_key(plan, a, k, number);
            cJSON *entry = add_object(d, frames, listed ? NULL : key);
            if (listed)
                zoe_json_add_text(&d->json, entry, "filename", key);
            describe_frame(d, entry, a, &a->frames[k]);
        }
}

/* ---- The rest of the file ---- */

static void describe_page(document *d, cJSON *parent, const zoe_page *page)
{
    zoe_json_add_text(&d->json, parent, "image", zoe_path_name(page->path));
    if (page->normals_path)
        zoe_json_add_text(&d->json, parent, "normalMap", zoe_path_name(page->normals_path));
    zoe_json_add_text(&d->json, parent, "format", "RGBA8888");
    add_numbers(d, parent, "size", "wh", (double[]){page->width, page->height});
    zoe_json_add_text(&d->json, parent, "scale", "1");
}

static void add_animations(document *d, cJSON *animations, cJSON *tags)
{
    const zoe_sheet_plan *plan = d->plan;
    uint32_t number = 0;
    for (const zoe_animation *a = plan->animations; a < plan->animations + plan->animation_count;
         a++) {
        cJSON *tag = add_object(d, tags, NULL), *keys = add_array(d, animations, a->name);
        zoe_json_add_text(&d->json, tag, "name", a->name);
        zoe_json_add_number(&d->json, tag, "from", number);
        zoe_json_add_number(&d->json, tag, "to", number + a->count - 1);
        zoe_json_add_text(&d->json, tag, "direction", "forward");
        if (a->once)
            zoe_json_add_text(&d->json, tag, "repeat", "1"); /* Aseprite writes it as text */
        add_travel(d, tag, a, whole_travel(plan, a));
        for (uint32_t k = 0; k < a->count; k++)
            zoe_json_add_text(&d->json, keys, NULL, frame_key(plan, a, k, number++));
    }
}

static void add_extension(document *d, cJSON *meta)
{
    const zoe_sheet_plan *plan = d->plan;
    const zoe_atlas *atlas = &plan->model->atlas;
    const float anchor[] = {atlas->anchor.x, atlas->anchor.y, atlas->anchor.z};
    const float yaw = atlas->yaw_degrees +
                      360 * (float)plan->animations->direction / (float)atlas->direction_count;
    cJSON *ours = add_object(d, meta, "zoetrope");
    zoe_json_add_number(&d->json, ours, "directions", plan->direction_count);
    zoe_json_add_number(&d->json, ours, "texelSize", atlas->texel_size);
    zoe_json_add(&d->json, ours, "anchor", cJSON_CreateFloatArray(anchor, 3));
    zoe_json_add_number(&d->json, ours, "yaw", fmodf(yaw, 360));
    zoe_json_add_number(&d->json, ours, "pitch", atlas->pitch_degrees);
    cJSON *clips = add_array(d, ours, "clips");
    for (uint32_t i = 0; i < plan->animation_count; i += plan->direction_count)
        zoe_json_add_text(&d->json, clips, NULL, plan->animations[i].clip_name);
}

static void add_related_files(document *d, cJSON *meta, uint32_t page)
{
    cJSON *list = add_array(d, meta, "related_multi_packs");
    for (uint32_t p = 0; p < d->sheet->layout.page_count; p++) {
        /* The first file names the others, and they name the first. */
        if ((p == 0) == (page == 0))
            continue;
        const char *name = zoe_page_path(zoe_path_name(d->sheet->path), p, ".json", d->plan->arena);
        zoe_json_add_text(&d->json, list, NULL, name ? name : "");
    }
}

/* The file of page 0 also holds what concerns the whole sheet. */
static bool add_file(document *d, uint32_t page, bool all_pages)
{
    const zoe_sheet_layout *layout = &d->sheet->layout;
    d->json = zoe_json_begin();
    cJSON *root = d->json.root, *textures = all_pages ? add_array(d, root, "textures") : NULL;
    for (uint32_t p = 0; all_pages && p < layout->page_count; p++) {
        cJSON *texture = add_object(d, textures, NULL);
        describe_page(d, texture, &layout->pages[p]);
        add_frames(d, add_array(d, texture, "frames"), p);
    }
    if (!all_pages)
        add_frames(d, add_object(d, root, "frames"), page);
    cJSON *animations = page == 0 ? add_object(d, root, "animations") : NULL;
    cJSON *meta = add_object(d, root, "meta");
    zoe_json_add_text(&d->json, meta, "app", "Zoetrope");
    zoe_json_add_text(&d->json, meta, "version", ZOE_VERSION);
    if (!all_pages)
        describe_page(d, meta, &layout->pages[page]);
    if (!all_pages && layout->page_count > 1)
        add_related_files(d, meta, page);
    if (page == 0) {
        add_animations(d, animations, add_array(d, meta, "frameTags"));
        add_extension(d, meta);
    }
    const char *path = d->sheet->path;
    return finish(d, page == 0 && zoe_path_is(path, ".json")
                         ? path
                         : zoe_page_path(path, page, ".json", d->plan->arena));
}

bool zoe_sheet_add_json(const zoe_sheet_export *sheet)
{
    document d = {sheet, &sheet->plan};
    d.locators = zoe_sheet_locators(d.plan, &d.locator_count);
    if (!d.locators)
        return false;
    if (sheet->layout.page_count > 1 && d.plan->options.engine != ZOE_NO_ENGINE)
        return add_file(&d, 0, true);
    for (uint32_t page = 0; page < sheet->layout.page_count; page++)
        if (!add_file(&d, page, false))
            return false;
    return true;
}

/* ---- Phaser's own list of animations ---- */

/* Unlike the tags, it says which animations loop. It expects the sheet to be loaded under the name
 * of its file. */
bool zoe_sheet_add_phaser_animations(const zoe_sheet_export *sheet)
{
    const zoe_sheet_plan *plan = &sheet->plan;
    const char *texture = zoe_path_with_ending(zoe_path_name(sheet->path), "", plan->arena);
    if (!texture)
        return zoe_fail_memory(plan->error);
    document d = {sheet, plan, .json = zoe_json_begin()};
    cJSON *list = add_array(&d, d.json.root, "anims");
    uint32_t number = 0;
    for (const zoe_animation *a = plan->animations; a < plan->animations + plan->animation_count;
         a++) {
        cJSON *entry = add_object(&d, list, NULL);
        zoe_json_add_text(&d.json, entry, "key", a->name);
        zoe_json_add_number(&d.json, entry, "repeat", a->once ? 0 : -1);
        cJSON *frames = add_array(&d, entry, "frames");
        uint32_t milliseconds = 0;
        for (uint32_t k = 0; k < a->count; k++) {
            cJSON *frame = add_object(&d, frames, NULL);
            zoe_json_add_text(&d.json, frame, "key", texture);
            zoe_json_add_text(&d.json, frame, "frame", frame_key(plan, a, k, number++));
            zoe_json_add_number(&d.json, frame, "duration", a->frames[k].milliseconds);
            milliseconds += a->frames[k].milliseconds;
        }
        zoe_json_add_number(&d.json, entry, "duration", milliseconds);
    }
    return finish(&d, zoe_path_with_ending(sheet->path, ".anims.json", plan->arena));
}
