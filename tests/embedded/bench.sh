#!/bin/sh
# bench.sh BUILD [MODEL]
# Bakes a model for each target and technique, plays it in the emulators, checks the pixels against
# the desktop's, prints a table and writes BUILD/tiny.json.
set -eu
build=$1 model=${2:-} out=$1/device
rows=$out/rows.txt
: > "$rows"

fail() {
    echo "$target, $technique: $1" >&2
    exit 1
}

# The clip is the one that a comparison shows, unless CLIP names another.
clip=${CLIP:-$("$out/default-clip" ${model:+"$model"})}

for target in ${TARGETS:-m4 m0 gba}; do
    for technique in sprite rigid vertex morph skinned; do
        pack=$out/$target/$technique.zoe elf=$out/$target/$technique.elf
        # shellcheck disable=SC2086
        "$build/zoetrope" bake ${model:+"$model"} ${clip:+--clip "$clip"} ${BAKE_FLAGS:-} \
            --in-place --technique $technique --target "$target" --out "$pack" > /dev/null 2> "$out/bake.log" ||
            { tail -n 1 "$out/bake.log" >&2; [ -n "$model" ] && continue; exit 1; }
        ! arm-none-eabi-nm "$elf" | grep -E 'alloc(_r)?$|printf|__aeabi_[fd]' ||
            fail "the heap, printf or floating point is linked"
        if [ "$target" = gba ]; then
            arm-none-eabi-objcopy -O binary --pad-to 0x08020000 "$elf" "$out/bench.gba"
            cat "$pack" >> "$out/bench.gba"
            figures=$("$out/run-gba" "$out/bench.gba") || fail "the ROM did not finish"
            expected=$("$out/desktop-gba/$technique" < "$pack")
        else
            figures=$(timeout 120 qemu-system-arm -machine mps2-an386 -nodefaults -display none \
                -icount shift=0 -semihosting-config enable=on,target=native -kernel "$elf" \
                -device "loader,file=$pack,addr=0x20000" 2>&1 | tail -n 1)
            expected=$("$out/desktop-mps2/$technique" < "$pack")
        fi
        [ "${figures%% *}" = "${expected%% *}" ] || fail "not the desktop's pixels: $figures"
        code=$(arm-none-eabi-size "$elf" | awk 'NR == 2 { print $1 + $2 }')
        echo "$target $technique $figures $code $(wc -c < "$pack") $("$out/count-work" "$target" "$pack")" >> "$rows"
    done
done

LC_ALL=C awk -v json="$build/tiny.json" '
    BEGIN {
        print "| Target | Technique | Work, millions | of it drawing | Estimate | RAM, kB | Code, kB | Pack, kB |"
        print "|---|---|--:|--:|--:|--:|--:|--:|"
    }
    {
        printf "| %s | %s | %.2f | %.2f | %.2f | %.1f | %.1f | %.0f |\n", $1, $2, ($4 + $5) / 1e6, $5 / 1e6,
            $9 / 1e6, $6 / 1e3, $7 / 1e3, $8 / 1e3
        printf "%s\n  {\"target\": \"%s\", \"technique\": \"%s\", \"work\": %d, \"ram_bytes\": %d, \"code_bytes\": %d}",
            NR == 1 ? "[" : ",", $1, $2, $4 + $5, $6, $7 > json
    }
    END { print "\n]" > json }' "$rows"
