/* An .lani file: Unity's animation curves. Each number of a property is a Hermite spline, which is
 * glTF's cubic interpolation with the keys in another order. */
#ifndef ZOE_FORMATS_LAYA_CLIP_H
#define ZOE_FORMATS_LAYA_CLIP_H

#include "formats/io/table.h"
#include "formats/source.h"

/* Where a clip's tracks go. */
typedef struct zoe_laya_targets {
    const zoe_table *children; /* (parent node, name) to the first such node */
    uint32_t root;             /* the node that paths start below */
    bool root_is_fixed;        /* an avatar's is */
    uint64_t *value_count;     /* in all the clips so far */
} zoe_laya_targets;

/* Fills an empty clip. A name that it has already is kept, as a copy. */
bool zoe_laya_clip_read(const zoe_source *source, const zoe_laya_targets *targets, zoe_arena *arena,
                        zoe_draft_clip *clip, zoe_error *error);

#endif
