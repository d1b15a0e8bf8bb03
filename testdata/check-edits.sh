#!/bin/sh
# Has mlir-opt judge the outputs of random edits, those that warned too. Each must parse wherever its
# input did. Where the edit's flags are known, it must also verify wherever its input did, unless
# they ask for a broken op.
#
#   check-edits.sh RANDOM_EDITS_TEST
set -u
scratch=$(mktemp -d) || exit
trap 'rm -rf "$scratch"' EXIT

# The chunks are inputs and outputs in turn. An output may start with a comment that has the flags.
SAVED_EDITS=$scratch/edits "$1" >"$scratch/log" 2>&1 || {
    cat "$scratch/log"
    exit 1
}

# Each error takes mlir-opt time in proportion to its file, so the chunks are dealt out to several.
# An unknown op gets a second region, since no call is valid in one that may be a symbol table.
awk -v folder="$scratch" '
    { file = folder "/" int(chunk / 400) ".mlir" }
    file != last { close(last); last = file }
    /^ *"toy\.[a-z]*"\(.*\) \(\{/ { sub(/\(\{/, "({}, {") }
    { print >file }
    $0 == "// -----" { chunk++ }' "$scratch/edits"

opt() {
    "${MLIR_OPT:-mlir-opt-22}" --allow-unregistered-dialect --mlir-print-op-generic \
        --split-input-file --mlir-disable-threading --mlir-print-op-on-diagnostic=false "$@"
}

for file in "$scratch"/*.mlir; do
    opt --mlir-very-unsafe-disable-verifier-on-parsing --verify-each=false "$file" \
        >"$scratch/read" 2>"$file.unread" &
    opt "$file" >/dev/null 2>"$file.invalid"
    wait
    grep -q func.func "$scratch/read" || exit
done

awk '
    function load_faults(suffix, faults,    line, parts) {
        split("", faults)
        while ((getline line <(FILENAME suffix)) > 0)
            if (line ~ /\.mlir:[0-9]+:[0-9]+: error: /) {
                split(line, parts, ":")
                faults[parts[2] + 0] = line
            }
        close(FILENAME suffix)
    }

    # Outlining and inlining choose all that they make, so nothing excuses them. Other flags can
    # ask for other types or operands, a misplaced terminator, or a function inside another.
    function is_asked_for(flags, output, message) {
        if (flags ~ /--(outline|inline)/)
            return 0
        return flags ~ /--(no-operands|no-regions|clone-none|result-types|op-name)/ ||
            flags ~ /--(map|replace-uses-with)=@|--map=%.*--drop-uses/ ||
            (flags ~ /--(before|after)=/ && output ~ /\n     +func\.func/) ||
            message ~ /terminat|last operation|control flow edge|expects parent|parent must have/
    }

    function judge(    fault) {
        if (was_read && unread && !(flags ~ /--op-name/ && unread ~ /Dialect .toy. not found/))
            fault = unread
        else if (was_valid && invalid && flags && !is_asked_for(flags, text, invalid))
            fault = invalid
        if (fault && failed++ < 5)
            printf "%s%s%s\n", input, text, fault
        parsed += was_read && !unread
        verified += was_valid && !invalid
    }

    FNR == 1 { load_faults(".unread", parse_faults); load_faults(".invalid", faults) }
    FNR in parse_faults { unread = parse_faults[FNR] }
    FNR in faults { invalid = faults[FNR] }
    text == "" && /^\/\/ .--/ { flags = $0 }
    $0 != "// -----" { text = text $0 "\n"; next }
    chunk++ % 2 { judge() }
    {
        input = text
        was_read = !unread
        was_valid = !invalid
        text = flags = unread = invalid = ""
    }
    END {
        printf "edits: %d parsed, %d verified, %d failed\n", parsed, verified, failed
        exit failed || !parsed || !verified
    }' "$scratch"/*.mlir
