/* Inside a bake. The source is opened as a draft, which each step edits in place until it is of the
 * new technique; the source itself stays at hand, to be posed. In the draft, part i always has
 * mesh i to itself, and each vertex has as its origin a vertex of the posed source.
 * A step never writes into an array of vertices or keys it did not make: they may be shared. */
#ifndef ZOE_BAKE_BAKER_H
#define ZOE_BAKE_BAKER_H

#include "asset/draft.h"
#include "bake/timeline.h"

typedef struct zoe_baker {
    zoe_task task;
    const zoe_model *whole_source;
    const zoe_model *source; /* with only the chosen clips, numbered as in the bake */
    zoe_bake_choices choices;
    zoe_box box; /* see zoe_task_reference_box() */
    float diagonal;
    zoe_draft draft;
} zoe_baker;

static inline bool zoe_baker_fail_memory(const zoe_baker *baker)
{
    return zoe_fail_memory(baker->task.error);
}

/* Light shows no more than 8 bits of a normal; they stay floats only where nothing may be lost. */
static inline uint32_t zoe_normal_bits(uint32_t position_bits)
{
    return position_bits == 32 ? 32 : 8;
}

#endif
