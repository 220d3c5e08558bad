/* The desktop as a board. It reads the pack from its standard input, and counts nothing. */
#include "demos/boards/gba/gba.h"
#include "tests/tiny/board.h"

#include <stdalign.h>
#include <stdio.h>

alignas(4) uint8_t hero_pack[30 << 20];
uint16_t screen[GBA_HEIGHT][GBA_WIDTH];
uint8_t slow_ram[GBA_SLOW_RAM_BYTES];

void board_log(const char *text)
{
    fputs(text, stdout);
}

uint32_t board_instructions(void)
{
    return 0;
}

bool board_measure_stack(bool (*work)(void *user), void *user, uint8_t *limit, size_t *stack_bytes)
{
    *limit = 0;
    *stack_bytes = 0;
    return work(user);
}

int main(void)
{
    static alignas(8) uint8_t memory[1 << 20];
    return !(fread(hero_pack, 1, sizeof hero_pack, stdin) &&
             firmware_run(&(board){memory, sizeof memory, 0}));
}
