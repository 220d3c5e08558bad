# The library for small machines, zoetrope_embedded.h. The desktop program is built with make.
# In pico-sdk or any other CMake project, use add_subdirectory() and link `zoetrope_embedded`.
# In ESP-IDF, put this folder among the components.
cmake_minimum_required(VERSION 3.13)

file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/src/embedded/sources.txt" ZOETROPE_SOURCES)
list(TRANSFORM ZOETROPE_SOURCES PREPEND "${CMAKE_CURRENT_LIST_DIR}/")

if(ESP_PLATFORM)
    idf_component_register(SRCS ${ZOETROPE_SOURCES} INCLUDE_DIRS src/embedded PRIV_INCLUDE_DIRS src)
    return()
endif()

project(zoetrope_embedded C)
add_library(zoetrope_embedded STATIC ${ZOETROPE_SOURCES})
target_compile_features(zoetrope_embedded PRIVATE c_std_11)
# A section for each function lets the linker drop the techniques that a program does not name.
target_compile_options(zoetrope_embedded PRIVATE -ffunction-sections -fdata-sections)
target_include_directories(zoetrope_embedded PUBLIC src/embedded PRIVATE src)
