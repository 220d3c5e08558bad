/* One model baked and measured in all five techniques: the figures behind `compare`'s table, its
 * JSON and its report. */
#ifndef ZOE_APP_COMPARISON_H
#define ZOE_APP_COMPARISON_H

#include "app/baking.h"
#include "measure/quantities.h"

typedef struct zoe_entry {
    const char *obstacle; /* why there is no bake; the rest is then unset, but for `options` */
    zoe_bake_options options;
    const zoe_model *model;
    zoe_measurement measurement;
    bool fits; /* there is a bake, and it is within any limits */
    /* Measured from an excerpt, though its error grows with the clips' length: a few morph targets
     * fit a short clip better than a long one. It is not searched, and never advised. */
    bool flattered;
    float *heat; /* see zoe_measure() */
    /* NULL unless searched. With limits, the bake is its best, or else the least there is. */
    const zoe_budget *curve;
} zoe_entry;

typedef struct zoe_comparison {
    zoe_clip_set clips;
    zoe_limits limits;
    /* The session's model; or, if `stretch` is not zero, an excerpt of it. The sizes are then
     * estimates for the whole clips. */
    const zoe_model *source;
    float stretch;
    size_t reach; /* the bytes up to which the curves were searched */
    zoe_entry entries[ZOE_TECHNIQUE_COUNT];
} zoe_comparison;

/* Limits bring curves in any case. With `quick` and no limits, long clips are measured from an
 * excerpt. */
bool zoe_comparison_make(zoe_session *session, zoe_clip_set clips, bool with_curves, bool quick,
                         zoe_comparison *comparison);

/* An entry's own bake, as a point. */
static inline zoe_budget_point zoe_entry_point(const zoe_entry *entry)
{
    return (zoe_budget_point){entry->options.choices, entry->measurement,
                              entry->measurement.shipping.total};
}

static inline const char *zoe_entry_name(const zoe_entry *entry)
{
    return zoe_technique_name(entry->options.technique);
}

/* One of a comparison's bakes: an entry's own, or a point on its curve. */
typedef struct zoe_candidate {
    const zoe_entry *entry; /* NULL if there is none */
    zoe_budget_point point;
} zoe_candidate;

/* The most faithful within so many bytes, as zoe_point_bytes() counts them. */
zoe_candidate zoe_comparison_best_within(const zoe_comparison *comparison, size_t bytes);

const char *zoe_candidate_flags(zoe_session *session, const zoe_candidate *candidate);

typedef struct zoe_advice {
    zoe_candidate best;
    const char *reason; /* plain sentences: why it is the best, or why there is none */
} zoe_advice;

zoe_advice zoe_comparison_advise(zoe_session *session, const zoe_comparison *comparison);

/* A sentence on which technique is the smallest as the animation grows longer. */
const char *zoe_comparison_growth(zoe_session *session, const zoe_comparison *comparison);

/* Bakes and measures the advised candidate with its whole clips, and puts the true figures in the
 * advice. */
bool zoe_advice_bake(zoe_session *session, const zoe_comparison *comparison, zoe_advice *advice,
                     zoe_entry *entry);

#endif
