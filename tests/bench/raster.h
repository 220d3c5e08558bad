/* The rasterizer against llvmpipe, and against itself on two threads and on SSE2. */
#ifndef ZOE_BENCH_RASTER_H
#define ZOE_BENCH_RASTER_H

#include "tests/bench/harness.h"

void bench_raster(bench *b);

#endif
