#!/bin/sh
# windows-libraries.sh PREFIX NAME...
# Debian has no Windows builds of our libraries, so this builds them from its source packages, into
# PREFIX (a full path). apt keeps its state there too, so this machine's own lists are not touched.
set -eu
prefix=$1
shift
triplet=x86_64-w64-mingw32
work=$prefix/work
mkdir -p "$work/lists/partial" "$prefix/include" "$prefix/lib/pkgconfig" "$prefix/licenses"
cd "$work"

apt() {
    apt-get -qq -o Dir::State::lists="$work/lists" -o Dir::Cache="$work" \
        -o Dir::Etc::sourcelist="$work/sources.list" -o Dir::Etc::sourceparts=/dev/null \
        -o APT::Sandbox::User="$(id -un)" -o Debug::NoLocking=true "$@"
}

# Unpacks a source package into a folder of its name.
unpack() {
    if [ ! -f updated ]; then
        # shellcheck disable=SC2016 # apt fills these in
        apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Label: Debian' |
            sort -u > sources.list
        apt update
        touch updated
    fi
    rm -rf "$1" "$1"_*
    apt source --download-only --only-source "$1"
    dpkg-source --no-check -x "$1"_*.dsc "$1"
    cp "$1/debian/copyright" "$prefix/licenses/$1.txt"
}

with_cmake() {
    name=$1
    shift
    unpack "$name"
    cmake -S "$name" -B "$name/out" -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=x86_64 \
        -DCMAKE_C_COMPILER=$triplet-gcc -DCMAKE_CXX_COMPILER=$triplet-g++ \
        -DCMAKE_RC_COMPILER=$triplet-windres -DCMAKE_FIND_ROOT_PATH=/usr/$triplet \
        -DCMAKE_BUILD_TYPE=MinSizeRel -DCMAKE_INSTALL_PREFIX="$prefix" -DBUILD_SHARED_LIBS=OFF "$@"
    MAKEFLAGS='' cmake --build "$name/out" --parallel "$(getconf _NPROCESSORS_ONLN)" --target install
}

# describe NAME LIBS [CFLAGS] writes what pkg-config reads.
describe() {
    printf 'Name: %s\nDescription: %s\nVersion: 0\nLibs: -L%s %s\nCflags: -I%s %s\n' \
        "$1" "$1" "$prefix/lib" "$2" "$prefix/include" "${3:-}" > "$prefix/lib/pkgconfig/$1.pc"
}

# archive NAME ARGUMENT... compiles C files into a library.
archive() {
    name=$1
    shift
    rm -f ./*.o
    $triplet-gcc -O2 -I"$prefix/include" -c "$@"
    $triplet-ar rcs "$prefix/lib/lib$name.a" ./*.o
}

build() {
    case $1 in
    stb)
        cp /usr/include/stb/stb_*.h "$prefix/include"
        archive stb -DSTB_IMAGE_IMPLEMENTATION -DSTB_IMAGE_WRITE_IMPLEMENTATION \
            -DSTB_TRUETYPE_IMPLEMENTATION -x c "$prefix/include/stb_image.h" \
            "$prefix/include/stb_image_write.h" "$prefix/include/stb_truetype.h"
        describe stb -lstb
        describe zlib -lz
        for package in libstb-dev libz-mingw-w64-dev mingw-w64-common; do
            cp "/usr/share/doc/$package/copyright" "$prefix/licenses/$package.txt" || true
        done
        ;;
    cjson)
        unpack cjson
        cp cjson/cJSON.h "$prefix/include"
        archive cjson -DCJSON_HIDE_SYMBOLS -DENABLE_LOCALES cjson/cJSON.c
        describe libcjson -lcjson -DCJSON_HIDE_SYMBOLS
        ;;
    giflib)
        unpack giflib
        cp giflib/gif_lib.h "$prefix/include"
        archive gif giflib/[de]gif_lib.c giflib/gif_err.c giflib/gif_hash.c giflib/gifalloc.c \
            giflib/openbsd-reallocarray.c
        describe libgif -lgif
        ;;
    libpng1.6)
        unpack libpng1.6
        cp libpng1.6/png.h libpng1.6/pngconf.h "$prefix/include"
        cp libpng1.6/scripts/pnglibconf.h.prebuilt "$prefix/include/pnglibconf.h"
        rm libpng1.6/pngtest.c
        archive png libpng1.6/png*.c
        describe libpng -lpng
        ;;
    meshoptimizer) with_cmake meshoptimizer ;;
    cmocka) with_cmake cmocka -DWITH_EXAMPLES=OFF -DWITH_STATIC_LIB=ON ;;
    libwebp)
        # shellcheck disable=SC2046 # a list of flags
        with_cmake libwebp $(printf -- '-DWEBP_BUILD_%s=OFF ' ANIM_UTILS CWEBP DWEBP GIF2WEBP \
            IMG2WEBP VWEBP WEBPINFO WEBPMUX LIBWEBPMUX EXTRAS) -DWEBP_ENABLE_SIMD=OFF
        ;;
    libsdl2)
        # shellcheck disable=SC2046 # a list of flags
        with_cmake libsdl2 $(printf -- '-DSDL_%s=OFF ' SHARED TEST AUDIO HAPTIC HIDAPI JOYSTICK \
            SENSOR POWER OPENGL OPENGLES VULKAN RENDER_D3D DIRECTX XINPUT WASAPI)
        ;;
    esac
}

exec 3>&2
for library in "$@"; do
    [ ! -f "$library.done" ] || continue
    echo "Building $library for Windows" >&2
    trap 'tail -n 30 "$library.log" >&3' EXIT
    build "$library" > "$library.log" 2>&1
    trap - EXIT
    touch "$library.done"
done
