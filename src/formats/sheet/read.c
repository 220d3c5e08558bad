/* Finds a sheet's clips: in Aseprite's tags, or else in Pixi's "animations", or else in the frames'
 * names. Our own sheets add "meta.zoetrope", which says that the tags come in runs, one tag for
 * each direction. */
#include "formats/sheet/sheet.h"

#include "asset/validate.h"
#include "core/letters.h"
#include "formats/flipbook.h"
#include "formats/io/path.h"
#include "formats/io/table.h"
#include "formats/reading.h"
#include "formats/sheet/frames.h"
#include "formats/sheet/order.h"
#include "formats/sheet/timeline.h"

#include <stdlib.h>
#include <string.h>

typedef struct sheet {
    zoe_sheet_frames frames;
    zoe_draft *draft;
    zoe_arena *scratch;
    zoe_error *error;
    uint64_t frame_key_count;
    bool *exported; /* for each frame; NULL if the sheet has them all */
} sheet;

/* Adds a clip. The caller sets the frame of each frame key and then calls time_clip(). Returns NULL
 * on failure. */
static zoe_draft_clip *add_clip(sheet *s, const char *name, uint32_t frame_key_count)
{
    zoe_draft *draft = s->draft;
    if (!zoe_validate_count(draft->clip_count + 1, ZOE_MAX_CLIPS, "clips", s->error) ||
        !zoe_validate_count(s->frame_key_count += frame_key_count, ZOE_MAX_FRAME_KEYS,
                            "frames in clips", s->error))
        return NULL;
    const zoe_draft_clip clip = {.name = zoe_arena_text(&draft->arena, name),
                                 .frame_key_count = frame_key_count,
                                 .frame_keys =
                                     ZOE_NEW(&draft->arena, zoe_frame_key, frame_key_count)};
    if (!name || draft->arena.failed ||
        !ZOE_APPEND(&draft->arena, draft->clips, draft->clip_count)) {
        (void)zoe_fail_memory(s->error);
        return NULL;
    }
    draft->clips[draft->clip_count] = clip;
    return &draft->clips[draft->clip_count++];
}

static void time_clip(const sheet *s, zoe_draft_clip *clip)
{
    float milliseconds = 0;
    for (uint32_t i = 0; i < clip->frame_key_count; i++) {
        clip->frame_keys[i].seconds = milliseconds / 1000;
        milliseconds += s->frames.milliseconds[clip->frame_keys[i].frame];
    }
    clip->duration_seconds = milliseconds / 1000;
}

/* ---- Tags ---- */

static bool read_range(const sheet *s, const cJSON *tag, uint32_t *from, uint32_t *count)
{
    uint32_t to = *from = ZOE_NONE;
    if (!zoe_json_below(tag, "from", s->frames.count, from, s->error) ||
        !zoe_json_below(tag, "to", s->frames.count, &to, s->error))
        return false;
    *count = to - *from + 1;
    return (to != ZOE_NONE && *from <= to) ||
           zoe_fail(s->error, ZOE_BAD_INPUT, "it needs a \"from\", and a \"to\" that is no less");
}

/* How many times a tag plays before it stops, or 0 for ever. Aseprite writes it as a string. */
static bool read_repeat(const sheet *s, const cJSON *tag, uint32_t *repeat)
{
    const char *text = zoe_json_text(tag, "repeat", NULL);
    *repeat = 0;
    if (!text)
        return zoe_json_below(tag, "repeat", UINT16_MAX + 1, repeat, s->error);
    const zoe_numbered split = zoe_split_number(text, strlen(text));
    *repeat = split.number;
    return (split.stem_length == 0 && split.number <= UINT16_MAX) ||
           zoe_fail(s->error, ZOE_BAD_INPUT, "\"repeat\" cannot be \"%.20s\"", text);
}

