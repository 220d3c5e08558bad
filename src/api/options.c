#include "api/options.h"

#include "bake/target.h"
#include "formats/io/bytes.h"

#include <string.h>

enum { MAX_OPTIONS = 4096 };

/* ---- The options of a bake that are not in the table of choices ---- */

static bool read_target(zoe_settings *settings, const char *text)
{
    uint32_t index;
    if (!zoe_read_word("--target", text, zoe_target_names, &index, &settings->context->error))
        return false;
    settings->bake.target = &zoe_targets[index];
    return true;
}

static bool read_look(zoe_settings *settings, const char *text)
{
    settings->look = text;
    return true;
}

static bool read_style(zoe_settings *settings, const char *text)
{
    zoe_context *context = settings->context;
    settings->style =
        settings->style ? zoe_format(&context->scratch, "%s,%s", settings->style, text) : text;
    return settings->style || zoe_fail_memory(&context->error);
}

static bool read_clip(zoe_settings *settings, const char *text)
{
    zoe_context *context = settings->context;
    settings->clips =
        zoe_arena_append(&context->scratch, settings->clips, settings->clip_count, sizeof text);
    if (!settings->clips)
        return zoe_fail_memory(&context->error);
    settings->clips[settings->clip_count++] = text;
    return true;
}

static bool read_budget(zoe_settings *settings, const char *text)
{
    return zoe_read_bytes("--budget", text, &settings->limits.budget, &settings->context->error);
}

static bool read_fit(zoe_settings *settings, const char *text)
{
    return zoe_read_bytes("--fit", text, &settings->limits.fit, &settings->context->error);
}

static bool read_ram(zoe_settings *settings, const char *text)
{
    return zoe_read_bytes("--ram", text, &settings->limits.ram, &settings->context->error);
}

typedef struct bake_option {
    const char *name;
    bool (*read)(zoe_settings *settings, const char *text);
} bake_option;

static const bake_option bake_options[] = {
    {"target", read_target}, {"look", read_look}, {"style", read_style}, {"clip", read_clip},
    {"budget", read_budget}, {"fit", read_fit},   {"ram", read_ram},
};

static const bake_option *bake_option_named(const char *name)
{
    for (size_t i = 0; i < ZOE_COUNT(bake_options); i++)
        if (strcmp(bake_options[i].name, name) == 0)
            return &bake_options[i];
    return NULL;
}

/* ---- Edits ---- */

static const zoe_edit_option *edit_named(const char *name)
{
    for (size_t i = 0; i < ZOE_EDIT_KIND_COUNT; i++)
        if (strcmp(zoe_edit_options[i].flag, name) == 0)
            return &zoe_edit_options[i];
    return NULL;
}

/* Edits name other models as files, so the model gets a made-up file name. A lone clip takes its
 * name from the file's. Returns the text of the edit, or NULL. */
static const char *add_stand_in(zoe_settings *settings, const zoe_option *option,
                                zoe_edit_kind kind)
{
    zoe_context *context = settings->context;
    zoe_arena *arena = &context->scratch;
    const zoe_holding *holding = zoe_ordinary_holding_of(context, option->model);
    if (!holding)
        return NULL;
    const char *clip = option->value ? option->value : zoe_name_of_clip(holding->model, 0);
    const unsigned number = settings->stand_in_count + 1;
    const char *file = kind == ZOE_EDIT_ATTACH
                           ? zoe_format(arena, "model %u", number)
                           : zoe_format(arena, "model %u/%s.zoe", number, clip ? clip : "clips");
    const char *text =
        file && kind == ZOE_EDIT_ATTACH ? zoe_format(arena, "%s@%s", file, option->value) : file;
    settings->stand_ins = zoe_arena_append(arena, settings->stand_ins, settings->stand_in_count,
                                           sizeof(zoe_stand_in));
    if (!text || !settings->stand_ins) {
        (void)zoe_fail_memory(&context->error);
        return NULL;
    }
    settings->stand_ins[settings->stand_in_count++] = (zoe_stand_in){file, holding->model};
    return text;
}

