#!/bin/sh
# Holds the embedded traits against mlir-opt, for every op of the dialects that it has.
#
# mlir-opt lists no traits, but with its verifier off, a bare instance of an op shows them by how it
# is treated.
set -u
export LC_ALL=C
here=$(dirname "$0")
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
echo "traits: $passed passed, $failed failed, on $(wc -l <"$scratch/names") ops"
[ "$failed" -eq 0 ]
