#include "formats/io/json.h"

#include "core/platform.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <string.h>

/* ---- Parsing ---- */

static bool fail_at(zoe_bytes text, size_t offset, zoe_cause cause, const char *reason,
                    zoe_error *error)
{
    size_t line = 1, line_start = 0;
    for (size_t i = 0; i < offset; i++) {
        if (text.data[i] == '\n') {
            line++;
            line_start = i + 1;
        }
    }
    return zoe_fail(error, cause, "line %zu, column %zu: %s", line, offset - line_start + 1,
                    reason);
}

/* cJSON spends some 80 bytes on a value that may take two in the file, so count before parsing.
 * It also gives no reason for a failure, and this pass can tell two of them. */
static bool survey(zoe_bytes text, bool *unfinished, zoe_error *error)
{
    size_t values = 0;
    int depth = 0;
    bool quoted = false;
    for (size_t i = 0; i < text.size; i++) {
        const uint8_t c = text.data[i];
        quoted ^= c == '"';
        if (quoted) {
            i += c == '\\';
            continue;
        }
        depth += (c == '[' || c == '{') - (c == ']' || c == '}');
        values += c == ',' || c == '[' || c == '{';
        if (depth >= CJSON_NESTING_LIMIT)
            return fail_at(text, i, ZOE_PAST_LIMIT, "the JSON is nested too deeply", error);
        if (values > ZOE_MAX_JSON_VALUES)
            return zoe_fail(error, ZOE_PAST_LIMIT, "the JSON has more than the limit of %u values",
                            ZOE_MAX_JSON_VALUES);
    }
    *unfinished = quoted || depth > 0;
    return true;
}

cJSON *zoe_json_parse(zoe_bytes text, zoe_error *error)
{
    bool unfinished = false;
    if (!zoe_bytes_as_text(&text, error) || !survey(text, &unfinished, error))
        return NULL;
    const char *start = (const char *)text.data, *end = start;
    zoe_os_saved locale;
    const bool entered = zoe_os_enter_c_locale(&locale);
    errno = 0;
    cJSON *root = entered ? cJSON_ParseWithLengthOpts(start, text.size, &end, false) : NULL;
    const bool out_of_memory = !entered || errno == ENOMEM;
    zoe_os_leave_c_locale(&locale);
    size_t offset = text.size ? (size_t)(end - start) : 0;
    while (root && offset < text.size && text.data[offset] <= ' ')
        offset++;
    if (root && offset == text.size)
        return root;

    if (!root && out_of_memory)
        (void)zoe_fail_memory(error);
    else
        fail_at(text, offset, ZOE_BAD_INPUT,
                root         ? "more text follows the JSON"
                : unfinished ? "not valid JSON; the file may have been cut short"
                             : "not valid JSON",
                error);
    cJSON_Delete(root);
    return NULL;
}

/* ---- Members ---- */

const cJSON *zoe_json_get(const cJSON *object, const char *key)
{
    const cJSON *item =
        cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
    return cJSON_IsNull(item) ? NULL : item;
}

const cJSON *zoe_json_first(const cJSON *object, const char *key)
{
    const cJSON *member = zoe_json_get(object, key);
    return member ? member->child : NULL;
}

const char *zoe_json_text(const cJSON *object, const char *key, const char *otherwise)
{
    const char *text = cJSON_GetStringValue(zoe_json_get(object, key));
    return text ? text : otherwise;
}

bool zoe_json_flag(const cJSON *object, const char *key, bool *value, zoe_error *error)
{
    const cJSON *item = zoe_json_get(object, key);
    if (item && !cJSON_IsBool(item))
        return zoe_fail(error, ZOE_BAD_INPUT, "\"%s\" must be true or false", key);
    if (item)
        *value = cJSON_IsTrue(item);
    return true;
}

static bool as_float(const cJSON *item, float *value)
{
    if (!item || !cJSON_IsNumber(item) || !(fabs(item->valuedouble) <= FLT_MAX))
        return false;
    *value = (float)item->valuedouble;
    return true;
}

bool zoe_json_float(const cJSON *object, const char *key, float *value, zoe_error *error)
{
    const cJSON *item = zoe_json_get(object, key);
    return !item || as_float(item, value) ||
           zoe_fail(error, ZOE_BAD_INPUT, "\"%s\" must be a finite number", key);
}

