#include "formats/quake/frame_names.h"

#include <string.h>

enum { MOST_WORDS = 16, MOST_CHARACTERS = 15, LETTERS = 26 };

typedef struct word_list {
    size_t count, total;
    const char *starts[MOST_WORDS];
    size_t lengths[MOST_WORDS];
} word_list;

static bool is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

static bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* A word also ends before a capital that follows a small letter, and before a number. */
static word_list split_words(const char *name)
{
    word_list words = {0};
    while (*name && words.count < MOST_WORDS) {
        size_t length = 0;
        while ((is_lower(name[length]) || is_upper(name[length]) || is_digit(name[length])) &&
               !(length && is_lower(name[length - 1]) && !is_lower(name[length])))
            length++;
        words.starts[words.count] = name;
        words.lengths[words.count] = length;
        words.count += length > 0;
        words.total += length;
        name += length ? length : 1;
    }
    return words;
}

/* Takes letters off the longest words, and capitalises each so that they stay apart. */
static void abbreviate(word_list words, size_t room, char *stem)
{
    for (; words.total > room; words.total--) {
        size_t longest = 0;
        for (size_t w = 1; w < words.count; w++)
            longest = words.lengths[w] > words.lengths[longest] ? w : longest;
        words.lengths[longest]--;
    }
    for (size_t w = 0; w < words.count; w++)
        for (size_t i = 0; i < words.lengths[w]; i++) {
            const char c = words.starts[w][i];
            *stem++ = (char)(i == 0 && w > 0 && is_lower(c) ? c - 'a' + 'A' : c);
        }
    *stem = 0;
}

static void shorten(const char *name, size_t room, char stem[MOST_CHARACTERS + 1])
{
    const word_list words = split_words(name);
    if (words.count == 0) {
        memcpy(stem, "clip", sizeof "clip");
        return;
    }
    const char *end = words.starts[words.count - 1] + words.lengths[words.count - 1];
    const size_t length = (size_t)(end - words.starts[0]), spare = is_digit(end[-1]);
    if (length + spare <= room) {
        for (size_t i = 0; i < length; i++) {
            const char c = words.starts[0][i];
            stem[i] = (char)(is_lower(c) || is_upper(c) || is_digit(c) ? c : '_');
        }
        stem[length] = 0;
    } else {
        abbreviate(words, room - spare, stem);
    }
    const size_t last = strlen(stem) - 1;
    if (is_digit(stem[last]))
        memcpy(stem + last + (last + 1 < room), "_", sizeof "_");
}

const char *zoe_frame_stem(const char *clip_name, size_t room, zoe_table *used)
{
    /* Blender and FBX put the rig's name in front. */
    const char *bar = strrchr(clip_name, '|');
    const char *name = bar && bar[1] ? bar + 1 : clip_name;
    /* A stem that is taken gets an ending: _b, _c, and after _z two letters. */
    for (unsigned attempt = 0;; attempt++) {
        char stem[MOST_CHARACTERS + 1], ending[5] = "";
        size_t length = attempt > 0;
        for (unsigned rest = attempt; rest > 0 && length < sizeof ending - 1; rest /= LETTERS) {
            ending[0] = '_';
            ending[length++] = (char)('a' + rest % LETTERS);
        }
        shorten(name, room - length, stem);
        memcpy(stem + strlen(stem), ending, length + 1);
        if (zoe_table_find(used, 0, stem) != ZOE_NONE)
            continue;
        const char *kept = zoe_arena_text(used->arena, stem);
        return kept && zoe_table_put(used, 0, kept, 0) != ZOE_NONE ? kept : NULL;
    }
}
