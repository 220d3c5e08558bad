/* A small model in every format that we parse, and the hardest use that a parser's result gets.
 * The fuzzers start from these, and the tests replay what the fuzzers have found. */
#ifndef ZOE_TESTS_SAMPLES_H
#define ZOE_TESTS_SAMPLES_H

#include "tests/support/sandbox.h"

typedef struct parser {
    const char *name;
    const char *part;  /* the file that it reads */
    const char *model; /* the file to open, so that it does */
} parser;

#define PARSER_COUNT 17u
extern const parser parsers[PARSER_COUNT];

/* A sandbox that holds every parser's files. */
sandbox *open_samples(void);

/* Calls `use` with the parser's part in each version or technique that it has. */
void each_seed(sandbox *box, const parser *which, void (*use)(void *user, zoe_bytes seed),
               void *user);

/* Puts the bytes in the part's place, and loads the model. If that succeeds, examines, poses, draws
 * and exports it, and returns true. The part is left replaced. */
bool exercise(sandbox *box, const parser *which, zoe_bytes bytes);

#endif
