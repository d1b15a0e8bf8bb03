#!/bin/sh
# Holds the embedded op definitions against MLIR itself.
#
#   check-definitions.sh PROGRAM [DIALECT]...
#
# For each dialect, every op with a format must stand in testdata/definitions/DIALECT.mlir, or in
# an input of DIALECT.golden; for a glob, one op that it matches. --generic must mean to mlir-opt
# what the custom form does, and keep the locations in what --mlir-print-debuginfo prints. A dialect
# that mlir-opt lacks has a DIALECT.generic instead, which a golden case compares. If FIR_OPT names
# Flang's fir-opt, that checks fir and hlfir too.
set -u
export LC_ALL=C
unset MLIR_CLONE_OPT
program=$1
shift
here=$(dirname "$0")
scratch=$(mktemp -d) || exit
trap 'rm -rf "$scratch"' EXIT
passed=0 failed=0

# Prints the dialect and name of each op that has a format.
ops_with_format() {
    awk -f "$here/list-definitions.awk" "$here"/../core/dialect/definitions/*.ops |
        grep ' format' | cut -d ' ' -f 1,2 | sort
}

is_covered() {
    { cat "$input" && sed -n 's/^> //p' "${input%.mlir}.golden" 2>/dev/null; } |
        sed 's://.*::; s/"[^"]*"//g' | tr -cs 'A-Za-z0-9_.' '[\n*]' >"$scratch/written"
    ! sed -n "s/^$1 //p" "$scratch/formats" | while read -r name; do
        pattern=$(printf '%s\n' "$name" | sed 's/\./\\./g; s/?/./g; s/\*/.*/g')
        grep -qx "$pattern" "$scratch/written" || echo "not tested in custom form: $name"
    done | grep .
}

opt() {
    "$compiler" --allow-unregistered-dialect "$@"
}

# What the text hides, such as an implicit terminator, has no location to keep: MLIR gives it a
# place in the text being read, or none. Some hidden linalg bodies borrow their operands'.
normalize() {
    opt --mlir-print-op-generic "$@" >"$scratch/normal" && awk '
        borrows { gsub(/ loc\([^)]*\)/, "") }
        { gsub(/ loc\(("<stdin>":[0-9]+:[0-9]+|unknown)\)/, ""); print }
        { borrows = /"linalg\.(map|reduce|transpose|broadcast)"/ }
    ' "$scratch/normal"
}

count_locations() {
    awk '{ count += gsub(/ loc\(/, "") } END { print count + 0 }' "$1"
}

# The warnings about other versions of MLIR are expected here.
to_generic() {
    "$program" --cat --generic "$1" 2>"$scratch/errors" || { cat "$scratch/errors" >&2 && false; }
}

means_the_same() {
    file=$1
    shift
    normalize "$@" <"$file" >"$scratch/expected" &&
        to_generic "$file" >"$scratch/generic" &&
        normalize "$@" <"$scratch/generic" >"$scratch/actual" &&
        diff "$scratch/expected" "$scratch/actual"
}

keeps_locations() {
    opt --mlir-print-debuginfo "$@" "$input" >"$scratch/located.mlir" &&
        means_the_same "$scratch/located.mlir" --mlir-print-debuginfo --mlir-print-local-scope &&
        [ "$(count_locations "$scratch/generic")" -ge "$(count_locations "$scratch/located.mlir")" ]
}

check() {
    input=$here/definitions/$1.mlir
    [ -f "$input" ] && is_covered "$1" || return
    compiler=${MLIR_OPT:-mlir-opt-22}
    case $1:${FIR_OPT-} in
    fir:?* | hlfir:?*) compiler=$FIR_OPT ;;
    *) [ ! -f "$here/definitions/$1.generic" ] || return 0 ;;
    esac
    means_the_same "$input" && keeps_locations && keeps_locations --mlir-print-local-scope
}

ops_with_format >"$scratch/formats"
if [ $# -eq 0 ]; then
    # shellcheck disable=SC2046
    set -- $(cut -d ' ' -f 1 "$scratch/formats" | uniq)
fi
for dialect; do
    if check "$dialect"; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "FAILED: $dialect"
    fi
done
echo "definitions: $passed passed, $failed failed"
[ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
