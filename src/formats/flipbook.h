/* Helpers for formats that store numbered frames and do not describe their clips. */
#ifndef ZOE_FORMATS_FLIPBOOK_H
#define ZOE_FORMATS_FLIPBOOK_H

#include "asset/draft.h"

/* The limit for all clips together. A small file could otherwise repeat its frames without end. */
#define ZOE_MAX_FRAME_KEYS (16 * ZOE_MAX_FRAMES)

/* "run012" is the stem "run" and the number 12. */
typedef struct zoe_numbered {
    size_t stem_length, digit_count;
    uint32_t number; /* the last nine digits at most; 0 if there are none */
} zoe_numbered;

/* Looks only at the first `length` bytes. */
zoe_numbered zoe_split_number(const char *name, size_t length);

/* Returns the stem as a clip name, without trailing blanks, dots and dashes. Returns NULL when out
 * of memory. */
const char *zoe_stem_as_name(const char *name, size_t stem_length, zoe_arena *arena);

/* Makes the draft a per-vertex model of this one mesh. False when out of memory. */
bool zoe_flipbook_set_mesh(zoe_draft *draft, const zoe_draft_mesh *mesh,
                           const zoe_material *material);

/* Sets a per-vertex clip to end one frame after its last frame key. If the frames look like a
 * cycle, the clip blends back to its first frame in that time, and `frame_keys` must have room for
 * one more. Otherwise it holds its last frame. */
void zoe_clip_close(zoe_draft_clip *clip, const zoe_draft *draft, float frame_seconds);

#endif
