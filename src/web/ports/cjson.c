/* The part of cJSON's interface that the program uses. The browser's JSON.parse() does the reading;
 * see page/codecs.js. Printing is done here, because an export must have the desktop's bytes, and
 * JSON.stringify() writes numbers and indents differently. */
#include "formats/io/json.h"
#include "web/imports.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Returns the tree, or NULL. `*read` is set to the number of bytes that were valid. */
IMPORTED(cJSON *, parse_json, const char *text, size_t size, size_t *read);

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,readability-identifier-naming,misc-no-recursion,bugprone-macro-parentheses)
 */

/* ---- Trees ---- */

/* As in cJSON, the first child's `prev` is the last child. */
cJSON_bool cJSON_AddItemToArray(cJSON *array, cJSON *item)
{
    if (!array || !item)
        return false;
    if (array->child)
        array->child->prev->next = item;
    else
        array->child = item;
    item->prev = array->child->prev;
    array->child->prev = item;
    return true;
}

cJSON_bool cJSON_AddItemToObject(cJSON *object, const char *key, cJSON *item)
{
    char *copy = object && item ? strdup(key) : NULL;
    if (!copy)
        return false;
    free(item->string);
    item->string = copy;
    return cJSON_AddItemToArray(object, item);
}

/* Makes an item that owns both strings, and adds it to the parent if there is one. */
EXPORTED(cJSON *, json_item, cJSON *parent, char *key, int type, double number, char *text)
{
    cJSON *item = malloc(sizeof *item);
    if (!item) {
        free(key);
        free(text);
        return NULL;
    }
    *item = (cJSON){.type = type,
                    .valuestring = text,
                    .valuedouble = number,
                    .string = key,
                    .valueint = fabs(number) < INT32_MAX ? (int)number : 0};
    cJSON_AddItemToArray(parent, item);
    return item;
}

void cJSON_Delete(cJSON *item)
{
    for (cJSON *next; item; item = next) {
        next = item->next;
        cJSON_Delete(item->child);
        free(item->string);
        free(item->valuestring);
        free(item);
    }
}

void cJSON_free(void *memory)
{
    free(memory);
}

#define MAKER(name, type)                                                                          \
    cJSON *cJSON_Create##name(void)                                                                \
    {                                                                                              \
        return json_item(NULL, NULL, type, 0, NULL);                                               \
    }
MAKER(Null, cJSON_NULL)
MAKER(True, cJSON_True)
MAKER(False, cJSON_False)
MAKER(Array, cJSON_Array)
MAKER(Object, cJSON_Object)

#define TESTER(name, types)                                                                        \
    cJSON_bool cJSON_Is##name(const cJSON *const item)                                             \
    {                                                                                              \
        return item && (item->type & (types));                                                     \
    }
TESTER(Null, cJSON_NULL)
TESTER(True, cJSON_True)
TESTER(False, cJSON_False)
TESTER(Bool, cJSON_True | cJSON_False)
TESTER(Number, cJSON_Number)
TESTER(String, cJSON_String)
TESTER(Array, cJSON_Array)
TESTER(Object, cJSON_Object)

cJSON *cJSON_CreateBool(cJSON_bool value)
{
    return value ? cJSON_CreateTrue() : cJSON_CreateFalse();
}

cJSON *cJSON_CreateNumber(double number)
{
    return json_item(NULL, NULL, cJSON_Number, number, NULL);
}

cJSON *cJSON_CreateString(const char *text)
{
    char *copy = strdup(text);
    return copy ? json_item(NULL, NULL, cJSON_String, 0, copy) : NULL;
}

cJSON *cJSON_CreateFloatArray(const float *numbers, int count)
{
    cJSON *array = cJSON_CreateArray();
    for (int i = 0; array && i < count; i++)
        if (!json_item(array, NULL, cJSON_Number, numbers[i], NULL)) {
            cJSON_Delete(array);
            return NULL;
        }
    return array;
}

