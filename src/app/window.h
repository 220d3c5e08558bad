/* A show in a window. This is all that knows of SDL, which a build may lack. */
#ifndef ZOE_APP_WINDOW_H
#define ZOE_APP_WINDOW_H

#include "viewer/show.h"

/* Reads a file that was dropped on the window. */
typedef zoe_model *zoe_window_loader(void *user, const char *path, zoe_error *error);

/* False, with the reason and the remedy, if there is no display or the build has no SDL. */
bool zoe_window_available(zoe_error *error);

/* Runs an interactive show, which bakes on a second thread. Returns when the window is closed. */
bool zoe_window_run(const zoe_show_kind *kind, zoe_show_settings settings, zoe_window_loader *load,
                    void *user, zoe_error *error);

#endif
