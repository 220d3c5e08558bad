#include "tests/support/quake_files.h"

#include "tests/support/check.h"

#define ADD(out, type, ...)                                                                        \
    zoe_buffer_add(out, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

static void add_frame(zoe_buffer *out, const char *name, uint8_t x)
{
    zoe_buffer_extend(out, 8);
    zoe_buffer_add(out, name, strlen(name));
    zoe_buffer_extend(out, 16 - strlen(name));
    ADD(out, uint8_t, x, 0, 0, 0, 0, 50, 0, 0, 0, 0, 50, 0);
}

zoe_bytes small_mdl(zoe_arena *arena)
{
    zoe_buffer out = {arena};
    ADD(&out, uint8_t, 'I', 'D', 'P', 'O', 6, 0, 0, 0);
    ADD(&out, float, 2, 1, 1, 10, 20, 30, 0, 0, 0, 0);    /* the grid, a radius and an eye */
    ADD(&out, uint32_t, 1, 4, 1, 3, 2, 2, 0, 1 << 14, 0); /* counts and flags */
    ADD(&out, uint32_t, 1, 2, 0, 0);                      /* a group of skins, and its times */
    ADD(&out, uint8_t, 0, 1, 2, 255, 9, 9, 9, 9);
    ADD(&out, uint32_t, 32, 0, 0, 0, 1, 0, 0, 1, 0); /* on the seam, column, row */
    ADD(&out, uint32_t, 1, 0, 1, 2, 0, 0, 2, 1);     /* in front, and three vertices */
    ADD(&out, uint32_t, 0);
    add_frame(&out, "stand1", 0);
    ADD(&out, uint32_t, 1, 2, 0, 0);
    ADD(&out, float, 0.25f, 1);
    add_frame(&out, "flame1", 1);
    add_frame(&out, "flame2", 2);
    require(!out.failed);
    return zoe_buffer_bytes(&out);
}