static bool check_value(zoe_context *context, const zoe_option *option, bool takes_value)
{
    if (takes_value == (option->value != NULL))
        return true;
    return zoe_misuse(context, "option \"%s\" %s value", option->name,
                      takes_value ? "needs a" : "takes no");
}

static bool read_edit(zoe_settings *settings, const zoe_option *option, const zoe_edit_option *edit)
{
    zoe_context *context = settings->context;
    const zoe_edit_kind kind = (zoe_edit_kind)(edit - zoe_edit_options);
    const bool value_is_optional = option->model && kind == ZOE_EDIT_CLIPS_FROM;
    if (!value_is_optional && !check_value(context, option, edit->value != NULL))
        return false;
    const char *text = option->model ? add_stand_in(settings, option, kind) : option->value;
    return (text || !option->model) && zoe_preparation_add(&settings->preparation, kind, text,
                                                           &context->scratch, &context->error);
}

/* ---- Any option ---- */

static bool is_save_option(const zoe_choice *choice)
{
    const size_t start = offsetof(zoe_bake_choices, save);
    return choice->offset >= start && choice->offset < start + sizeof(zoe_save_options);
}

/* Returns the group of an option, or 0 if there is no such option. */
static uint32_t group_of(const char *name)
{
    const zoe_choice *choice = zoe_choice_named(name);
    if (choice)
        return is_save_option(choice) ? ZOE_SAVING : ZOE_BAKING;
    if (edit_named(name))
        return ZOE_PREPARING;
    return bake_option_named(name) ? ZOE_BAKING : 0;
}

bool zoe_is_option(const char *name)
{
    return group_of(name) != 0;
}

static bool check_name(zoe_context *context, const char *name, uint32_t groups)
{
    static const char *const calls[] = {
        [ZOE_PREPARING] = "prepare", [ZOE_BAKING] = "bake", [ZOE_SAVING] = "save"};
    if (!zoe_check_given(context, name, "an option's name"))
        return false;
    const uint32_t group = group_of(name);
    if (!group && name[0] == '-')
        return zoe_misuse(context, "write the option \"%s\" without its dashes", name);
    if (!group)
        return zoe_misuse(context, "there is no option \"%s\"", name);
    return group & groups ||
           zoe_misuse(context, "give option \"%s\" to zoe_model_%s()", name, calls[group]);
}

static bool read_option(zoe_settings *settings, const zoe_option *option, uint32_t groups)
{
    zoe_context *context = settings->context;
    if (!check_name(context, option->name, groups))
        return false;
    const zoe_edit_option *edit = edit_named(option->name);
    if (option->model && edit != &zoe_edit_options[ZOE_EDIT_ATTACH] &&
        edit != &zoe_edit_options[ZOE_EDIT_CLIPS_FROM])
        return zoe_misuse(context, "option \"%s\" takes no model", option->name);
    if (edit)
        return read_edit(settings, option, edit);
    const zoe_choice *choice = zoe_choice_named(option->name);
    if (choice)
        return check_value(context, option, choice->value != NULL) &&
               zoe_choice_read(choice, &settings->bake.choices, option->value, &context->error);
    const bake_option *other = bake_option_named(option->name);
    return other && check_value(context, option, true) && other->read(settings, option->value);
}

bool zoe_read_options(zoe_settings *settings, const zoe_option *options, size_t count,
                      uint32_t groups)
{
    zoe_context *context = settings->context;
    if (count > MAX_OPTIONS)
        return zoe_misuse(context, "option_count must be at most %d", MAX_OPTIONS);
    if (count && !zoe_check_given(context, options, "options"))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!read_option(settings, &options[i], groups)) {
            zoe_reword_flags(&context->error, false);
            return false;
        }
    return true;
}
