# shellcheck shell=bash
# Completion for cellua.

# Adds to the candidates for the caller's $word.
_cellua_offer() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(
        case $1 in
            words) compgen -W "${*:2}" -- "$word" ;;
            files) compgen -f -- "$word" ;;
            folders) compgen -d -- "$word" ;;
            patterns | rules | themes) compgen -W "$(cellua list "$1" | cut -d ' ' -f 1)" -- "$word" ;;
        esac
    )
}

_cellua_options() {
    case $1 in
        # @OPTION_CASES@
        *) _cellua_options run ;;
    esac
}

_cellua_value() {
    case $1 in
        # @VALUE_CASES@
        list) _cellua_offer words patterns rules themes ;;
        *) return 1 ;;
    esac
}

_cellua() {
    local word=$2 previous=$3
    COMPREPLY=()
    # bash splits --name=value into three words.
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}

    if _cellua_value "$previous"; then
        return
    elif [[ $word == -* ]]; then
        _cellua_options "${COMP_WORDS[1]}"
    else
        ((COMP_CWORD == 1)) && _cellua_offer words @COMMANDS@
        _cellua_offer patterns
        _cellua_offer files
    fi
}

complete -o filenames -F _cellua cellua
