/* Tags count frames by their place in the file, and a tool that sorts a JSON's keys moves them. */
#ifndef ZOE_FORMATS_SHEET_ORDER_H
#define ZOE_FORMATS_SHEET_ORDER_H

#include "formats/flipbook.h"
#include "formats/sheet/frames.h"

/* How we name a frame, from its tag's name and its number in that. */
#define ZOE_SHEET_FRAME_NAME "%s_%03u"

/* "walk_10" and "walk_10.png" are both number 10. */
zoe_numbered zoe_split_frame_name(const char *name);

/* For our own sheets: puts the frames where their names say, if all still have the names we gave.
 */
bool zoe_sheet_restore_order(zoe_sheet_frames *frames, const cJSON *tag, zoe_arena *scratch,
                             zoe_error *error);

/* For others, whose names may mean anything: refuses a hash whose order was lost by sorting. */
bool zoe_sheet_check_order(const zoe_sheet_frames *frames, const cJSON *root, zoe_error *error);

#endif
