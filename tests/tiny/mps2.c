/* Arm's MPS2 board with a Cortex-M4F (AN386), as QEMU emulates it: start-up, a timer, and output
 * through semihosting. */
#include "tests/tiny/board.h"

/* From mps2.ld. */
extern uint8_t data_in_flash[], data_start[], data_end[], zeros_end[], stack_top[];
extern volatile uint32_t coprocessor_access;
extern volatile struct {
    uint32_t control, value, reload;
} timer;

/* Under `-icount shift=0` an instruction takes a nanosecond, and the timer runs at 25 MHz. */
enum { INSTRUCTIONS_PER_TICK = 40, FILL_BYTE = 0xa5 };

enum { HOST_OPEN = 1, HOST_CLOSE = 2, HOST_WRITE = 5, HOST_EXIT = 0x18 };
enum { STANDARD_OUTPUT = 4, STANDARD_ERROR = 8 }; /* as modes of the file ":tt" */
enum { EXIT_SUCCEEDED = 0x20026, EXIT_FAILED = 0x20023 };

static uintptr_t call_host(uintptr_t operation, uintptr_t argument)
{
    register uintptr_t r0 __asm__("r0") = operation;
    register uintptr_t r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

static void write_to(uintptr_t stream, const void *bytes, size_t size)
{
    const uintptr_t name[] = {(uintptr_t) ":tt", stream, 3};
    const uintptr_t request[] = {call_host(HOST_OPEN, (uintptr_t)name), (uintptr_t)bytes, size};
    call_host(HOST_WRITE, (uintptr_t)request);
    call_host(HOST_CLOSE, (uintptr_t)request);
}

void board_output(const void *bytes, size_t size)
{
    write_to(STANDARD_OUTPUT, bytes, size);
}

void board_log(const char *text)
{
    write_to(STANDARD_ERROR, text, __builtin_strlen(text));
}

uint32_t board_instructions(void)
{
    const uint32_t ticks = UINT32_MAX - timer.value;
    timer.value = UINT32_MAX;
    return ticks * INSTRUCTIONS_PER_TICK;
}

static uint8_t *stack_pointer(void)
{
    uint8_t *pointer;
    __asm__ volatile("mov %0, sp" : "=r"(pointer));
    return pointer;
}

bool board_measure_stack(bool (*work)(void *user), void *user, uint8_t *limit, size_t *stack_bytes)
{
    for (volatile uint8_t *at = limit, *end = stack_pointer(); at < end; at++)
        *at = FILL_BYTE;
    const bool ok = work(user);
    const uint8_t *lowest = limit;
    while (*lowest == FILL_BYTE)
        lowest++;
    *stack_bytes = (size_t)(stack_top - lowest);
    return ok && lowest > limit;
}

static bool timer_counts_instructions(void)
{
    uint32_t turns = 50000;
    board_instructions();
    __asm__ volatile("1: subs %0, #1\n bne 1b" : "+r"(turns) : : "cc");
    const uint32_t counted = board_instructions();
    return counted > 99900 && counted < 100100;
}

static void fault(void)
{
    board_log("the processor faulted\n");
    call_host(HOST_EXIT, EXIT_FAILED);
}

static void reset(void)
{
    coprocessor_access = 0xfu << 20; /* turns the floating-point unit on */
    __asm__ volatile("dsb\n isb");
    __builtin_memcpy(data_start, data_in_flash, (size_t)(data_end - data_start));
    __builtin_memset(data_end, 0, (size_t)(zeros_end - data_end));
    timer.reload = UINT32_MAX;
    timer.control = 1;
    const bool counts = timer_counts_instructions();
    if (!counts)
        board_log("the timer does not count instructions: use -icount shift=0\n");
    const board mps2 = {zeros_end, (size_t)(stack_pointer() - zeros_end), 0};
    call_host(HOST_EXIT, counts && firmware_run(&mps2) ? EXIT_SUCCEEDED : EXIT_FAILED);
}

__attribute__((section(".vectors"), used)) static const struct {
    uint8_t *stack;
    void (*handlers[3])(void);
} vectors = {stack_top, {reset, fault, fault}};
