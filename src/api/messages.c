/* The layers below serve the command line too, and their messages name its flags. A programmer
 * needs the name of the field or option instead. */
#include "api/options.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *flag, *field;
} fields[] = {
    {"bits", "bits"},
    {"cell", "cell_width x cell_height ="},
    {"clip", "clip in `clips`"},
    {"colors", "colors"},
    {"directions", "directions"},
    {"fitted", "fitted"},
    {"frame-rate", "frames_per_second"},
    {"influences", "influences"},
    {"joints", "joints"},
    {"look", "look"},
    {"mirror", "mirror"},
    {"out", "path"},
    {"sprite-height", "height"},
    {"sprite-pitch", "pitch_degrees"},
    {"stepped", "stepped"},
    {"targets", "targets"},
    {"technique", "technique"},
    {"texture-size", "texture_size"},
    {"tolerance", "tolerance"},
    {"triangles", "triangles"},
};

static const char *field_for(const char *flag)
{
    for (size_t i = 0; i < ZOE_COUNT(fields); i++)
        if (strcmp(fields[i].flag, flag) == 0)
            return fields[i].field;
    return NULL;
}

/* A file's name may hold dashes too, so only whole words that are real flags are rewritten. */
void zoe_reword_flags(zoe_error *error, bool prefer_fields)
{
    char *const message = error->message;
    for (char *at = strstr(message, "--"); at; at = strstr(at + 1, "--")) {
        char flag[32], after[sizeof error->message];
        const size_t length = strspn(at + 2, "abcdefghijklmnopqrstuvwxyz-");
        if (length >= sizeof flag || (at > message && !strchr(" (", at[-1])))
            continue;
        snprintf(flag, sizeof flag, "%.*s", (int)length, at + 2);
        snprintf(after, sizeof after, "%s", at + 2 + length);
        const char *field = field_for(flag);
        const bool is_option = zoe_is_option(flag);
        const size_t room = sizeof error->message - (size_t)(at - message);
        if (field && (prefer_fields || !is_option))
            snprintf(at, room, "%s%s", field, after);
        else if (is_option)
            snprintf(at, room, "option \"%s\"%s", flag, after);
    }
}
