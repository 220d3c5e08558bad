/* The Game Boy Advance's hardware. gba.ld gives the addresses. */
#ifndef ZOE_DEMOS_BOARDS_GBA_GBA_H
#define ZOE_DEMOS_BOARDS_GBA_GBA_H

#include <stdint.h>

enum { GBA_WIDTH = 240, GBA_HEIGHT = 160, GBA_HERTZ = 1 << 24, GBA_SLOW_RAM_BYTES = 256 << 10 };
enum { GBA_BITMAP_MODE = 0x403 }; /* mode 3: one page of 15-bit pixels */
enum {
    GBA_A = 1,
    GBA_B = 2,
    GBA_SELECT = 4,
    GBA_START = 8,
    GBA_RIGHT = 16,
    GBA_LEFT = 32,
    GBA_UP = 64,
    GBA_DOWN = 128
};

extern volatile uint16_t display_control, keys; /* a key's bit is 0 while it is held */
extern volatile struct gba_timer {
    uint16_t count, control;
} timers[2];
extern uint16_t screen[GBA_HEIGHT][GBA_WIDTH];
extern uint8_t slow_ram[GBA_SLOW_RAM_BYTES], zeros_end[], stack_top[];

/* Returns the cycles since the last call. The second timer counts the overflows of the first. */
static inline uint32_t gba_cycles(void)
{
    enum { RUNS = 0x80, COUNTS_OVERFLOWS = 4 };
    timers[0].control = 0;
    const uint32_t cycles = (uint32_t)timers[1].count << 16 | timers[0].count;
    timers[1].control = 0;
    timers[1].control = RUNS | COUNTS_OVERFLOWS;
    timers[0].control = RUNS;
    return cycles;
}

#endif
