#!/bin/sh
# Prints the C source that holds the given .ops files, in a table for each of their folders.
set -eu
echo '#include "core/dialect/embedded.h"'
for folder in definitions effects equivalences constraints; do
    rows=
    for file; do
        case $file in */$folder/*) ;; *) continue ;; esac
        name=${file##*/} && name=${name%.ops}
        echo "static const char ${folder}_${name}[] = {"
        od -An -v -td1 "$file" | sed 's/[0-9][0-9]*/&,/g'
        echo '0};'
        rows="$rows{\"$name\", {${folder}_$name, sizeof ${folder}_$name - 1}},"
    done
    echo "const struct embedded_file embedded_${folder}[] = {$rows{0}};"
done
