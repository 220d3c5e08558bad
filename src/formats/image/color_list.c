#include "formats/image/color_list.h"

#include "core/letters.h"
#include "formats/image/image.h"
#include "formats/io/file.h"
#include "formats/io/lines.h"

#include <stdlib.h>
#include <string.h>

static bool add_color(zoe_color_list *list, zoe_color color, zoe_error *error)
{
    for (uint32_t i = list->count; i-- > 0;)
        if (list->colors[i] == color)
            return true;
    if (list->count == ZOE_COUNT(list->colors))
        return zoe_fail(error, ZOE_PAST_LIMIT, "a palette may have at most %zu colours",
                        ZOE_COUNT(list->colors));
    list->colors[list->count++] = color;
    return true;
}

static bool read_image(zoe_bytes bytes, zoe_arena *scratch, zoe_color_list *list, zoe_error *error)
{
    zoe_image image;
    if (!zoe_image_decode(bytes, scratch, &image, error))
        return false;
    zoe_color previous = 0;
    for (uint32_t y = 0; y < image.height; y++)
        for (uint32_t x = 0; x < image.width; x++) {
            const zoe_color color = zoe_image_at(&image, x, y);
            if (color != previous && zoe_color_channel(color, ZOE_ALPHA) > 0 &&
                !add_color(list, color | ZOE_BLACK, error))
                return false;
            previous = color;
        }
    return true;
}

/* A line is red, green and blue from 0 to 255, then a name. Aseprite may add an alpha, and says so
 * in a "Channels" line. */
static bool read_gimp_line(char *line, bool *has_alpha, zoe_color_list *list, zoe_error *error)
{
    if (strncmp(line, "Channels:", 9) == 0)
        *has_alpha = strstr(line, "RGBA") != NULL;
    if (*line == '#' || line[strcspn(line, ": \t")] == ':')
        return true;
    uint32_t channels[4] = {0, 0, 0, 255};
    for (int c = 0; c < 3 + *has_alpha; c++) {
        const char *word = zoe_take_word(&line);
        const size_t digits = strspn(word, "0123456789");
        channels[c] =
            digits && digits <= 3 && !word[digits] ? (uint32_t)strtoul(word, NULL, 10) : UINT32_MAX;
        if (channels[c] > 255)
            return zoe_fail(error, ZOE_BAD_INPUT, "expected red, green and blue, from 0 to 255");
    }
    return channels[ZOE_ALPHA] == 0 ||
           add_color(list, ZOE_RGB(channels[0], channels[1], channels[2]), error);
}

static bool read_hex_line(const char *line, zoe_color_list *list, zoe_error *error)
{
    zoe_color color;
    if (zoe_color_from_hex(line, &color))
        return add_color(list, color, error);
    const bool comment = *line == ';' || (*line == '#' && strchr(" \t", line[1]));
    return comment || zoe_fail(error, ZOE_BAD_INPUT,
                               "expected a colour as RRGGBB; a palette is an image, a GIMP .gpl "
                               "file or a .hex file");
}

static bool read_text(zoe_bytes bytes, zoe_arena *scratch, zoe_color_list *list, zoe_error *error)
{
    zoe_lines lines;
    if (!zoe_lines_open(&(zoe_source){.bytes = bytes, .scratch = scratch}, &lines, error))
        return false;
    bool gimp = false, has_alpha = false;
    for (char *line; (line = zoe_lines_next(&lines));) {
        if (!*line)
            continue;
        if (zoe_same_letters(line, "GIMP Palette"))
            gimp = true;
        else if (!(gimp ? read_gimp_line(line, &has_alpha, list, error)
                        : read_hex_line(line, list, error)))
            return zoe_fail_in(error, "line %u", lines.number);
    }
    return true;
}

const zoe_color_list *zoe_color_list_read(zoe_bytes bytes, zoe_arena *arena, zoe_error *error)
{
    zoe_color_list *list = ZOE_NEW(arena, zoe_color_list, 1);
    if (!list) {
        (void)zoe_fail_memory(error);
        return NULL;
    }
    zoe_error as_image = {0};
    const bool is_image =
        zoe_image_measure(bytes, &(zoe_image){0}, &as_image) || as_image.cause == ZOE_PAST_LIMIT;
    const zoe_arena_mark mark = zoe_arena_save(arena);
    const bool ok = (is_image ? read_image : read_text)(bytes, arena, list, error) &&
                    (list->count || zoe_fail(error, ZOE_BAD_INPUT, "the palette has no colours"));
    zoe_arena_rewind(arena, mark);
    return ok ? list : NULL;
}

const zoe_color_list *zoe_color_list_load(const char *path, zoe_arena *arena, zoe_error *error)
{
    zoe_bytes bytes;
    if (!zoe_file_read(path, arena, &bytes, error))
        return NULL;
    const zoe_color_list *list = zoe_color_list_read(bytes, arena, error);
    if (!list)
        zoe_error_locate(error, "%s", path);
    return list;
}
