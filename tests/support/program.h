/* Runs the real zoetrope, with no display, in a sandbox. */
#ifndef ZOE_TESTS_PROGRAM_H
#define ZOE_TESTS_PROGRAM_H

#include "asset/draft.h"
#include "formats/io/json.h"
#include "tests/support/check.h"
#include "tests/support/sandbox.h"

/* For cmocka_run_group_tests. The folder starts with rig.gltf: one small skin over joint1, joint2
 * and joint3, with a clip of two seconds named bend. */
int program_setup(void **state);
int program_teardown(void **state);

/* These, and all that the other functions return, last until the teardown. */
sandbox *program_box(void);
zoe_arena *program_arena(void);

typedef struct outcome {
    int status;
    const char *out, *err;
} outcome;

/* The arguments are read by the shell, and may redirect. */
outcome zoetrope(const char *format, ...) ZOE_PRINTF(1);

/* These fail the test unless the status is 0, and give standard output. */
const char *zoetrope_text(const char *format, ...) ZOE_PRINTF(1);
const cJSON *zoetrope_json(const char *format, ...) ZOE_PRINTF(1);

/* Expects this status, no results, and one line that holds `part`. */
void assert_refused(int status, const char *arguments, const char *part);

const cJSON *parsed(const char *text);
double number_at(const cJSON *object, const char *key);
const char *text_at(const cJSON *object, const char *key);
const cJSON *item_at(const cJSON *object, const char *key, int index);

/* ---- Files in the folder ---- */

bool file_exists(const char *name);
zoe_bytes file_bytes(const char *name);
bool files_equal(const char *a, const char *b);
zoe_image file_image(const char *name);
zoe_draft file_draft(const char *name);                    /* destroy it */
void save_draft(const zoe_draft *draft, const char *name); /* as a GLB */

#endif
