/* Fitting a walk that was made for a flat floor to rolling ground. All is in model space. */
#ifndef ZOE_DEMOS_LESSONS_FOOT_PLACEMENT_H
#define ZOE_DEMOS_LESSONS_FOOT_PLACEMENT_H

#include "anim/ik.h"

#define ZOE_MAX_LEGS 8u

typedef struct zoe_ground {
    float size;      /* of the character, to which the bumps are scaled */
    float period;    /* after which they repeat along Z */
    float bumpiness; /* from 0, which is flat, to 1 */
    float travel;    /* how far the character has walked along Z */
} zoe_ground;

/* Above the floor that the clip was made for. */
float zoe_ground_height(const zoe_ground *ground, float x, float z);
zoe_vec3 zoe_ground_normal(const zoe_ground *ground, float x, float z);

typedef struct zoe_legs {
    uint32_t count;
    zoe_limb limbs[ZOE_MAX_LEGS];
} zoe_legs;

/* By shape, since names vary: a leg is three joints that hang down from a fork in the skeleton,
 * toward the bottom of `box`, which holds the rest pose. False when out of memory. */
bool zoe_find_legs(const zoe_model *model, zoe_box box, zoe_arena *scratch, zoe_legs *legs);

/* Lifts the whole body by `lift`. Then, with `reach`, bends each leg until its foot is as far above
 * the ground as the clip had it above the floor. `misses` takes how far each is too high. */
void zoe_plant_feet(zoe_pose *pose, const zoe_legs *legs, const zoe_ground *ground, float lift,
                    bool reach, float misses[ZOE_MAX_LEGS]);

/* The ground's heights under the feet. A body that is lifted by `lowest` can reach with all. */
typedef struct zoe_foot_placement {
    float lowest, highest;
} zoe_foot_placement;

zoe_foot_placement zoe_find_foot_placement(const zoe_pose *pose, const zoe_legs *legs,
                                           const zoe_ground *ground);

#endif
