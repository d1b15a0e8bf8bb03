#!/bin/sh
# Has bash and zsh complete some command lines with the installed scripts.
#
#   check-completion.sh SHARE_DIR
set -eu
share=$1

# The last word is the one to complete. Bash makes a word of an "=".
in_bash() {
    bash -c 'compopt() { :; }
        . "$0/bash-completion/completions/mlir-clone"
        COMP_WORDS=(mlir-clone "$@") COMP_CWORD=$#
        _mlir_clone
        echo "${COMPREPLY[*]}"' "$share" "$@"
}

# Types the line, a tab and a return into an interactive zsh, where mlir-clone shows its arguments.
in_zsh() {
    zsh -fc 'zmodload zsh/zpty
        zpty shell zsh -f
        zpty -w shell "fpath=(${(q)0}/zsh/site-functions \$fpath); autoload compinit; compinit -uD"
        zpty -w shell "mlir-clone() { print -r \"<\"\"<\$*>\"\">\"; exit }"
        zpty -w shell "mlir-clone $1"$'\''\t'\''
        zpty -r shell shown "*<<*>>*"
        print -r -- ${${shown##*<<}%%>>*}' "$share" "$1"
}

expect() {
    [ "$1" = "$2" ] || { echo "FAILED: completion gave '$1', not '$2'" && exit 1; }
}

expect "$(in_bash --keep-s)" --keep-signature
expect "$(in_bash --visibility pr)" private
expect "$(in_bash --strip = comments,un)" comments,unused
expect "$(in_bash --clone-regions =)" 'true false'
expect "$(in_bash --help outl)" outline
expect "$(in_bash --name '')" ''
expect "$(in_zsh --keep-s)" --keep-signature
expect "$(in_zsh '--visibility pr')" '--visibility private'
expect "$(in_zsh '--cat --then --strip=comments,un')" '--cat --then --strip=comments,unused'
expect "$(in_zsh '--ops testdata/examples/toy.o')" '--ops testdata/examples/toy.ops'
