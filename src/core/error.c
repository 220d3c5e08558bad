#include "core/error.h"

#include <stdarg.h>
#include <string.h>

#ifdef ZOE_NO_PRINTF

/* A microcontroller's printf brings a heap and kilobytes of code. The layers that run there use
 * only %s and %u. Any other conversion is left as it stands, with the rest of the format. */
static void format_text(char *line, size_t size, const char *format, va_list arguments)
{
    size_t used = 0;
    for (bool understood = true; *format; format++) {
        char room[sizeof "4294967295"] = {*format};
        const char *piece = room;
        if (understood && strncmp(format, "%s", 2) == 0) {
            piece = va_arg(arguments, const char *);
            format++;
        } else if (understood && strncmp(format, "%u", 2) == 0) {
            char *digit = room + sizeof room - 1;
            unsigned number = va_arg(arguments, unsigned);
            do
                *--digit = (char)('0' + number % 10);
            while (number /= 10);
            piece = digit;
            format++;
        } else if (*format == '%') {
            understood = false;
        }
        while (*piece && used < size - 1)
            line[used++] = *piece++;
    }
    line[used] = 0;
}

#else

#include <stdio.h>

static void format_text(char *line, size_t size, const char *format, va_list arguments)
{
    vsnprintf(line, size, format, arguments);
}

#endif

/* Names come from users' files, and must not break the line or send control codes to a terminal. */
static void format_line(char *line, size_t size, const char *format, va_list arguments)
{
    format_text(line, size, format, arguments);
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
