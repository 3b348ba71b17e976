#compdef cellua

_cellua_offer() {
    case $1 in
        words) compadd -- "${@:2}" ;;
        files) _files ;;
        folders) _files -/ ;;
        patterns | rules | themes) compadd -- ${${(f)"$(cellua list $1)"}%% *} ;;
    esac
    return 0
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

local previous=$words[CURRENT-1]
compset -P 1 '--*=' && previous=${IPREFIX%=}

if _cellua_value "$previous"; then
    return
elif [[ $PREFIX == -* ]]; then
    _cellua_options "$words[2]"
else
    ((CURRENT == 2)) && _cellua_offer words @COMMANDS@
    _cellua_offer patterns
    _cellua_offer files
fi
