/* Each of these adds a group of rows to the table, and has its own file. */
#ifndef ZOE_BENCH_ROWS_H
#define ZOE_BENCH_ROWS_H

#include "tests/bench/harness.h"

void bench_real(bench *b);
void bench_raster(bench *b);
void bench_poses(bench *b);
void bench_skins(bench *b);
void bench_characters(bench *b);
void bench_baking(bench *b);

#endif
