/* --framebuffer: plays a show with no window system, by writing raw frames. */
#ifndef ZOE_APP_FRAMEBUFFER_H
#define ZOE_APP_FRAMEBUFFER_H

#include "app/session.h"
#include "viewer/show.h"

/* How a screen stores its pixels. Each pixel is a little-endian number. */
typedef struct zoe_screen_layout {
    zoe_size size;
    size_t pitch; /* bytes from one row to the next */
    uint32_t pixel_bytes;
    struct {
        uint32_t shift, bits; /* a channel that is not stored has no bits */
    } channels[4];            /* red, green, blue and alpha */
} zoe_screen_layout;

/* Copies an RGBA picture to the middle of the screen, enlarged by the greatest whole number that
 * fits. The picture must be no larger than the screen. The border is left as it is. */
void zoe_screen_copy(const zoe_screen_layout *layout, const zoe_picture *picture, uint8_t *screen);

/* A Linux framebuffer device shows the frames until the program is stopped. A pipe receives them
 * until its reader closes it. A regular file receives one loop. */
bool zoe_framebuffer_run(zoe_session *session, zoe_show *show);

#endif
