#include "bake/choices.h"

#include "core/values.h"

#include <stdio.h>
#include <string.h>

enum {
    SPRITE = 1 << ZOE_SPRITE,
    RIGID = 1 << ZOE_RIGID,
    VERTEX = 1 << ZOE_VERTEX,
    MORPH = 1 << ZOE_MORPH,
    SKINNED = 1 << ZOE_SKINNED,
    MESHES = RIGID | VERTEX | MORPH | SKINNED,
};

#define FIELD(name) offsetof(zoe_bake_choices, name)

const zoe_choice zoe_choices[ZOE_CHOICE_COUNT] = {
    {"triangles", "N", "simplify to at most N triangles (default: keep all)", ZOE_CHOICE_WHOLE, 4,
     ZOE_MAX_TRIANGLES, SPRITE | MESHES, FIELD(triangles)},
    {"texture-size", "PIXELS", "halve textures until no side is longer (default: keep them)",
     ZOE_CHOICE_WHOLE, 1, ZOE_MAX_IMAGE_SIDE, MESHES, FIELD(texture_size)},
    {"frame-rate", "FPS", "frames stored for each second (default 15)", ZOE_CHOICE_REAL, 1, 120,
     SPRITE | VERTEX, FIELD(frames_per_second)},
    {"bits", "N", "8, 16 or 32 for each number (default: vertex and morph 8, others 32)",
     ZOE_CHOICE_WHOLE, 8, 32, MESHES, FIELD(bits)},
    {"stepped", NULL, "do not interpolate between frames", ZOE_CHOICE_SWITCH, 0, 1, VERTEX,
     FIELD(stepped)},
    {"directions", "N", "views around the character (default 8)", ZOE_CHOICE_WHOLE, 1,
     ZOE_MAX_DIRECTIONS, SPRITE, FIELD(directions)},
    {"mirror", NULL, "store one side's views, and flip them for the other", ZOE_CHOICE_SWITCH, 0, 1,
     SPRITE, FIELD(mirror)},
    {"sprite-height", "PIXELS", "the height of the character at rest (default 64)",
     ZOE_CHOICE_WHOLE, 4, 1024, SPRITE, FIELD(height)},
    {"sprite-pitch", "DEGREES", "the camera's angle above the horizon (default 0)", ZOE_CHOICE_REAL,
     -89, 89, SPRITE, FIELD(pitch_degrees)},
    {"colors", "N", "a palette of N colours; over 256 is true colour (default 256)",
     ZOE_CHOICE_WHOLE, 2, 1 << 24, SPRITE, FIELD(colors)},
    {"tolerance", "PERCENT",
     "drop keys while vertices stay so near, of the diagonal (default 0; morph 0.1)",
     ZOE_CHOICE_REAL, 0, 50, RIGID | MORPH | SKINNED, FIELD(tolerance)},
    {"influences", "N", "joints on one vertex (default: as authored, or 4 if fitted)",
     ZOE_CHOICE_WHOLE, 1, ZOE_MAX_INFLUENCES, SKINNED, FIELD(influences)},
    {"joints", "N", "fit a skeleton of N joints (default: the model's own, or 24 if it has none)",
     ZOE_CHOICE_WHOLE, 1, 128, RIGID | SKINNED, FIELD(joints)},
    {"targets", "N", "the most targets to make (default: 4 to 32, by the length of the clips)",
     ZOE_CHOICE_WHOLE, 1, 128, MORPH, FIELD(targets)},
    {"fitted", NULL, "targets are principal components, not key poses", ZOE_CHOICE_SWITCH, 0, 1,
     MORPH, FIELD(fitted)},
};

double zoe_choice_get(const zoe_choice *choice, const zoe_bake_choices *choices)
{
    const void *field = (const char *)choices + choice->offset;
    if (choice->kind == ZOE_CHOICE_SWITCH)
        return *(const bool *)field;
    if (choice->kind == ZOE_CHOICE_WHOLE)
        return *(const uint32_t *)field;
    return *(const float *)field;
}

