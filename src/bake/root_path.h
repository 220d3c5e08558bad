/* Finds the root motion in a clip of any technique: where the character is as it travels, and which
 * way it faces. Cameras follow this path, bakers subtract it, and --in-place removes it. */
#ifndef ZOE_BAKE_ROOT_PATH_H
#define ZOE_BAKE_ROOT_PATH_H

#include "asset/root_motion.h"

typedef enum zoe_root_parts { ZOE_TRAVEL, ZOE_TRAVEL_AND_TURNING } zoe_root_parts;

/* Evenly spaced keys, the first at time 0 and the last at `seconds`. A clip that stays on its spot
 * has none. The path is smooth, and the sway of the hips is not part of it. Its yaw is continuous,
 * so it may pass a whole turn. */
typedef struct zoe_root_path {
    uint32_t count;
    float seconds;
    zoe_root *keys;
} zoe_root_path;

/* Fills paths[i] for each of `count` clips: clips[i], or clip i if `clips` is NULL. A clip may be
 * ZOE_NONE. The keys are taken from the arena. Returns false when that runs out. This poses the
 * model many times, so keep the result. */
bool zoe_root_paths_find(zoe_root_path *paths, const zoe_model *model, const uint32_t *clips,
                         uint32_t count, zoe_root_parts parts, zoe_arena *arena);

static inline float zoe_root_path_time(const zoe_root_path *path, uint32_t key)
{
    return path->seconds * ((float)key / (float)(path->count - 1));
}

/* The time is clamped to the clip. An empty path gives zero. */
zoe_root zoe_root_path_at(const zoe_root_path *path, float seconds);

/* Returns the joint that carries the body, or ZOE_NONE. `scratch` is left as it was found. */
uint32_t zoe_find_hips(const zoe_model *model, zoe_arena *scratch);

#endif
