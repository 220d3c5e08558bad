/* Quake's formats hold no clips. They come from the frames' names, or from a list in the form of a
 * Quake 3 player's animation.cfg, with a row for each: first count looping fps // name */
#ifndef ZOE_FORMATS_QUAKE_CLIPS_H
#define ZOE_FORMATS_QUAKE_CLIPS_H

#include "formats/source.h"

typedef struct zoe_clip_row {
    const char *name;
    uint32_t first, count;
    uint32_t looping; /* how many of the last frames repeat; 0 holds the last */
    bool reversed;
    float frames_per_second;
} zoe_clip_row;

typedef struct zoe_clip_list {
    uint32_t count;
    zoe_clip_row *rows;
    bool stepped;
} zoe_clip_list;

/* Into the file's scratch arena. Messages name the file. */
bool zoe_clip_list_read(const zoe_source *file, zoe_clip_list *list, zoe_error *error);
void zoe_clip_list_write(const zoe_clip_list *list, zoe_buffer *out);

/* False when out of memory. */
bool zoe_clip_from_row(const zoe_clip_row *row, zoe_arena *arena, zoe_draft_clip *clip);

/* Gives a draft that has its frames the clips of PATH.cfg, if there is such a file. */
bool zoe_quake_listed_clips(const zoe_source *source, zoe_draft *draft, zoe_error *error);

/* Adds the clips that the names of frames `first` to `limit - 1` suggest. False when out of
 * memory. */
bool zoe_quake_named_clips(const char *const *names, uint32_t first, uint32_t limit,
                           float frames_per_second, zoe_draft *draft);

/* The listed clips, or else the named ones. */
bool zoe_quake_find_clips(const zoe_source *source, const char *const *frame_names,
                          float frames_per_second, zoe_draft *draft, zoe_error *error);

#endif
