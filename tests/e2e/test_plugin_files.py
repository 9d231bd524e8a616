"""What is in the folder of plugins runs, stops the start, or is no plugin."""

import pytest
from plugin_kit import PING, answer, lines_with, serve
from programs import FLAT


@pytest.mark.parametrize(
    "name",
    [
        "hello.lua.txt",
        "HELLO.LUA.TXT",
        "hello.lua ",
        "hello.luac",
        "hello.txt",
        "hello.lau",
        "hello",
        "hello/init.lua",
        "hello/src/Hello.Lua",
        "hello.lua/init.lua",
        "good.lua.txt",
        "hello (1).lua",
    ],
)
def test_a_plugin_that_would_not_run_stops_the_start(home, name):
    home.write("plugins/good.lua", "")
    home.write(f"plugins/{name}", PING)
    serving = ("serve", "--bind", "127.0.0.1", "--port", 0, *FLAT)
    for command in (serving, ("check",)):
        assert f"plugins/{name}" in home.refusal(2, *command, "--plugins", "plugins")
    assert not (home.path / "world").exists()


def test_a_link_to_nothing_and_a_file_for_the_folder_are_named(home):
    home.write("plugins/good.lua", PING)
    assert "not a folder" in home.refusal(2, "check", "--plugins", "plugins/good.lua")
    (home.path / "plugins/guard.lua").symlink_to("gone")
    assert "guard.lua" in home.refusal(2, "check", "--plugins", "plugins")


def test_what_is_no_plugin_or_is_put_aside_is_no_fault(home):
    quiet = ("README.md", "LICENSE", ".hidden.lua", ".git/hook.lua", "old.lua~", "old.lua.off")
    for name in (*quiet, "old.lua.bak", "disabled/old.lua", "Game-1.lua.2"):
        home.write(f"plugins/{name}", "hamlet.on('join', error)")
    home.write("plugins/notes.txt", f"Try this one day:\n{PING}")
    home.write("plugins/Game-1.lua", PING)
    home.write("plugins/README.LUA", PING.replace("ping", "readme"))
    server = serve(home)
    assert (answer(server, "ping"), answer(server, "readme")) == ("pong", "pong")
    server.join("ada")
    skipped = sorted(line.split("plugins/")[1].split()[0] for line in lines_with(server, "skipped"))
    assert skipped == ["Game-1.lua.2", "notes.txt"]
