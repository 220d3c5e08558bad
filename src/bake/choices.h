/* The bakers' choices as a table, from which flags, help, range checks and the flags that
 * reproduce a bake are all made. */
#ifndef ZOE_BAKE_CHOICES_H
#define ZOE_BAKE_CHOICES_H

#include "bake/bake.h"

typedef enum zoe_choice_kind {
    ZOE_CHOICE_SWITCH, /* a bool; its flag takes no value */
    ZOE_CHOICE_WHOLE,  /* a uint32_t */
    ZOE_CHOICE_REAL,   /* a float */
    ZOE_CHOICE_WORD,   /* a uint32_t: one more than the word's place in the choice's list */
    /* These are set only from text. */
    ZOE_CHOICE_SIZE,  /* a zoe_size, as WxH */
    ZOE_CHOICE_COLOR, /* a zoe_color, as RRGGBB */
    ZOE_CHOICE_FILE,  /* a const char *, which borrows the text */
} zoe_choice_kind;

typedef struct zoe_choice {
    const char *flag;  /* without its dashes */
    const char *value; /* what help calls the value; NULL for a switch */
    const char *help;  /* one line, with the default */
    zoe_choice_kind kind;
    float least, most;
    uint32_t techniques; /* bit 1 << technique, for each that reads it */
    size_t offset;       /* in zoe_bake_choices */
    zoe_words *words;    /* of a ZOE_CHOICE_WORD */
    bool export_only;    /* it means nothing unless the bake is saved */
} zoe_choice;

#define ZOE_CHOICE_COUNT 24u
extern const zoe_choice zoe_choices[ZOE_CHOICE_COUNT];

static inline bool zoe_choice_applies(const zoe_choice *choice, zoe_technique technique)
{
    return choice->techniques >> technique & 1;
}

static inline bool zoe_choice_is_number(const zoe_choice *choice)
{
    return choice->kind <= ZOE_CHOICE_WORD;
}

const zoe_choice *zoe_choice_named(const char *flag); /* or NULL */

/* A choice that is not a number gives 1 if it is set, and otherwise 0. */
double zoe_choice_get(const zoe_choice *choice, const zoe_bake_choices *choices);

/* For a number that is zero, or known to be in range. */
void zoe_choice_store(const zoe_choice *choice, zoe_bake_choices *choices, double value);

/* For a number. A switch takes 1. A value out of range is ZOE_BAD_USAGE, with a message that names
 * the flag. */
bool zoe_choice_set(const zoe_choice *choice, zoe_bake_choices *choices, double value,
                    zoe_error *error);

/* The same for any choice, from the value as it was typed. A switch does not read the text. */
bool zoe_choice_read(const zoe_choice *choice, zoe_bake_choices *choices, const char *text,
                     zoe_error *error);

/* The same check on every choice that is not zero. */
bool zoe_choices_check(const zoe_bake_choices *choices, zoe_error *error);

/* Such as "--technique vertex --frame-rate 12 --bits 8": the technique, and those of its choices
 * and its look that are not the default. The clips are the caller's to add. */
typedef struct zoe_bake_flags {
    char text[1024];
} zoe_bake_flags;

zoe_bake_flags zoe_bake_flags_for(const zoe_bake_options *options);

#endif
