/* The frames of a sheet's JSON, in the file's order. */
#ifndef ZOE_FORMATS_SHEET_FRAMES_H
#define ZOE_FORMATS_SHEET_FRAMES_H

#include "formats/sheet/packs.h"

typedef struct zoe_sheet_frames {
    uint32_t count;
    const char **names; /* the JSON's own */
    zoe_cell *cells;
    bool *rotated;
    float *milliseconds;
} zoe_sheet_frames;

/* Gives the draft the sheet's images. The arrays are in the scratch arena. No cell that comes back
 * is still rotated. */
bool zoe_sheet_frames_read(const zoe_sheet_packs *packs, zoe_draft *draft, zoe_sheet_frames *frames,
                           zoe_error *error);

#endif
