idf_component_register(SRCS main.c REQUIRES Zoetrope driver esp_lcd esp_timer)
