"""hamlet.run: the console's commands, for mods."""

import json

from plugin_kit import PING, answer, heard, lines_with, serve, steps
from programs import eventually

# `note` keeps each reply, and the command `replies` gives them as lines.
NOTES = """
local notes = {}
local function note(reply) notes[#notes + 1] = tostring(reply.error or reply.block or reply.ok) end
hamlet.command("replies", "admin", "", function() return table.concat(notes, "\\n") end)
"""


def replies(server, count):
    eventually(lambda: len(server.do("replies")["lines"]) >= count)
    return server.do("replies")["lines"]


def test_commands_run_in_order_and_reply_once_their_changes_are_on_disk(home):
    text = """
    hamlet.run("fill 900 4 900 940 9 940 stone", note)
    hamlet.run({"getblock", 920.5, 18 / 2, 920}, note)
    hamlet.run("nonsense", note)
    hamlet.run("# nothing", note)
    hamlet.run("setblock 0 999 0 stone")
    hamlet.run("setblock 920 9 920 sand", function(reply) print("saved", reply.ok) end)
    """
    server = serve(home, builder=NOTES + text)
    eventually(lambda: "saved true" in server.log())
    assert replies(server, 4) == ["true", "stone", "unknown_command", "usage"]
    server.kill()
    assert "the mod builder ran: fill 900 4 900 940 9 940 stone" in server.log()
    assert "plugin builder: a command that it ran failed with usage: Y: wanted" in server.log()
    assert serve(home, builder=PING).block(920, 9, 920) == "sand"


def test_what_a_player_typed_stays_one_argument_and_out_of_the_log(home):
    text = """
    hamlet.command("visit", "guest", "", function(call)
      return hamlet.run({"tp", call.player, call.text}, note) end)
    hamlet.command("shout", "guest", "", function(call)
      return hamlet.run({"say", call.text}, note) end)
    hamlet.on("chat", function(event)
      if event.to then private = {hamlet.run({"say", event.text})} end end)
    """
    tries = steps(
        lines='return hamlet.run("say a\\nrole ada admin")',
        listed='return hamlet.run({"say", "a\\rb"})',
        empty='return hamlet.run({"kick", "", "ada"})',
        gap='return pcall(hamlet.run, {"tp", nil, 1, 2, 3})',
        private="return private[1], private[2]",
    )
    server = serve(home, typed=NOTES + text + tries)
    ada, bo = server.join("ada"), server.join("bo")
    before = server.do("player ada")["pos"]
    ada.do("say /visit 700 90 700")
    ada.do('say /visit 700" "90" "700')
    ada.do('say /shout they said "hi" to me')
    assert replies(server, 3) == ["usage", "usage", "true"]
    assert server.do("player ada")["pos"] == before
    assert 'they said "hi" to me' in heard(bo)
    ada.do("say /visit bo")
    assert replies(server, 4)[3] == "true"
    assert [line.split("typed ran: ")[1] for line in lines_with(server, "typed ran")] == [
        "say",
        "tp",
    ]
    assert "700" not in "".join(lines_with(server, "typed"))
    assert answer(server, "try lines").startswith("nil a command is one line")
    assert answer(server, "try listed").startswith("nil a command is one line")
    assert answer(server, "try empty") == "nil an argument is empty"
    assert "wanted a list of texts and numbers" in answer(server, "try gap")
    ada.do("say /msg bo secret")
    assert answer(server, "try private").startswith("nil nothing may leave")


def test_no_command_gives_a_mod_the_hosts_files(home):
    commands = [
        f"backup {home.path}/copy",
        "structure save mine 0 0 0 2 2 2",
        "structure list",
        "structure place hut 20 4 20",
        "structure place coke_oven 30 4 30",
    ]
    runs = " ".join(f"hamlet.run({json.dumps(line)}, note)" for line in commands)
    server = serve(home, nosy=NOTES + steps(all=runs))
    server.do("structure save hut 0 0 0 2 2 2")
    server.do("try all")
    assert replies(server, 5) == ["not_allowed"] * 3 + ["unknown_structure", "true"]
    assert not (home.path / "copy").exists()
    assert server.do("structure list")["saved"] == ["hut"]


def test_a_mod_that_reloads_as_it_starts_does_so_once_and_its_queue_goes_on(home):
    text = """
    local start = (hamlet.store.get("starts") or 0) + 1
    hamlet.store.set("starts", start)
    hamlet.run("reload", note)
    hamlet.run({"setblock", start, 4, 0, "stone"}, note)
    """
    server = serve(home, again=NOTES + text)
    assert replies(server, 2) == ["too_fast", "true"]
    assert [server.block(x, 4, 0) for x in (1, 2, 3)] == ["stone", "stone", "air"]


def test_a_text_that_fails_runs_nothing_and_a_removed_mod_runs_no_more(home):
    slow = steps(slow='hamlet.run("tick 1000000") hamlet.run("setblock 2 4 0 stone")')
    server = serve(home, first=slow)
    home.write("plugins/second.lua", 'hamlet.run("setblock 1 4 0 stone") error("no")')
    assert server.ask("reload")["error"] == "plugin_failed"
    server.do("try slow")
    eventually(lambda: "first ran: tick" in server.log())
    for name in ("first", "second"):
        (home.path / f"plugins/{name}.lua").unlink()
    server.do("reload")
    server.do("cancel")
    eventually(lambda: "1 of its commands are not run" in server.log())
    assert [server.block(x, 4, 0) for x in (1, 2)] == ["air", "air"]


def test_a_command_that_runs_itself_twice_meets_the_limit_and_a_mod_can_stop_the_server(home):
    text = """
    hamlet.command("twice", "admin", "", function() hamlet.run("twice") hamlet.run("twice") end)
    hamlet.command("flood", "admin", "", function() while true do hamlet.run("seed") end end)
    """
    halt = steps(
        halt='hamlet.run("fill 0 4 0 99 9 99 stone") hamlet.run("stop") hamlet.run("seed")'
    )
    server = serve(home, loop=text + PING, other=halt)
    server.do("twice")
    assert "the limit of 1024 commands that wait" in server.ask("flood")["message"]
    assert answer(server, "ping") == "pong"
    server.send("try halt")
    assert server.wait() == 0
    assert serve(home, loop=PING).block(99, 9, 99) == "stone"
