"""Plugins' commands: beside the built-in ones, and in the log."""

from plugin_kit import answer, heard, lines_with, serve
from programs import eventually
from raw_client import SAY, VERDICT, RawClient


def claim(*names, role="player"):
    return "".join(
        f'hamlet.command("{name}", "{role}", "Mine", function(c) return "my " .. c.text end)\n'
        for name in names
    )


def test_a_plugins_command_wins_and_the_built_in_keeps_its_role_under_a_longer_name(home):
    server = serve(home, mine=claim("tp", "area") + claim("players", role="admin"))
    assert lines_with(server, "its command tp hides the built-in one; for that, type hamlet:tp")
    ada = server.join("ada")
    assert answer(server, "TP ada 1 4 1") == "my ada 1 4 1"
    ada.do("say /area list")
    assert heard(ada) == ["my list"]
    assert ada.ask("say /hamlet:tp ada 9 4 9")["error"] == "not_allowed"
    assert ada.ask("say /players")["error"] == "not_allowed"
    server.do("Hamlet:tp ada 9 4 9")
    assert server.do("hamlet:player ada")["pos"] == [9, 4, 9]
    assert server.do("hamlet:area list")["areas"] == []
    assert "usage: hamlet:tp NAME" in server.ask("hamlet:tp")["message"]
    assert server.ask("hamlet:")["error"] == "unknown_command"
    (home.path / "plugins/mine.lua").unlink()
    server.do("reload")
    server.do("tp ada 5 4 5")
    assert server.do("player ada")["pos"] == [5, 4, 5]


def test_help_shows_what_to_type(home):
    server = serve(home, mine=claim("tp", "stop", "login"))
    synopses = [line for line in server.do("help tp")["lines"] if not line.startswith(" ")]
    assert [line.split()[0] for line in synopses] == [*["hamlet:tp"] * 4, "tp"]
    assert "Example: hamlet:tp ada" in answer(server, "help hamlet:tp")
    assert "Mine" not in answer(server, "help stop")
    assert server.do("names commands")["names"] == ["login", "tp"]
    assert "did you mean login?" in server.ask("logn x")["message"]


def test_the_console_keeps_the_commands_that_run_the_server(home):
    server = serve(home, mine=claim("stop", "reload", "backup", "status", "names", "help"))
    ada = server.join("ada")
    ada.do("say /stop thief")
    assert heard(ada) == ["my thief"]
    assert ada.ask("say /hamlet:stop")["error"] == "not_allowed"
    server.do("role ada admin")
    ada.do("say /hamlet:reload")
    assert server.do("reload")["plugins"] == ["mine"]
    assert server.do("status")["players"] == 1
    server.do("backup copy")
    assert (home.path / "copy/world.db").exists()
    assert server.do("stop")["stopping"]
    assert server.wait() == 0


def test_arguments_never_reach_the_log(home):
    server = serve(
        home,
        login=claim("login", "say")
        + claim("sudo", role="admin")
        + """hamlet.command("quote", "player", "", function(c) error("not " .. c.text, 1) end)
hamlet.command("pass", "player", "", function(c)
  print(select(2, hamlet.give(c.text, "dirt")), select(2, hamlet.give(c.player, c.text)))
  print(select(2, hamlet.set_block(0, 4, 2, c.text)), select(2, hamlet.transfer(c.player, c.text)))
  hamlet.on(c.text, print)
end)
hamlet.command("part", "player", "", function(c) error(c.text:match(":(.*)")) end)
hamlet.command("late", "player", "", function(c)
  hamlet.after(0, function() hamlet.after(0, function() error(c.text) end) end)
end)""",
    )
    ada = server.join("ada")
    for start in ("/login", "/logn", "/say", "/sudo", "/quote 4 b", "/pass", "//login", "/ login"):
        ada.ask(f"say {start} hunter2")
    ada.ask("say /loginhunter2")
    assert "hunter2" not in ada.ask("say /part bob:hunter2")["message"]
    assert "login.lua:10: hunter2" in server.ask("part bob:hunter2")["message"]
    ada.do("say /late hunter2")
    raw = RawClient(server.port).join("bo")  # which, unlike the bot, keeps the space
    starts = (" /", "\u00a0/", "\u200b /", "\ufeff/", "\u3000/", "\U000e0020/", "\uff0f")
    for request, start in enumerate(starts, 2):
        raw.send(SAY, request, f"{start}login hunter2")
        assert raw.expect(VERDICT)[:2] == [request, "usage"]
    ada.do("say \u7528 /login")
    server.ask("login hunter2")
    server.ask("login hunter2" + "x" * 300)
    assert lines_with(server, "ada ran: login")
    eventually(lambda: all(f"login.lua:{line}: " in server.log() for line in (4, 8, 10, 12)))
    assert not lines_with(server, "hunter2")
