"""Flags, the environment and the settings file, as hosts type them."""

import subprocess

import pytest
from programs import FLAT, ROOT, eventually


def test_a_tilde_is_the_home_folder_wherever_no_shell_expands_it(home):
    house = home.path / "house"
    home.write("house/server.yaml", "backup_dir: ~/backups\nbackup_seconds: 1\nname: ~/mine\n")
    home.env.update(HOME=str(house), HAMLET_SERVER_KEY="~/key")
    server = home.serve(*FLAT, "--config=~/server.yaml", world="house/world")
    eventually(lambda: list(house.glob("backups/*")))
    assert (house / "key").exists()
    assert home.tool("ping", server.address)["name"] == "~/mine"
    assert home.tool("ctl", "--world=~/world", "--json", "status")["ok"]
    server.join("ann", "--key=~/ann.key")
    assert (house / "ann.key").exists()
    assert not (home.path / "~").exists()


@pytest.mark.parametrize(
    ("path", "house", "cause"),
    [("~ann/world", "/", "only ~ and ~/ stand for a home folder"), ("~/world", "", "needs HOME")],
)
def test_a_tilde_that_cannot_be_expanded_is_refused(home, path, house, cause):
    home.env["HOME"] = house
    assert cause in home.refusal(2, "check", f"--world={path}")


@pytest.mark.parametrize("folder", ["w", "ann's games/w/"])
@pytest.mark.parametrize(
    "first", ["world: ~/{}", "server_key: ~/{}/server.key", "backup_dir: ~/{}/b"]
)
def test_what_lies_in_a_folder_named_tilde_is_not_left_behind(home, folder, first):
    server = home.serve(*FLAT, world=f"~/{folder}")
    server.do("setblock 0 9 0 glass")
    server.finish()
    (server.world / "b").mkdir()
    home.write("server.yaml", first.format(folder))
    said = home.refusal(2, "check", "--config=server.yaml")
    assert f"{home.path}/{folder}" in said
    assert f"./~/{folder}" in said
    home.tool("check", f"--world=./~/{folder}")
    subprocess.run(said[said.index("mv '") :], shell=True, cwd=home.path, check=True)
    assert home.serve("--config=server.yaml", world=folder).block(0, 9, 0) == "glass"


@pytest.mark.parametrize(
    "path", ["$HOME/b", "${HOME}/b", "%USERPROFILE%/b", "~/$USER/b", "b-$(date)", "b/$_W"]
)
def test_a_variable_in_a_path_is_refused_unless_that_is_its_name(home, path):
    home.write("server.yaml", f"backup_dir: {path}\n")
    assert "variables are not expanded" in home.refusal(2, "check", "--config=server.yaml")
    home.write("server.yaml", f"backup_dir: '{path}'\n")
    assert "variables are not expanded" in home.refusal(2, "check", "--config=server.yaml")
    (home.path / path.removeprefix("~/")).mkdir(parents=True)
    home.serve(*FLAT, "--config=server.yaml")


def test_other_dollars_and_percents_are_part_of_a_name(home):
    (home.path / "corp$ann").mkdir()
    server = home.serve(*FLAT, world="corp$ann/c$/5$5/100%/%C3%AB%CD")
    assert "variables are not expanded" in server.ask("backup $HOME/b")["message"]


@pytest.mark.parametrize("line", ["backup_dir: ~", "world: ~ # home", "content: [~]"])
def test_a_bare_tilde_is_ambiguous_for_a_path(home, line):
    home.write("server.yaml", f"port: 1\n{line}\n")
    said = home.refusal(2, "check", "--config=server.yaml")
    assert "server.yaml:2:" in said
    assert "write ~/ for the home folder" in said


def test_a_setting_may_be_left_empty(home):
    home.write("server.yaml", "backup_dir: #none\nplugins: null\ncontent:\nseed: ~\n")
    home.serve(*FLAT, "--config=server.yaml").finish()
    home.serve("--config", ROOT / "config/server.yaml")


@pytest.mark.parametrize("flag", ["--plugins", "--config", "--network", "--world", "--backup-dir"])
def test_a_second_path_is_refused_where_only_one_is_used(home, flag):
    said = home.refusal(2, "check", flag, "one", f"{flag}=two")
    assert f"{flag}: it takes one" in said
    assert "got one and two" in said


