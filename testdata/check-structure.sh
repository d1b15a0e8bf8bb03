#!/bin/sh
# Checks that dependencies run one way: from folder to folder, and without a circle of files.
#
#   check-structure.sh BUILD_DIR OBJECT...
#
# A file depends on those that it includes, and on those whose functions and data it names.
set -eu
export LC_ALL=C
build=$1
shift

# Each may depend only on those before it. A file belongs to the longest that its path starts with,
# so a new folder stands at "core/" or "cli/" until it is given a place.
layers='core/base/ core/syntax/ core/data/ core/ir/ core/dialect/ core/parse/ core/compiler/
    core/analysis/ core/select/ core/print/ core/stage/ core/rewrite/ core/convert/ core/clone/
    core/compare/ core/extract/ core/inline/ core/link/ core/pattern/ core/lit/ core/ core/reduce/
    core/picture/
    cli/system/ cli/input/ cli/output/ cli/options/ cli/ cli/actions/ cli/command cli/main'

# Both print lines of a file and one that it depends on.
includes() {
    grep -r --include='*.[ch]' --exclude-dir=tests '^#include "' cli core |
        sed 's/:#include "/ /; s/".*//'
}

symbols() {
    nm -APg "$@" | sed "s,^$build/,,; s/\\.o: /.c /" | awk '
        $3 == "U" { users[$2] = users[$2] " " $1; next }
        $1 ~ /\// { owner[$2] = $1 }
        END {
            for (name in owner)
                for (i = split(users[name], files); i; i--)
                    print files[i], owner[name]
        }'
}

{ includes && symbols "$@"; } | sort -u | awk -v layers="$(echo $layers)" '
    function rank(file,  i, best) {
        for (i = 1; i <= layer_count; i++)
            if (index(file, layer[i]) == 1 && length(layer[i]) > length(layer[best]))
                best = i
        return best
    }
    function visit(from, file,  i, next_files) {
        for (i = split(needs[file], next_files); i; i--)
            if (!((from, next_files[i]) in reaches)) {
                reaches[from, next_files[i]]
                visit(from, next_files[i])
            }
    }
    function fail(message) { print "FAILED: " message; failed++ }
    BEGIN { layer_count = split(layers, layer) }
    $1 == $2 { next }
    {
        if (!($1 in known))
            files[++file_count] = $1
        known[$1]
        needs[$1] = needs[$1] " " $2
        if (rank($2) > rank($1))
            fail($1 " depends on " $2 ", whose folder comes later")
    }
    END {
        for (i = 1; i <= file_count; i++)
            visit(files[i], files[i])
        for (i = 1; i <= file_count; i++) {
            circle = ""
            for (j = i; j <= file_count; j++)
                if (!(j in named) && (files[i], files[j]) in reaches && (files[j], files[i]) in reaches) {
                    named[j]
                    circle = circle " " files[j]
                }
            if (circle)
                fail("a circle of files:" circle)
        }
        printf "structure: %d files, %d faults\n", file_count, failed
        exit failed || !file_count
    }'
