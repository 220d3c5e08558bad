/* Whole frames of the built-in character: crowds in each technique, and one scene in each look. */
#ifndef ZOE_BENCH_CHARACTERS_H
#define ZOE_BENCH_CHARACTERS_H

#include "tests/bench/harness.h"

void bench_characters(bench *b);

#endif
