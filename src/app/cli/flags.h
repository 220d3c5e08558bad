/* The commands and their flags, as tables. Parsing, --help, the man page and bash completion are
 * all made from them. */
#ifndef ZOE_APP_CLI_FLAGS_H
#define ZOE_APP_CLI_FLAGS_H

#include "app/cli/request.h"
#include "app/cli/values.h"
#include "bake/choices.h"

typedef struct zoe_session zoe_session;

#define ZOE_MAX_EXAMPLES 4

/* Each is defined in its own file under commands/. */
typedef struct zoe_command {
    const char *name, *operands;
    const char *summary;     /* a line, for lists */
    const char *description; /* a paragraph */
    const char *examples[ZOE_MAX_EXAMPLES];
    bool (*run)(zoe_session *session);
} zoe_command;

extern const zoe_command zoe_compare_command, zoe_view_command, zoe_demo_command, zoe_info_command,
    zoe_pose_command, zoe_bake_command, zoe_convert_command, zoe_doctor_command;
extern const zoe_command *const zoe_commands[ZOE_COMMAND_COUNT];

#define ZOE_ANY_COMMAND ((1u << ZOE_COMMAND_COUNT) - 1)

typedef struct zoe_flag {
    const char *name;  /* without its dashes */
    const char *value; /* what help calls the value; NULL if it takes none */
    uint32_t commands; /* bit 1 << command, for each that it means something to */
    const char *help;
    zoe_words *words; /* optional: what the value may be, which follows the help */
    /* Stores the value. Without it, the flag is a baker's choice or sets the bool at `offset`. */
    bool (*read)(zoe_request *request, const char *text, zoe_error *error);
    size_t offset;
    const zoe_choice *choice;
} zoe_flag;

/* Our own flags, then the bakers' choices. */
#define ZOE_OWN_FLAG_COUNT 19u
#define ZOE_ALL_FLAG_COUNT (ZOE_OWN_FLAG_COUNT + ZOE_CHOICE_COUNT)

zoe_flag zoe_flag_at(uint32_t i);
zoe_flag zoe_flag_named(const char *name); /* all zero if there is none */

static inline bool zoe_flag_suits(const zoe_flag *flag, zoe_command_id command)
{
    return flag->commands >> command & 1;
}

const char *zoe_command_names(uint32_t i);
const char *zoe_technique_names(uint32_t i);
const char *zoe_lesson_names(uint32_t i);

/* "a, b and c", of those words whose bit is set. */
const char *zoe_list_chosen(zoe_arena *arena, zoe_words *words, uint32_t bits);

/* A flag's help with the values that it takes, or the techniques that read it. */
const char *zoe_flag_help(zoe_arena *arena, const zoe_flag *flag);

#endif
