@ The cartridge's header, and what must happen before main().
    .section .header, "ax"
    .arm
    .global start
start:
    b       reset
    .fill   156             @ A real console wants Nintendo's logo here; see docs/scanline.md.
    .ascii  "ZOETROPE\0\0\0\0"
    .ascii  "ZOET00"        @ the game's code and the maker's
    .byte   0x96
    .fill   10
    .byte   -(0x19 + 0x96 + 'Z + 'O + 'E + 'T + 'R + 'O + 'P + 'E + 'Z + 'O + 'E + 'T + '0 + '0) & 255
    .fill   2

reset:
    ldr     sp, =stack_top
    ldr     r0, =0x04000204 @ WAITCNT: the timing of retail cartridges, with prefetch
    ldr     r1, =0x4317
    strh    r1, [r0]
    ldr     r0, =fast_in_rom
    ldr     r1, =fast_start
    ldr     r2, =fast_end
1:  ldr     r3, [r0], #4
    cmp     r1, r2
    strlo   r3, [r1], #4
    blo     1b
    ldr     r2, =zeros_end
    mov     r3, #0
2:  cmp     r1, r2
    strlo   r3, [r1], #4
    blo     2b
    ldr     r0, =main
    bx      r0
