/* Tags refer to frames by their position in the file, which changes if a tool sorts the JSON's
 * keys. */
#ifndef ZOE_FORMATS_SHEET_ORDER_H
#define ZOE_FORMATS_SHEET_ORDER_H

#include "formats/flipbook.h"
#include "formats/sheet/frames.h"

/* How we name a frame, from its tag's name and its number in that. */
#define ZOE_SHEET_FRAME_NAME "%s_%03u"

/* "walk_10" and "walk_10.png" are both number 10. */
zoe_numbered zoe_split_frame_name(const char *name);

/* For our own sheets. Restores the order of the frames from their names, if none was renamed. */
bool zoe_sheet_restore_order(zoe_sheet_frames *frames, const cJSON *tag, zoe_arena *scratch,
                             zoe_error *error);

/* For other programs' sheets, whose frame names follow no rule. Fails if sorting has changed the
 * order. */
bool zoe_sheet_check_order(const zoe_sheet_frames *frames, const cJSON *root, zoe_error *error);

#endif
