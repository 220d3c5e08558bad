/* One model baked and measured in all five techniques: the figures behind `compare`'s table, its
 * JSON and its report. */
#ifndef ZOE_APP_STUDY_H
#define ZOE_APP_STUDY_H

#include "app/baking.h"

/* A bake whose pixel error is no greater is taken to look like its source. */
#define ZOE_FAITHFUL_ERROR 0.05f

typedef struct zoe_entry {
    const char *obstacle; /* why there is no bake; the rest is then unset, but for `options` */
    zoe_bake_options options;
    const zoe_model *model;
    zoe_measurement measurement;
    float *heat;              /* see zoe_measure() */
    const zoe_budget *search; /* with --budget. If nothing fitted, the bake is the least there is */
} zoe_entry;

typedef struct zoe_study {
    zoe_clip_set clips;
    zoe_entry entries[ZOE_TECHNIQUE_COUNT];
    /* Among those that fit; NULL if none does. Within a budget the best is the most faithful;
     * without one, the smallest that looks like the source. */
    const zoe_entry *best, *smallest, *fastest, *most_faithful;
} zoe_study;

bool zoe_study_make(zoe_session *session, zoe_clip_set clips, zoe_study *study);

static inline bool zoe_entry_fits(const zoe_entry *entry)
{
    return !entry->obstacle && (!entry->search || entry->search->fits);
}

static inline size_t zoe_entry_bytes(const zoe_entry *entry)
{
    return zoe_cost_bytes(entry->measurement.cost);
}

static inline const char *zoe_entry_name(const zoe_entry *entry)
{
    return zoe_technique_name(entry->options.technique);
}

/* A sentence or two of plain text: why the best is the best. */
const char *zoe_study_reason(zoe_session *session, const zoe_study *study);

typedef struct zoe_ability {
    zoe_capability bit;
    const char *key;   /* in JSON, and over a column */
    const char *title; /* in the report */
} zoe_ability;

#define ZOE_ABILITY_COUNT 5u
extern const zoe_ability zoe_abilities[ZOE_ABILITY_COUNT];

static inline bool zoe_is_able(zoe_technique technique, const zoe_ability *ability)
{
    return zoe_backend_for(technique)->capabilities & ability->bit;
}

#endif
