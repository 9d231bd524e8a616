"""Flags, the environment and the settings file, as hosts type them."""

import pytest
from programs import FLAT, eventually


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
