/* Text formats that are read a line and a word at a time. Both are cut out of a copy, in place. */
#ifndef ZOE_FORMATS_IO_LINES_H
#define ZOE_FORMATS_IO_LINES_H

#include "formats/source.h"

typedef struct zoe_lines {
    char *rest;
    unsigned number; /* of the line last given, from 1 */
} zoe_lines;

bool zoe_lines_open(const zoe_source *source, zoe_lines *lines, zoe_error *error);

/* The next line, trimmed, or NULL at the end. A line ends in LF, CR LF or CR. */
char *zoe_lines_next(zoe_lines *lines);

/* Drops blanks from both ends. */
char *zoe_trim(char *text);

/* Drops blanks from both ends, and then a pair of double quotes. */
char *zoe_unquote(char *text);

/* Takes the first word off `line`, and the blanks after it. "" if there is none. */
char *zoe_take_word(char **line);

/* Takes a finite number, written with a decimal point whatever the locale. */
bool zoe_take_float(char **line, float *value, zoe_error *error);

/* Replaces C's block comments by blanks, and keeps the line ends. Quake's text files have them. */
void zoe_drop_block_comments(char *text);

#endif
