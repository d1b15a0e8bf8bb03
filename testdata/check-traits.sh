#!/bin/sh
# Holds the embedded traits against mlir-opt, for every op of the dialects that it has.
#
#   check-traits.sh [PROGRAM]
#
# mlir-opt lists no traits, but with its verifier off, a bare instance of an op shows them by how it
# is treated.
set -u
export LC_ALL=C
here=$(dirname "$0")
program=${1:-$here/../build/mlir-clone}
scratch=$(mktemp -d) || exit
trap 'rm -rf "$scratch"' EXIT
passed=0 failed=0

opt() {
    "${MLIR_OPT:-mlir-opt-22}" --allow-unregistered-dialect --mlir-print-op-generic \
        --mlir-very-unsafe-disable-verifier-on-parsing --verify-each=false --mlir-disable-threading \
        "$@"
}

# Prints an instance of each op that standard input names, between $1 and $2.
instances() {
    awk -v before="${1-}" -v after="${2-}" '{
        printf "%s\"%s\"() ({^bb0:}) {sym_name = \"%s\", sym_visibility = \"private\"}",
            before, $1, $1
        printf " : () -> ()%s\n", after
    }'
}

symbol_names() {
    sed -n 's/.*sym_name = "\([^"]*\)".*/\1/p'
}

# MLIR adds the implicit terminator of a region unless it has one.
mlir_terminator() {
    instances 'memref.alloca_scope { ' ' }' <"$scratch/names" | opt | awk -F '"' '
        /^    "memref.alloca_scope.return"\(\) : / { name = ""; next }
        /^    "/ { name = $2 }
        /^  }/ && name { print name }'
}

# A pipeline for `any` op runs on the isolated ones.
mlir_isolated() {
    instances <"$scratch/names" | opt --pass-pipeline='builtin.module(any(print-ir))' 2>&1 \
        >/dev/null | symbol_names
}

# An unused private symbol is dead. Two ops have names that others refer to, but lack the interface.
mlir_symbol() {
    instances <"$scratch/names" | opt --symbol-dce | symbol_names | sort | comm -23 "$scratch/names" -
    printf '%s\n' acc.routine omp.private
}

# Only directly in a table is such a symbol removed.
mlir_symbol_table() {
    awk '{ printf "\"%s\"() ({ \"func.func\"() ({}) {sym_name = \"%s\", ", $1, $1
        print "sym_visibility = \"private\"} : () -> () }) : () -> ()" }' "$scratch/names" |
        opt --symbol-dce | symbol_names | sort | comm -23 "$scratch/names" -
}

# check TRAIT PATTERN, where the pattern matches the words that give the trait.
check() {
    grep -E " ($2)( |\$)" "$scratch/ops" | cut -d ' ' -f 2 | sort >"$scratch/ours"
    if "mlir_$1" | sort | diff - "$scratch/ours" && [ -s "$scratch/ours" ]; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "FAILED: $1 (< to MLIR alone, > to the definitions alone)"
    fi
}

# Prints `pure` or `reads` and the name, for each op that the program takes to write nothing. An op
# writes if a later load depends on it, and reads if it depends on an earlier store.
our_harmless_ops() {
    grep -vE ' (terminator|return|symbol|symbol-table)( |$)' "$scratch/ops" | cut -d ' ' -f 2 >"$scratch/probed"
    awk '{
        print "func.func @f" NR "(%m: memref<f32>, %x: f32) {\nmemref.store %x, %m[] : memref<f32>"
        print "%probe = \"" $1 "\"(%m) : (memref<f32>) -> i1"
        print "%after = memref.load %m[] : memref<f32>\n}"
    }' "$scratch/probed" >"$scratch/probes.mlir"
    for value in %after %probe; do
        "$program" -l "$value:defs(memory)" <"$scratch/probes.mlir" | sed "s/^[^:]*:/$value:/"
    done | awk -F : '
        NR == FNR { listed[$1, $2]; next }
        !(("%after", 5 * FNR - 2) in listed) {
            print ((("%probe", 5 * FNR - 3) in listed) ? "reads" : "pure"), $0
        }' - "$scratch/probed"
}

# Prints those of them that MLIR takes for worse. It removes an unused op that only reads or
# allocates, and merges two pure ones even across an unknown op.
mlir_objections() {
    awk '{
        op = "\"" $2 "\"(%m, %m, %m, %m, %m, %m) : (!m, !m, !m, !m, !m, !m) -> (!m, !m, !m)"
        if (NR == 1)
            print "!m = memref<f32>"
        print "func.func @f" NR "(%m: !m) {\n%first:3 = " op
        if ($1 == "pure" && $2 !~ /\.alloca?$/) {
            print "\"x.write\"() : () -> ()\n%second:3 = " op
            print "\"x.use\"(%first#0, %second#0) : (!m, !m) -> ()"
        }
        print "return {probed = \"" $2 "\"}\n}"
    }' | opt --cse | awk -F '"' '
        /"func.func"/ { left = 0; next }
        /"x.use"/ { left-- }
        /"x\./ { next }
        /"func.return"/ { probed++; if (left) print $4; next }
        / = "/ { left++ }
        END { if (!probed) print "none was probed" }'
}

check_effects() {
    our_harmless_ops >"$scratch/harmless"
    sed '/^#/d' "$here/effects/undeclared.txt" | grep . >"$scratch/undeclared"
    mlir_objections <"$scratch/harmless" | grep -vxEf "$scratch/undeclared" >"$scratch/objections"
    if grep -q '^pure' "$scratch/harmless" && grep -q '^reads' "$scratch/harmless" &&
        [ ! -s "$scratch/objections" ]; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "FAILED: effects (MLIR gives these ops more than core/dialect/effects does)"
        cat "$scratch/objections"
    fi
}

# The sym_name of emitc.declare_func is a reference, so it has no such instance.
opt --show-dialects | sed 's/.*: *//' | tr ',' '\n' >"$scratch/dialects"
awk -f "$here/list-definitions.awk" "$here"/../core/dialect/definitions/*.ops |
    awk 'NR == FNR { known[$1]; next } $1 in known && $2 !~ /[*?]|^emitc.declare_func/' \
        "$scratch/dialects" - \
        >"$scratch/ops"
cut -d ' ' -f 2 "$scratch/ops" | sort >"$scratch/names"

check terminator 'terminator|return'
check isolated isolated
check symbol symbol
check symbol_table symbol-table
check_effects
echo "traits: $passed passed, $failed failed, on $(wc -l <"$scratch/names") ops"
[ "$failed" -eq 0 ]
