/* Runs release 1's microcontroller example on the desktop, and checks that the hero walks. */
#include "tests/release/1/example.h"

#include <stdio.h>

typedef struct screen {
    int32_t rows, changed_frames;
    uint32_t hash, previous_hash;
} screen;

static void display(void *user, const zoe_picture *strip, int32_t top)
{
    screen *s = user;
    if (top == 0) {
        s->changed_frames += s->hash != s->previous_hash;
        s->previous_hash = s->hash;
        s->hash = 0;
    }
    const size_t row_bytes = (size_t)strip->width * zoe_pixel_bytes(strip->format);
    for (size_t y = 0; y < (size_t)strip->height; y++)
        for (size_t i = 0; i < row_bytes; i++)
            s->hash = 31 * s->hash + ((const uint8_t *)strip->pixels)[y * strip->pitch + i];
    s->rows += strip->height;
}

int main(void)
{
    static char memory[1 << 20];
    screen s = {0};
    zoe_error error = {0};
    const zoe_tiny_setup setup = hero_setup(display, &s);
    if (hero_walk(&setup, memory, sizeof memory, &error) && s.rows == HERO_FRAMES * setup.height &&
        s.changed_frames == HERO_FRAMES - 1)
        return 0;
    fprintf(stderr, "%d rows, and %d frames changed. %s\n", (int)s.rows, (int)s.changed_frames,
            error.message);
    return 1;
}
