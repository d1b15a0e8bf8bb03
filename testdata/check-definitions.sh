#!/bin/sh
# Holds the embedded op definitions against MLIR itself.
#
#   check-definitions.sh PROGRAM [DIALECT]...
#
# For each dialect, every op with a format must stand in testdata/definitions/DIALECT.mlir, and
# --generic must mean to mlir-opt what the custom form does.
set -u
program=$1
shift
here=$(dirname "$0")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
passed=0 failed=0

normalize() {
    "${MLIR_OPT:-mlir-opt-22}" --allow-unregistered-dialect --mlir-print-op-generic "$@"
}

check() {
    input=$here/definitions/$1.mlir
    normalize "$input" >"$scratch/expected" || return
    "$program" --cat --generic "$input" >"$scratch/generic" || return
    normalize "$scratch/generic" >"$scratch/actual" || return
    diff "$scratch/expected" "$scratch/actual" || return
    sed -n 's/^op //p' "$here/../core/dialect/definitions/$1.ops" | tr ' ' '\n' | sort -u >"$scratch/defined"
    sed 's://.*::; s/"[^"]*"//g' "$input" | tr -cs 'A-Za-z0-9_.' '\n' | sort -u >"$scratch/written"
    ! comm -23 "$scratch/defined" "$scratch/written" | sed 's/^/not tested in custom form: /' | grep .
}

if [ $# -eq 0 ]; then
    # shellcheck disable=SC2046
    set -- $(grep -l '^ *format' "$here"/../core/dialect/definitions/*.ops | sed 's:.*/::; s/\.ops$//')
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
[ "$failed" -eq 0 ]
