/* A motion is a weighted set of clips that play together. They are stretched to a common length, so
 * that they stay at the same phase. A walk and a run that start on the same foot then blend with
 * their steps synchronised. */
#ifndef ZOE_ANIM_MOTION_H
#define ZOE_ANIM_MOTION_H

#include "asset/model.h"

#define ZOE_MOTION_CLIPS 8u

/* A zeroed motion is empty. */
typedef struct zoe_motion {
    uint32_t count;
    uint32_t clips[ZOE_MOTION_CLIPS];
    float weights[ZOE_MOTION_CLIPS]; /* they add up to 1 */
} zoe_motion;

static inline zoe_motion zoe_motion_of(uint32_t clip)
{
    return (zoe_motion){1, {clip}, {1}};
}

/* Returns 0 for ZOE_REST. */
static inline float zoe_clip_seconds(const zoe_model *model, uint32_t clip)
{
    return clip < model->clip_count ? model->clips[clip].duration_seconds : 0;
}

/* Returns the weighted mean of the lengths of the clips, leaving out those of zero length. */
float zoe_motion_seconds(const zoe_motion *motion, const zoe_model *model);

/* Clips placed freely along any number of axes, such as speed and heading. */
typedef struct zoe_blend_space {
    uint32_t clip_count, dimension_count;
    const uint32_t *clips;
    const float *positions; /* [clip][dimension] */
} zoe_blend_space;

/* Returns the motion at a point. The weights change continuously, and at a clip's own position only
 * that clip plays. With one axis, the two neighbours blend linearly, and beyond the last clip only
 * that clip plays. */
zoe_motion zoe_motion_at(const zoe_blend_space *space, const float *point);

#endif
