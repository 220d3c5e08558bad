#include "bake/choices.h"

#include "bake/target.h"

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
    {"colors", "N",
     "a palette of N colours; over 256 is true colour (default: sprites 256, textures as they are)",
     ZOE_CHOICE_WHOLE, 2, 1 << 24, SPRITE | MESHES, FIELD(colors)},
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
    {"grid", "WxH", "equal cells with no gaps, a row for each clip and direction", ZOE_CHOICE_SIZE,
     4, 2048, SPRITE, FIELD(grid)},
    {"sprite-yaw", "DEGREES", "where the first direction looks from (default 0, the front)",
     ZOE_CHOICE_REAL, -360, 360, SPRITE, FIELD(yaw_degrees)},
    {"orthographic", NULL, "no perspective at all (default: a very long lens)", ZOE_CHOICE_SWITCH,
     0, 1, SPRITE, FIELD(orthographic)},
    {"palette", "FILE", "use only the colours of an image, a .gpl or a .hex file", ZOE_CHOICE_FILE,
     0, 1, SPRITE, FIELD(palette_file)},
    {"outline", "RRGGBB", "add an outline of one pixel, in this colour", ZOE_CHOICE_COLOR, 0, 1,
     SPRITE, FIELD(outline)},
    {"normal-map", NULL, "also write a matching sheet of normals", ZOE_CHOICE_SWITCH, 0, 1, SPRITE,
     FIELD(normal_map), .export_only = true},
    {"max-sheet", "PIXELS", "the longest side of a page; more pages are added (default 8192)",
     ZOE_CHOICE_WHOLE, 8, ZOE_MAX_IMAGE_SIDE, SPRITE, FIELD(save.max_sheet), .export_only = true},
    {"engine", "NAME", "write what this engine loads directly", ZOE_CHOICE_WORD, 1,
     ZOE_ENGINE_COUNT - 1, SPRITE | VERTEX, FIELD(save.engine), zoe_engine_names,
     .export_only = true},
    {"doom-frames", NULL, "with a sheet, also write single frames under Doom's names",
     ZOE_CHOICE_SWITCH, 0, 1, SPRITE, FIELD(save.doom_frames), .export_only = true},
};

const zoe_choice *zoe_choice_named(const char *flag)
{
    for (uint32_t i = 0; i < ZOE_CHOICE_COUNT; i++)
        if (strcmp(zoe_choices[i].flag, flag) == 0)
            return &zoe_choices[i];
    return NULL;
}

double zoe_choice_get(const zoe_choice *choice, const zoe_bake_choices *choices)
{
    const void *field = (const char *)choices + choice->offset;
    switch (choice->kind) {
    case ZOE_CHOICE_SWITCH:
        return *(const bool *)field;
    case ZOE_CHOICE_REAL:
        return *(const float *)field;
    case ZOE_CHOICE_SIZE:
        return ((const zoe_size *)field)->width != 0;
    case ZOE_CHOICE_COLOR:
        return *(const zoe_color *)field != 0;
    case ZOE_CHOICE_FILE:
        return *(const char *const *)field != NULL;
    default:
        return *(const uint32_t *)field;
    }
}

static bool check_size(const zoe_choice *choice, zoe_size size, zoe_error *error)
{
    const int32_t least = (int32_t)choice->least, most = (int32_t)choice->most;
    return (ZOE_MIN(size.width, size.height) >= least &&
            ZOE_MAX(size.width, size.height) <= most) ||
           zoe_fail(error, ZOE_BAD_USAGE,
                    "--%s takes a width and a height from %d to %d, such as 64x64", choice->flag,
                    least, most);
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
    else if (choice->kind == ZOE_CHOICE_REAL)
        *(float *)field = (float)value;
    else if (zoe_choice_is_number(choice))
        *(uint32_t *)field = (uint32_t)value;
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
    void *field = (char *)choices + choice->offset;
    char flag[32];
    snprintf(flag, sizeof flag, "--%s", choice->flag);
    uint32_t word;
    zoe_size size = {0};
    switch (choice->kind) {
    case ZOE_CHOICE_WORD:
        return zoe_read_word(flag, text, choice->words, &word, error) &&
               zoe_choice_set(choice, choices, word + 1, error);
    case ZOE_CHOICE_SIZE:
        /* Text that is no size leaves a side at zero, and check_size() names the true range. */
        (void)zoe_read_size(flag, text, ZOE_MAX_IMAGE_SIDE, &size, &(zoe_error){0});
        *(zoe_size *)field = size;
        return check_size(choice, size, error);
    case ZOE_CHOICE_COLOR:
        return zoe_color_from_hex(text, field) ||
               zoe_fail(error, ZOE_BAD_USAGE,
                        "%s takes a colour as RRGGBB, such as 1a1c2c, not '%s'", flag, text);
    case ZOE_CHOICE_FILE:
        *(const char **)field = text;
        return true;
    default:
        return zoe_choice_set(choice, choices, choice->value ? zoe_number_from(text) : 1, error);
    }
}

bool zoe_choices_check(const zoe_bake_choices *choices, zoe_error *error)
{
    for (const zoe_choice *choice = zoe_choices; choice < zoe_choices + ZOE_CHOICE_COUNT;
         choice++) {
        const void *field = (const char *)choices + choice->offset;
        const double value = zoe_choice_get(choice, choices);
        if (value != 0 &&
            !(choice->kind == ZOE_CHOICE_SIZE ? check_size(choice, *(const zoe_size *)field, error)
                                              : check(choice, value, error)))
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

/* Quoted for a shell, unless every character is plain. */
static void append_path(zoe_bake_flags *flags, const char *path)
{
    const bool plain =
        !path[strspn(path, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+-./_")];
    append(flags, " ", plain ? "" : "'");
    for (; *path; path++)
        append(flags, "", *path == '\'' ? "'\\''" : (char[]){*path, 0});
    append(flags, "", plain ? "" : "'");
}

static void append_value(zoe_bake_flags *flags, const zoe_choice *choice,
                         const zoe_bake_choices *choices)
{
    const void *field = (const char *)choices + choice->offset;
    char text[24];
    if (choice->kind == ZOE_CHOICE_SIZE) {
        const zoe_size *size = field;
        snprintf(text, sizeof text, "%dx%d", (int)size->width, (int)size->height);
        append(flags, " ", text);
    } else if (choice->kind == ZOE_CHOICE_COLOR) {
        const uint8_t *channels = field;
        snprintf(text, sizeof text, "%02x%02x%02x", channels[0], channels[1], channels[2]);
        append(flags, " ", text);
    } else if (choice->kind == ZOE_CHOICE_FILE) {
        append_path(flags, *(const char *const *)field);
    } else if (choice->kind == ZOE_CHOICE_WORD) {
        append(flags, " ", choice->words(*(const uint32_t *)field - 1));
    } else if (choice->kind != ZOE_CHOICE_SWITCH) {
        append_number(flags, zoe_choice_get(choice, choices));
    }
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
        append_value(&flags, choice, &options->choices);
    }
    if (options->target)
        append(&flags, " --target ", options->target->name);
    if (!zoe_techniques[options->technique].has_mesh && options->look)
        append(&flags, " --look ", options->look->name);
    return flags;
}
