#include "formats/sheet/order.h"

#include "formats/io/bytes.h"
#include "formats/io/path.h"
#include "formats/io/table.h"

#include <string.h>

zoe_numbered zoe_split_frame_name(const char *name)
{
    const zoe_numbered whole = zoe_split_number(name, strlen(name));
    return whole.digit_count ? whole
                             : zoe_split_number(name, (size_t)(zoe_path_extension(name) - name));
}

bool zoe_sheet_restore_order(zoe_sheet_frames *frames, const cJSON *tag, zoe_arena *scratch,
                             zoe_error *error)
{
    zoe_table places = {scratch};
    for (uint32_t i = 0; i < frames->count; i++)
        zoe_table_put(&places, 0, frames->names[i], i);
    zoe_cell *cells = ZOE_TAKE(scratch, zoe_cell, frames->count);
    float *milliseconds = ZOE_TAKE(scratch, float, frames->count);
    uint32_t count = 0;
    for (; tag && !scratch->failed; tag = tag->next)
        for (uint32_t number = 0; count < frames->count; number++, count++) {
            const zoe_arena_mark mark = zoe_arena_save(scratch);
            const char *name =
                zoe_format(scratch, ZOE_SHEET_FRAME_NAME, zoe_json_text(tag, "name", ""), number);
            const uint32_t place = name ? zoe_table_find(&places, 0, name) : ZOE_NONE;
            zoe_arena_rewind(scratch, mark);
            if (place == ZOE_NONE)
                break;
            cells[count] = frames->cells[place];
            milliseconds[count] = frames->milliseconds[place];
        }
    if (scratch->failed)
        return zoe_fail_memory(error);
    if (count == frames->count) {
        frames->cells = cells;
        frames->milliseconds = milliseconds;
    }
    return true;
}

bool zoe_sheet_check_order(const zoe_sheet_frames *frames, const cJSON *root, zoe_error *error)
{
    const cJSON *first = zoe_json_first(root, "frames");
    if (!first || !first->string)
        return true;
    /* Stems in alphabetical order may be chance, unless a frame's own members are sorted too. */
    const bool members_sorted =
        first->child && first->child->string && strcmp(first->child->string, "duration") == 0;
    bool moved = false;
    for (uint32_t i = 1; i < frames->count; i++) {
        const char *before = frames->names[i - 1], *name = frames->names[i];
        if (strcmp(before, name) > 0)
            return true;
        const zoe_numbered a = zoe_split_frame_name(before), b = zoe_split_frame_name(name);
        const bool same_stem =
            a.stem_length == b.stem_length && strncmp(before, name, a.stem_length) == 0;
        moved |= same_stem ? b.number < a.number : members_sorted;
    }
    return !moved || zoe_fail(error, ZOE_BAD_INPUT,
                              "a tool has sorted the keys of \"frames\", so the tags count the "
                              "wrong frames; export the sheet again, or as an array");
}
