#!/bin/sh
# Prints the C source that holds the given .ops files, in a table for each of their folders.
set -eu
echo '#include "core/dialect/embedded.h"'
echo 'const char embedded_bytes[] = {'
cat "$@" | od -An -v -td1 | sed 's/[0-9][0-9]*/&,/g'
echo '0};'
for folder in definitions effects equivalences constraints; do
    echo "const struct embedded_file embedded_${folder}[] = {"
    start=0
    wc -c "$@" | while read -r length file; do
        name=${file##*/}
        case $file in */$folder/*) echo "{\"${name%.ops}\", $start, $length}," ;; esac
        start=$((start + length))
    done
    echo '{"", 0, 0}};'
done
