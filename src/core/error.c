#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Names come from users' files, and must not break the line or steer a terminal. */
static void format_line(char *line, size_t size, const char *format, va_list arguments)
{
    vsnprintf(line, size, format, arguments);
    for (char *c = line; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f)
            *c = '?';
}

void zoe_error_set(zoe_error *error, zoe_cause cause, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error->cause = cause;
    format_line(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void zoe_error_locate(zoe_error *error, const char *format, ...)
{
    char place[sizeof error->message / 2];
    char reason[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    format_line(place, sizeof place, format, arguments);
    va_end(arguments);
    memcpy(reason, error->message, sizeof reason);
    zoe_error_set(error, error->cause, "%s: %s", place, reason);
}

void zoe_warn(const zoe_error *error, const char *format, ...)
{
    if (!error->warn)
        return;
    char line[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    format_line(line, sizeof line, format, arguments);
    va_end(arguments);
    error->warn(error->user, line);
}
