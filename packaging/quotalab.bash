_quotalab() {
    local word=${COMP_WORDS[COMP_CWORD]}
    [[ $word != -* ]] || mapfile -t COMPREPLY < <(compgen -W '--example --help --version' -- "$word")
}
complete -o default -F _quotalab quotalab
