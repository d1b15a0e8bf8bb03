#!/bin/sh
# Has the real mlir-opt and FileCheck judge edited tests. It needs Debian's llvm-22-tools and
# mlir-22-tools, or LLVM_BIN set to a directory that has both programs.
#
#   run.sh PROGRAM
set -eu
program=$(realpath -e "${1:?usage: run.sh PROGRAM}")
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
PATH=${LLVM_BIN:-/usr/lib/llvm-22/bin}:$PATH
unset MLIR_CLONE_OPT
test=$scratch/test.mlir

passes() {
    bash -eo pipefail -c "$(sed -n "s|%s|$1|g; s|^// RUN: ||p" "$1")"
}

# The test fails once sed has changed its code.
notices() {
    sed "\\|//|!$1" "$test" >"$scratch/changed.mlir"
    if cmp -s "$test" "$scratch/changed.mlir" || passes "$scratch/changed.mlir" 2>/dev/null; then
        echo "FAILED: the checks overlook $1" >&2
        exit 1
    fi
}

# The manual shows these checks.
"$program" --update-checks square.mlir >"$test"
passes "$test"
grep '^// CHECK' "$test" >"$scratch/checks"
sed -n '/CHECK-LABEL: func.func @square/,/^\.Ed/p' ../../man/mlir-clone-tests.7 | sed '$d' |
    diff - "$scratch/checks"
notices 's/mulf %a, %b/mulf %a, %lhs/'
notices 's/^  return/  vector.print %0 : f32\n&/'

# Stale cases are mended among the old checks, which already capture one of the aliases.
"$program" --update-checks real.mlir >"$test"
passes "$test"
sed -n '1,/^}/p' real.mlir | diff - "$test" | grep '^<' && exit 1
notices 's/i \* 3/i * 5/'
notices 's/\^early, ^late/^late, ^early/'
notices 's/2\.0/3.0/'
sed '1s/| FileCheck/| sed -E "s,([%^]|#map),\\1z,g" &/' "$test" >"$scratch/renamed.mlir"
passes "$scratch/renamed.mlir"

for edit in '@table --name half --map f32=f64' '@scaled' '@next --rename after' '-d @scaled' \
    '-d @wrong' '-x @scaled' '-x @wrong' '@table --replace --before @next' \
    '@scaled --replace --after @table' '@wrong/math.sin --before @wrong/func.return'; do
    # shellcheck disable=SC2086
    "$program" $edit "$test" >"$scratch/edited.mlir" 2>/dev/null
    passes "$scratch/edited.mlir" || { echo "FAILED: $edit" >&2 && exit 1; }
done

# Without labels FileCheck tells of one stale case at a time. Thirty take far fewer runs of it, and
# the ten that pass stay.
{
    echo '// RUN: mlir-opt %s | counted-FileCheck %s'
    for i in $(seq 40); do
        echo "// CHECK: func @f$i(%[[X:.*]]: f32)"
        [ $((i % 4)) = 0 ] && echo '// CHECK-NEXT: return %[[X]]' || echo '// CHECK-NEXT: math.exp'
        echo "func.func @f$i(%x: f32) -> f32 { return %x : f32 }"
    done
} >"$scratch/unlabelled.mlir"
printf '#!/bin/sh\necho >>"$0.calls"\nexec FileCheck "$@"\n' >"$scratch/counted-FileCheck"
chmod +x "$scratch/counted-FileCheck"
PATH=$scratch:$PATH
"$program" --update-checks "$scratch/unlabelled.mlir" >"$test"
[ "$(wc -l <"$scratch/counted-FileCheck.calls")" -le 12 ]
[ "$(grep -c 'CHECK: func @f' "$test")" = 10 ]
passes "$test"
echo "lit: the edited tests pass"
