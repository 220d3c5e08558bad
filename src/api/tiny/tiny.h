/* The way in for a microcontroller: one character from a pack, drawn strip by strip in one block
 * of the caller's memory. It only arranges the parts that the desktop uses, so for several
 * characters, do as tiny.c does. See docs/microcontrollers.md. */
#ifndef ZOE_API_TINY_TINY_H
#define ZOE_API_TINY_TINY_H

#include "scene/renderer.h"

/* Is given the picture's rows from `top` on. The next strip overwrites these pixels. */
typedef void zoe_display(void *user, const zoe_picture *strip, int32_t top);

typedef struct zoe_tiny_setup {
    const void *pack; /* borrowed for as long as it is played */
    size_t pack_size;
    const zoe_backend *backend; /* of the pack's technique, and the only one that gets linked */
    int32_t width, height;
    int32_t strip_height; /* 0 means 16, the height of a tile: fewer rows cost more time */
    zoe_pixel_format format;
    zoe_style style;
    zoe_display *display;
    void *user;
} zoe_tiny_setup;

typedef struct zoe_tiny {
    /* Yours to change between frames. They start with the rest pose in full view. */
    zoe_actor actor;
    zoe_scene scene;

    zoe_tiny_setup setup;
    zoe_renderer *renderer;
    void *strip;
} zoe_tiny;

/* The size of the block, which may have any alignment. It is enough for every pose and camera
 * that clips no triangle; bytes beyond it are used for clipping. To look into the pack this
 * borrows `scratch`, a few kilobytes (it says how many if they are too few). 0 on failure. */
size_t zoe_tiny_memory_needed(const zoe_tiny_setup *setup, void *scratch, size_t scratch_bytes,
                              zoe_error *error);

/* The result lives in the block, and needs no closing. NULL on failure. */
zoe_tiny *zoe_tiny_open(const zoe_tiny_setup *setup, void *memory, size_t bytes, zoe_error *error);

/* Sends the strips from top to bottom, or none on failure. */
bool zoe_tiny_draw(zoe_tiny *tiny, zoe_error *error);

#endif
