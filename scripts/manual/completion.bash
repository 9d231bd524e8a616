#!/usr/bin/env bash
# Completion for Hamlet's programs. The table at the end is made from their --help: a command maps
# to its words, and a command with a flag to that flag's value.
declare -gA _hamlet_table

_hamlet() {
  local command=${1##*/} word=$2 flag=$3 value
  if ((COMP_CWORD > 1)) && [[ ${_hamlet_table["$command ${COMP_WORDS[1]}"]-} == *--help ]]; then
    command+=" ${COMP_WORDS[1]}"
  fi
  # Bash splits --flag=value into three words.
  [[ $flag != = ]] || flag=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $word != = ]] || word=
  [[ $flag != --* ]] || value=${_hamlet_table["$command $flag"]-}

  COMPREPLY=()
  case ${value-} in
  DIR) compopt -o dirnames ;;
  FILE*) compopt -o default ;;
  *'|'*) mapfile -t COMPREPLY < <(compgen -W "${value//|/ }" -- "$word") ;;
  '')
    mapfile -t COMPREPLY < <(compgen -W "${_hamlet_table[$command]-}" -- "$word")
    compopt -o default
    ;;
  esac
}

