#include "app/cli/terminal.h"

#include "core/clock.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define LINE_WIDTH 80
#define MESSAGE_BYTES 2048
#define ESCAPE_BYTES 4 /* \xNN */
#define BAR_WIDTH 24
#define BAR_DELAY_SECONDS 0.4 /* shorter work shows no progress bar */
#define BAR_REDRAW_SECONDS 0.05
#define LOG_LINE_SECONDS 2.0

const char *zoe_text_of(zoe_buffer *buffer)
{
    zoe_buffer_u8(buffer, 0);
    return buffer->failed ? "" : (const char *)buffer->data;
}

/* These are the C0 and C1 control codes, line separators, and bidirectional text controls. */
static bool steers(uint32_t code)
{
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

/* `out` has room for ESCAPE_BYTES for each byte of the text, and one more. */
static void escape(const char *text, char *out)
{
    while (*text) {
        uint32_t code = 0;
        const size_t length = zoe_utf8_next(text, &code);
        if (length == 0 || steers(code)) {
            out += snprintf(out, ESCAPE_BYTES + 1, "\\x%02x", (unsigned char)*text++);
        } else {
            memcpy(out, text, length);
            out += length;
            text += length;
        }
    }
    *out = '\0';
}

const char *zoe_printable(zoe_arena *arena, const char *text)
{
    char *out = zoe_arena_take(arena, strlen(text) + 1, ESCAPE_BYTES);
    if (out)
        escape(text, out);
    return zoe_or_empty(out);
}

const char *zoe_grouped(zoe_arena *arena, size_t number)
{
    if (number < 1000)
        return zoe_text(arena, "%zu", number);
    return zoe_text(arena, "%s,%03zu", zoe_grouped(arena, number / 1000), number % 1000);
}

const char *zoe_counted(zoe_arena *arena, size_t count, const char *one, const char *many)
{
    return zoe_text(arena, "%s %s", zoe_grouped(arena, count), count == 1 ? one : many);
}

const char *zoe_percent(zoe_arena *arena, double share)
{
    return zoe_text(arena, "%.*f%%", share >= 0.00005 && share < 0.01 ? 2 : 1, 100 * share);
}

void zoe_print_wrapped(zoe_buffer *out, int indent, const char *text)
{
    for (int column = indent; *text; text += strspn(text, " ")) {
        const int length = (int)strcspn(text, " ");
        if (column > indent && column + 1 + length > LINE_WIDTH) {
            zoe_buffer_print(out, "\n%*s", indent, "");
            column = indent;
        }
        zoe_buffer_print(out, "%s%.*s", column > indent ? " " : "", length, text);
        column += (column > indent) + length;
        text += length;
    }
    zoe_buffer_print(out, "\n");
}

void zoe_print_cell(zoe_buffer *out, int width, const char *text)
{
    int spare = 0; /* printf counts bytes, not characters */
    for (const char *at = text; *at; at++)
        spare += (*at & 0xc0) == 0x80;
    zoe_buffer_print(out, "%*s", width < 0 ? width - spare : width + spare, text);
}

void zoe_say(zoe_progress *progress, const char *format, ...)
{
    char raw[MESSAGE_BYTES], line[ESCAPE_BYTES * MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    escape(raw, line);
    zoe_progress_erase(progress);
    fprintf(stderr, "zoetrope: %s\n", line);
}

void zoe_progress_begin(zoe_progress *progress, const char *task)
{
    progress->task = task;
    if (progress->quiet_until == 0)
        progress->quiet_until =
            zoe_clock_seconds() + (isatty(STDERR_FILENO) ? BAR_DELAY_SECONDS : LOG_LINE_SECONDS);
}

void zoe_progress_report(void *progress, float done)
{
    zoe_progress *self = progress;
    const double now = zoe_clock_seconds();
    if (now < self->quiet_until)
        return;
    const int percent = (int)(100 * done);
    if (!isatty(STDERR_FILENO)) {
        self->quiet_until = now + LOG_LINE_SECONDS;
        zoe_say(self, "%s, %d%%", self->task, percent);
        return;
    }
    self->quiet_until = now + BAR_REDRAW_SECONDS;
    self->drawn = true;
    char bar[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < percent * BAR_WIDTH / 100 ? '#' : '.';
    fprintf(stderr, "\r[%s] %3d%% %s\033[K", bar, percent, self->task);
}

void zoe_progress_erase(zoe_progress *progress)
{
    if (progress->drawn)
        fputs("\r\033[K", stderr);
    progress->drawn = false;
}