static bool add_tag(sheet *s, const cJSON *tag, const char *name)
{
    static const char *const ways[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    const char *direction = zoe_json_text(tag, "direction", ways[0]);
    uint32_t from, count, way = 0;
    while (way < ZOE_COUNT(ways) && !zoe_same_letters(direction, ways[way]))
        way++;
    if (way == ZOE_COUNT(ways))
        return zoe_fail(s->error, ZOE_BAD_INPUT, "the direction \"%.40s\" is unknown", direction);
    uint32_t repeat;
    if (!read_range(s, tag, &from, &count) || !read_repeat(s, tag, &repeat))
        return false;
    /* Ping-pong does not show a frame twice where it turns, and each direction is one repeat. */
    const bool turns = way >= 2 && count > 1;
    const uint32_t period = turns ? 2 * count - 2 : count;
    zoe_draft_clip *clip = add_clip(s, name,
                                    !repeat ? period
                                    : turns ? repeat * (count - 1) + 1
                                            : repeat * count);
    if (!clip)
        return false;
    clip->once = repeat > 0;
    for (uint32_t i = 0; i < clip->frame_key_count; i++) {
        const uint32_t step = i % period < count ? i % period : period - i % period;
        clip->frame_keys[i].frame = from + (way % 2 ? count - 1 - step : step);
    }
    time_clip(s, clip);
    return true;
}

static bool is_left_out(const sheet *s, const cJSON *tag)
{
    uint32_t from, count;
    if (!s->exported || !read_range(s, tag, &from, &count))
        return false;
    while (count > 0 && !s->exported[from + count - 1])
        count--;
    return count == 0;
}

static bool clips_from_tags(sheet *s, const cJSON *tag)
{
    for (; tag; tag = tag->next) {
        const char *name = zoe_json_text(tag, "name", "");
        if (is_left_out(s, tag))
            zoe_warn(s->error, "the sheet has no frame of the tag \"%.60s\"", name);
        else if (!add_tag(s, tag, name))
            return zoe_fail_in(s->error, "tag \"%.60s\"", name);
    }
    return true;
}

/* Makes a clip of each run of tags, and gathers its cells as [frame][direction]. */
static bool clips_from_runs(sheet *s, const cJSON *tag, const cJSON *names, zoe_cell *cells)
{
    zoe_draft *draft = s->draft;
    const uint32_t directions = draft->atlas.direction_count;
    for (const cJSON *name = names; name; name = name->next) {
        if (!add_tag(s, tag, cJSON_IsString(name) ? name->valuestring : ""))
            return zoe_fail_in(s->error, "tag %u", draft->clip_count * directions);
        zoe_draft_clip *clip = &draft->clips[draft->clip_count - 1];
        for (uint32_t d = 0, from, count; d < directions; d++, tag = tag->next) {
            if (!tag || !read_range(s, tag, &from, &count) || count != clip->frame_key_count ||
                !zoe_same_letters(zoe_json_text(tag, "direction", "forward"), "forward") ||
                (draft->frame_count + count) * directions > s->frames.count)
                return zoe_fail(s->error, ZOE_BAD_INPUT,
                                "the tags no longer match \"meta.zoetrope\"; delete that member");
            for (uint32_t i = 0; i < count; i++)
                cells[(draft->frame_count + i) * directions + d] = s->frames.cells[from + i];
        }
        for (uint32_t i = 0; i < clip->frame_key_count; i++)
            clip->frame_keys[i].frame = draft->frame_count++;
    }
    return true;
}

/* ---- Names ---- */

/* `numbers` leads from a frame's name to its number. */
static bool add_animation(sheet *s, const cJSON *list, const zoe_table *numbers)
{
    zoe_draft_clip *clip =
        add_clip(s, list->string ? list->string : "", (uint32_t)cJSON_GetArraySize(list));
    if (!clip)
        return false;
    zoe_frame_key *frame_key = clip->frame_keys;
    for (const cJSON *item = list->child; item; item = item->next, frame_key++) {
        const char *name = cJSON_IsString(item) ? item->valuestring : "";
        frame_key->frame = zoe_table_find(numbers, 0, name);
        if (frame_key->frame == ZOE_NONE)
            return zoe_fail(s->error, ZOE_BAD_INPUT,
                            "animation \"%.60s\": there is no frame \"%.60s\"", clip->name, name);
    }
    time_clip(s, clip);
    return true;
}

typedef struct numbered_frame {
    const char *stem;
    uint32_t group, number, frame;
} numbered_frame;

static int compare_frames(const void *left, const void *right)
{
    const numbered_frame *a = left, *b = right;
    if (a->group != b->group)
        return a->group < b->group ? -1 : 1;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    return (a->frame > b->frame) - (a->frame < b->frame);
}

/* "walk_10.png" is frame 10 of "walk", wherever the packer has put it. */
static bool clips_from_names(sheet *s)
{
    const uint32_t count = s->frames.count;
    zoe_table groups = {s->scratch};
    numbered_frame *order = ZOE_NEW(s->scratch, numbered_frame, count);
    for (uint32_t i = 0; order && i < count; i++) {
        const char *name = s->frames.names[i];
        const zoe_numbered split = zoe_split_frame_name(name);
        const char *stem = zoe_stem_as_name(name, split.stem_length, s->scratch);
        order[i] = (numbered_frame){stem, zoe_table_put(&groups, 0, stem, i), split.number, i};
    }
    if (!order || s->scratch->failed)
        return zoe_fail_memory(s->error);
    qsort(order, count, sizeof *order, compare_frames);
    for (uint32_t first = 0, end; first < count; first = end) {
        for (end = first + 1; end < count && order[end].group == order[first].group;)
            end++;
        zoe_draft_clip *clip = add_clip(s, order[first].stem, end - first);
        if (!clip)
            return false;
        for (uint32_t i = first; i < end; i++)
            clip->frame_keys[i - first].frame = order[i].frame;
        time_clip(s, clip);
    }
    return true;
}

/* ---- The sheet ---- */

static bool read_extension(const cJSON *ours, zoe_atlas *atlas, zoe_error *error)
{
    float anchor[3] = {0};
    if (!zoe_json_below(ours, "directions", ZOE_MAX_DIRECTIONS + 1, &atlas->direction_count,
                        error) ||
        !zoe_json_float(ours, "texelSize", &atlas->texel_size, error) ||
        !zoe_json_float(ours, "yaw", &atlas->yaw_degrees, error) ||
        !zoe_json_floats(ours, "anchor", 3, anchor, error))
        return zoe_fail_in(error, "\"meta.zoetrope\"");
    atlas->anchor = (zoe_vec3){anchor[0], anchor[1], anchor[2]};
    return true;
}

/* Each pack may list the clips, or some of them. A name counts once. */
static bool clips_from_packs(sheet *s, const zoe_sheet_packs *packs)
{
    zoe_table numbers = {s->scratch}, listed = {s->scratch};
    for (uint32_t i = 0; i < s->frames.count; i++)
        if (zoe_table_put(&numbers, 0, s->frames.names[i], i) == ZOE_NONE)
            return zoe_fail_memory(s->error);
    for (uint32_t p = 0; p < packs->count; p++)
        for (const cJSON *list = zoe_json_first(packs->items[p].root, "animations"); list;
             list = list->next)
            if (zoe_table_put(&listed, 0, list->string, p) == p &&
                !add_animation(s, list, &numbers))
                return false;
    return s->draft->clip_count || clips_from_names(s);
}

static bool read_sheet(const zoe_sheet_packs *packs, zoe_draft *draft, zoe_error *error)
{
    sheet s = {.draft = draft, .scratch = packs->items->file.scratch, .error = error};
    const cJSON *ours = zoe_sheet_packs_meta(packs, "zoetrope");
    const cJSON *tag_list = zoe_sheet_packs_meta(packs, "frameTags");
    const cJSON *tags = tag_list ? tag_list->child : NULL;
    draft->technique = ZOE_SPRITE;
    draft->atlas = (zoe_atlas){.direction_count = 1, .texel_size = 1};
    if (!zoe_sheet_frames_read(packs, draft, &s.frames, error) ||
        (ours && !zoe_sheet_restore_order(&s.frames, tags, s.scratch, error)) ||
        !read_extension(ours, &draft->atlas, error))
        return false;
    if (!ours && tags &&
        !(zoe_validate_count((uint64_t)cJSON_GetArraySize(tag_list), ZOE_MAX_CLIPS, "clips",
                             error) &&
          zoe_sheet_check_order(&s.frames, packs->items->root, error) &&
          zoe_sheet_restore_timeline(&s.frames, tags, &s.exported, s.scratch, error)))
        return false;
    zoe_cell *cells = ZOE_COPY(&draft->arena, s.frames.cells, s.frames.count);
    if (!cells)
        return zoe_fail_memory(error);
    draft->atlas.cells = cells;

    if (ours)
        return clips_from_runs(&s, tags, zoe_json_first(ours, "clips"), cells);
    draft->frame_count = s.frames.count;
    return tags ? clips_from_tags(&s, tags) : clips_from_packs(&s, packs);
}

bool zoe_sheet_read(const zoe_source *source, zoe_draft *draft, zoe_error *error)
{
    zoe_sheet_packs packs;
    const bool ok = zoe_sheet_packs_open(source, &packs, error) && read_sheet(&packs, draft, error);
    zoe_sheet_packs_close(&packs);
    return ok;
}
