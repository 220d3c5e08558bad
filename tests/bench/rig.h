/* What the races against the textbook share. Their rig has 64 joints in limbs of eight, with 61
 * keys over two seconds on every translation, rotation and scale. From one key to the next a joint
 * turns by up to 20 degrees. */
#ifndef ZOE_BENCH_RIG_H
#define ZOE_BENCH_RIG_H

#include "asset/draft.h"
#include "tests/bench/harness.h"

enum { JOINTS = 64 };

zoe_draft rig_draft(void);
zoe_model *rig_build(const zoe_draft *draft);

/* `result` has the row's name and unit; `count` is how many of that unit a run does. */
void race_textbook(bench *b, bench_result result, double count, void (*ours)(void *),
                   void (*textbook)(void *), void *context);

/* Fails the run if the two contestants disagree by more than the tolerance. */
void note_error(bench *b, float error);

#endif
