cmake_minimum_required(VERSION 3.13)
include($ENV{PICO_SDK_PATH}/external/pico_sdk_import.cmake)
project(walk C CXX ASM)
pico_sdk_init()

add_subdirectory(../.. zoetrope)
add_executable(walk main.c)
target_link_libraries(walk zoetrope_embedded pico_stdlib hardware_spi)
pico_add_extra_outputs(walk)
