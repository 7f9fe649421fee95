# shellcheck shell=bash
_postfx() {
  local line=${COMP_LINE:0:COMP_POINT} words
  read -r -a words <<<"$line"
  [[ $line == *" " ]] && words+=("")
  mapfile -t COMPREPLY < <("${words[0]}" complete "${words[@]:1}" 2>/dev/null)
  ((${#COMPREPLY[@]} > 0)) || return 0
  # Bash replaces only what follows the last ':' or '='.
  local word=${words[-1]}
  COMPREPLY=("${COMPREPLY[@]#"${word%"${word##*[:=]}"}"}")
  if [[ ${#words[@]} == 2 || $word == -* ]]; then COMPREPLY=("${COMPREPLY[@]/%/ }"); fi
  compopt -o nospace
}
complete -o default -F _postfx postfx
