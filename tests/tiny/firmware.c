/* Runs the example in each pixel format, with and without depth. Its output, the pixels and the
 * messages of some failures, must be the same on every board. For each mode it also logs:
 * name, bytes of the block, bytes of stack, instructions for each frame. */
#include "demos/microcontroller/example.h"
#include "tests/tiny/board.h"

#include <string.h>

enum { SCRATCH_BYTES = 16000 };

static const struct mode {
    const char *name;
    zoe_pixel_format format;
    zoe_style style;
} modes[] = {
    {"depth", ZOE_RGB565, {.hiding = ZOE_DEPTH_16_BITS}},
    {"painter", ZOE_RGB565, {.hiding = ZOE_PAINTER, .mapping = ZOE_AFFINE}},
    {"indexed", ZOE_INDEX8, {.hiding = ZOE_DEPTH_16_BITS}},
};

typedef struct trial {
    zoe_tiny_setup setup;
    uint8_t *memory;
    size_t bytes;
    uint32_t rows, lit_bytes, instructions;
    zoe_error error;
} trial;

/* The count starts after the first frame, to leave out opening. It leaves out this function too. */
static void display(void *user, const zoe_picture *strip, int32_t top)
{
    trial *t = user;
    const uint32_t instructions = board_instructions();
    if (t->rows >= (uint32_t)t->setup.height)
        t->instructions += instructions;
    if (t->rows % (uint32_t)t->setup.height == (uint32_t)top)
        t->rows += (uint32_t)strip->height;
    const size_t size = strip->pitch * (size_t)strip->height;
    for (size_t i = 0; i < size; i++)
        t->lit_bytes += ((const uint8_t *)strip->pixels)[i] != 0;
    board_output(strip->pixels, size);
    board_instructions();
}

static bool walk(void *user)
{
    trial *t = user;
    return hero_walk(&t->setup, t->memory, t->bytes, &t->error);
}

/* The figures go into the error's message, because the small build has no other formatter. */
static bool measure(trial *t, const board *machine)
{
    zoe_error *error = &t->error;
    if (!(t->bytes = zoe_tiny_memory_needed(&t->setup, t->memory, SCRATCH_BYTES, error)))
        return false;
    size_t stack_bytes = 0;
    if (t->bytes >= machine->memory_bytes ||
        !board_measure_stack(walk, t, t->memory + t->bytes, &stack_bytes))
        return error->cause ? false
                            : zoe_fail(error, ZOE_NO_MEMORY,
                                       "a block of %u bytes and the stack do not fit in RAM",
                                       (unsigned)t->bytes);
    const uint32_t rows = HERO_FRAMES * (uint32_t)t->setup.height;
    if (t->rows != rows || t->lit_bytes < rows * (uint32_t)t->setup.width / 50)
        return zoe_fail(error, ZOE_BAD_INPUT, "rows are missing or blank");
    zoe_error_set(error, ZOE_NO_FAILURE, "%u %u %u", (unsigned)t->bytes, (unsigned)stack_bytes,
                  (unsigned)t->instructions / (HERO_FRAMES - 1));
    return true;
}

static bool try_mode(const board *machine, const struct mode *mode)
{
    trial t = {hero_setup(display, &t), machine->memory};
    t.setup.format = mode->format;
    t.setup.style = mode->style;
    t.setup.strip_height = machine->strip_height;
    const bool ok = measure(&t, machine);
    zoe_error_locate(&t.error, "%s", mode->name);
    board_log(t.error.message);
    board_log("\n");
    return ok;
}

static bool refuses(const zoe_tiny_setup *setup, const board *machine, zoe_error *error)
{
    if (zoe_tiny_open(setup, machine->memory, SCRATCH_BYTES, error))
        return false;
    board_output(error->message, strlen(error->message));
    return true;
}

/* The small build formats messages without printf. */
static bool try_failures(const board *machine)
{
    zoe_error error = {0};
    zoe_tiny_setup cut = hero_setup(display, NULL), mistaken = cut;
    cut.pack_size--;
    const zoe_backend other = {.technique = mistaken.backend->technique ? ZOE_SPRITE : ZOE_RIGID};
    mistaken.backend = &other;
    return refuses(&cut, machine, &error) && refuses(&mistaken, machine, &error);
}

bool firmware_run(const board *machine)
{
    bool ok = true;
    for (size_t i = 0; i < ZOE_COUNT(modes); i++)
        ok &= try_mode(machine, &modes[i]);
    return try_failures(machine) && ok;
}
