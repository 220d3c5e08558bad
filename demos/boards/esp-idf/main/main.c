/* The built-in character on an ESP32 with an ST7789 display of 320 by 240 pixels. */
#include <driver/spi_master.h>
#include <esp_lcd_panel_io.h>
#include <esp_lcd_panel_ops.h>
#include <esp_lcd_panel_vendor.h>
#include <esp_timer.h>
#include <freertos/FreeRTOS.h>
#include <freertos/task.h>
#include <stdio.h>

#include "walk.h"

enum { DC_PIN = 2, CS_PIN = 5, CLOCK_PIN = 18, DATA_PIN = 23, NO_OPERATION = 0 };

static esp_lcd_panel_io_handle_t bus;
static esp_lcd_panel_handle_t panel;

static void send(const uint16_t *strip, int32_t top)
{
    ESP_ERROR_CHECK(
        esp_lcd_panel_draw_bitmap(panel, 0, top, WALK_WIDTH, top + WALK_STRIP_ROWS, strip));
    /* A command waits until the strip has been sent. */
    ESP_ERROR_CHECK(esp_lcd_panel_io_tx_param(bus, NO_OPERATION, NULL, 0));
}

void app_main(void)
{
    const spi_bus_config_t pins = {.sclk_io_num = CLOCK_PIN,
                                   .mosi_io_num = DATA_PIN,
                                   .miso_io_num = -1,
                                   .quadwp_io_num = -1,
                                   .quadhd_io_num = -1};
    const esp_lcd_panel_io_spi_config_t link = {.dc_gpio_num = DC_PIN,
                                                .cs_gpio_num = CS_PIN,
                                                .pclk_hz = 40000000,
                                                .trans_queue_depth = 1,
                                                .lcd_cmd_bits = 8,
                                                .lcd_param_bits = 8};
    const esp_lcd_panel_dev_config_t device = {.reset_gpio_num = -1, .bits_per_pixel = 16};
    ESP_ERROR_CHECK(spi_bus_initialize(SPI2_HOST, &pins, SPI_DMA_CH_AUTO));
    ESP_ERROR_CHECK(esp_lcd_new_panel_io_spi((esp_lcd_spi_bus_handle_t)SPI2_HOST, &link, &bus));
    ESP_ERROR_CHECK(esp_lcd_new_panel_st7789(bus, &device, &panel));
    ESP_ERROR_CHECK(esp_lcd_panel_reset(panel));
    ESP_ERROR_CHECK(esp_lcd_panel_init(panel));
    ESP_ERROR_CHECK(esp_lcd_panel_swap_xy(panel, true));
    ESP_ERROR_CHECK(esp_lcd_panel_mirror(panel, true, false));
    ESP_ERROR_CHECK(esp_lcd_panel_disp_on_off(panel, true));
    const char *problem = NULL;
    while (!problem) {
        problem = walk_frame((uint32_t)(esp_timer_get_time() / 1000), send);
        vTaskDelay(1);
    }
    puts(problem);
}
