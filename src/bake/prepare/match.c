/* Matches the joints of two rigs by name. Each pass is more tolerant than the one before, and takes
 * only the joints that are still free. */
#include "bake/prepare/retarget.h"

#include "core/letters.h"

#include <stdlib.h>
#include <string.h>

typedef enum tolerance { EXACT, NO_NAMESPACE, NO_COMMON_PREFIX, TOLERANCE_COUNT } tolerance;

typedef struct entry {
    const char *key;
    uint32_t node;
} entry;

#define SEPARATORS "_- ."

/* Converters write "mixamorig:Hips" as "mixamorig1:Hips", "mixamorig_Hips" or "mixamorigHips". */
static const char *skip_namespace(const char *name)
{
    static const char mixamo[] = "mixamorig";
    for (const char *c = name; *c; c++)
        if (*c == ':' || *c == '|')
            name = c + 1;
    for (const char *c = name; *c; c++)
        if (zoe_starts_like(c, mixamo, sizeof mixamo - 1))
            return c + sizeof mixamo - 1 + strspn(c + sizeof mixamo - 1, "0123456789");
    return name;
}

/* The length of the first word with its separator, or 0 if the name is one word. */
static size_t prefix_length(const char *name)
{
    const size_t length = strcspn(name, SEPARATORS);
    return name[length] ? length + 1 : 0;
}

/* Returns a name whose first word starts most names, like "Bip01 " or "Armature_"; or else "". This
 * is the Boyer-Moore majority vote. */
static const char *common_prefix(const zoe_draft *rig)
{
    const char *leader = "";
    uint32_t lead = 0, votes = 0;
    for (uint32_t n = 0; n < rig->node_count; n++) {
        const char *name = skip_namespace(rig->nodes[n].name);
        if (prefix_length(name) == 0)
            continue;
        leader = lead ? leader : name;
        lead = strncmp(name, leader, prefix_length(leader)) == 0 ? lead + 1 : lead - 1;
    }
    for (uint32_t n = 0; n < rig->node_count; n++)
        votes += strncmp(skip_namespace(rig->nodes[n].name), leader, prefix_length(leader)) == 0;
    return 2 * votes >= rig->node_count ? leader : "";
}

static int compare_entries(const void *left, const void *right)
{
    const entry *a = left, *b = right;
    const int order = strcmp(a->key, b->key);
    return order ? order : (a->node > b->node) - (a->node < b->node);
}

static entry *sorted_keys(const zoe_draft *rig, tolerance level, zoe_arena *arena)
{
    const char *prefix = level == NO_COMMON_PREFIX ? common_prefix(rig) : "";
    entry *entries = ZOE_TAKE(arena, entry, rig->node_count);
    for (uint32_t n = 0; entries && n < rig->node_count; n++) {
        const char *name = level == EXACT ? rig->nodes[n].name : skip_namespace(rig->nodes[n].name);
        if (strncmp(name, prefix, prefix_length(prefix)) == 0)
            name += prefix_length(prefix);
        char *key = ZOE_NEW(arena, char, strlen(name) + 1);
        if (!key)
            return NULL;
        entries[n] = (entry){key, n};
        for (; *name; name++)
            if (level == EXACT)
                *key++ = *name;
            else if (!strchr(SEPARATORS, *name))
                *key++ = (char)zoe_lower_case(*name);
    }
    if (entries)
        qsort(entries, rig->node_count, sizeof *entries, compare_entries);
    return entries;
}

uint32_t *zoe_match_joints(const zoe_draft *target, const zoe_draft *source, zoe_arena *arena)
{
    uint32_t *matches = ZOE_TAKE(arena, uint32_t, target->node_count);
    bool *taken = ZOE_NEW(arena, bool, source->node_count);
    if (!matches || !taken)
        return NULL;
    memset(matches, 0xff, target->node_count * sizeof *matches);
    for (tolerance level = EXACT; level < TOLERANCE_COUNT; level++) {
        const entry *ours = sorted_keys(target, level, arena);
        const entry *theirs = sorted_keys(source, level, arena);
        if (!ours || !theirs)
            return NULL;
        for (uint32_t t = 0, s = 0; t < target->node_count && s < source->node_count;) {
            const int order = strcmp(ours[t].key, theirs[s].key);
            if (order < 0 || !ours[t].key[0] || matches[ours[t].node] != ZOE_NONE) {
                t++;
            } else if (order > 0 || taken[theirs[s].node]) {
                s++;
            } else {
                matches[ours[t].node] = theirs[s].node;
                taken[theirs[s].node] = true;
            }
        }
    }
    /* Nodes without names can match only in a copy of the same list. */
    for (uint32_t n = 0; target->node_count == source->node_count && n < target->node_count; n++)
        if (!target->nodes[n].name[0] && !source->nodes[n].name[0] &&
            target->nodes[n].parent == source->nodes[n].parent)
            matches[n] = n;
    return matches;
}
