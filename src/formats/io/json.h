/* JSON, on cJSON: errors that name the place, members checked for type, and arrays indexed once,
 * since cJSON finds an item by walking a list. Every `object` and `parent` may be NULL. */
#ifndef ZOE_FORMATS_IO_JSON_H
#define ZOE_FORMATS_IO_JSON_H

#include "formats/io/bytes.h"

#include <cJSON.h>

#define ZOE_MAX_JSON_VALUES 8000000u

/* Free the result with cJSON_Delete. On failure, NULL and "line L, column C: ...". */
cJSON *zoe_json_parse(zoe_bytes text, zoe_error *error);

/* NULL if the member is absent or null. */
const cJSON *zoe_json_get(const cJSON *object, const char *key);

/* The first item of a member that is a list or an object, or NULL. Follow `next` for the rest. */
const cJSON *zoe_json_first(const cJSON *object, const char *key);

/* `otherwise`, unless the member is a string. */
const char *zoe_json_text(const cJSON *object, const char *key, const char *otherwise);

/* These leave `value` alone if the member is absent, so set the default first. A member of the
 * wrong type, out of range or not finite is an error that names the key. */
bool zoe_json_flag(const cJSON *object, const char *key, bool *value, zoe_error *error);
bool zoe_json_float(const cJSON *object, const char *key, float *value, zoe_error *error);
bool zoe_json_floats(const cJSON *object, const char *key, uint32_t count, float *values,
                     zoe_error *error);
bool zoe_json_below(const cJSON *object, const char *key, uint32_t limit, uint32_t *value,
                    zoe_error *error); /* a whole number from 0 to limit - 1 */

/* The same check on an item of an array; `name` is for the message. */
bool zoe_json_item_below(const cJSON *item, const char *name, uint32_t limit, uint32_t *value,
                         zoe_error *error);

typedef struct zoe_json_list {
    uint32_t count;
    const cJSON **items;
} zoe_json_list;

/* Indexes the member, an array. An absent one gives an empty list. */
bool zoe_json_array(const cJSON *object, const char *key, zoe_arena *arena, zoe_json_list *list,
                    zoe_error *error);

/* ---- Writing. Running out of memory is remembered, and reported at the end. ---- */

typedef struct zoe_json_writer {
    cJSON *root;
    bool failed;
} zoe_json_writer;

zoe_json_writer zoe_json_begin(void); /* the root is an object */

/* Takes over `item`, fresh from cJSON_CreateArray() or the like, and returns it or NULL.
 * `key` is NULL when the parent is an array. */
cJSON *zoe_json_add(zoe_json_writer *writer, cJSON *parent, const char *key, cJSON *item);
void zoe_json_add_number(zoe_json_writer *writer, cJSON *parent, const char *key, double number);
void zoe_json_add_text(zoe_json_writer *writer, cJSON *parent, const char *key, const char *text);

/* Prints the tree as valid UTF-8, whatever bytes the texts held, and frees it. */
void zoe_json_finish(zoe_json_writer *writer, bool indented, zoe_buffer *out);

#endif
