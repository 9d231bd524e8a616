"""The man pages and completion, which the build makes from --help."""

import re
import subprocess

import pytest
from programs import BUILD

MANUAL = BUILD / "manual"
PROGRAMS = sorted(folder.name for folder in MANUAL.iterdir())


def words(text):
    return re.findall(r"\S+", text)


def helps(home, program):
    """Each command's words and its --help."""
    top = home.run("--help", program=program).stdout
    yield [program], top
    listed = re.search(r"^Commands:\n((?:  .*\n)+)", top, re.MULTILINE)
    for name in re.findall(r"^  (\S+)", listed[1] if listed else "", re.MULTILINE):
        yield [program, name], home.run(name, "--help", program=program).stdout


def completed(*typed):
    """What bash offers for the last word, and the kinds of names that it adds."""
    script = """
        compopt() { echo "<$2>"; }
        source "$0"
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _hamlet "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
        echo "${COMPREPLY[@]}"
    """
    file = MANUAL / typed[0] / "completion" / typed[0]
    return words(subprocess.check_output(["bash", "-c", script, file, *typed], text=True))


def test_every_program_has_a_manual():
    assert {"hamlet", "hamlet-bot"} <= set(PROGRAMS)


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_page_is_valid_and_says_all_that_help_does(home, program):
    for command, text in helps(home, program):
        page = MANUAL / program / "man6" / f"{'-'.join(command)}.6"
        shown = subprocess.check_output(["mandoc", "-Wwarning", "-Tascii", page], text=True)
        rest = iter(words(re.sub(".\b", "", shown)))
        for word in words(re.sub(r"^Usage:|^[A-Z][a-z ]*:$", "", text, flags=re.MULTILINE)):
            assert word in rest, (page, word)


@pytest.mark.parametrize("program", PROGRAMS)
def test_every_command_and_flag_is_completed(home, program):
    for command, text in helps(home, program):
        flags = re.findall(r"^  (--\S+)", text, re.MULTILINE)
        assert completed(*command, "--") == ["<default>", *flags, "--help"]
        assert all(name in completed(program, name[:2]) for name in command[1:])


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_program_tells_its_version(home, program):
    version = home.run("--version").stdout.split()[1]
    done = home.run("--version", program=program)
    assert (done.returncode, done.stdout) == (0, f"{program} {version}\n")
    assert "--version" in home.run("--help", program=program).stdout


def test_a_help_without_flags_has_no_heading_for_them(home):
    assert "Flags:" not in home.run("key", "--help").stdout


def test_the_example_of_a_village_is_one_that_is_built(home):
    example = home.run("village", "--help").stdout.splitlines()[-1]
    assert home.tool(*example.split()[1:]).get("built", True)


def test_console_commands_are_completed_and_described():
    assert completed("hamlet", "ctl", "rollb") == ["<default>", "rollback"]
    assert "unban NAME_OR_ADDRESS" in (MANUAL / "hamlet/man6/hamlet-ctl.6").read_text()


def test_a_flags_value_is_completed():
    assert completed("hamlet", "serve", "--terrain", "f") == ["flat"]
    assert completed("hamlet", "serve", "--terrain", "=") == ["normal", "flat", "void"]
    assert completed("hamlet", "serve", "--terrain", "=", "n") == ["normal"]
    assert completed("hamlet", "serve", "--world", "") == ["<dirnames>"]
    assert completed("hamlet", "serve", "--config", "") == ["<default>"]
    assert completed("hamlet", "serve", "--port", "") == []
    assert "--world" in completed("hamlet", "ctl", "--json", "--w")
