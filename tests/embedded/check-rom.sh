#!/bin/sh
# check-rom.sh ROM RUNNER: plays the ROM in mGBA, and checks that its buttons change the picture.
set -eu
rom=$1 runner=$2 picture=${1%.gba}.png

screen() {
    "$runner" "$rom" "$picture" 0:120 "$@"
    cksum < "$picture"
}

# The BIOS refuses a cartridge unless bytes 160 to 189 and 25 add up to a multiple of 256.
od -An -tu1 -j160 -N30 "$rom" | awk '{ for (i = 1; i <= NF; i++) sum += $i } END { exit (sum + 25) % 256 }'

# Each run lasts equally long, so only the buttons can make a difference. A is 1, B is 2, left is 32.
# A button is not read while a pack is checked, which takes some seconds for the sprites.
press='1:8 0:392'
# shellcheck disable=SC2086
count=$( {
    screen 0:1600
    screen $press 0:1200
    screen $press $press 0:800
    screen $press $press $press 0:400
    screen $press $press $press $press
    screen 2:8 0:1592
    screen 32:30 0:1570
} | sort -u | wc -l)
[ "$count" = 7 ] || { echo "only $count of 7 screens differ" >&2; exit 1; }
echo "[  PASSED  ] the ROM swaps techniques and clips, and turns"
