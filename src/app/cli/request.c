#include "app/cli/request.h"

#include "app/cli/flags.h"
#include "core/platform.h"
#include "formats/image/color_list.h"
#include "scene/switches.h"

#include <getopt.h>
#include <string.h>

enum { OPERAND = 1, FIRST_FLAG = 256 }; /* values that getopt_long returns */

_Static_assert(ZOE_ALL_FLAG_COUNT <= 64, "a request has one bit for each flag");

static bool was_given(const zoe_request *request, uint32_t flag)
{
    return request->given >> flag & 1;
}

static bool store(zoe_request *request, const zoe_flag *flag, const char *text, zoe_error *error)
{
    if (flag->value && !*text)
        return zoe_fail(error, ZOE_BAD_USAGE, "--%s needs a value: %s", flag->name, flag->value);
    if (flag->read)
        return flag->read(request, text, error);
    if (flag->edit)
        return zoe_preparation_add(&request->preparation,
                                   (zoe_edit_kind)(flag->edit - zoe_edit_options), text,
                                   request->arena, error);
    if (flag->choice)
        return zoe_choice_read(flag->choice, &request->choices, text, error);
    void *field = (char *)request + flag->offset;
    if (flag->value)
        *(const char **)field = text;
    else
        *(bool *)field = true;
    return true;
}

/* A bare word that is no file is more likely a mistyped command than a missing model. */
static bool take_operand(zoe_request *request, const char *text, zoe_error *error)
{
    if (!request->has_command && !request->model) {
        const uint32_t command = zoe_find_word(zoe_command_names, text);
        if (command != ZOE_NONE) {
            request->has_command = true;
            request->command = (zoe_command_id)command;
            return true;
        }
        if (strcmp(text, "help") == 0)
            return request->help = true;
        if (!strpbrk(text, "./") && zoe_os_file_kind(text, NULL) == ZOE_NO_FILE)
            return zoe_fail(error, ZOE_BAD_USAGE, "'%s' is no file, and no command: try %s", text,
                            zoe_list_words(zoe_command_names).text);
    }
    if (request->command == ZOE_DEMO && !request->lesson)
        request->lesson = text;
    else if (!request->model)
        request->model = text;
    else
        return zoe_fail(error, ZOE_BAD_USAGE, "%s takes one model, but got '%s' and '%s'",
                        zoe_command_names(request->command), request->model, text);
    return true;
}

/* Explains why `word` was refused. Abbreviations are refused, because a new flag could make them
 * ambiguous. */
static bool refuse_flag(const char *word, zoe_error *error)
{
    const int length = (int)strcspn(word, "="), dashes = (int)strspn(word, "-");
    const size_t letters = (size_t)(length - dashes);
    for (uint32_t i = 0; i < ZOE_ALL_FLAG_COUNT && letters > 0; i++) {
        const zoe_flag flag = zoe_flag_at(i);
        if (strncmp(flag.name, word + dashes, letters) != 0)
            continue;
        if (dashes == 2 && strlen(flag.name) == letters)
            return zoe_fail(error, ZOE_BAD_USAGE, "--%s takes no value", flag.name);
        return zoe_fail(error, ZOE_BAD_USAGE, "there is no flag %.*s; did you mean --%s?", length,
                        word, flag.name);
    }
    return zoe_fail(error, ZOE_BAD_USAGE, "there is no flag %.*s; zoetrope --help lists them",
                    length, word);
}

static bool read_words(zoe_request *request, int count, char **arguments, zoe_error *error)
{
    struct option options[ZOE_ALL_FLAG_COUNT + 1] = {0};
    for (uint32_t i = 0; i < ZOE_ALL_FLAG_COUNT; i++) {
        const zoe_flag flag = zoe_flag_at(i);
        options[i] = (struct option){flag.name, flag.value ? required_argument : no_argument, NULL,
                                     FIRST_FLAG + (int)i};
    }
    optind = 0; /* resets getopt */
    for (;;) {
        const int at = ZOE_MAX(optind, 1);
        /* '-' keeps operands in order, and ':' turns off getopt's own messages. */
        const int code = getopt_long(count, arguments, "-:", options, NULL);
        if (code == -1)
            return true;
        const char *word = arguments[at];
        if (code == OPERAND) {
            if (!take_operand(request, word, error))
                return false;
        } else if (strcmp(word, "-h") == 0) {
            request->help = true;
        } else if (code == '?') {
            return refuse_flag(word, error);
        } else {
            const uint32_t index = (uint32_t)((code == ':' ? optopt : code) - FIRST_FLAG);
            const zoe_flag flag = zoe_flag_at(index);
            if (strcspn(word, "=") != 2 + strlen(flag.name))
                return refuse_flag(word, error);
            if (!store(request, &flag, code != ':' && optarg ? optarg : "", error))
                return false;
            request->given |= (uint64_t)1 << index;
        }
    }
}

