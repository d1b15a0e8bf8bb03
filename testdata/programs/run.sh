#!/bin/sh
# Checks with mlir-runner that random programs compute the same once inlined or outlined, both as
# they are written and in the LLVM dialect. An edit may be refused, but a third must not be.
#
#   run.sh PROGRAM [SEED_COUNT]
set -u
program=$1
scratch=$(mktemp -d) || exit
trap 'rm -rf "$scratch"' EXIT
passed=0 refused=0 failed=0

lower() {
    "${MLIR_OPT:-mlir-opt-22}" --convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts "$1"
}

result_of() {
    lower "$1" | "${MLIR_RUNNER:-mlir-runner-22}" -e main --entry-point-result=i32
}

# Edits $input, and leaves the result in edited.mlir.
check() {
    "$program" "$@" "$input" -o "$scratch/edited.mlir" 2>/dev/null
    case $? in
    1 | 2) refused=$((refused + 1)) ;;
    *)
        if [ "$(result_of "$scratch/edited.mlir")" = "$expected" ]; then
            passed=$((passed + 1))
        else
            failed=$((failed + 1))
            echo "FAILED: seed $seed, ${input##*/}: $*"
        fi
        ;;
    esac
}

for seed in $(seq "${2:-12}"); do
    input=$scratch/written.mlir
    awk -v seed="$seed" -f "$(dirname "$0")/generate.awk" >"$input"
    expected=$(result_of "$input") || exit
    lower "$input" >"$scratch/lowered.mlir"
    name=%v$((seed % 7 + 2))
    check --inline func.func/func.call
    check --inline @f2//func.call
    check --outline --each -s 'scf.*' -s 'memref.store:defs(1)'
    check --outline "@f$((seed % 4))/$name:defs"
    check --outline -s "@f3/$name" -s "@f3/%v$((seed % 5 + 6))"
    check --outline -s '@f1/memref.load' -s '@f1/arith.addi'
    check --outline -s "@main/%l$((seed % 3))" -s "@main/%t$((seed % 3 + 1))"
    input=$scratch/lowered.mlir
    check --inline llvm.call
    check --outline --each 'llvm.store:defs(1)'
done
echo "programs: $passed passed, $refused refused, $failed failed"
[ "$failed" -eq 0 ] && [ $((2 * passed)) -gt "$refused" ]
