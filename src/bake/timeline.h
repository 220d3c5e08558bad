/* The moments at which a baker looks at its source. */
#ifndef ZOE_BAKE_TIMELINE_H
#define ZOE_BAKE_TIMELINE_H

#include "bake/root_path.h"
#include "bake/task.h"

/* Moment 0 is the rest pose. Clip c has moments starts[c] up to starts[c + 1]: at least one. */
typedef struct zoe_timeline {
    uint32_t count;
    zoe_moment *moments;
    uint32_t *starts;
    float *times;               /* of the key or frame key for each moment */
    const zoe_root_path *paths; /* for each clip, if zoe_take_root_motion() found any; or NULL */
} zoe_timeline;

/* Frames for a flipbook: each clip in equal steps, as near to the rate as a whole number allows.
 * `closed` adds one at the clip's very end, to interpolate toward. Otherwise frames are held, so
 * each is posed halfway through its stay, and does not lag behind the source. A rate of 0 takes the
 * source's own frames if it is of the same technique, and else the default. */
bool zoe_timeline_of_frames(zoe_timeline *timeline, const zoe_model *model, float rate, bool closed,
                            zoe_task *task);

/* Enough to follow the motion with curves: the source's own keys, where it turns corners; the
 * instant before each jump; and more wherever those come less often than the rate. */
bool zoe_timeline_of_keys(zoe_timeline *timeline, const zoe_model *model, float rate,
                          zoe_task *task);

#endif
