#!/bin/sh
# Has mlir-opt read the outputs of the random edits: each must parse wherever its input did.
#
#   check-edits.sh RANDOM_EDITS_TEST
set -u
scratch=$(mktemp -d) || exit
trap 'rm -rf "$scratch"' EXIT

# The chunks are inputs and outputs in turn.
SAVED_EDITS=$scratch/edits.mlir "$1" >"$scratch/log" 2>&1 || {
    cat "$scratch/log"
    exit 1
}
"${MLIR_OPT:-mlir-opt-22}" --allow-unregistered-dialect --mlir-print-op-generic --split-input-file \
    --mlir-very-unsafe-disable-verifier-on-parsing --verify-each=false --mlir-disable-threading \
    "$scratch/edits.mlir" >"$scratch/read" 2>"$scratch/errors"
awk -v errors="$scratch/errors" '
    BEGIN {
        while ((getline line <errors) > 0)
            if (line ~ /^within split at .* error: /) {
                split(line, parts, ":")
                fault[parts[2] + 0] = line
            }
        start = 1
    }
    $0 != "// -----" { text = text $0 "\n"; next }
    {
        if (chunk++ % 2 == 0) {
            input = text
            was_read = !(start in fault)
        } else if (was_read && start in fault) {
            if (failed++ < 5)
                printf "%s%s%s\n", input, text, fault[start]
        } else {
            passed += was_read
        }
        text = ""
        start = NR
    }
    END {
        printf "edits: %d passed, %d failed\n", passed, failed
        exit failed || !passed
    }' "$scratch/edits.mlir" && grep -q func.func "$scratch/read"