bool zoe_json_floats(const cJSON *object, const char *key, uint32_t count, float *values,
                     zoe_error *error)
{
    const cJSON *array = zoe_json_get(object, key);
    if (!array)
        return true;
    const cJSON *item = array->child;
    uint32_t done = 0;
    while (done < count && as_float(item, &values[done])) {
        item = item->next;
        done++;
    }
    return (cJSON_IsArray(array) && done == count && !item) ||
           zoe_fail(error, ZOE_BAD_INPUT, "\"%s\" must be a list of %u finite numbers", key, count);
}

bool zoe_json_item_below(const cJSON *item, const char *name, uint32_t limit, uint32_t *value,
                         zoe_error *error)
{
    const double number = cJSON_IsNumber(item) ? item->valuedouble : -1;
    if (number < 0 || number != floor(number))
        return zoe_fail(error, ZOE_BAD_INPUT, "\"%s\" must be a whole number, 0 or more", name);
    if (limit == 0)
        return zoe_fail(error, ZOE_BAD_INPUT, "\"%s\" is %.10g, but there are none", name, number);
    if (number >= limit)
        return zoe_fail(error, ZOE_BAD_INPUT, "\"%s\" is %.10g, but must be below %u", name, number,
                        limit);
    *value = (uint32_t)number;
    return true;
}

bool zoe_json_below(const cJSON *object, const char *key, uint32_t limit, uint32_t *value,
                    zoe_error *error)
{
    const cJSON *item = zoe_json_get(object, key);
    return !item || zoe_json_item_below(item, key, limit, value, error);
}

bool zoe_json_array(const cJSON *object, const char *key, zoe_arena *arena, zoe_json_list *list,
                    zoe_error *error)
{
    const cJSON *array = zoe_json_get(object, key);
    if (array && !cJSON_IsArray(array))
        return zoe_fail(error, ZOE_BAD_INPUT, "\"%s\" must be a list", key);
    *list = (zoe_json_list){0, ZOE_TAKE(arena, const cJSON *, (size_t)cJSON_GetArraySize(array))};
    if (!list->items)
        return zoe_fail_memory(error);
    for (const cJSON *item = array ? array->child : NULL; item; item = item->next)
        list->items[list->count++] = item;
    return true;
}

/* ---- Writing ---- */

zoe_json_writer zoe_json_begin(void)
{
    return (zoe_json_writer){cJSON_CreateObject()};
}

cJSON *zoe_json_add(zoe_json_writer *writer, cJSON *parent, const char *key, cJSON *item)
{
    if (key ? cJSON_AddItemToObject(parent, key, item) : cJSON_AddItemToArray(parent, item))
        return item;
    cJSON_Delete(item);
    writer->failed = true;
    return NULL;
}

void zoe_json_add_number(zoe_json_writer *writer, cJSON *parent, const char *key, double number)
{
    zoe_json_add(writer, parent, key, cJSON_CreateNumber(number));
}

void zoe_json_add_text(zoe_json_writer *writer, cJSON *parent, const char *key, const char *text)
{
    zoe_json_add(writer, parent, key, cJSON_CreateString(text ? text : ""));
}

void zoe_json_finish(zoe_json_writer *writer, bool indented, zoe_buffer *out)
{
    zoe_os_saved locale;
    const bool entered = zoe_os_enter_c_locale(&locale);
    char *text =
        entered && !writer->failed ? cJSON_PrintBuffered(writer->root, 4096, indented) : NULL;
    zoe_os_leave_c_locale(&locale);
    cJSON_Delete(writer->root);
    writer->root = NULL;
    out->failed |= !text;
    for (const char *at = text; at && *at;) {
        size_t run = 0;
        uint32_t code;
        for (size_t length; at[run] && (length = zoe_utf8_next(at + run, &code));)
            run += length;
        zoe_buffer_add(out, at, run);
        at += run;
        /* Names from old formats are in some code page. Read as Latin-1, they stay distinct. */
        if (*at)
            zoe_buffer_print(out, "\\u%04x", (uint8_t)*at++);
    }
    cJSON_free(text);
}
