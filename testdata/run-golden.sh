#!/bin/sh
# Runs the cases in testdata/*/*.golden, or in the given transcripts.
#
#   run-golden.sh [--update | --verify] PROGRAM [TRANSCRIPT]...
#
# --update rewrites the expected parts. --verify also has mlir-opt read the outputs that are marked.
# Each case runs in a fresh copy of its folder, and reads:
#
#   # What the case shows.
#   $ a shell command       "valid$" if its IR must verify, "parses$" if it need only parse
#   > more of the command
#   | standard output
#   ! standard error
#   ? exit status, unless 0
#
# Besides mlir-clone, a command may call `changes ARGUMENT... FILE`, which runs mlir-clone and
# shows the output as a diff from FILE. FILE may be "-".
set -u
export LC_ALL=C
export MLIR_OPT="${MLIR_OPT:-mlir-opt-22}"
unset MLIR_CLONE_OPT
mode=
case ${1-} in --update | --verify) mode=$1 && shift ;; esac
program=$(cd "$(dirname "${1:?usage: run-golden.sh [--update | --verify] PROGRAM}")" && pwd)/${1##*/} || exit
shift
[ $# -gt 0 ] || set -- "$(dirname "$0")"/*/*.golden
scratch=$(mktemp -d) || exit
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/bin"
ln -s "$program" "$scratch/bin/mlir-clone"
PATH=$scratch/bin:$PATH
passed=0 failed=0

# shellcheck disable=SC2317,SC2329
changes() {
    for input; do :; done
    cat -- "$input" >"$scratch/input"
    mlir-clone "$@" <"$scratch/input" >"$scratch/ir" || {
        status=$?
        cat "$scratch/ir"
        return "$status"
    }
    diff -U1 "$scratch/input" "$scratch/ir" | sed '1,2d; s/^@@.*/@@/'
}

show() {
    [ -s "$2" ] || return 0
    sed "s/^/$1 /; s/^$1 \$/$1/" "$2"
    [ -z "$(tail -c 1 "$2")" ] || printf '\n\\ no newline\n'
}

run_command() {
    rm -rf "$scratch/work" "$scratch/ir"
    cp -R "$(dirname "$transcript")" "$scratch/work"
    (cd "$scratch/work" && eval "$command") </dev/null >"$scratch/out" 2>"$scratch/err"
    status=$?
    show '|' "$scratch/out"
    show '!' "$scratch/err"
    [ "$status" -eq 0 ] || echo "? $status"
}

verify() {
    case $mode:$prompt in
    --verify:valid) set -- ;;
    --verify:parses) set -- --mlir-very-unsafe-disable-verifier-on-parsing --verify-each=false ;;
    *) return 0 ;;
    esac
    [ -f "$scratch/ir" ] || cp "$scratch/out" "$scratch/ir"
    [ -s "$scratch/ir" ] && "$MLIR_OPT" --allow-unregistered-dialect \
        --split-input-file --mlir-print-op-generic "$@" "$scratch/ir" >/dev/null
}

finish_case() {
    [ -n "$command" ] || return 0
    run_command >"$scratch/actual"
    cat "$scratch/actual" >&3
    if { [ "$mode" = --update ] || diff -u "$scratch/expected" "$scratch/actual"; } && verify; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        printf 'FAILED: %s:%s: %s\n' "$transcript" "$start" "$command"
    fi
    command=
}

# Writes the transcript as it now turns out to descriptor 3.
run_transcript() {
    command='' number=0
    while IFS= read -r line || [ -n "$line" ]; do
        number=$((number + 1))
        case $line in
        '$ '* | 'valid$ '* | 'parses$ '*)
            finish_case
            prompt=${line%%\$*} command=${line#*\$ } start=$number
            : >"$scratch/expected"
            ;;
        '>' | '> '*)
            rest=${line#>}
            command="$command
${rest# }"
            ;;
        [\|\!\?\\]*)
            printf '%s\n' "$line" >>"$scratch/expected"
            continue
            ;;
        '' | '#'*) finish_case ;;
        *)
            failed=$((failed + 1))
            echo "FAILED: $transcript:$number: this line belongs to no case"
            ;;
        esac
        printf '%s\n' "$line" >&3
    done
    finish_case
}

for transcript; do
    # shellcheck disable=SC2094
    run_transcript <"$transcript" 3>"$scratch/updated" || exit
    [ "$mode" != --update ] || cp "$scratch/updated" "$transcript"
done
echo "golden: $passed passed, $failed failed"
[ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
