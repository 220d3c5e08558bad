#include "formats/sheet/timeline.h"

#include "asset/validate.h"
#include "formats/io/path.h"
#include "formats/sheet/order.h"

#include <string.h>

typedef struct tag_range {
    uint32_t from, count;
} tag_range;

/* A faulty tag has no frames here. It is refused later, when its clip is made. */
static tag_range range_of(const cJSON *tag)
{
    zoe_error ignored = {0};
    uint32_t from = ZOE_NONE, to = 0;
    const bool sound = zoe_json_below(tag, "from", ZOE_MAX_FRAMES, &from, &ignored) &&
                       zoe_json_below(tag, "to", ZOE_MAX_FRAMES, &to, &ignored) && from <= to;
    return sound ? (tag_range){from, to - from + 1} : (tag_range){0};
}

/* The tag that a name such as "hero #walk 3.aseprite" holds, or NULL. */
static const cJSON *tag_in_name(const char *name, size_t stem_length, const cJSON *tag)
{
    const char *mark = strstr(name, " #");
    for (; mark && tag; tag = tag->next) {
        const char *own = zoe_json_text(tag, "name", "");
        const size_t length = strlen(own);
        if (mark + length + 3 == name + stem_length && strncmp(mark + 2, own, length) == 0)
            return tag;
    }
    return NULL;
}

/* Reads the numbers in Aseprite's default names. False if the frames are named in another way. */
static bool read_numbers(const zoe_sheet_frames *frames, const cJSON *tags, uint32_t *numbers,
                         bool *by_tag)
{
    for (uint32_t i = 0; i < frames->count; i++) {
        const zoe_numbered split = zoe_split_frame_name(frames->names[i]);
        const cJSON *tag = tag_in_name(frames->names[i], split.stem_length, tags);
        *by_tag |= tag != NULL;
        numbers[i] = split.number + (tag ? range_of(tag).from : 0);
        if (!zoe_path_is(frames->names[i], ".ase .aseprite") || !split.digit_count ||
            (i > 0 && numbers[i] <= numbers[i - 1]))
            return false;
    }
    return true;
}

/* Frames that count from zero with no gap are either one tag's, or the whole timeline's with empty
 * frames at its end. Gives the timeline number of the first. */
static bool find_start(uint32_t count, const cJSON *tags, uint32_t *start, zoe_error *error)
{
    uint32_t fitting = 0;
    bool all_begin = true;
    for (const cJSON *tag = tags; tag; tag = tag->next) {
        const tag_range range = range_of(tag);
        all_begin &= range.from < count;
        if (range.count == count && (!fitting || range.from != *start)) {
            *start = range.from;
            fitting++;
        }
    }
    return fitting == 1 || (fitting == 0 && all_begin) ||
           zoe_fail(error, ZOE_BAD_INPUT,
                    "the sheet has only some of the frames that its tags count, and does not say "
                    "which; export all frames, or with --split-tags, or without the tags");
}

bool zoe_sheet_restore_timeline(zoe_sheet_frames *frames, const cJSON *tags, bool **exported,
                                zoe_arena *scratch, zoe_error *error)
{
    const uint32_t count = frames->count;
    uint32_t *numbers = ZOE_NEW(scratch, uint32_t, count), length = 0, start = 0;
    bool by_tag = false;
    *exported = NULL;
    if (!numbers)
        return zoe_fail_memory(error);
    if (!read_numbers(frames, tags, numbers, &by_tag))
        return true;
    for (const cJSON *tag = tags; tag; tag = tag->next)
        length = ZOE_MAX(length, range_of(tag).from + range_of(tag).count);
    const bool gaps = numbers[count - 1] - numbers[0] >= count;
    if (!gaps && !by_tag && length <= count)
        return true;
    if (!gaps && !by_tag && numbers[0] == 0 && !find_start(count, tags, &start, error))
        return false;
    length = ZOE_MAX(length, start + numbers[count - 1] + 1);
    if (!zoe_validate_count(length, ZOE_MAX_FRAMES, "frames", error))
        return false;

    zoe_cell *cells = ZOE_NEW(scratch, zoe_cell, length);
    float *milliseconds = ZOE_NEW(scratch, float, length);
    *exported = ZOE_NEW(scratch, bool, length);
    if (!cells || !milliseconds || !*exported)
        return zoe_fail_memory(error);
    /* The sheet does not say how long a blank frame lasted. It gets the time of the one before. */
    for (uint32_t f = 0, next = 0; f < length; f++) {
        (*exported)[f] = next < count && start + numbers[next] == f;
        if ((*exported)[f])
            cells[f] = frames->cells[next++];
        milliseconds[f] = frames->milliseconds[ZOE_MAX(next, 1) - 1];
    }
    *frames = (zoe_sheet_frames){length, .cells = cells, .milliseconds = milliseconds};
    return true;
}
