/* A model for tests of baking, simple enough to work out by hand. */
#ifndef ZOE_TESTS_ARM_H
#define ZOE_TESTS_ARM_H

#include "asset/draft.h"
#include "measure/measure.h"

#define ARM_RADIUS 0.2f

enum { ARM_SHOULDER, ARM_ELBOW, ARM_TIP };
enum { ARM_BEND, ARM_SWING };

/* A skinned tube from y = 0 to 2, red toward +X and blue toward -X, with its elbow at y = 1 and the
 * locator "tip" at its end. Over one second each, "bend" turns the elbow a quarter turn about Z,
 * and "swing" turns the shoulder -60 degrees and back. The weight "bulge" doubles its radius.
 * The two joints' weights blend over a length of `softness`. */
zoe_draft arm_draft(float softness);
zoe_model *arm_model(float softness);

/* Builds the draft and destroys it. */
zoe_model *finish_draft(zoe_draft *draft);

#define ONLY_CLIP(clip) ((zoe_clip_set){1, (const uint32_t[]){clip}})

/* Both fail the test on an error, and use the best instruction set. */
zoe_model *must_bake(const zoe_model *source, zoe_bake_options options);
zoe_measurement must_measure(const zoe_model *source, const zoe_model *baked,
                             zoe_bake_options options);

/* The farthest that any of a bake's vertices is from the one it stands for. */
float worst_distance(const zoe_model *source, const zoe_model *baked, uint32_t clip, float seconds);

#endif
