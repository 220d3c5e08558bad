#ifndef ZOE_BENCH_BAKING_H
#define ZOE_BENCH_BAKING_H

#include "tests/bench/harness.h"

/* All 76 clips of the corpus's KayKitKnight, in each technique, on two threads. */
void bench_baking(bench *b);

#endif
