# Use add_subdirectory(), and link `zoetrope` on a desktop or `zoetrope_embedded` on a small machine.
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

# The package for small machines has no desktop part, and a machine with no system cannot use one.
set(ZOETROPE_DESKTOP "${CMAKE_CURRENT_LIST_DIR}/src/app/install/desktop.cmake")
if(EXISTS "${ZOETROPE_DESKTOP}" AND (UNIX OR WIN32) AND NOT PICO_BOARD)
    include("${ZOETROPE_DESKTOP}")
endif()
