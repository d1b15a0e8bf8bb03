# shellcheck shell=bash
# Bash completion for mlir-clone. Where it offers nothing, bash completes file names.

_mlir_clone() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    COMPREPLY=()

    # Bash makes a word of the "=" between an option and its value.
    if [[ $word == = ]]; then
        word='' previous+='='
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}=
    fi

    case $previous in
    --clone-regions= | --clone-operands=)
        mapfile -t COMPREPLY < <(compgen -W 'true false' -- "$word")
        return
        ;;
    --visibility | --visibility=)
        mapfile -t COMPREPLY < <(compgen -W 'public private nested' -- "$word")
        return
        ;;
    --output-dir | --output-dir=)
        compopt +o default -o dirnames
        return
        ;;
    esac
    case ${previous%=} in
    -[nst] | --after | --before | --chunk | --map | --name | --pick | --replace-uses-with | \
        --result-types | --select | --times | --uses-in)
        compopt +o default
        return
        ;;
    esac

    local options='--after --allow-empty --before --cat --chunk --clone-all --clone-none
        --clone-operands --clone-regions --count --declare-callees --delete --drop-uses --each
        --erase --explain --extract --generic --help --in-place --json --keep-going --list --map
        --name --no-operands --no-regions --only-clones --ops --original-result-types --output
        --output-dir --per-use --pick --replace --replace-uses --replace-uses-with --result-types
        --select --select-file --split-input-file --times --together --uses-in --version
        --visibility --opt --verify'
    if [[ $word == -* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$options" -- "$word")
    fi
}

complete -o default -F _mlir_clone mlir-clone
