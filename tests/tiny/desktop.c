/* The desktop as a board. It draws each picture whole, with its widest instruction set. */
#include "tests/tiny/board.h"

#include <stdio.h>
#include <stdlib.h>

enum { MEMORY_BYTES = 1 << 20, FILL_BYTE = 0xa5 };

void board_output(const void *bytes, size_t size)
{
    fwrite(bytes, 1, size, stdout);
}

void board_log(const char *text)
{
    fputs(text, stderr);
}

uint32_t board_instructions(void)
{
    return 0;
}

bool board_measure_stack(bool (*work)(void *user), void *user, uint8_t *limit, size_t *stack_bytes)
{
    *limit = FILL_BYTE;
    *stack_bytes = 0;
    return work(user) && *limit == FILL_BYTE;
}

int main(void)
{
    const board desktop = {malloc(MEMORY_BYTES), MEMORY_BYTES, INT32_MAX};
    const bool ok = desktop.memory && firmware_run(&desktop);
    free(desktop.memory);
    return !ok;
}
