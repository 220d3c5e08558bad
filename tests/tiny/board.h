/* What firmware.c needs of a machine: the emulated board, or the desktop to compare it with. */
#ifndef ZOE_TESTS_TINY_BOARD_H
#define ZOE_TESTS_TINY_BOARD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct board {
    uint8_t *memory; /* all free RAM below the stack */
    size_t memory_bytes;
    int32_t strip_height;
} board;

/* The board calls this, and exits with its result. */
bool firmware_run(const board *machine);

void board_output(const void *bytes, size_t size); /* the bytes that are compared */
void board_log(const char *text);                  /* figures and failures */

/* Returns the instructions since the last call, or 0 where they cannot be counted. */
uint32_t board_instructions(void);

/* Runs `work`, which may write no further than `limit`, and gives the stack's greatest depth.
 * False if the work fails, or if it or the stack touched the byte at `limit`. */
bool board_measure_stack(bool (*work)(void *user), void *user, uint8_t *limit, size_t *stack_bytes);

#endif
