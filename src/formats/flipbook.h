/* What formats made of numbered frames share: they say little or nothing about clips. */
#ifndef ZOE_FORMATS_FLIPBOOK_H
#define ZOE_FORMATS_FLIPBOOK_H

#include "asset/draft.h"

/* In all clips together. A short list can name the same frames again and again. */
#define ZOE_MAX_FRAME_KEYS (16 * ZOE_MAX_FRAMES)

/* "run012" is the stem "run" and the number 12. */
typedef struct zoe_numbered {
    size_t stem_length, digit_count;
    uint32_t number; /* the last nine digits at most; 0 if there are none */
} zoe_numbered;

/* Looks only at the first `length` bytes. */
zoe_numbered zoe_split_number(const char *name, size_t length);

/* The stem as a clip's name, without the blanks, dots and dashes that led to the number.
 * NULL when out of memory. */
const char *zoe_stem_as_name(const char *name, size_t stem_length, zoe_arena *arena);

/* Ends a per-vertex clip one frame's time after its last frame key. If the frames look like a cycle
 * it spends that time going back to the first, for which `frame_keys` must have room; otherwise it
 * holds. */
void zoe_clip_close(zoe_draft_clip *clip, const zoe_draft *draft, float frame_seconds);

#endif
