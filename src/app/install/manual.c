/* Writes the man page (`manual man`) or bash completion (`manual bash`) from the tables that the
 * program itself reads, so that neither can drift from it. */
#include "app/cli/help.h"
#include "app/cli/terminal.h"
#include "scene/switches.h"

#include <stdio.h>
#include <string.h>

/* ---- The man page ---- */

/* A macro, if any, and then one line of text that roff takes literally. */
static void roff(const char *macro, const char *text)
{
    printf("%s\\&", macro);
    for (; *text; text++)
        if (*text == '-' || *text == '\'')
            fputs(*text == '-' ? "\\-" : "\\(aq", stdout);
        else
            putchar(*text);
    putchar('\n');
}

static void write_entry(const char *term, const char *text)
{
    roff(".TP\n.B ", term);
    roff("", text);
}

static void write_flags(zoe_arena *arena, zoe_subject subject)
{
    for (uint32_t i = 0; i < ZOE_ALL_FLAG_COUNT; i++) {
        const zoe_flag flag = zoe_flag_at(i);
        if (flag.subject != subject)
            continue;
        write_entry(zoe_flag_synopsis(arena, &flag),
                    zoe_text(arena, "%s.", zoe_flag_help(arena, &flag)));
        if (flag.commands != ZOE_ANY_COMMAND)
            roff(".br\n", zoe_text(arena, "For %s.",
                                   zoe_list_chosen(arena, zoe_command_names, flag.commands)));
    }
}

static void write_man_page(zoe_arena *arena)
{
    printf(".TH ZOETROPE 1 \"\" \"Zoetrope %s\" \"User Commands\"\n.nh\n.ad l\n", ZOE_VERSION);
    printf(".SH NAME\nzoetrope \\- %s\n", ZOE_TAGLINE);
    roff(".SH SYNOPSIS\n.B zoetrope\n", "[COMMAND] [MODEL] [FLAG...]");
    roff(".SH DESCRIPTION\n", ZOE_INTRODUCTION);
    roff(".PP\n", ZOE_MODEL_FORMATS);
    puts(".SH COMMANDS");
    for (uint32_t c = 0; c < ZOE_COMMAND_COUNT; c++)
        write_entry(zoe_text(arena, "%s %s", zoe_commands[c]->name, zoe_commands[c]->operands),
                    zoe_commands[c]->description);
    puts(".SH OPTIONS");
    for (uint32_t subject = 0; zoe_subject_names(subject); subject++) {
        roff(".SS ", zoe_subject_names(subject));
        write_flags(arena, (zoe_subject)subject);
    }
    roff(".SS ", "Switches for --style");
    for (uint32_t i = 0; zoe_style_keys(i); i++)
        write_entry(zoe_style_synopsis(arena, i), zoe_style_key_at(i)->help);
    roff(".SH EXIT STATUS\n", ZOE_EXIT_STATUSES);
    puts(".SH EXAMPLES\n.nf");
    for (uint32_t c = 0; c < ZOE_COMMAND_COUNT; c++)
        for (uint32_t i = 0; i < ZOE_MAX_EXAMPLES && zoe_commands[c]->examples[i]; i++)
            roff("", zoe_text(arena, "zoetrope %s %s", zoe_commands[c]->name,
                              zoe_commands[c]->examples[i]));
    puts(".fi");
}

/* ---- Completion ---- */

static void write_words(zoe_words *words, const char *separator)
{
    for (uint32_t i = 0; words && words(i); i++)
        printf("%s%s", i ? separator : "", words(i));
}

static void write_values(void)
{
    for (uint32_t i = 0; i < ZOE_ALL_FLAG_COUNT; i++) {
        const zoe_flag flag = zoe_flag_at(i);
        if (!flag.value)
            continue;
        printf("    --%s) words='", flag.name);
        write_words(strcmp(flag.name, "style") == 0 ? zoe_style_keys : flag.words, " ");
        printf("'%s ;;\n", strncmp(flag.value, "FILE", 4) == 0 ? " files=yes" : "");
    }
}

static void write_flag_names(void)
{
    for (uint32_t c = 0; c < ZOE_COMMAND_COUNT; c++) {
        printf("            %s%s) words='", zoe_command_names(c), c == ZOE_COMPARE ? " | ''" : "");
        for (uint32_t i = 0; i < ZOE_ALL_FLAG_COUNT; i++) {
            const zoe_flag flag = zoe_flag_at(i);
            if (zoe_flag_suits(&flag, (zoe_command_id)c))
                printf(" --%s", flag.name);
        }
        puts("' ;;");
    }
}

static void write_completion(void)
{
    printf("# bash completion for zoetrope\n"
           "_zoetrope() {\n"
           "    local current=$2 previous=$3 command='' words='' files='' word\n"
           "    # Bash breaks --look=ps1 into three words.\n"
           "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
           "    for word in \"${COMP_WORDS[@]:1:COMP_CWORD-1}\"; do\n"
           "        case $word in ");
    write_words(zoe_command_names, " | ");
    printf(") command=$word && break ;; esac\n"
           "    done\n"
           "    case $previous in\n");
    write_values();
    printf("    *)\n"
           "        if [[ $current == -* ]]; then\n"
           "            case $command in\n");
    write_flag_names();
    printf("            esac\n"
           "        elif [[ -z $command ]]; then\n"
           "            files=yes words='");
    write_words(zoe_command_names, " ");
    printf("'\n"
           "        elif [[ $previous == demo ]]; then\n"
           "            words='");
    write_words(zoe_lesson_names, " ");
    printf("'\n"
           "        else\n"
           "            files=yes\n"
           "        fi ;;\n"
           "    esac\n"
           "    mapfile -t COMPREPLY < <(compgen ${files:+-f} -W \"$words\" -- \"$current\")\n"
           "}\n"
           "complete -o filenames -F _zoetrope zoetrope\n");
}

int main(int count, char **arguments)
{
    zoe_arena arena = zoe_arena_create(&zoe_heap);
    if (count == 2 && strcmp(arguments[1], "bash") == 0)
        write_completion();
    else
        write_man_page(&arena);
    const bool failed = arena.failed || fflush(stdout) != 0 || ferror(stdout);
    zoe_arena_destroy(&arena);
    return failed;
}
