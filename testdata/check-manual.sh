#!/bin/sh
# Runs the examples of the manual and the README, and checks that the indexes of both are complete.
#
#   check-manual.sh PROGRAM
#
# In a literal display or a `console` block, a line that starts with "$ " is a command, which goes
# on after a final "|" or "\". The lines after it are what it prints, diagnostics included.
# The examples run in a copy of testdata/examples.
set -u
export LC_ALL=C
program=$(cd "$(dirname "${1:?usage: check-manual.sh PROGRAM}")" && pwd)/${1##*/} || exit
cd "$(dirname "$0")/.." || exit
scratch=$(mktemp -d) || exit
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/bin"
ln -s "$program" "$scratch/bin/mlir-clone"
cp -R testdata "$scratch"
PATH=$scratch/bin:$PATH
passed=0 failed=0

# check DESCRIPTION COMMAND...
check() {
    description=$1
    shift
    if "$@"; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        printf 'FAILED: %s\n' "$description"
    fi
}

# Writes LINE.sh and LINE.out for each example on standard input.
split_examples() {
    awk -v folder="$scratch/examples" '
        /^(\.Bd -literal|```console)/ { inside = 1; next }
        /^(\.Ed|```)/ { inside = 0; name = ""; next }
        !inside { next }
        goes_on || sub(/^\$ /, "") {
            if (!goes_on) name = sprintf("%s/%05d", folder, NR)
            print >(name ".sh")
            printf "" >(name ".out")
            goes_on = /[|\\]$/
            next
        }
        name != "" { print >(name ".out") }'
}

# run_example NAME
run_example() {
    (cd "$scratch/testdata/examples" && sh "$1.sh") </dev/null 2>&1 | diff -u "$1.out" -
}

# check_examples DOCUMENT
check_examples() {
    rm -rf "$scratch/examples"
    mkdir "$scratch/examples"
    case $1 in
    man/*) sed 's/\\&//g; s/\\e/\\/g' "$1" ;;
    *) cat "$1" ;;
    esac | split_examples
    for example in "$scratch"/examples/*.sh; do
        if [ -f "$example" ]; then
            check "$1: $(cat "$example")" run_example "${example%.sh}"
        else
            check "$1 has no examples" false
        fi
    done
}

for page in $(grep -l '^\$ ' man/*) README.md; do
    check_examples "$page"
done

for page in man/mlir-clone-*; do
    name=${page#man/}
    check "the README lacks $page" grep -qF "($page)" README.md
    check "mlir-clone.1 lacks $page" grep -q "^\\.Xr ${name%.*} ${name##*.}" man/mlir-clone.1
done

# The completion script has every option of the program's tables.
mlir-clone --completion bash | sed -n "s/^  *\(--[a-z-]*\)\(' ;;\)\{0,1\}$/\1/p" | sort >"$scratch/options"
check "the completion script has no options" grep -qx -e --extract "$scratch/options"
sed -n '/^\..*Fl /s/ -/ --/gp' man/mlir-clone.1 | grep -oE -e '--[a-z][a-z-]*' | sort -u |
    comm -23 "$scratch/options" - >"$scratch/missing"
check "mlir-clone.1 lacks $(tr '\n' ' ' <"$scratch/missing")" test ! -s "$scratch/missing"

echo "manual: $passed passed, $failed failed"
[ "$failed" -eq 0 ]
