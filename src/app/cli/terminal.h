/* Formats text for people, with no control codes that a terminal would obey. Functions that return
 * text return "" when the arena runs out. The owner of the arena checks it once at the end. */
#ifndef ZOE_APP_CLI_TERMINAL_H
#define ZOE_APP_CLI_TERMINAL_H

#include "formats/io/bytes.h"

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

/* Wraps the text and ends with a line break. The output must already be at column `indent`. */
void zoe_print_wrapped(zoe_buffer *out, int indent, const char *text);

/* Pads to `width` characters: on the left, or if that is negative on the right. */
void zoe_print_cell(zoe_buffer *out, int width, const char *text);

/* Reports the progress of slow work: as a bar on a terminal, or else as an occasional line. */
typedef struct zoe_progress {
    const char *task;
    double quiet_until;
    bool drawn; /* a bar is on the terminal */
} zoe_progress;

void zoe_progress_begin(zoe_progress *progress, const char *task);
void zoe_progress_report(void *progress, float done); /* for zoe_bake_options.on_progress */
void zoe_progress_erase(zoe_progress *progress);

/* Prints one line on standard error, replacing any progress bar. It needs no arena. */
void zoe_say(zoe_progress *progress, const char *format, ...) ZOE_PRINTF(2);

#endif
