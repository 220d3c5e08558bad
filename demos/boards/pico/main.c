/* The built-in character on a Raspberry Pi Pico with an ST7789 display of 320 by 240 pixels. */
#include <hardware/spi.h>
#include <pico/stdlib.h>

#include "walk.h"

enum { DC_PIN = 16, CS_PIN = 17, CLOCK_PIN = 18, DATA_PIN = 19 };
enum {
    SLEEP_OUT = 0x11,
    INVERT = 0x21,
    DISPLAY_ON = 0x29,
    COLUMNS = 0x2a,
    ROWS = 0x2b,
    WRITE = 0x2c,
    ORIENT = 0x36,
    PIXEL_FORMAT = 0x3a
};

static void command(uint8_t code, const uint8_t *data, size_t size)
{
    gpio_put(DC_PIN, false);
    spi_write_blocking(spi0, &code, 1);
    gpio_put(DC_PIN, true);
    spi_write_blocking(spi0, data, size);
}

static void send(const uint16_t *strip, int32_t top)
{
    if (top == 0)
        command(WRITE, NULL, 0);
    spi_write_blocking(spi0, (const uint8_t *)strip, sizeof *strip * WALK_WIDTH * WALK_STRIP_ROWS);
}

int main(void)
{
    stdio_init_all();
    spi_init(spi0, 62500000);
    spi_set_format(spi0, 8, SPI_CPOL_1, SPI_CPHA_1, SPI_MSB_FIRST);
    gpio_set_function(CLOCK_PIN, GPIO_FUNC_SPI);
    gpio_set_function(DATA_PIN, GPIO_FUNC_SPI);
    gpio_init_mask(1u << DC_PIN | 1u << CS_PIN);
    gpio_set_dir_out_masked(1u << DC_PIN | 1u << CS_PIN);
    command(SLEEP_OUT, NULL, 0);
    sleep_ms(120);
    command(PIXEL_FORMAT, (const uint8_t[]){0x55}, 1);
    command(ORIENT, (const uint8_t[]){0x60}, 1);
    command(COLUMNS, (const uint8_t[]){0, 0, (WALK_WIDTH - 1) >> 8, (WALK_WIDTH - 1) & 255}, 4);
    command(ROWS, (const uint8_t[]){0, 0, 0, WALK_HEIGHT - 1}, 4);
    command(INVERT, NULL, 0);
    command(DISPLAY_ON, NULL, 0);
    const char *problem = NULL;
    while (!problem)
        problem = walk_frame(to_ms_since_boot(get_absolute_time()), send);
    panic("%s", problem);
}
