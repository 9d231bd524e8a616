"""A player is the same player from whichever folder the client is started."""

import json
import shutil
import subprocess

import pytest
from programs import FLAT, PATIENCE_S


@pytest.fixture
def visit(home):
    """Joins and leaves, from `folder`. Gives the reply, and what was said on standard error."""
    server = home.serve(*FLAT)

    def visit(folder, **variables):
        (home.path / folder).mkdir(exist_ok=True)
        done = subprocess.run(
            home.command("hamlet-bot", server.address, "--name", "ada"),
            cwd=home.path / folder,
            env=home.env | variables,
            input="",
            capture_output=True,
            text=True,
            timeout=PATIENCE_S,
            check=False,
        )
        assert done.returncode in (0, 1), done.stderr
        return json.loads(done.stdout), done.stderr

    return visit


def keys(home):
    return [str(path.relative_to(home.path)) for path in home.path.rglob("ada.key")]


@pytest.mark.parametrize("relative", ["conf", "~/.config", ".config"])
def test_a_relative_config_folder_is_ignored(home, visit, relative):
    reply, said = visit("first", XDG_CONFIG_HOME=relative)
    assert reply["ok"]
    assert f"Making a new key in {home.path}/.config/hamlet/keys/ada.key" in said
    for folder in ("second", "."):
        reply, said = visit(folder, XDG_CONFIG_HOME=relative)
        assert (reply["ok"], said) == (True, "")
    assert keys(home) == [".config/hamlet/keys/ada.key"]
    assert not [*home.path.glob("first/*"), *home.path.glob("second/*")]


def test_a_relative_home_is_refused(home, visit):
    reply, _ = visit("first", XDG_CONFIG_HOME="", HOME="here")
    assert "HOME to a full path" in reply["message"]
    assert not keys(home)


@pytest.mark.parametrize("kind", ["keys", "servers"])
def test_a_key_in_the_ignored_folder_is_never_passed_over(home, visit, kind):
    old, new = home.path / "first/conf/hamlet", home.path / ".config/hamlet"
    assert visit("first", XDG_CONFIG_HOME=str(old.parent))[0]["ok"]
    shutil.copytree(old, new)
    (stray,) = (old / kind).iterdir()
    proper = new / kind / stray.name

    proper.unlink()
    message = visit("first", XDG_CONFIG_HOME="conf")[0]["message"]
    assert f"./conf/hamlet/{kind}/{stray.name}" in message
    assert str(proper) in message
    assert not proper.exists()

    proper.write_text("11" * 32)
    assert visit("first", XDG_CONFIG_HOME="conf")[0]["message"] == message

    shutil.copy(stray, proper)
    assert visit("first", XDG_CONFIG_HOME="conf")[0]["ok"]
