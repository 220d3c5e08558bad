/* How firmware.c draws on each machine. The desktop copies either setting, to check its pixels. */
#ifndef ZOE_TESTS_EMBEDDED_MACHINE_H
#define ZOE_TESTS_EMBEDDED_MACHINE_H

#include "tests/tiny/board.h"

/* The pack is loaded apart from the program, so one program serves every model. */
extern const uint8_t hero_pack[];
#define MACHINE_PACK_BYTES ((size_t)30 << 20)

#ifndef MACHINE_TECHNIQUE
#define MACHINE_TECHNIQUE zoe_embedded_skinned
#endif
#ifndef MACHINE_FLAGS
#define MACHINE_FLAGS 0
#endif

#ifdef MACHINE_GBA
#include "demos/boards/gba/gba.h"
enum {
    MACHINE_WIDTH = GBA_WIDTH,
    MACHINE_HEIGHT = GBA_HEIGHT,
    MACHINE_STRIP_ROWS = GBA_HEIGHT,
    MACHINE_STRIP_BYTES = 0
};
#define MACHINE_FORMAT ZOE_EMBEDDED_BGR555
#define MACHINE_ROWS(block) screen[0]
#else
enum {
    MACHINE_WIDTH = 320,
    MACHINE_HEIGHT = 240,
    MACHINE_STRIP_ROWS = 2,
    MACHINE_STRIP_BYTES = 2 * MACHINE_WIDTH * MACHINE_STRIP_ROWS
};
#define MACHINE_FORMAT ZOE_EMBEDDED_RGB565
#define MACHINE_ROWS(block) (void *)(block)
#endif

enum { MACHINE_STACK_BYTES = 1536 };

static inline uint8_t *machine_memory(const board *machine, size_t bytes)
{
    if (bytes + MACHINE_STACK_BYTES <= machine->memory_bytes)
        return machine->memory;
#ifdef MACHINE_GBA
    return bytes + 256 <= GBA_SLOW_RAM_BYTES ? slow_ram + 256 : NULL;
#else
    return NULL;
#endif
}

#endif
