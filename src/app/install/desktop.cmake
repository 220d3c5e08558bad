# The desktop library `zoetrope`, and the programs `zoetrope_program` and `zoetrope_import`.
# This follows src/flags.mk, which gives the reasons for the flags. Under add_subdirectory(), only
# the targets that are linked are built.

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(ZOE_REQUIRED QUIET IMPORTED_TARGET stb libcjson libpng zlib)
endif()
find_library(ZOE_GIF gif)
if(NOT ZOE_REQUIRED_FOUND OR NOT ZOE_GIF OR NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    message(WARNING "Zoetrope's desktop library is left out. It needs GCC or Clang, pkg-config, "
        "stb, cJSON, giflib, libpng and zlib.")
    return()
endif()
find_package(Threads REQUIRED)

set(root "${CMAKE_CURRENT_SOURCE_DIR}")
if(NOT root STREQUAL CMAKE_SOURCE_DIR)
    set(zoe_on_demand EXCLUDE_FROM_ALL)
elseif(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_C_FLAGS)
    set(CMAKE_BUILD_TYPE Release)
endif()

file(STRINGS "${root}/Makefile" version REGEX "^VERSION := ")
string(REPLACE "VERSION := " "" version "${version}")

function(zoe_configure target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF
        POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
    target_include_directories(${target} PRIVATE "${root}/src" "${root}")
    target_compile_definitions(${target} PRIVATE _POSIX_C_SOURCE=200809L _FILE_OFFSET_BITS=64
        "ZOE_VERSION=\"${version}\"" $<$<PLATFORM_ID:Darwin>:_DARWIN_C_SOURCE>)
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno)
    if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "86|AMD64")
        target_compile_options(${target} PRIVATE
            "$<$<COMPILE_LANGUAGE:C>:-include${root}/src/core/x87.h>")
    endif()
    target_link_libraries(${target} PRIVATE PkgConfig::ZOE_REQUIRED ${ZOE_GIF} Threads::Threads m)
endfunction()

function(zoe_find_sources result)
    list(TRANSFORM ARGN PREPEND "${root}/")
    list(TRANSFORM ARGN APPEND "/*.c")
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${ARGN})
    set(${result} ${found} PARENT_SCOPE)
endfunction()

# ---- The library ----

zoe_find_sources(sources assets src/core src/asset src/raster src/anim src/formats src/technique
    src/embedded src/scene src/bake src/measure src/doctor src/api)
set(kernels ${sources})
list(FILTER kernels INCLUDE REGEX "_wide\\.c$")
list(FILTER sources EXCLUDE REGEX "_wide\\.c$")
add_library(zoetrope STATIC ${zoe_on_demand} ${sources})
zoe_configure(zoetrope)
target_include_directories(zoetrope INTERFACE "${root}/src/api")

# Each kernel is compiled once for each instruction set; see core/simd.h.
set(instruction_sets scalar)
if(CMAKE_SIZEOF_VOID_P EQUAL 8 AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
    list(APPEND instruction_sets sse2 avx2)
elseif(CMAKE_SIZEOF_VOID_P EQUAL 8 AND CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
    list(APPEND instruction_sets neon)
endif()
foreach(set IN LISTS instruction_sets)
    add_library(zoetrope_${set} OBJECT ${zoe_on_demand} ${kernels})
    zoe_configure(zoetrope_${set})
    target_compile_definitions(zoetrope_${set} PRIVATE ZOE_FOR_${set})
    target_sources(zoetrope PRIVATE $<TARGET_OBJECTS:zoetrope_${set}>)
endforeach()
if(TARGET zoetrope_avx2)
    target_compile_options(zoetrope_avx2 PRIVATE -mavx2 -mbmi -mbmi2)
    if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
        target_compile_options(zoetrope_avx2 PRIVATE -Wa,-muse-unaligned-vector-move)
    endif()
endif()

# ---- Optional libraries ----

find_library(ZOE_MESHOPTIMIZER_LIBRARY meshoptimizer)
find_path(ZOE_MESHOPTIMIZER_HEADERS meshoptimizer.h)
if(ZOE_MESHOPTIMIZER_LIBRARY AND ZOE_MESHOPTIMIZER_HEADERS)
    target_compile_definitions(zoetrope PRIVATE ZOE_MESHOPTIMIZER)
    target_include_directories(zoetrope SYSTEM PRIVATE "${ZOE_MESHOPTIMIZER_HEADERS}")
    target_link_libraries(zoetrope PRIVATE "${ZOE_MESHOPTIMIZER_LIBRARY}")
endif()

pkg_check_modules(ZOE_WEBP QUIET IMPORTED_TARGET libwebp)
if(ZOE_WEBP_FOUND)
    target_compile_definitions(zoetrope PRIVATE ZOE_WEBP)
    target_link_libraries(zoetrope PRIVATE PkgConfig::ZOE_WEBP)
endif()

include(CheckLanguage)
check_language(CXX)
pkg_check_modules(ZOE_DRACO QUIET IMPORTED_TARGET draco)
if(ZOE_DRACO_FOUND AND CMAKE_CXX_COMPILER)
    enable_language(CXX)
    target_sources(zoetrope PRIVATE "${root}/src/formats/gltf/draco.cpp")
    target_compile_definitions(zoetrope PRIVATE ZOE_DRACO)
    # A parent project in C links with the C compiler, which does not add the C++ library itself.
    target_link_libraries(zoetrope PRIVATE PkgConfig::ZOE_DRACO ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
endif()

# ---- The programs ----

zoe_find_sources(sources src/app src/ui src/viewer demos/lessons demos/worlds demos/lab)
list(FILTER sources EXCLUDE REGEX "/src/app/install/")
file(GLOB menus CONFIGURE_DEPENDS "${root}/demos/*.c")
add_executable(zoetrope_program ${zoe_on_demand} ${sources} ${menus})
zoe_configure(zoetrope_program)
set_target_properties(zoetrope_program PROPERTIES OUTPUT_NAME zoetrope)
target_link_libraries(zoetrope_program PRIVATE zoetrope $<$<BOOL:${MINGW}>:-Wl,--stack,8388608>)

pkg_check_modules(ZOE_SDL2 QUIET sdl2)
if(ZOE_SDL2_FOUND)
    list(FILTER ZOE_SDL2_LINK_LIBRARIES EXCLUDE REGEX "SDL2main")
    target_compile_definitions(zoetrope_program PRIVATE ZOE_HAVE_SDL2)
    target_include_directories(zoetrope_program SYSTEM PRIVATE ${ZOE_SDL2_INCLUDE_DIRS})
    target_link_libraries(zoetrope_program PRIVATE ${ZOE_SDL2_LINK_LIBRARIES})
endif()

pkg_check_modules(ZOE_ASSIMP QUIET assimp)
if(ZOE_ASSIMP_FOUND)
    zoe_find_sources(sources src/import)
    add_executable(zoetrope_import ${zoe_on_demand} ${sources})
    zoe_configure(zoetrope_import)
    set_target_properties(zoetrope_import PROPERTIES OUTPUT_NAME zoetrope-import)
    target_include_directories(zoetrope_import SYSTEM PRIVATE ${ZOE_ASSIMP_INCLUDE_DIRS})
    target_link_libraries(zoetrope_import PRIVATE zoetrope ${ZOE_ASSIMP_LINK_LIBRARIES})
endif()
