#include "app/cli/help.h"

#include "app/cli/terminal.h"
#include "scene/switches.h"

#include <string.h>

#define MARGIN 27 /* where a flag's help starts */

const char *zoe_flag_synopsis(zoe_arena *arena, const zoe_flag *flag)
{
    return zoe_text(arena, "--%s%s%s", flag->name, flag->value ? " " : "",
                    flag->value ? flag->value : "");
}

const char *zoe_style_synopsis(zoe_arena *arena, uint32_t i)
{
    const zoe_style_key *row = zoe_style_key_at(i);
    zoe_buffer text = {arena};
    zoe_buffer_print(&text, "%s=", row->key);
    if (!row->words)
        zoe_buffer_print(&text, "0..%u", row->most);
    for (uint32_t w = 0; row->words && row->words(w); w++)
        zoe_buffer_print(&text, "%s%s", w ? "|" : "", row->words(w));
    return zoe_text_of(&text);
}

static void print_row(zoe_buffer *out, const char *term, const char *text)
{
    if (strlen(term) < MARGIN - 2)
        zoe_buffer_print(out, "  %-*s", MARGIN - 2, term);
    else
        zoe_buffer_print(out, "  %s\n%*s", term, MARGIN, "");
    zoe_print_wrapped(out, MARGIN, text);
}

/* Prints the flags of one subject that at least one of these commands takes. */
static void print_flags(zoe_buffer *out, zoe_subject subject, uint32_t commands)
{
    const char *heading = zoe_subject_names(subject);
    for (uint32_t i = 0; i < ZOE_ALL_FLAG_COUNT; i++) {
        const zoe_flag flag = zoe_flag_at(i);
        if (flag.subject != subject || !(flag.commands & commands))
            continue;
        if (heading)
            zoe_buffer_print(out, "\n%s:\n", heading);
        heading = NULL;
        print_row(out, zoe_flag_synopsis(out->arena, &flag), zoe_flag_help(out->arena, &flag));
    }
}

static void print_all_flags(zoe_buffer *out, uint32_t commands)
{
    for (uint32_t subject = 0; zoe_subject_names(subject); subject++)
        print_flags(out, (zoe_subject)subject, commands);
}

void zoe_help_overall(zoe_buffer *out)
{
    zoe_buffer_print(out, "Usage: zoetrope [COMMAND] [MODEL] [FLAG...]\n\n");
    zoe_print_wrapped(out, 0, ZOE_INTRODUCTION);
    zoe_buffer_print(out, "\nCommands:\n");
    for (uint32_t i = 0; i < ZOE_COMMAND_COUNT; i++)
        print_row(out, zoe_commands[i]->name, zoe_commands[i]->summary);
    print_all_flags(out, ZOE_ANY_COMMAND);
    zoe_buffer_print(out, "\n");
    zoe_print_wrapped(out, 0, ZOE_MODEL_FORMATS);
    zoe_buffer_print(out, "\n");
    zoe_print_wrapped(out, 0, "Exit status: " ZOE_EXIT_STATUSES);
    zoe_buffer_print(out, "\n'zoetrope COMMAND --help' gives one command's flags, and examples.\n");
}

void zoe_help_command(zoe_buffer *out, zoe_command_id id)
{
    const zoe_command *command = zoe_commands[id];
    zoe_buffer_print(out, "Usage: zoetrope %s %s [FLAG...]\n\n", command->name, command->operands);
    zoe_print_wrapped(out, 0, command->description);
    print_all_flags(out, 1u << id);

    const zoe_flag style = zoe_flag_named("style");
    if (zoe_flag_suits(&style, id)) {
        zoe_buffer_print(out, "\nSwitches for --style:\n");
        for (uint32_t i = 0; zoe_style_key_at(i); i++)
            zoe_buffer_print(out, "  %-42s%s\n", zoe_style_synopsis(out->arena, i),
                             zoe_style_key_at(i)->help);
    }
    zoe_buffer_print(out, "\nExamples:\n");
    for (uint32_t i = 0; i < ZOE_MAX_EXAMPLES && command->examples[i]; i++)
        zoe_buffer_print(out, "  zoetrope %s %s\n", command->name, command->examples[i]);
}
