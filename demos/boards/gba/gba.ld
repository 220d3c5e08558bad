/* The cartridge is 16 bits wide and slow. The 32 kB of fast RAM are 32 bits wide with no wait, so
 * the code that runs for each vertex and pixel is copied there. What remains holds the frame. */
MEMORY
{
    ROM (rx) : ORIGIN = 0x08000000, LENGTH = 32M
    FAST (rwx) : ORIGIN = 0x03000000, LENGTH = 32K - 256
}

ENTRY(start)
stack_top = ORIGIN(FAST) + LENGTH(FAST);

SECTIONS
{
    .header : { KEEP(*(.header)) } > ROM
    .fast : ALIGN(4) {
        fast_start = .;
        *(.text.plain_lit_tested .text.index4_lit_tested .text.index8_lit_tested)
        *(.text.zoe_scanline_triangle .text.zoe_scanline_row .text.zoe_scanline_fill_words)
        *scanline/mesh.o(.text.list .text.draw)
        *scanline/sprite.o(.text.index8_tested .text.index4_tested)
        *(.text.zoe_fixed_transform_* .text.add_shape .text.write_bgr555 .text.fill_16)
        *(.text.zoe_fixed_affine_mul .text.zoe_scale_by_bits .text.zoe_fixed_length)
        *embedded/pose.o(.text*)
        *embedded/meshes.o(.text.emit*)
        *(.text.zoe_embedded_draw .text.zoe_fixed_sin .text.zoe_fixed_cos .text.zoe_pack_checksum .text.zoe_pack_check)
        *(.rodata.zoe_log2_table .rodata.zoe_reciprocal_table .rodata.zoe_span_fillers .rodata.remainders* .data*)
        . = ALIGN(4);
        fast_end = .;
    } > FAST AT > ROM
    fast_in_rom = LOADADDR(.fast);
    .bss (NOLOAD) : { *(.bss*) *(COMMON) . = ALIGN(8); zeros_end = .; } > FAST
    .text : { *(.text*) *(.rodata*) } > ROM
    .ARM.exidx : { *(.ARM.exidx*) } > ROM
}

display_control = 0x04000000;
timers = 0x04000108;
keys = 0x04000130;
screen = 0x06000000;
slow_ram = 0x02000000;
