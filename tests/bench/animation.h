/* The rows on sampling, blending, the hierarchy and skinning. */
#ifndef ZOE_BENCH_ANIMATION_H
#define ZOE_BENCH_ANIMATION_H

#include "tests/bench/harness.h"

void bench_animation(bench *b);

#endif
