#!/bin/sh
# same-pictures.sh FOLDER PROGRAM OTHER-PROGRAM
# Two builds must bake the same packs, and draw the same pictures in every look.
set -eu
folder=$1 ours=$2 theirs=$3
mkdir -p "$folder"

same() {
    name=$1
    shift
    $ours "$@" --out "$folder/ours-$name" > "$folder/log" 2>&1 &&
        $theirs "$@" --out "$folder/theirs-$name" > "$folder/log" 2>&1 ||
        { cat "$folder/log"; exit 1; }
    cmp "$folder/ours-$name" "$folder/theirs-$name"
}

for technique in sprite rigid vertex morph skinned; do
    same $technique.zoe bake --technique $technique --clip run
    same $technique.png view "$folder/ours-$technique.zoe" --clip run --time 0.37 --size 320x240
done
for look in clean wireframe flat doom saturn ps1 quake n64; do
    same $look.png view --look $look --clip jump --time 0.61 --size 320x240
done
echo "[  PASSED  ] the same packs and pictures as on $(uname -m)"
