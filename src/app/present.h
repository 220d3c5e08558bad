/* A show, in the window or written to a file. */
#ifndef ZOE_APP_PRESENT_H
#define ZOE_APP_PRESENT_H

#include "app/cli/selection.h"
#include "viewer/show.h"

/* ".png" and ".gif" */
const char *zoe_picture_extensions(uint32_t i);

/* What every show takes from the request. `selection` must outlive the show. */
bool zoe_settings_for(zoe_session *session, const zoe_selection *selection,
                      zoe_show_settings *settings);

/* Writes --out, as a PNG of the first moment or a GIF of one loop, or else opens the window. */
bool zoe_present(zoe_session *session, const zoe_show_kind *kind, zoe_show_settings settings);

/* Of a picture that has no gaps between its rows. */
static inline zoe_image zoe_image_of(const zoe_picture *picture)
{
    return (zoe_image){(uint32_t)picture->width, (uint32_t)picture->height, picture->pixels};
}

#endif
