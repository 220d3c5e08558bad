/* libFuzzer's entry points. ZOE_FUZZ names the parser, and its seeds are written to the folder
 * that is the last argument. Without ZOE_FUZZ, the program lists the parsers. */
#include "tests/support/check.h"
#include "tests/support/samples.h"

#include <stdio.h>
#include <sys/stat.h>

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* libFuzzer passes no context. */
static struct {
    sandbox *box;
    const parser *parser;
    unsigned seed_count;
} fuzzer;

static void write_seed(void *folder, zoe_bytes seed)
{
    sandbox *box = fuzzer.box;
    const char *path = zoe_format(&box->arena, "%s/seed%u", (char *)folder, fuzzer.seed_count++);
    require_ok(zoe_file_write(path, seed, &box->error), box->error);
}

static void close_samples(void)
{
    sandbox_close(fuzzer.box);
}

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    const char *name = getenv("ZOE_FUZZ");
    for (size_t i = 0; i < PARSER_COUNT; i++) {
        if (!name)
            puts(parsers[i].name);
        else if (strcmp(name, parsers[i].name) == 0)
            fuzzer.parser = &parsers[i];
    }
    if (!fuzzer.parser)
        exit(name ? 2 : 0);
    fuzzer.box = open_samples();
    atexit(close_samples);
    char *last = (*argv)[*argc - 1];
    struct stat status;
    if (stat(last, &status) == 0 && S_ISDIR(status.st_mode))
        each_seed(fuzzer.box, fuzzer.parser, write_seed, last);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    exercise(fuzzer.box, fuzzer.parser, (zoe_bytes){data, size});
    return 0;
}
