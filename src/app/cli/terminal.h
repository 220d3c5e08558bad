/* Text for people: laid out, and with nothing in it that could steer a terminal.
 * What returns text gives "" when the arena runs out, which its owner checks once at the end. */
#ifndef ZOE_APP_CLI_TERMINAL_H
#define ZOE_APP_CLI_TERMINAL_H

#include "formats/bytes.h"

static inline const char *zoe_or_empty(const char *text)
{
    return text ? text : "";
}

#define zoe_text(arena, ...) zoe_or_empty(zoe_format(arena, __VA_ARGS__))

const char *zoe_text_of(zoe_buffer *buffer);

/* A name from a file, with control characters and bytes that are not UTF-8 written as \xNN. */
const char *zoe_printable(zoe_arena *arena, const char *text);

/* "1,234,567" */
const char *zoe_grouped(zoe_arena *arena, size_t number);

/* "1 clip", "2 clips" */
const char *zoe_counted(zoe_arena *arena, size_t count, const char *one, const char *many);

/* A share from 0 to 1, as "4.2%" or "0.31%". */
const char *zoe_percent(zoe_arena *arena, double share);

/* Ends with a line break. The text starts at column `indent`, where the caller has brought it. */
void zoe_print_wrapped(zoe_buffer *out, int indent, const char *text);

/* Pads to `width` characters: on the left, or if that is negative on the right. */
void zoe_print_cell(zoe_buffer *out, int width, const char *text);

/* Says nothing of quick work. Of slow work, draws a bar on a terminal, or else writes a line now
 * and then. */
typedef struct zoe_progress {
    const char *task;
    double quiet_until;
    bool drawn; /* a bar is on the terminal */
} zoe_progress;

void zoe_progress_begin(zoe_progress *progress, const char *task);
void zoe_progress_report(void *progress, float done); /* as zoe_bake_options takes it */
void zoe_progress_erase(zoe_progress *progress);

/* One printable line on standard error, in place of any bar. It needs no arena. */
void zoe_say(zoe_progress *progress, const char *format, ...) ZOE_PRINTF(2);

#endif
