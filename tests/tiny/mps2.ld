/* The board has megabytes of RAM. The program is given 128 kB of it, stack included. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 4M
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 128000
}

stack_top = ORIGIN(RAM) + LENGTH(RAM);
timer = 0x40000000;
coprocessor_access = 0xe000ed88;

SECTIONS
{
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) } > FLASH
    .ARM.exidx : { *(.ARM.exidx*) } > FLASH
    .data : { data_start = .; *(.data*) data_end = .; } > RAM AT > FLASH
    .bss : { *(.bss*) *(COMMON) zeros_end = .; } > RAM
    data_in_flash = LOADADDR(.data);
}
