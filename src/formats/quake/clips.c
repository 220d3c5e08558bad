#include "formats/quake/clips.h"

#include "asset/validate.h"
#include "core/letters.h"
#include "formats/flipbook.h"
#include "formats/io/lines.h"
#include "formats/io/path.h"
#include "formats/io/table.h"
#include "formats/reading.h"

#include <string.h>

/* ---- Lists ---- */

static bool read_row(char *line, zoe_clip_row *row, zoe_error *error)
{
    float numbers[4];
    for (int i = 0; i < 4; i++) {
        if (!zoe_take_float(&line, &numbers[i], error))
            return false;
        if (i < 3 && (numbers[i] != floorf(numbers[i]) || fabsf(numbers[i]) > ZOE_MAX_FRAMES))
            return zoe_fail(error, ZOE_BAD_INPUT, "frames are counted in whole numbers up to %u",
                            ZOE_MAX_FRAMES);
    }
    if (numbers[0] < 0 || numbers[3] < 0)
        return zoe_fail(error, ZOE_BAD_INPUT, "the first frame and the rate cannot be negative");
    if (*line >= '0' && *line <= '9')
        return zoe_fail(error, ZOE_BAD_INPUT, "a row has four numbers: first, count, looping, fps");
    row->first = (uint32_t)numbers[0];
    row->count = (uint32_t)zoe_max(fabsf(numbers[1]), 1);
    row->reversed = numbers[1] < 0;
    row->looping = (uint32_t)zoe_clamp(numbers[2], 0, (float)row->count);
    row->frames_per_second = numbers[3] > 0 ? numbers[3] : 1;
    return true;
}

/* Settings that do not bear on the animation, such as "sex m" and "footsteps boot", are passed
 * over. Among the rows, any other word would shift all that follow to the wrong clip. */
static bool read_setting(char *line, zoe_clip_list *list, zoe_error *error)
{
    static const char *const known[] = {"stepped",    "sex",       "footsteps",
                                        "headoffset", "fixedlegs", "fixedtorso"};
    const char *word = zoe_take_word(&line);
    list->stepped |= zoe_same_letters(word, known[0]);
    for (size_t i = 0; i < ZOE_COUNT(known); i++)
        if (zoe_same_letters(word, known[i]))
            return true;
    const bool is_word = (*word | 32) >= 'a' && (*word | 32) <= 'z';
    return (is_word && list->count == 0) ||
           zoe_fail(error, ZOE_BAD_INPUT, "\"%.40s\" is not a number; comments start with //",
                    word);
}

static bool read_line(char *line, zoe_arena *arena, zoe_clip_list *list, zoe_error *error)
{
    char *comment = strstr(line, "//");
    if (comment)
        *comment = 0;
    if (!*line || *line == '#' || *line == ';')
        return true;
    if (!strchr("0123456789+-", *line))
        return read_setting(line, list, error);
    if (!zoe_validate_count(list->count + 1, ZOE_MAX_CLIPS, "clips", error))
        return false;
    if (!ZOE_APPEND(arena, list->rows, list->count))
        return zoe_fail_memory(error);
    list->rows[list->count].name = comment ? zoe_trim(comment + 2) : "";
    return read_row(line, &list->rows[list->count++], error);
}

bool zoe_clip_list_read(const zoe_source *file, zoe_clip_list *list, zoe_error *error)
{
    zoe_lines lines;
    *list = (zoe_clip_list){0};
    if (!zoe_lines_open(file, &lines, error))
        return zoe_fail_in(error, "%s", file->path);
    zoe_drop_block_comments(lines.rest);
    for (char *line; (line = zoe_lines_next(&lines));)
        if (!read_line(line, file->scratch, list, error))
            return zoe_fail_in(error, "%s, line %u", file->path, lines.number);
    return true;
}

void zoe_clip_list_write(const zoe_clip_list *list, zoe_buffer *out)
{
    zoe_buffer_print(out, "// first frame, frames, looping frames, frames per second\n%s",
                     list->stepped ? "stepped\n" : "");
    for (uint32_t i = 0; i < list->count; i++) {
        const zoe_clip_row *row = &list->rows[i];
        zoe_buffer_print(out, "%u\t%u\t%u\t%.7g\t// ", row->first, row->count, row->looping,
                         (double)row->frames_per_second);
        for (const char *c = row->name; *c; c++)
            zoe_buffer_u8(out, (uint8_t)ZOE_MAX((uint8_t)*c, ' '));
        zoe_buffer_u8(out, '\n');
    }
}

