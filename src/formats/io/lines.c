#include "formats/io/lines.h"

#include "core/platform.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\f\v\x1a" /* the last is DOS's end of file */

bool zoe_lines_open(const zoe_source *source, zoe_lines *lines, zoe_error *error)
{
    zoe_cursor text = {source->bytes};
    if (!zoe_bytes_as_text(&text.bytes, error))
        return false;
    *lines = (zoe_lines){zoe_cursor_text(&text, text.bytes.size, source->scratch)};
    if (!lines->rest)
        return zoe_fail_memory(error);
    for (size_t i = strlen(lines->rest); i < text.bytes.size; i++)
        if (text.bytes.data[i])
            return zoe_fail(error, ZOE_BAD_INPUT, "this is not text: it holds a zero byte");
    return true;
}

char *zoe_trim(char *text)
{
    text += strspn(text, BLANKS);
    for (size_t length = strlen(text); length > 0 && strchr(BLANKS, text[length - 1]);)
        text[--length] = 0;
    return text;
}

char *zoe_lines_next(zoe_lines *lines)
{
    char *line = lines->rest, *end = line + strcspn(line, "\r\n");
    if (!*line)
        return NULL;
    lines->rest = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != 0);
    lines->number++;
    *end = 0;
    return zoe_trim(line);
}

char *zoe_unquote(char *text)
{
    text = zoe_trim(text);
    const size_t length = strlen(text);
    if (length < 2 || text[0] != '"' || text[length - 1] != '"')
        return text;
    text[length - 1] = 0;
    return text + 1;
}

char *zoe_take_word(char **line)
{
    char *word = *line, *end = word + strcspn(word, BLANKS);
    *line = end + strspn(end, BLANKS);
    *end = 0;
    return word;
}

bool zoe_take_float(char **line, float *value, zoe_error *error)
{
    char *word = zoe_take_word(line), *end;
    zoe_os_saved locale;
    const bool entered = zoe_os_enter_c_locale(&locale);
    if (!entered)
        return zoe_fail_memory(error);
    *value = strtof(word, &end);
    zoe_os_leave_c_locale(&locale);
    if (!*word)
        return zoe_fail(error, ZOE_BAD_INPUT, "a number is missing");
    return (!*end && isfinite(*value)) ||
           zoe_fail(error, ZOE_BAD_INPUT, "\"%.40s\" is not a finite number%s", word,
                    *end == ',' ? "; write decimal points, and blanks between numbers" : "");
}

void zoe_drop_block_comments(char *text)
{
    for (bool inside = false; *text; text++) {
        if (text[0] == (inside ? '*' : '/') && text[1] == (inside ? '/' : '*')) {
            inside = !inside;
            text[0] = text[1] = ' ';
        } else if (inside && !strchr("\r\n", *text)) {
            *text = ' ';
        } else if (!inside && text[0] == '/' && text[1] == '/') {
            text += strcspn(text, "\r\n") - 1;
        }
    }
}
