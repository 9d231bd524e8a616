# Turns a --help text into a man page. Takes page, summary, version and date.

function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    gsub(/`/, "\\(ga", text)
    return (text ~ /^\./ ? "\\&" : "") text
}

function open_section(title) {
    section = title
    print ".SH " toupper(title)
    after_gap = has_text = 0
}

function print_row(row,    term, rest) {
    term = row
    if (match(row, /  +/)) {
        term = substr(row, 1, RSTART - 1)
        rest = substr(row, RSTART + RLENGTH)
    }
    print ".TP\n\\fB" escaped(term) "\\fR"
    if (rest != "") print escaped(rest)
}

BEGIN {
    printf ".TH %s 6 %s \"Hamlet %s\"\n.nh\n.ad l\n", toupper(page), date, version
    open_section("Name")
    print escaped(page) " \\- " tolower(substr(summary, 1, 1)) escaped(substr(summary, 2))
}

sub(/^Usage: /, "") {
    open_section("Synopsis")
    print escaped($0)
    next
}

/^$/ { after_gap = 1; next }

/^[A-Z][a-z ]*:$/ {
    open_section(substr($0, 1, length($0) - 1))
    next
}

section == "Synopsis" && after_gap { open_section("Description") }

section ~ /^(Example|Synopsis)/ && sub(/^ +/, "") {
    print ".EX\n" escaped($0) "\n.EE"
    has_text = 1
    next
}

section == "Commands" && /^  [a-z]/ {
    others = others ",\n.BR " escaped(page "-" $1) " (6)"
    sub(/[a-z] /, "& ")
}

/^  [^ ]/ {
    print_row(substr($0, 3))
    has_text = 1
    after_gap = 0
    next
}

{
    if (after_gap && has_text) print ".PP"
    sub(/^ +/, "")
    print escaped($0)
    has_text = 1
    after_gap = 0
}

END {
    open_section("See also")
    print others == "" ? ".BR hamlet (6)" : substr(others, 3)
}
