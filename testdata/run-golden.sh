#!/bin/sh
# Runs the cases in testdata/*/*.golden, or in the given transcripts, on all cores.
#
#   run-golden.sh [--update | --verify] PROGRAM [TRANSCRIPT]...
#
# --update rewrites the expected parts. --verify runs only the cases that are marked, and has
# mlir-opt read their outputs. Each case runs in a fresh copy of its folder, and reads:
#
#   # What the case shows.
#   $ a shell command       "valid$" if its IR must verify, "parses$" if it need only parse
#   > more of the command
#   | standard output
#   ! standard error
#   ? exit status, unless 0
#
# Besides mlir-clone, a command may call `changes ARGUMENT... FILE`, which runs mlir-clone and
# shows the output as a diff from FILE. FILE may be "-". EMULATOR, if it is set, runs the program.
set -u
export LC_ALL=C
export MLIR_OPT="${MLIR_OPT:-mlir-opt-22}"
unset MLIR_CLONE_OPT

# shellcheck disable=SC2317,SC2329
changes() {
    for input; do :; done
    cat -- "$input" >"$case.input"
    mlir-clone "$@" <"$case.input" >"$case.ir" || {
        status=$?
        cat "$case.ir"
        return "$status"
    }
    diff -U1 "$case.input" "$case.ir" | sed '1,2d; s/^@@.*/@@/'
}

# Writes each command to LINE.sh, and prints its line and its prompt.
split_cases() {
    awk -v scratch="$scratch" -v mode="$mode" '
        /^(valid|parses)?\$ / {
            close(script)
            script = scratch "/" NR ".sh"
            if (mode != "--verify" || !/^\$/)
                print NR, $1
            sub(/^[a-z]*\$ /, "")
            print >script
        }
        /^>( |$)/ { print substr($0, 3) >script }' "$transcript"
}

# The line end that is added to each stream shows whether the stream had one of its own.
run_case() {
    cp -R "$folder" "$case"
    # shellcheck disable=SC1090
    (cd "$case" && . "$case.sh") </dev/null >"$case.out" 2>"$case.err"
    echo $? >"$case.status"
    echo >>"$case.out"
    echo >>"$case.err"
}

verify() {
    [ "$prompt" = 'valid$' ] ||
        set -- --mlir-very-unsafe-disable-verifier-on-parsing --verify-each=false
    [ -f "$case.ir" ] && ir=$case.ir || ir=$case.out
    grep -q . "$ir" && "$MLIR_OPT" --allow-unregistered-dialect --mlir-disable-threading \
        --split-input-file --mlir-print-op-generic "$@" "$ir" >/dev/null
}

# Prints the transcript as it now turns out, and lists the cases that differ in `failures`.
join_cases() {
    awk -v scratch="$scratch" -v transcript="$transcript" '
        function shown(mark, file,  text, line, last, count) {
            for (; (getline line <file) > 0; last = line)
                if (count++)
                    text = text mark (last == "" ? "" : " " last) "\n"
            close(file)
            return text (last == "" ? "" : mark " " last "\n\\ no newline\n")
        }
        function finish(  name, status, actual) {
            name = scratch "/" start
            actual = expected
            if (start && (getline status <(name ".status")) > 0)
                actual = shown("|", name ".out") shown("!", name ".err") (status ? "? " status "\n" : "")
            close(name ".status")
            printf "%s", actual
            if (actual != expected)
                print "FAILED: " transcript ":" start ": " command >(scratch "/failures")
            start = expected = ""
        }
        start && /^[|!?\\]/ { expected = expected $0 "\n"; next }
        start && /^>( |$)/ { print; next }
        { finish() }
        /^(valid|parses)?\$ / { start = NR; command = $0 }
        !start && /^[^#]/ { print "FAILED: " transcript ":" NR ": this line belongs to no case" }
        { print }
        END { finish() }' "$transcript"
}

# Prints what is wrong, and then a line that counts the cases.
run_transcript() {
    folder=$(dirname "$transcript") count=0
    split_cases >"$scratch/cases" || echo "FAILED: $transcript"
    : >"$scratch/failures"
    while read -r line prompt; do
        case=$scratch/$line count=$((count + 1))
        run_case
        [ "$mode" != --verify ] || verify </dev/null 2>&1 ||
            echo "FAILED: $transcript:$line: mlir-opt does not accept the output"
    done <"$scratch/cases"
    join_cases >"$scratch/updated" || echo "FAILED: $transcript"
    if grep '^FAILED' "$scratch/updated"; then
        :
    elif [ "$mode" = --update ]; then
        cp "$scratch/updated" "$transcript"
    elif [ -s "$scratch/failures" ]; then
        diff -u "$transcript" "$scratch/updated"
        cat "$scratch/failures"
    fi
    echo "cases: $count"
}

# The script calls itself in this way for each transcript.
if [ "${1-}" = --one ]; then
    mode=$2 scratch=$(mktemp -d "$3/XXXXXX") transcript=$4
    run_transcript >"$scratch.log"
    exec rm -rf "$scratch"
fi

mode=--check
case ${1-} in --update | --verify) mode=$1 && shift ;; esac
program=$(cd "$(dirname "${1:?usage: run-golden.sh [--update | --verify] PROGRAM}")" && pwd)/${1##*/} || exit
shift
[ $# -gt 0 ] || set -- "$(dirname "$0")"/*/*.golden
top=$(mktemp -d) || exit
trap 'rm -rf "$top"' EXIT
mkdir "$top/bin"
if [ -n "${EMULATOR-}" ]; then
    printf '#!/bin/sh\nexec %s "%s" "$@"\n' "$EMULATOR" "$program" >"$top/bin/mlir-clone"
    chmod +x "$top/bin/mlir-clone"
else
    ln -s "$program" "$top/bin/mlir-clone"
fi
printf '%s\0' "$@" | PATH=$top/bin:$PATH \
    xargs -0 -n 1 -P "$(getconf _NPROCESSORS_ONLN)" sh "$0" --one "$mode" "$top"
cat "$top"/*.log | awk -v transcripts=$# '
    /^cases: / { cases += $2; transcripts--; next }
    { failed += /^FAILED: /; print }
    END {
        printf "golden: %d passed, %d failed\n", cases - failed, failed
        exit failed || transcripts || !cases
    }'
