#!/bin/sh
# check-package.sh FOLDER: builds the gathered library in the ways that its users do.
set -eu
package=$1 out=$1-check
rm -rf "$out"

# Every source of the two device folders must be on the one list.
for file in src/embedded/*.c src/raster/scanline/*.c; do grep -qx "$file" src/embedded/sources.txt; done

cmake -S "$package" -B "$out/host" > /dev/null
cmake --build "$out/host" > /dev/null
c++ -std=c++11 -Wall -Wextra -Werror -I"$package/src" -I"$package/examples/pico" tests/embedded/walker.cpp \
    "$out/host/libzoetrope_embedded.a" -o "$out/walker"
"$out/walker"

# Arduino and PlatformIO compile every C file under src/, with only that folder on the path.
find "$package/src" -name '*.c' | while read -r file; do
    arm-none-eabi-gcc -std=gnu11 -Os -mcpu=cortex-m0plus -mthumb -Wall -Werror -I"$package/src" -c "$file" -o "$out/one.o"
done
echo "[  PASSED  ] the package builds with CMake, as C++, and as Arduino builds it"
