/* A show's state as text: setting one value by name, and saving or restoring all of them. */
#include "viewer/viewer_internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TIME, PAUSED, SPEED, CAMERA };

#define MOST_ITEM_BYTES 1024 /* of one "name=value" */

static const char *reserved_names(uint32_t i)
{
    return ZOE_WORD_AT(i, "time", "paused", "speed", "camera");
}

bool zoe_is_reserved_name(const char *name)
{
    return zoe_find_word(reserved_names, name) != ZOE_NONE;
}

/* ---- Setting ---- */

/* Reads exactly `count` numbers with commas between them. */
static bool read_numbers(const char *name, const char *text, float *numbers, uint32_t count,
                         zoe_error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        char word[64];
        const size_t length = strcspn(text, ",");
        snprintf(word, sizeof word, "%.*s", (int)ZOE_MIN(length, sizeof word), text);
        numbers[i] = (float)zoe_number_from(word);
        if (!isfinite(numbers[i]) || length >= sizeof word ||
            (text[length] == ',') != (i + 1 < count))
            return count == 1
                       ? zoe_fail(error, ZOE_BAD_USAGE, "%s takes a number", name)
                       : zoe_fail(error, ZOE_BAD_USAGE,
                                  "%s takes %u numbers with commas between them", name, count);
        text += length + 1;
    }
    return true;
}

static uint32_t find_choice(const zoe_control *choice, const char *text)
{
    const double number = text[0] == '#' ? zoe_number_from(text + 1) : NAN;
    if (number >= 0 && number < choice->choice_count)
        return (uint32_t)number;
    for (uint32_t i = 0; i < choice->choice_count; i++)
        if (strcmp(choice->choices[i], text) == 0)
            return i;
    return ZOE_NONE;
}

static bool set_control(zoe_viewer *viewer, zoe_control *control, const char *text,
                        zoe_error *error)
{
    float numbers[2] = {0};
    if (control->kind == ZOE_CHOICE) {
        const uint32_t index = find_choice(control, text);
        if (index == ZOE_NONE)
            return zoe_fail(error, ZOE_BAD_USAGE, "%s has no choice \"%s\"", control->name, text);
        numbers[0] = (float)index;
    } else if (!read_numbers(control->name, text, numbers, control->kind == ZOE_PAD ? 2 : 1,
                             error)) {
        return false;
    }
    zoe_viewer_set(viewer, control, numbers[0], numbers[1]);
    return true;
}

bool zoe_viewer_set_named(zoe_viewer *viewer, const char *name, const char *value, zoe_error *error)
{
    zoe_control *control = zoe_viewer_find_control(viewer, name);
    if (control)
        return set_control(viewer, control, value, error);
    const uint32_t which = zoe_find_word(reserved_names, name);
    if (which == ZOE_NONE)
        return zoe_fail(error, ZOE_BAD_USAGE, "%s has no control \"%s\"", viewer->kind->name, name);
    float numbers[3] = {0};
    if (!read_numbers(name, value, numbers, which == CAMERA ? 3 : 1, error))
        return false;
    if (which == TIME) {
        viewer->clock = numbers[0];
        viewer->orbit_touched = true;
    } else if (which == PAUSED) {
        viewer->paused = numbers[0] != 0;
    } else if (which == SPEED) {
        viewer->speed = ZOE_SLOWEST;
        while (viewer->speed < ZOE_FASTEST && numbers[0] > ldexpf(1.5f, viewer->speed))
            viewer->speed++;
    } else {
        zoe_viewer_orbit(viewer,
                         (zoe_orbit){numbers[0] * ZOE_DEGREE, numbers[1] * ZOE_DEGREE, numbers[2]});
    }
    return true;
}

/* ---- Saving ---- */

typedef struct writer {
    char *text;
    size_t capacity, length;
} writer;

static void print(writer *out, const char *format, ...) ZOE_PRINTF(2);
static void print(writer *out, const char *format, ...)
{
    const bool fits = out->length < out->capacity;
    va_list arguments;
    va_start(arguments, format);
    out->length += (size_t)vsnprintf(fits ? out->text + out->length : NULL,
                                     fits ? out->capacity - out->length : 0, format, arguments);
    va_end(arguments);
}

