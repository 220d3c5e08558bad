/* A temporary folder in which a test writes small files and loads them as a user would. */
#ifndef ZOE_TESTS_SANDBOX_H
#define ZOE_TESTS_SANDBOX_H

#include "formats/load.h"
#include "formats/save.h"

typedef struct sandbox {
    zoe_arena arena; /* for the test's own use too */
    char *folder;
    zoe_load_options options;
    zoe_error error;
    char warnings[2048]; /* of the last load or save, one to a line */
    uint32_t model_count;
    zoe_model *models[64];
} sandbox;

/* Closing removes the folder, and destroys the models that the sandbox holds. */
sandbox *sandbox_open(void);
void sandbox_close(sandbox *box);

const char *sandbox_path(sandbox *box, const char *name);

/* A name may have folders in it, which are made. */
void sandbox_put(sandbox *box, const char *name, zoe_bytes bytes);
void sandbox_put_text(sandbox *box, const char *name, const char *text);
void sandbox_put_json(sandbox *box, const char *name, const char *text); /* with ' for " */
void sandbox_put_png(sandbox *box, const char *name, const zoe_image *image);
zoe_bytes sandbox_get(sandbox *box, const char *name);

/* These fail the test if the work fails. The sandbox holds the models. */
zoe_model *sandbox_hold(sandbox *box, zoe_model *model);
zoe_model *sandbox_load(sandbox *box, const char *name);
void sandbox_save(sandbox *box, const zoe_model *model, const char *name,
                  const zoe_save_options *options);

/* The message with which loading is refused; fails the test if it is not. */
const char *sandbox_refusal(sandbox *box, const char *name);

/* Refuse each allocation in turn: the result is "out of memory", and nothing leaks. */
void sandbox_starve_load(sandbox *box, const char *name);
void sandbox_starve_save(sandbox *box, const zoe_model *model, const char *name,
                         const zoe_save_options *options);

/* Loads `name` with `part`, one of its files, cut short at about forty places: it is refused. */
void sandbox_cut_short(sandbox *box, const char *name, const char *part);

#endif
