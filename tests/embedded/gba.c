/* The Game Boy Advance as a board. Its log is text at the start of the slow RAM. */
#include "demos/boards/gba/gba.h"
#include "tests/tiny/board.h"

enum { FILL_BYTE = 0xa5, STACK_IN_USE = 128 };

void board_log(const char *text)
{
    static size_t length;
    while (*text)
        slow_ram[length++] = (uint8_t)*text++;
}

uint32_t board_instructions(void)
{
    return gba_cycles();
}

bool board_measure_stack(bool (*work)(void *user), void *user, uint8_t *limit, size_t *stack_bytes)
{
    uint8_t *const frame = __builtin_frame_address(0);
    for (volatile uint8_t *at = limit; at < frame - STACK_IN_USE; at++)
        *at = FILL_BYTE;
    const bool ok = work(user);
    const uint8_t *lowest = limit;
    while (*lowest == FILL_BYTE)
        lowest++;
    *stack_bytes = (size_t)(stack_top - lowest);
    return ok && lowest > limit;
}

int main(void)
{
    display_control = GBA_BITMAP_MODE;
    (void)firmware_run(&(board){zeros_end, (size_t)(stack_top - zeros_end), 0});
    for (;;)
        continue;
}
