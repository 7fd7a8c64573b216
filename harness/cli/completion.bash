# Completes gpuvet's command line, with or without the package bash-completion.
#
# `_gpuvet_words COMMAND POSITION` prints the words to offer. POSITION is options, first or further
# (operands), or the name of an option. It fails for any other. "/" stands for any file.

_gpuvet_offer() {
    local word current=$2 choices
    read -ra choices <<<"$1"
    for word in "${choices[@]}"; do
        if [[ $word == / ]]; then
            compopt -o filenames 2>/dev/null || true
            mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$current")
        elif [[ $word == "$current"* ]]; then
            COMPREPLY+=("$word")
        fi
    done
}

_gpuvet() {
    local command=${COMP_WORDS[1]} current=$2 operand=first option='' word i
    COMPREPLY=()
    if ((COMP_CWORD == 1)); then
        _gpuvet_offer "$(_gpuvet_words help first) help --help --version" "$current"
        return
    fi
    # Bash makes words of their own of the = and : in --format=csv and in tag:vendor=acme.
    for ((i = 2; i < COMP_CWORD; i++)); do
        word=${COMP_WORDS[i]}
        if [[ $word == -- ]]; then
            return
        elif [[ $word == [=:] ]]; then
            option=${option:-joined}
        elif [[ -n $option ]]; then
            option=''
        elif [[ $word != -* ]]; then
            operand=further
        elif _gpuvet_words "$command" "$word" >/dev/null; then
            option=$word
        fi
    done
    if [[ -n $option || ${COMP_WORDS[COMP_CWORD]} == [=:] ]]; then
        _gpuvet_offer "$(_gpuvet_words "$command" "$option")" "$current"
    elif [[ $current == -* ]]; then
        _gpuvet_offer "$(_gpuvet_words "$command" options)" "$current"
    else
        _gpuvet_offer "$(_gpuvet_words "$command" "$operand")" "$current"
    fi
}

complete -F _gpuvet gpuvet
