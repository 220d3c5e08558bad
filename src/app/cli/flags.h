/* The commands and their flags, as tables. Parsing, --help, the man page and bash completion are
 * all made from them. */
#ifndef ZOE_APP_CLI_FLAGS_H
#define ZOE_APP_CLI_FLAGS_H

#include "app/cli/request.h"
#include "bake/choices.h"
#include "core/values.h"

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

/* The headings under which help lists the flags. */
typedef enum zoe_subject {
    ZOE_GENERAL,
    ZOE_PREPARING,
    ZOE_BAKING,
    ZOE_SPRITES,
    ZOE_MACHINES
} zoe_subject;

typedef struct zoe_flag {
    const char *name;  /* without its dashes */
    const char *value; /* what help calls the value; NULL if it takes none */
    uint32_t commands; /* bit 1 << command for each command that takes it */
    const char *help;
    zoe_words *words; /* optional: the allowed values, which help lists */
    /* Stores the value. A flag without this function is an edit or a baker's choice, or it sets
     * the request's field at `offset`: a string if the flag takes a value, or else a bool. */
    bool (*read)(zoe_request *request, const char *text, zoe_error *error);
    size_t offset;
    const zoe_edit_option *edit;
    const zoe_choice *choice;
    zoe_subject subject;
} zoe_flag;

/* The program's own flags come first, then the edits, and then the bakers' choices. */
#define ZOE_OWN_FLAG_COUNT 22u
#define ZOE_FIRST_CHOICE_FLAG (ZOE_OWN_FLAG_COUNT + ZOE_EDIT_KIND_COUNT)
#define ZOE_ALL_FLAG_COUNT (ZOE_FIRST_CHOICE_FLAG + ZOE_CHOICE_COUNT)

zoe_flag zoe_flag_at(uint32_t i);
zoe_flag zoe_flag_named(const char *name); /* all zero if there is none */

static inline bool zoe_flag_suits(const zoe_flag *flag, zoe_command_id command)
{
    return flag->commands >> command & 1;
}

const char *zoe_command_names(uint32_t i);
const char *zoe_technique_names(uint32_t i);
const char *zoe_subject_names(uint32_t i);
const char *zoe_lesson_names(uint32_t i);

/* Lists the words whose bit is set, as "a, b and c". */
const char *zoe_list_chosen(zoe_arena *arena, zoe_words *words, uint32_t bits);

/* Returns a flag's help, followed by its allowed values or the techniques that read it. */
const char *zoe_flag_help(zoe_arena *arena, const zoe_flag *flag);

#endif