static bool check_flag(const zoe_request *request, const zoe_flag *flag, zoe_error *error)
{
    if (!zoe_flag_suits(flag, request->command))
        return zoe_fail(error, ZOE_BAD_USAGE, "--%s means nothing to %s; it is for %s", flag->name,
                        zoe_command_names(request->command),
                        zoe_list_chosen(request->arena, zoe_command_names, flag->commands));
    const bool bakes_on_request = request->command == ZOE_VIEW || request->command == ZOE_POSE;
    if (flag->choice && bakes_on_request && !request->has_technique)
        return zoe_fail(
            error, ZOE_BAD_USAGE, "--%s needs --technique; it is for %s", flag->name,
            zoe_list_chosen(request->arena, zoe_technique_names, flag->choice->techniques));
    return true;
}

bool zoe_request_check_choices(const zoe_request *request, uint32_t techniques, zoe_error *error)
{
    for (uint32_t i = ZOE_FIRST_CHOICE_FLAG; i < ZOE_ALL_FLAG_COUNT; i++) {
        const zoe_choice *choice = zoe_flag_at(i).choice;
        if (was_given(request, i) && !(choice->techniques & techniques))
            return zoe_fail(
                error, ZOE_BAD_USAGE, "--%s means nothing to %s bakes; it is for %s", choice->flag,
                zoe_list_chosen(request->arena, zoe_technique_names, techniques),
                zoe_list_chosen(request->arena, zoe_technique_names, choice->techniques));
    }
    return true;
}

bool zoe_request_forbid(const zoe_request *request, zoe_words *flags, const char *why,
                        zoe_error *error)
{
    for (uint32_t i = 0; i < ZOE_ALL_FLAG_COUNT; i++) {
        const char *name = zoe_flag_at(i).name;
        if (was_given(request, i) && zoe_find_word(flags, name) != ZOE_NONE)
            return zoe_fail(error, ZOE_BAD_USAGE, "--%s %s", name, why);
    }
    return true;
}

static bool apply_style(zoe_request *request, zoe_error *error)
{
    zoe_look *look = ZOE_COPY(request->arena, request->look ? request->look : zoe_looks, 1);
    char *list = zoe_arena_text(request->arena, request->style);
    if (!look || !list)
        return zoe_fail_memory(error);
    request->look = look;
    return zoe_style_apply(look, "--style", list, error);
}

bool zoe_request_read(zoe_request *request, int count, char **arguments, zoe_arena *arena,
                      zoe_error *error)
{
    *request = (zoe_request){arena, .simd = zoe_simd_best()};
    if (!read_words(request, count, arguments, error))
        return false;
    for (int i = optind; i < count; i++) /* the operands after "--" */
        if (!take_operand(request, arguments[i], error))
            return false;
    if (request->help || request->version)
        return true;

    for (uint32_t i = 0; i < ZOE_ALL_FLAG_COUNT; i++) {
        const zoe_flag flag = zoe_flag_at(i);
        if (was_given(request, i) && !check_flag(request, &flag, error))
            return false;
    }
    if (request->has_technique &&
        !zoe_request_check_choices(request, 1u << request->technique, error))
        return false;
    if (request->cell.width && !request->model)
        return zoe_fail(error, ZOE_BAD_USAGE, "--cell needs a MODEL: the image to cut up");
    zoe_bake_choices *choices = &request->choices;
    for (uint32_t i = 0; i < request->preparation.count; i++)
        choices->save.keep_scale |= request->preparation.edits[i].kind == ZOE_EDIT_SCALE;
    if (choices->palette_file) {
        choices->palette = zoe_color_list_load(choices->palette_file, arena, error);
        if (!choices->palette)
            return zoe_fail_in(error, "--palette");
    }
    return !request->style || apply_style(request, error);
}
