#!/bin/sh
# Runs the fuzzers two at a time, from the root of the repository, and fails if any finds something.
# A corpus, a log and any findings stay in BUILD_DIR/NAME. Once a finding is fixed, copy it to
# testdata/fuzz/regressions/NAME, where `make test` replays it. A new fuzzer needs only its
# NAME_fuzz.c, and may have first inputs in testdata/fuzz/seeds/NAME.
#
# Usage: run.sh BUILD_DIR SECONDS [NAME]...
set -eu

build=$1
seconds=$2
shift 2
# shellcheck disable=SC2046
[ $# -gt 0 ] || set -- $(ls ./*/tests/*_fuzz.c | sed 's,.*/,,; s/_fuzz\.c$//')

pair() {
    cat "$1"
    echo '// -----'
    cat "$2"
}

seed() {
    case $1 in
    parser) find testdata -name '*.mlir' -size -16 | while read -r file; do
        cp "$file" "$2/$(echo "$file" | tr / -)"
    done ;;
    diff) find testdata -name '*.mlir' -size -4 | while read -r file; do
        pair "$file" "$file" >"$2/$(echo "$file" | tr / -)"
    done ;;
    compiler) for reply in testdata/compiler/*.reply; do
        pair "${reply%.reply}.mlir" "$reply" >"$2/${reply##*/}"
    done ;;
    lit) cp testdata/lit*/*.mlir "$2" ;;
    log) cp testdata/*/*.log "$2" ;;
    selector) split -l 1 testdata/fuzz/selectors.txt "$2/seed-" ;;
    rules) cat testdata/patterns/format.rules testdata/fuzz/rules.txt |
        awk -v RS= -v folder="$2" '{ print >(folder "/seed-" NR) }' ;;
    definitions) cp core/dialect/definitions/*.ops testdata/fuzz/toy.ops "$2" ;;
    esac
    for folder in "testdata/fuzz/seeds/$1" "testdata/fuzz/regressions/$1"; do
        [ ! -d "$folder" ] || cp "$folder"/* "$2"
    done
}

fuzz() {
    work=$build/$1
    case $1 in
    edits) longest=128 ;;
    selector | reducer | rules) longest=256 ;;
    *) longest=4096 ;;
    esac
    mkdir -p "$work/corpus"
    seed "$1" "$work/corpus"
    # A run touches thousands of edges, and the entropic schedule spends most of the time on them.
    if "$build"/*/tests/"$1_fuzz" -max_total_time="$seconds" -max_len=$longest -len_control=0 \
        -entropic=0 -timeout=20 -dict=testdata/fuzz/dictionary.txt -artifact_prefix="$work/" \
        "$work/corpus" >"$work/log" 2>&1; then
        echo "$1: $(tail -n 1 "$work/log")"
    else
        tail -n 60 "$work/log"
        echo "$1: FAILED; see $work/log"
        return 1
    fi
}

status=0
while [ $# -gt 0 ]; do
    fuzz "$1" &
    first=$!
    shift
    if [ $# -gt 0 ]; then
        fuzz "$1" &
        wait $! || status=1
        shift
    fi
    wait $first || status=1
done
exit $status
