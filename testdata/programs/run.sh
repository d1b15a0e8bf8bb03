#!/bin/sh
# Checks that random programs with side effects verify and compute the same once they are outlined,
# inlined or sliced. An edit may be refused, but an eighth of each kind must not be. A warning
# excuses nothing.
#
#   run.sh PROGRAM [SEED_COUNT [FIRST_SEED]]
#
# Starting mlir-runner takes longer than a program does, so all are linked into one module.
set -uf
program=$1
scratch=$(mktemp -d) || exit
trap 'rm -rf "$scratch"' EXIT

# If a program does not verify, this shows the first error and the edit that the program came from.
lower() {
    "${MLIR_OPT:-mlir-opt-22}" --split-input-file --convert-scf-to-cf --convert-to-llvm \
        --reconcile-unrealized-casts "$1" 2>"$scratch/errors" && return
    head -n 3 "$scratch/errors" >&2
    head -n "$(sed -n '1s/^[^:]*:\([0-9]*\):.*/\1/p' "$scratch/errors")" "$1" |
        sed -n 's|^// made by|FAILED:|p' | tail -n 1 >&2
    return 1
}

# Appends standard input to the programs, and notes its kind and how it came about.
add_program() {
    [ ! -s "$scratch/all.mlir" ] || echo '// -----' >>"$scratch/all.mlir"
    { echo "// made by $*" && cat; } >>"$scratch/all.mlir"
    echo "$*" >>"$scratch/runs"
}

# The program that an edit is held against comes before it.
edit_program() {
    awk -v seed="$1" -v edits="$scratch/edits" -f "$(dirname "$0")/generate.awk" >"$scratch/written"
    lower "$scratch/written" >"$scratch/lowered" || exit
    returned=
    sort -k 2,2 "$scratch/edits" | while read -r kind value arguments; do
        [ "$value" = "$returned" ] ||
            sed "/@main/,\$s/return .*/return $value : i32/" "$scratch/written" |
            add_program original
        returned=$value input=written
        [ "$kind" != lowered ] || input=lowered
        # shellcheck disable=SC2086
        "$program" $arguments "$scratch/$input" >"$scratch/edited" 2>/dev/null
        case $? in
        0) add_program "$kind seed $1: $arguments" <"$scratch/edited" ;;
        1 | 2) echo "$kind" >>"$scratch/refused" ;;
        *) echo "FAILED: seed $1: $arguments crashes" && exit 1 ;;
        esac
    done || exit
}

# Gives the symbols of each module a number, and adds a @main that prints what each returns.
link() {
    awk '
        /^module / { count++ }
        /^(module |}|\/\/ -----)|llvm.func @malloc/ { next }
        { gsub(/@/, "@p" count "_"); gsub(/@p[0-9]+_malloc/, "@malloc"); print }
        END {
            print "llvm.func @malloc(i64) -> !llvm.ptr"
            print "llvm.func @dprintf(i32, !llvm.ptr, ...) -> i32"
            print "llvm.mlir.global constant @format(\"%d\\0A\\00\")"
            print "llvm.func @main() {"
            print "%out = llvm.mlir.constant(1 : i32) : i32"
            print "%format = llvm.mlir.addressof @format : !llvm.ptr"
            for (i = 1; i <= count; i++) {
                print "%r" i " = llvm.call @p" i "_main() : () -> i32"
                print "llvm.call @dprintf(%out, %format, %r" i ")",
                    "vararg(!llvm.func<i32 (i32, ptr, ...)>) : (i32, !llvm.ptr, i32) -> i32"
            }
            print "llvm.return }"
        }' "$1"
}

: >"$scratch/refused"
for seed in $(seq "${3:-1}" $((${3:-1} + ${2:-20} - 1))); do
    edit_program "$seed"
done
lower "$scratch/all.mlir" >"$scratch/all.lowered" || exit
link "$scratch/all.lowered" |
    "${MLIR_RUNNER:-mlir-runner-22}" -O0 -e main --entry-point-result=void >"$scratch/results"

# A program that crashes leaves no result, nor does any after it.
paste "$scratch/results" "$scratch/runs" | awk -F '\t' -v refusals="$scratch/refused" '
    $2 == "original" && $1 != "" { expected = $1; next }
    $1 != "" && $1 == expected { split($2, words, " "); passes[words[1]]++; passed++; next }
    { failed++; print "FAILED: " $2 ($1 == "" ? " crashes" : " returns " $1 ", not " expected) }
    $1 == "" { exit }
    END {
        while ((getline kind <refusals) > 0) {
            refused++
            if (++refusals_of[kind] == 7 * passes[kind] + 1) {
                failed++
                print "FAILED: too many edits of the kind " kind " are refused"
            }
        }
        printf "programs: %d passed, %d refused, %d failed\n", passed, refused, failed
        exit failed || !passed
    }'