cJSON *cJSON_Duplicate(const cJSON *item, cJSON_bool with_children)
{
    cJSON *copy = cJSON_IsString(item) ? cJSON_CreateString(item->valuestring)
                  : item               ? json_item(NULL, NULL, item->type, item->valuedouble, NULL)
                                       : NULL;
    for (const cJSON *child = copy && with_children ? item->child : NULL; child;
         child = child->next) {
        cJSON *inner = cJSON_Duplicate(child, true);
        if (!(child->string ? cJSON_AddItemToObject(copy, child->string, inner)
                            : cJSON_AddItemToArray(copy, inner))) {
            cJSON_Delete(inner);
            cJSON_Delete(copy);
            return NULL;
        }
    }
    return copy;
}

int cJSON_GetArraySize(const cJSON *array)
{
    int count = 0;
    for (const cJSON *item = array ? array->child : NULL; item; item = item->next)
        count++;
    return count;
}

cJSON *cJSON_GetObjectItemCaseSensitive(const cJSON *const object, const char *const key)
{
    cJSON *item = object ? object->child : NULL;
    while (item && !(item->string && strcmp(item->string, key) == 0))
        item = item->next;
    return item;
}

char *cJSON_GetStringValue(const cJSON *const item)
{
    return cJSON_IsString(item) ? item->valuestring : NULL;
}

cJSON *cJSON_ParseWithLengthOpts(const char *text, size_t size, const char **end,
                                 cJSON_bool terminated)
{
    (void)terminated;
    size_t read = 0;
    cJSON *root = parse_json(text, size, &read);
    *end = text + read;
    return root;
}

/* ---- Printing ---- */

static void print_text(zoe_buffer *out, const char *text)
{
    static const char escaped[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
    zoe_buffer_u8(out, '"');
    for (; *text; text++) {
        const char *special = strchr(escaped, *text);
        if (special)
            zoe_buffer_print(out, "\\%c", letters[special - escaped]);
        else
            zoe_buffer_print(out, (uint8_t)*text < ' ' ? "\\u%04x" : "%c", *text);
    }
    zoe_buffer_u8(out, '"');
}

/* Fifteen digits if they give the number back within a rounding error, and otherwise seventeen. */
static void print_number(zoe_buffer *out, double number)
{
    char text[32];
    snprintf(text, sizeof text, "%.15g", number);
    const double read = strtod(text, NULL);
    if (fabs(read - number) > fmax(fabs(read), fabs(number)) * DBL_EPSILON)
        snprintf(text, sizeof text, "%.17g", number);
    zoe_buffer_print(out, "%s", isfinite(number) ? text : "null");
}

static void start_line(zoe_buffer *out, int depth)
{
    zoe_buffer_u8(out, '\n');
    while (depth-- > 0)
        zoe_buffer_u8(out, '\t');
}

static void print_item(zoe_buffer *out, const cJSON *item, bool indented, int depth)
{
    const bool object = cJSON_IsObject(item);
    if (cJSON_IsString(item)) {
        print_text(out, item->valuestring);
    } else if (cJSON_IsNumber(item)) {
        print_number(out, item->valuedouble);
    } else if (!object && !cJSON_IsArray(item)) {
        zoe_buffer_print(out, "%s",
                         cJSON_IsNull(item)   ? "null"
                         : cJSON_IsTrue(item) ? "true"
                                              : "false");
    } else {
        zoe_buffer_u8(out, object ? '{' : '[');
        for (const cJSON *child = item->child; child; child = child->next) {
            if (object && indented)
                start_line(out, depth + 1);
            if (object) {
                print_text(out, child->string);
                zoe_buffer_print(out, "%s", indented ? ":\t" : ":");
            }
            print_item(out, child, indented, depth + 1);
            if (child->next)
                zoe_buffer_print(out, "%s", indented && !object ? ", " : ",");
        }
        if (object && indented)
            start_line(out, depth);
        zoe_buffer_u8(out, object ? '}' : ']');
    }
}

char *cJSON_PrintBuffered(const cJSON *item, int capacity, cJSON_bool indented)
{
    (void)capacity;
    zoe_arena arena = zoe_arena_create(&zoe_heap);
    zoe_buffer out = {&arena};
    print_item(&out, item, indented, 0);
    char *text = out.failed ? NULL : strndup((const char *)out.data, out.size);
    zoe_arena_destroy(&arena);
    return text;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name,readability-identifier-naming,misc-no-recursion,bugprone-macro-parentheses)
 */