static bool check(const zoe_choice *choice, double value, zoe_error *error)
{
    if (choice->offset == FIELD(bits) && value != 8 && value != 16 && value != 32)
        return zoe_fail(error, ZOE_BAD_USAGE, "--bits takes 8, 16 or 32");
    const bool whole = choice->kind != ZOE_CHOICE_REAL;
    if (!(value >= choice->least && value <= choice->most) || (whole && value != floor(value)))
        return zoe_fail(error, ZOE_BAD_USAGE, "--%s takes a %snumber from %d to %d", choice->flag,
                        whole ? "whole " : "", (int)choice->least, (int)choice->most);
    return true;
}

void zoe_choice_store(const zoe_choice *choice, zoe_bake_choices *choices, double value)
{
    void *field = (char *)choices + choice->offset;
    if (choice->kind == ZOE_CHOICE_SWITCH)
        *(bool *)field = value != 0;
    else if (choice->kind == ZOE_CHOICE_WHOLE)
        *(uint32_t *)field = (uint32_t)value;
    else
        *(float *)field = (float)value;
}

bool zoe_choice_set(const zoe_choice *choice, zoe_bake_choices *choices, double value,
                    zoe_error *error)
{
    if (!check(choice, value, error))
        return false;
    zoe_choice_store(choice, choices, value);
    return true;
}

bool zoe_choice_read(const zoe_choice *choice, zoe_bake_choices *choices, const char *text,
                     zoe_error *error)
{
    return zoe_choice_set(choice, choices, choice->value ? zoe_number_from(text) : 1, error);
}

bool zoe_choices_check(const zoe_bake_choices *choices, zoe_error *error)
{
    for (uint32_t i = 0; i < ZOE_CHOICE_COUNT; i++) {
        const double value = zoe_choice_get(&zoe_choices[i], choices);
        if (value != 0 && !check(&zoe_choices[i], value, error))
            return false;
    }
    return true;
}

static void append(zoe_bake_flags *flags, const char *prefix, const char *word)
{
    const size_t used = strlen(flags->text);
    snprintf(flags->text + used, sizeof flags->text - used, "%s%s", prefix, word);
}

/* With the fewest decimals that read back as the same float, and a point in every locale. */
static void append_number(zoe_bake_flags *flags, double value)
{
    const unsigned long long finest = 1000000000000;
    const double size = fabs(value);
    unsigned long long unit = 1;
    while (unit < finest && (float)(floor(size * (double)unit + 0.5) / (double)unit) != (float)size)
        unit *= 10;
    const unsigned long long number = (unsigned long long)(size * (double)unit + 0.5);
    char text[24];
    snprintf(text, sizeof text, "%llu", number / unit);
    append(flags, value < 0 ? " -" : " ", text);
    /* The decimals, behind a 1 that keeps their leading zeros. */
    snprintf(text, sizeof text, "%llu", unit + number % unit);
    append(flags, unit > 1 ? "." : "", text + 1);
}

zoe_bake_flags zoe_bake_flags_for(const zoe_bake_options *options)
{
    zoe_bake_flags flags = {0};
    append(&flags, "--technique ", zoe_technique_name(options->technique));
    for (uint32_t i = 0; i < ZOE_CHOICE_COUNT; i++) {
        const zoe_choice *choice = &zoe_choices[i];
        const double value = zoe_choice_get(choice, &options->choices);
        if (value == 0 || !zoe_choice_applies(choice, options->technique))
            continue;
        append(&flags, " --", choice->flag);
        if (choice->kind != ZOE_CHOICE_SWITCH)
            append_number(&flags, value);
    }
    if (!zoe_techniques[options->technique].has_mesh && options->look)
        append(&flags, " --look ", options->look->name);
    return flags;
}