static void begin_item(writer *out, const char *name)
{
    print(out, "%s%s=", out->length ? "&" : "", name);
}

/* Percent-encoding, as in RFC 3986. */
static void print_escaped(writer *out, const char *text)
{
    for (; *text; text++) {
        const bool plain = ((*text | ' ') >= 'a' && (*text | ' ') <= 'z') ||
                           (*text >= '0' && *text <= '9') || strchr("-._~", *text);
        print(out, plain ? "%c" : "%%%02X", (unsigned char)*text);
    }
}

static void save_control(writer *out, const zoe_control *control)
{
    begin_item(out, control->name);
    if (control->kind == ZOE_PAD) {
        print(out, "%g,%g", control->value, control->y);
    } else if (control->kind != ZOE_CHOICE) {
        print(out, "%g", control->value);
    } else {
        const char *text = control->choices[zoe_chosen(control)];
        if (strlen(text) < MOST_ITEM_BYTES / 4 && find_choice(control, text) == zoe_chosen(control))
            print_escaped(out, text);
        else
            print(out, "%%23%u", zoe_chosen(control));
    }
}

size_t zoe_viewer_save(const zoe_viewer *viewer, char *text, size_t capacity)
{
    writer out = {text, capacity};
    if (capacity)
        text[0] = '\0';
    for (uint32_t i = 0; viewer->controls_touched && i < viewer->control_count; i++) {
        const zoe_control *control = &viewer->controls[i];
        if (control->script_length || control->value != control->initial.x ||
            control->y != control->initial.y)
            save_control(&out, control);
    }
    if (viewer->orbit_touched) {
        const zoe_orbit *orbit = &viewer->stage.orbit;
        begin_item(&out, "camera");
        print(&out, "%g,%g,%g", orbit->yaw_radians / ZOE_DEGREE, orbit->pitch_radians / ZOE_DEGREE,
              orbit->zoom);
    }
    if (viewer->speed) {
        begin_item(&out, "speed");
        print(&out, "%g", ldexpf(1, viewer->speed));
    }
    if (viewer->paused) {
        begin_item(&out, "time");
        print(&out, "%g&paused=1", zoe_wrap_seconds(viewer->clock, viewer->stage.loop_seconds));
    }
    return out.length;
}

/* ---- Restoring ---- */

static void unescape(char *text)
{
    char *out = text;
    for (; *text; text++) {
        if (*text == '%' && strspn(text + 1, "0123456789abcdefABCDEF") >= 2) {
            *out++ = (char)strtol((const char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 2;
        } else {
            *out++ = (char)(*text == '+' ? ' ' : *text);
        }
    }
    *out = '\0';
}

static bool restore_item(zoe_viewer *viewer, const char *text, size_t length, zoe_error *error)
{
    char item[MOST_ITEM_BYTES];
    snprintf(item, sizeof item, "%.*s", (int)ZOE_MIN(length, sizeof item), text);
    char *value = strchr(item, '=');
    if (!value || length >= sizeof item)
        return zoe_fail(error, ZOE_BAD_USAGE, "\"%.40s\" is not of the form name=value", item);
    *value++ = '\0';
    unescape(value);
    /* A time alone leaves the camera on its script, as it was when the state was saved. */
    const bool orbit_touched = viewer->orbit_touched;
    const bool ok = zoe_viewer_set_named(viewer, item, value, error);
    if (strcmp(item, "time") == 0)
        viewer->orbit_touched = orbit_touched;
    return ok;
}

bool zoe_viewer_restore(zoe_viewer *viewer, const char *text, zoe_error *error)
{
    zoe_viewer_reset(viewer);
    viewer->stage.orbit = viewer->home;
    viewer->clock = viewer->stage.settings.seconds;
    viewer->jumped = true;
    bool ok = true;
    for (text += strspn(text, "&"); *text; text += strspn(text, "&")) {
        const size_t length = strcspn(text, "&");
        zoe_error later = {0};
        ok &= restore_item(viewer, text, length, ok ? error : &later);
        text += length;
    }
    return ok;
}