def test_a_later_flag_overrides_what_a_script_put_first(home):
    server = home.serve(*FLAT, "--name", "first", "--name", "second")
    assert home.tool("ping", server.address)["name"] == "second"


SETTINGS, BLOCKS, NETWORK = "server.yaml", "mine/blocks/a.yaml", "network.yaml"
FLAGS = {
    SETTINGS: f"--config={SETTINGS}",
    BLOCKS: "--content=mine",
    NETWORK: f"--network={NETWORK}",
}


@pytest.mark.parametrize(
    ("file", "text", "line", "name"),
    [
        (SETTINGS, "port: 1\n\tmode: creative\n", 2, "a tab in the indent"),
        (SETTINGS, "content:\n\t- a\n", 2, "a tab in the indent"),
        (SETTINGS, "port: 1\nmode:\u00a0creative\nname: a\n", 2, "no-break space (U+00A0)"),
        (SETTINGS, "# a\nmode:\u00a0creative\n", 2, "no-break space"),
        (SETTINGS, "mode:\u00a0creative\nport: 1\n", 1, "no-break space"),
        (SETTINGS, "port: 1\nworld: valley\u00a0\n", 2, "no-break space"),
        (SETTINGS, "port: 1\nworld: valley\u00a0# mine\n", 2, "no-break space"),
        (SETTINGS, "world: valley\n \u00a0\nport: 1\n", 2, "no-break space"),
        (SETTINGS, "port: 1\nseed: 12\u200b\n", 2, "zero-width space"),
        (SETTINGS, "port: 1\nmax\u200b_view: 3\n", 2, "zero-width space"),
        (SETTINGS, "port: 1\n\ufeffmode: creative\n", 2, "byte-order mark"),
        (SETTINGS, "port: 1\nworld: \u201cvalley\u201d\n", 2, "curly quote"),
        (SETTINGS, "port: 1\nmode\uff1acreative\n", 2, "full-width colon"),
        (SETTINGS, "name: a\nport: \uff11\uff12\n", 2, "full-width character"),
        (SETTINGS, "```yaml\nport: 1\n```\n", 1, "a Markdown code fence"),
        (BLOCKS, "marble:\n  light: 1\n\tdig: {ticks: 1}\n", 3, "a tab in the indent"),
        (BLOCKS, "marble:\n\u00a0\u00a0light: 1\n", 2, "no-break space"),
        (BLOCKS, "marble:\n\u3000light: 1\n", 2, "full-width space"),
        (BLOCKS, "slate:\nmarble: {light\uff1a1}\n", 2, "full-width colon"),
        (BLOCKS, "slate:\nmarble: {tiles: \u2018stone\u2019}\n", 2, "curly quote"),
        (BLOCKS, "a:\n  boxes: [[0, 0\uff0c0, 1, 1, 1]]\n", 2, "full-width comma"),
        (BLOCKS, "a:\n  tags:\n    \u2013 stone\n", 3, "typographic dash"),
        (NETWORK, "lobby:\n\taddress: a:1\n", 2, "a tab in the indent"),
        (NETWORK, "lobby:\n  key: a\n  address: a\uff1a1\n", 3, "full-width colon"),
        (NETWORK, "lobby:\n  key: a\n  address: a\u00a0\n", 3, "no-break space"),
    ],
)
def test_a_character_that_passes_for_another_is_named_with_its_line(home, file, text, line, name):
    home.write(file, text)
    said = home.refusal(2, "check", FLAGS[file])
    assert name in said
    assert f"on line {line} " in said if "on line" in said else f"{file}:{line}:" in said


def test_such_a_character_is_named_in_a_row_of_a_template(home):
    home.write("mine/structures/a.yaml", "key: {S: stone}\nlayers:\n- |\n  SSS\n  S\u2026\n")
    said = home.refusal(2, "check", "--content=mine")
    assert "a.yaml:5:" in said
    assert "an ellipsis" in said


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Ann\u2019s\u00a0world\uff1a1 # \u201cmine\u201d\u00a0", "Ann\u2019s\u00a0world\uff1a1"),
        ("'\u201cHome\u201d'", "\u201cHome\u201d"),
    ],
)
def test_such_characters_are_no_fault_in_a_name_or_a_comment(home, typed, name):
    home.write(SETTINGS, f"name: {typed}\n")
    server = home.serve(*FLAT, "--config", SETTINGS)
    assert home.tool("ping", server.address)["name"] == name