bool zoe_clip_from_row(const zoe_clip_row *row, zoe_arena *arena, zoe_draft_clip *clip)
{
    *clip = (zoe_draft_clip){.name = zoe_arena_text(arena, row->name),
                             .frame_key_count = row->count + (row->looping > 0),
                             .frame_keys = ZOE_NEW(arena, zoe_frame_key, row->count + 1),
                             .once = row->looping == 0 && row->count > 1};
    if (!clip->name || !clip->frame_keys)
        return false;
    for (uint32_t i = 0; i < clip->frame_key_count; i++) {
        const uint32_t step = i < row->count ? i : row->count - row->looping;
        clip->frame_keys[i] =
            (zoe_frame_key){(float)i / row->frames_per_second,
                            row->first + (row->reversed ? row->count - 1 - step : step)};
    }
    clip->duration_seconds = clip->frame_keys[clip->frame_key_count - 1].seconds;
    return true;
}

static bool clips_from_list(const zoe_source *file, zoe_draft *draft, zoe_error *error)
{
    zoe_clip_list list;
    if (!zoe_clip_list_read(file, &list, error))
        return false;
    draft->stepped = list.stepped;
    draft->clips = ZOE_NEW(&draft->arena, zoe_draft_clip, list.count);
    uint64_t frame_keys = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        if (list.rows[i].first + list.rows[i].count > draft->frame_count)
            return zoe_fail(error, ZOE_BAD_INPUT,
                            "%s: clip %u runs past the model's %u frames; mend or delete the list",
                            file->path, i, draft->frame_count);
        if (!zoe_validate_count(frame_keys += list.rows[i].count, ZOE_MAX_FRAME_KEYS,
                                "frames in clips", error))
            return false;
        if (!draft->clips || !zoe_clip_from_row(&list.rows[i], &draft->arena, &draft->clips[i]))
            return zoe_fail_memory(error);
    }
    draft->clip_count = list.count;
    return true;
}

/* ---- Names ---- */

/* As in pain101 ... pain104, pain201: there the hundreds number the clip. */
static bool starts_hundred(zoe_numbered name)
{
    return name.digit_count == 3 && name.number >= 100 && name.number % 100 <= 1;
}

static bool follows(const char *before, const char *after)
{
    const zoe_numbered a = zoe_split_number(before, strlen(before));
    const zoe_numbered b = zoe_split_number(after, strlen(after));
    return a.stem_length == b.stem_length && strncmp(before, after, a.stem_length) == 0 &&
           b.number >= a.number && !(starts_hundred(b) && b.number > a.number + 1);
}

bool zoe_quake_named_clips(const char *const *names, uint32_t first, uint32_t limit,
                           float frames_per_second, zoe_draft *draft)
{
    for (uint32_t end; first < limit; first = end) {
        for (end = first + 1; end < limit && follows(names[end - 1], names[end]);)
            end++;
        const zoe_numbered split = zoe_split_number(names[first], strlen(names[first]));
        const zoe_clip_row row = {zoe_stem_as_name(names[first],
                                                   split.stem_length + starts_hundred(split),
                                                   &draft->arena),
                                  first, end - first, .frames_per_second = frames_per_second};
        if (!row.name || !ZOE_APPEND(&draft->arena, draft->clips, draft->clip_count) ||
            !zoe_clip_from_row(&row, &draft->arena, &draft->clips[draft->clip_count]))
            return false;
        draft->clips[draft->clip_count].once = false; /* names do not say */
        zoe_clip_close(&draft->clips[draft->clip_count++], draft, 1 / frames_per_second);
    }
    return true;
}

bool zoe_quake_listed_clips(const zoe_source *source, zoe_draft *draft, zoe_error *error)
{
    const char *name =
        zoe_format(source->scratch, "%s.cfg", source->path ? zoe_path_name(source->path) : "");
    zoe_source file;
    if (name && zoe_path_find(source->path, name, source->scratch))
        return zoe_source_open(source, name, &file, error) && clips_from_list(&file, draft, error);
    return !source->scratch->failed || zoe_fail_memory(error);
}

bool zoe_quake_find_clips(const zoe_source *source, const char *const *frame_names,
                          float frames_per_second, zoe_draft *draft, zoe_error *error)
{
    return zoe_quake_listed_clips(source, draft, error) &&
           (draft->clip_count ||
            zoe_quake_named_clips(frame_names, 0, draft->frame_count, frames_per_second, draft) ||
            zoe_fail_memory(error));
}
