/* Most changes to random bytes only break a file's syntax. So half of our mutations keep it valid:
 * they rearrange JSON as a tree, swap a number in a text, or put an extreme value into a binary
 * file. */
#include "core/maths.h"
#include "core/random.h"
#include "formats/io/json.h"

#include <string.h>

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

#define ONE_OF(seed, array) (array)[zoe_random_below(seed, ZOE_COUNT(array))]

static const char *const numbers[] = {"0",     "1",     "2",          "3",     "4",    "-1",
                                      "0.5",   "255",   "5121",       "5123",  "8192", "65535",
                                      "65536", "-3e38", "4294967295", "1e-40", "1e19", "3e38"};

/* ---- JSON ---- */

typedef struct choice {
    cJSON *parent, *item;
    uint32_t seen;
} choice;

/* Each item in turn replaces the choice, with a chance of one in those seen so far. */
static void choose_below(cJSON *parent, choice *chosen, uint32_t *seed)
{
    for (cJSON *item = parent->child; item; item = item->next) {
        if (zoe_random_below(seed, ++chosen->seen) == 0)
            *chosen = (choice){parent, item, chosen->seen};
        choose_below(item, chosen, seed);
    }
}

static void add_like(cJSON *parent, const cJSON *named_like, cJSON *item)
{
    if (cJSON_IsObject(parent))
        cJSON_AddItemToObject(parent, named_like->string ? named_like->string : "", item);
    else
        cJSON_AddItemToArray(parent, item);
}

static void rearrange(choice here, choice there, uint32_t *seed)
{
    enum { DELETE, REPEAT, OVERWRITE, COPY_MEMBER, CHANGES };
    const uint32_t change = zoe_random_below(seed, CHANGES);
    if (change != DELETE)
        add_like(here.parent, change == COPY_MEMBER ? there.item : here.item,
                 cJSON_Duplicate(change == REPEAT ? here.item : there.item, true));
    if (change == DELETE || change == OVERWRITE)
        cJSON_Delete(cJSON_DetachItemViaPointer(here.parent, here.item));
}

/* Like the next two functions, this returns the new size, or 0 if it has changed nothing. */
static size_t change_tree(uint8_t *data, size_t size, size_t room, uint32_t *seed)
{
    cJSON *root = cJSON_ParseWithLength((const char *)data, size);
    choice here = {0}, there = {0};
    char *text = NULL;
    if (root && root->child) {
        choose_below(root, &here, seed);
        choose_below(root, &there, seed);
    }
    if (here.item && there.item) {
        rearrange(here, there, seed);
        text = cJSON_PrintUnformatted(root);
    }
    const size_t length = text && strlen(text) <= room ? strlen(text) : 0;
    for (size_t i = 0; i < length; i++)
        data[i] = (uint8_t)text[i];
    cJSON_free(text);
    cJSON_Delete(root);
    return length;
}

/* ---- Numbers ---- */

static bool in_number(uint8_t c)
{
    return c && strchr("0123456789.-", c);
}

static size_t change_number(uint8_t *data, size_t size, size_t room, uint32_t *seed)
{
    size_t start = zoe_random_below(seed, (uint32_t)size);
    while (start < size && !in_number(data[start]))
        start++;
    size_t end = start;
    while (end < size && in_number(data[end]))
        end++;
    if (start == size)
        return 0;

    const char *number = ONE_OF(seed, numbers);
    const size_t length = strlen(number);
    if (memchr(data, 0, size) || size + length > room) {
        data[start] = (uint8_t)('0' + zoe_random_below(seed, 10)); /* this moves no offsets */
        return size;
    }
    memmove(data + start + length, data + end, size - end);
    for (size_t i = 0; i < length; i++)
        data[start + i] = (uint8_t)number[i];
    return size - (end - start) + length;
}

static size_t change_word(uint8_t *data, size_t size, uint32_t *seed)
{
    static const uint32_t counts[] = {0, 1, 2, 3, 8, 255, 65535, 65536, INT32_MAX, UINT32_MAX};
    static const float floats[] = {1, -1, 0.5f, 1e-40f, 1e-20f, 1e19f, 3e38f, -3e38f, INFINITY};
    if (size < 4)
        return 0;
    /* Only LayaAir's files have words that are not aligned. */
    size_t at = zoe_random_below(seed, (uint32_t)size - 3);
    at -= memcmp(data + 2, "LA", 2) == 0 ? 0 : at % 4;
    if (zoe_random_below(seed, 2))
        memcpy(data + at, &ONE_OF(seed, counts), 4);
    else
        memcpy(data + at, &ONE_OF(seed, floats), 4);
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    const float chance = zoe_random(&seed);
    size_t changed = 0;
    if (chance < 0.35f)
        changed = memchr(data, 0, size) ? change_word(data, size, &seed)
                                        : change_tree(data, size, room, &seed);
    if (chance < 0.5f && !changed)
        changed = change_number(data, size, room, &seed);
    return changed ? changed : LLVMFuzzerMutate(data, size, room);
}
