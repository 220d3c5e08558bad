#!/bin/sh
# check.sh TOOL-PREFIX FOLDER TECHNIQUE...
# Runs each technique's firmware on both boards. RAM is limited by mps2.ld, and code here.
set -eu
tools=$1 heroes=$2
shift 2
techniques=$*
code_limit=96000

fail() {
    echo "$technique: $1" >&2
    exit 1
}

echo '| Technique | Code, kB | Pack, kB | RAM, kB | of it stack | Instructions | No depth: RAM | Instructions |'
echo '|---|--:|--:|--:|--:|--:|--:|--:|'
for technique in $techniques; do
    cd "$heroes/$technique"
    "${tools}nm" -S -t d mps2.elf > symbols.txt
    ! grep -E 'alloc(_r)?$|sbrk|printf' symbols.txt || fail "the heap or printf is linked"
    [ "$(sed -n 's/.* zoe_\(.*\)_backend$/\1/p' symbols.txt)" = "$technique" ] ||
        fail "other techniques are linked"
    pack=$(awk '$4 == "hero_pack" { print $2 + 0 }' symbols.txt)
    code=$("${tools}size" mps2.elf | awk -v pack="$pack" 'NR == 2 { print $1 + $2 - pack }')
    statics=$("${tools}size" mps2.elf | awk 'NR == 2 { print $2 + $3 }')
    [ "$code" -le $code_limit ] || fail "$code bytes of code is past the limit of $code_limit"

    ./desktop > desktop.pixels 2> desktop.txt || fail "on the desktop: $(cat desktop.txt)"
    timeout 120 qemu-system-arm -machine mps2-an386 -nodefaults -display none -icount shift=0 \
        -semihosting-config enable=on,target=native -kernel mps2.elf > mps2.pixels 2> mps2.txt ||
        fail "on the board: $(cat mps2.txt)"
    cmp desktop.pixels mps2.pixels || fail "the board's pixels differ from the desktop's"

    LC_ALL=C awk -v name="$technique" -v code="$code" -v pack="$pack" -v statics="$statics" '
        { ram[$1] = ($2 + $3 + statics) / 1e3; stack[$1] = $3 / 1e3; work[$1] = $4 / 1e6 }
        END { printf "| %s | %.1f | %.0f | %.1f | %.1f | %.1f M | %.1f | %.1f M |\n", name,
              code / 1e3, pack / 1e3, ram["depth:"], stack["depth:"], work["depth:"],
              ram["painter:"], work["painter:"] }' mps2.txt
    cd "$OLDPWD"
done
echo "[  PASSED  ] the emulated Cortex-M4F draws the desktop's pixels"
