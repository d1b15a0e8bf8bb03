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
    --weights | --weights=)
        mapfile -t COMPREPLY < <(compgen -W 'elide splat arguments' -- "$word")
        return
        ;;
    --strip | --strip=)
        mapfile -t COMPREPLY < <(compgen -P "${word%"${word##*,}"}" -W 'locations comments unused' \
            -- "${word##*,}")
        return
        ;;
    --output-dir | --output-dir=)
        compopt +o default -o dirnames
        return
        ;;
    esac
    case ${previous%=} in
    -[jnst] | --after | --before | --bind | --chunk | --fails-with | --jobs | --keep | --map | \
        --name | --op-name | --pick | --replace-uses-with | --result-types | --return | --select | \
        --set | --timeout | --times | --unset | --uses-in | --weights-over)
        compopt +o default
        return
        ;;
    esac

    local options='--after --allow-empty --before --bind --cat --chunk --clone-all --clone-none
        --clone-operands --clone-regions --count --crashes --declare-callees --delete --diff --dot
        --drop-uses --each --erase --explain --extract --fails-with --generic --help --history
        --in-place --inline --jobs --json --keep --keep-going --keep-signature --list --map --name
        --no-operands --no-regions --only-clones --op-name --ops --opt --original-result-types
        --outline --output --output-dir --per-use --pick --reduce --replace --replace-uses
        --replace-uses-with --result-types --return --select --select-file --set --split-input-file
        --stats --strip --timeout --times --together --unset --uses-in --verify --version
        --visibility --weights --weights-over'
    if [[ $word == -* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$options" -- "$word")
    fi
}

complete -o default -F _mlir_clone mlir-clone
