# Turns a --help text into rows of the table in completion.bash. Takes command.

/^[A-Z][a-z ]*:$/ { section = $0 }

section ~ /[Cc]ommands:$/ && /^  [a-z]/ && !seen[$1]++ { words = words " " $1 }

section == "Flags:" && /^  --/ {
    words = words " " $1
    # One space sets a flag off from its value, and more from its help.
    if ($0 ~ /^  [^ ]+ [^ ]/) printf "_hamlet_table['%s %s']='%s'\n", command, $1, $2
}

END { printf "_hamlet_table['%s']='%s --help'\n", command, substr(words, 2) }
