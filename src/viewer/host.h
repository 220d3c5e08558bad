/* The interface for a host that lays out a show by itself, such as a web page. The host gets the
 * controls, text and figures as data, and the show draws only the pictures, each at the size that
 * the host asks for. The window uses zoe_show_draw() instead, which draws everything.
 *
 * Create the show with `interactive` and `hosted` set. Then, for each frame:
 *
 *     zoe_show_advance(show, elapsed_seconds);
 *     zoe_page page;
 *     if (zoe_show_draw_panels(show, surface_for, user, &page, &error))
 *         update_the_document(&page);
 *
 * and stop asking for frames while zoe_show_is_idle() is true. All text is plain UTF-8. Some of it
 * comes from the user's files, so it must never be read as markup.
 *
 * | The user                          | The host calls                                    |
 * | changes a control or picks a step | zoe_show_set(show, control->name, "0.5", &error)  |
 * | uses the timeline or its buttons  | zoe_show_set() with "time", "paused" or "speed"   |
 * | presses Reset                     | zoe_show_restore(show, "", &error)                |
 * | drags, clicks or zooms a picture  | zoe_show_point()                                  |
 * | presses a panel that is a button  | zoe_show_activate()                               |
 * | presses a key over a picture      | zoe_show_handle(), as in the window               |
 * | copies or opens a link            | zoe_show_save() and zoe_show_restore()            |
 */
#ifndef ZOE_VIEWER_HOST_H
#define ZOE_VIEWER_HOST_H

#include "viewer/panel.h"
#include "viewer/show.h"

/* Everything that a frame says. It is valid until the show is next drawn, restarted or destroyed.
 * The controls are the same from one frame to the next, apart from `value`, `y` and `disabled`. The
 * panels may differ in every frame, but usually change only with the step. */
typedef struct zoe_page {
    const zoe_show_kind *kind; /* its name, title, summary and subject; see viewer/stage.h */
    const char *subtitle;
    const char *caption; /* what to notice now; or NULL */
    const char *help;    /* or NULL */
    const char *message; /* an error or a warning, or NULL; zoe_show_notify(show, "") clears it */
    uint32_t control_count, panel_count;
    const zoe_control *controls;
    const zoe_control *steps;        /* the control whose choices are the lesson's steps; or NULL */
    const zoe_panel *panels;         /* in reading order */
    float seconds, timeline_seconds; /* the timeline's position and length; 0 if it has none */
    float loop_position;             /* in seconds; the loop may hold the timeline several times */
    float speed;                     /* a power of two, from 1/8 to 4 */
    bool paused;
    bool scripted; /* the controls are following their scripts */
    bool busy;     /* more is to come, such as a bake */
} zoe_page;

/* Where one panel's picture is drawn. */
typedef struct zoe_surface {
    zoe_picture picture; /* ZOE_RGBA8888, of any size. With no pixels, the picture is skipped. */
    float scale;         /* pixels to a point, which sets the size of lines and of chart text */
} zoe_surface;

/* Called once for each panel that has a picture, in order. The panel is complete apart from its
 * labels. Each surface must stay valid until zoe_show_draw_panels() returns. */
typedef zoe_surface zoe_surface_source(void *user, uint32_t index, const zoe_panel *panel);

/* Draws a frame. Every pixel of each surface is made opaque. With no source, it only fills the
 * page, which is cheap. */
bool zoe_show_draw_panels(zoe_show *show, zoe_surface_source *source, void *user, zoe_page *page,
                          zoe_error *error);

/* A pointer event on a panel's picture. `event->at` is in pixels of its last surface. After
 * ZOE_POINTER_DOWN, send the moves and the release to the same panel. A drag orbits the camera, the
 * wheel zooms, and a click picks something in the picture or activates the panel. */
void zoe_show_point(zoe_show *show, uint32_t panel, const zoe_event *event);

/* Does what a click does on a panel that has `sets` or `opens`. */
void zoe_show_activate(zoe_show *show, uint32_t panel);

/* Sets a control as the user would, which stops the scripts. Numbers are held to their range.
 *
 * | Name     | Value                                                                        |
 * | a slider | a number                                                                     |
 * | a toggle | 0 or 1                                                                       |
 * | a choice | the text of the choice, or '#' and its index from 0                          |
 * | a pad    | "x,y"                                                                        |
 * | time     | seconds from the start of the loop; the camera stays where it is             |
 * | paused   | 0 or 1                                                                       |
 * | speed    | a number from 0.125 to 4, which is rounded to a power of two                 |
 * | camera   | "yaw,pitch,zoom", with the angles in degrees                                 |
 *
 * An unknown name or a malformed value is ZOE_BAD_USAGE, and changes nothing. */
bool zoe_show_set(zoe_show *show, const char *name, const char *value, zoe_error *error);

/* Writes the whole state as a URL query, such as "clip=run&look=ps1&time=0.25&paused=1", with the
 * names and values of zoe_show_set(). Defaults are left out, and so is the time unless the show is
 * paused. The name of the show and its model are the host's to add. Like snprintf(), it returns the
 * full length even when that does not fit. */
size_t zoe_show_save(const zoe_show *show, char *text, size_t capacity);

/* Resets the show and applies a saved state. A link may come from another model, so a bad item does
 * not stop the others: the result is then false, and the error describes the first. */
bool zoe_show_restore(zoe_show *show, const char *text, zoe_error *error);

#endif
