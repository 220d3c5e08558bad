/* Aseprite can leave frames out of a sheet: empty ones, or all but one tag's. It still writes every
 * tag, with the numbers that its frames had on the timeline. */
#ifndef ZOE_FORMATS_SHEET_TIMELINE_H
#define ZOE_FORMATS_SHEET_TIMELINE_H

#include "formats/sheet/frames.h"

/* If the sheet is such an export, puts each frame back at its number, with blank frames between.
 * `*exported` then says which frames were in the sheet; otherwise it is NULL. */
bool zoe_sheet_restore_timeline(zoe_sheet_frames *frames, const cJSON *tags, bool **exported,
                                zoe_arena *scratch, zoe_error *error);

#endif
