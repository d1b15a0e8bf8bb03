#!/bin/sh
# Runs the examples of the manual and the README, and looks for every option where it belongs.
#
#   check-manual.sh PROGRAM
#
# In a literal display or a `console` block, a line that starts with "$ " is a command, which goes
# on after a final "|" or "\". The lines after it are what it prints, diagnostics included.
# The manual's examples run in testdata/examples, and the README's at the root: both in a copy.
set -u
export LC_ALL=C
program=$(cd "$(dirname "${1:?usage: check-manual.sh PROGRAM}")" && pwd)/${1##*/} || exit
cd "$(dirname "$0")/.." || exit
scratch=$(mktemp -d) || exit
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/bin" "$scratch/root" "$scratch/root/build"
ln -s "$program" "$scratch/bin/mlir-clone"
ln -s "$program" "$scratch/root/build/mlir-clone"
cp -R testdata "$scratch/root"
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

# run_example NAME FOLDER
run_example() {
    (cd "$scratch/root/$2" && sh "$1.sh") </dev/null 2>&1 | diff -u "$1.out" -
}

# check_examples DOCUMENT FOLDER
check_examples() {
    rm -rf "$scratch/examples"
    mkdir "$scratch/examples"
    case $1 in
    man/*) sed 's/\\&//g; s/\\e/\\/g' "$1" ;;
    *) cat "$1" ;;
    esac | split_examples
    for example in "$scratch"/examples/*.sh; do
        if [ -f "$example" ]; then
            check "$1: $(cat "$example")" run_example "${example%.sh}" "$2"
        else
            check "$1 has no examples" false
        fi
    done
}

# check_options NAME: looks for each option in $scratch/text.
check_options() {
    grep -oE -e '--[a-z][a-z-]*' "$scratch/text" | sort -u | comm -23 "$scratch/options" - >"$scratch/missing"
    check "$1 lacks $(tr '\n' ' ' <"$scratch/missing")" test ! -s "$scratch/missing"
}

for page in $(grep -l '^\$ ' man/*); do
    check_examples "$page" testdata/examples
done
check_examples README.md .

sed -n 's/^ *{"\([a-z-]*\)", [A-Z_]*ARGUMENT,.*/--\1/p' cli/options/flags.c | sort >"$scratch/options"
check "cli/options/flags.c has no table of options" test -s "$scratch/options"
mlir-clone --help >"$scratch/text"
check_options --help
sed -n '/^\.It Fl/s/ -/ --/gp' man/* >"$scratch/text"
check_options 'the manual'
for completion in cli/completion/mlir-clone.bash cli/completion/mlir-clone.zsh; do
    sed -n '/local options=/,$p; /^specifications=/,$p' "$completion" >"$scratch/text"
    check_options "$completion"
done

echo "manual: $passed passed, $failed failed"
[ "$failed" -eq 0 ]
