/* Blend spaces use gradient band interpolation (Johansen, "Automated Semi-Procedural Animation for
 * Character Locomotion", 2009). Unlike a triangulation, it needs no precomputation and works in any
 * number of dimensions. */
#include "anim/motion.h"

float zoe_motion_seconds(const zoe_motion *motion, const zoe_model *model)
{
    float sum = 0, total = 0;
    for (uint32_t i = 0; i < motion->count; i++) {
        const float seconds = zoe_clip_seconds(model, motion->clips[i]);
        sum += motion->weights[i] * seconds;
        total += seconds > 0 ? motion->weights[i] : 0;
    }
    return total > 0 ? sum / total : 0;
}

/* A clip's influence falls from 1 to 0 along the line to each other clip. The smallest value is
 * used. */
static float influence(const zoe_blend_space *space, uint32_t clip, const float *point)
{
    const size_t dimensions = space->dimension_count;
    const float *here = space->positions + clip * dimensions;
    float least = 1;
    for (uint32_t other = 0; other < space->clip_count; other++) {
        const float *there = space->positions + other * dimensions;
        float along = 0, whole = 0;
        for (size_t d = 0; d < dimensions; d++) {
            along += (point[d] - here[d]) * (there[d] - here[d]);
            whole += (there[d] - here[d]) * (there[d] - here[d]);
        }
        if (whole > 0)
            least = zoe_min(1 - along / whole, least);
    }
    return least;
}

/* Keeps the heaviest clips, and returns the weight of the one that is left out, or 0. */
static float keep_heaviest(zoe_motion *motion, uint32_t clip, float weight)
{
    uint32_t place = motion->count;
    float dropped = 0;
    if (place < ZOE_MOTION_CLIPS) {
        motion->count++;
    } else {
        place = 0;
        for (uint32_t i = 1; i < ZOE_MOTION_CLIPS; i++)
            place = motion->weights[i] < motion->weights[place] ? i : place;
        dropped = motion->weights[place];
        if (weight <= dropped)
            return weight;
    }
    motion->clips[place] = clip;
    motion->weights[place] = weight;
    return dropped;
}

zoe_motion zoe_motion_at(const zoe_blend_space *space, const float *point)
{
    zoe_motion motion = {0};
    float dropped = 0;
    for (uint32_t i = 0; i < space->clip_count; i++) {
        const float weight = influence(space, i, point);
        if (weight > 0)
            dropped = zoe_max(dropped, keep_heaviest(&motion, space->clips[i], weight));
    }
    /* Subtracting the largest dropped weight makes a clip enter and leave the set with zero
     * weight. */
    float total = 0;
    for (uint32_t i = 0; i < motion.count; i++) {
        motion.weights[i] = zoe_max(motion.weights[i] - dropped, 1e-9f);
        total += motion.weights[i];
    }
    for (uint32_t i = 0; i < motion.count; i++)
        motion.weights[i] /= total;
    return motion;
}
