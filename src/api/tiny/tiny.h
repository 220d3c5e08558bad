/* The desktop's floating-point renderer on a microcontroller. It draws one character from a pack,
 * strip by strip, in one block of the caller's memory. For several characters, set up the same
 * parts as tiny.c does. See docs/microcontrollers.md. */
#ifndef ZOE_API_TINY_TINY_H
#define ZOE_API_TINY_TINY_H

#include "scene/renderer.h"

/* Receives a strip whose first row is `top`. The next strip overwrites these pixels. */
typedef void zoe_display(void *user, const zoe_picture *strip, int32_t top);

typedef struct zoe_tiny_setup {
    const void *pack; /* must stay valid while it is played */
    size_t pack_size;
    const zoe_backend *backend; /* must match the pack's technique; no other is linked */
    int32_t width, height;
    int32_t strip_height; /* 0 means 16, the height of a tile. Fewer rows take more time. */
    zoe_pixel_format format;
    zoe_style style;
    zoe_display *display;
    void *user;
} zoe_tiny_setup;

typedef struct zoe_tiny {
    /* You may change these between frames. At first they show the whole rest pose. */
    zoe_actor actor;
    zoe_scene scene;

    zoe_tiny_setup setup;
    zoe_renderer *renderer;
    void *strip;
} zoe_tiny;

/* Returns the size of the block, or 0 on failure. The block may have any alignment. This size is
 * enough for every pose and camera that clips no triangle; any further bytes are used for clipping.
 * Reading the pack needs a few kilobytes of `scratch`. If it is too small, the error has the size.
 */
size_t zoe_tiny_memory_needed(const zoe_tiny_setup *setup, void *scratch, size_t scratch_bytes,
                              zoe_error *error);

/* The result is stored in the block and needs no closing. Returns NULL on failure. */
zoe_tiny *zoe_tiny_open(const zoe_tiny_setup *setup, void *memory, size_t bytes, zoe_error *error);

/* Sends the strips from top to bottom, or none on failure. */
bool zoe_tiny_draw(zoe_tiny *tiny, zoe_error *error);

#endif
