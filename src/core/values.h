/* Readers for values that users type: in flags, in the library's strings and in links. Each reader
 * takes all of the text, or fails with ZOE_BAD_USAGE and says what `name` takes. */
#ifndef ZOE_CORE_VALUES_H
#define ZOE_CORE_VALUES_H

#include "core/arena.h"
#include "core/error.h"

typedef struct zoe_size {
    int32_t width, height;
} zoe_size;

/* A list of words is a function that returns word i, or NULL past the last word. */
typedef const char *zoe_words(uint32_t i);

/* The body of such a function, for a fixed list. */
#define ZOE_WORD_AT(i, ...)                                                                        \
    ((i) < ZOE_COUNT(((const char *[]){__VA_ARGS__})) ? (const char *[]){__VA_ARGS__}[i] : NULL)

/* "a, b or c" */
typedef struct zoe_word_list {
    char text[256];
} zoe_word_list;

zoe_word_list zoe_list_words(zoe_words *words);
uint32_t zoe_find_word(zoe_words *words, const char *text); /* or ZOE_NONE */

/* Reads a decimal number that a float can hold, with a point in every locale. Any other text gives
 * NaN, so that range checks fail. */
double zoe_number_from(const char *text);

bool zoe_read_word(const char *name, const char *text, zoe_words *words, uint32_t *index,
                   zoe_error *error);
bool zoe_read_whole(const char *name, const char *text, uint32_t least, uint32_t most,
                    uint32_t *value, zoe_error *error);
bool zoe_read_real(const char *name, const char *text, float least, float most, float *value,
                   zoe_error *error);
bool zoe_read_seconds(const char *name, const char *text, float *seconds, zoe_error *error);
bool zoe_read_size(const char *name, const char *text, uint32_t most, zoe_size *size,
                   zoe_error *error);
bool zoe_read_bytes(const char *name, const char *text, size_t *bytes, zoe_error *error);

/* One item of a list such as "clip=walk,time=0.5,additive". */
typedef struct zoe_item {
    const char *key, *value; /* the value is NULL if there is no '=' */
} zoe_item;

/* Cuts the first item off `*rest`, which is NULL after the last. Since names in files may hold
 * commas, a value ends only at one that is followed by one of `keys`, or by any word and '='. */
zoe_item zoe_next_item(char **rest, zoe_words *keys);

#endif
