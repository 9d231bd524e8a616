"""Mods' data and timers on blocks, `placed` and random ticks."""

import re

from event_kit import at, notes, refusal, serve_noting
from plugin_kit import answer, steps
from programs import ROOT

KEEPING = steps(
    write='return hamlet.set_data(2, 4, 0, {owner = "ada", uses = {1, 2.5}})',
    read="local data = hamlet.get_data(2, 4, 0) return data and data.owner .. data.uses[2]",
    time="return hamlet.set_timer(2, 4, 0, 1000)",
    untime="return hamlet.set_timer(2, 4, 0, nil)",
    left="local left = hamlet.get_timer(2, 4, 0) return left and math.ceil(left / 100)",
    large='return hamlet.set_data(2, 4, 0, ("x"):rep(4095))',
    code="return hamlet.set_data(2, 4, 0, {print})",
    far="return hamlet.set_data(9000, 4, 0, 1)",
)
KEEPING += 'hamlet.on("timer", note)'
CREATIVE = ("--mode", "creative")


def kept(server):
    return answer(server, "try read"), answer(server, "try left")


def keep(server):
    assert (answer(server, "try write"), answer(server, "try time")) == ("true", "true")


def test_data_and_timers_stay_with_the_block_and_go_with_it(home):
    home.write(
        "plugins/other.lua",
        'hamlet.command("pry", "admin", "", function() '
        "return tostring(hamlet.get_data(2, 4, 0)) end)",
    )
    server = serve_noting(home, KEEPING, *CREATIVE)
    ada = server.join("ada")
    ada.do("place 2 4 0 sign")
    keep(server)
    ada.do("sign 2 4 0 Hello")
    assert (kept(server), answer(server, "pry")) == (("ada2.5", "10"), "nil")
    assert ada.do("sign 2 4 0")["text"] == "Hello"
    assert answer(server, "try large").startswith("nil a mod keeps at most 4096 bytes on a block")
    assert answer(server, "try code") == "nil a function is no plain data"
    assert answer(server, "try far") == "nil not loaded"
    server.do("setblock 2 4 0 sign[facing=east]")
    assert kept(server) == ("ada2.5", "10")
    server.do("regenerate 0 0 1 1")
    assert kept(server) == ("nil", "nil")
    server.do("undo")
    assert kept(server) == ("ada2.5", "10")
    assert answer(server, "try untime") == "true"
    assert kept(server) == ("ada2.5", "nil")
    keep(server)
    ada.do("sync")
    ada.do("dig 2 4 0")
    assert kept(server) == ("nil", "nil")
    ada.do("place 2 4 0 stone")
    keep(server)
    server.do("rollback ada 1h")
    assert kept(server) == ("nil", "nil")


def test_both_outlast_a_kill_and_their_mods_absence(home):
    server = serve_noting(home, KEEPING)
    server.do("forceload add 0 0")
    server.do("setblock 2 4 0 stone")
    keep(server)
    server.kill()

    (home.path / "plugins/own.lua").rename(home.path / "plugins/stranger.lua")
    server = home.serve("--plugins", "plugins")
    server.do("tick 21000")
    server.do("setblock 3 4 0 stone")
    assert notes(server) == []
    server.kill()

    (home.path / "plugins/stranger.lua").unlink()
    server = serve_noting(home, KEEPING)
    assert notes(server, 1) == [{**at(2, 4, 0), "block": "stone"}]
    assert kept(server) == ("ada2.5", "nil")


def test_a_placed_block_starts_a_timer_that_goes_on_in_hurried_time(home):
    server = serve_noting(
        home,
        """
        hamlet.on("placed", {block = "glass"}, function(event)
          note(event)
          hamlet.set_timer(event.x, event.y, event.z, 100)
        end)
        hamlet.on("timer", {block = "glass"}, function(e)
          local rounds = (hamlet.get_data(e.x, e.y, e.z) or 0) + 1
          hamlet.set_data(e.x, e.y, e.z, rounds)
          hamlet.set_timer(e.x, e.y, e.z, 100)
          if rounds == 3 then hamlet.set_block(e.x, e.y, e.z, "stone") end
        end)
        """,
        *CREATIVE,
    )
    ada = server.join("ada")
    ada.do("place 2 4 0 glass")
    server.do("setblock -2 4 0 glass")
    glass = {"block": "glass"}
    assert notes(server) == [{"player": "ada", **at(2, 4, 0), **glass}, {**at(-2, 4, 0), **glass}]
    server.do("tick 4100")
    assert server.block(2, 4, 0) == "glass"
    server.do("tick 1900")
    assert (server.block(2, 4, 0), server.block(-2, 4, 0)) == ("stone", "stone")


def test_slow_timers_are_late_but_none_is_lost(home):
    server = serve_noting(
        home,
        """
        local rung = 0
        hamlet.on("placed", {block = "glass"}, function(e) hamlet.set_timer(e.x, e.y, e.z, 0) end)
        hamlet.on("timer", function()
          for _ = 1, 20000 do end
          rung = rung + 1
          if rung >= 3000 then note({rung = rung}) end
        end)
        """,
    )
    server.join("ada")
    server.do("fill 1 10 1 30 19 10 glass")
    assert notes(server, 1) == [{"rung": 3000}]


def test_random_ticks_come_only_near_what_was_placed(home):
    server = serve_noting(
        home,
        """
        hamlet.on("random_tick", {block = {"glass", "grass"}}, function(e)
          hamlet.set_block(e.x, e.y, e.z, "stone")
        end)
        """,
    )
    server.join("ada")
    server.do("fill 1 20 1 2 20 2 glass")
    server.do("tick 30000")
    assert {server.block(x, 20, z) for x in (1, 2) for z in (1, 2)} == {"stone"}
    assert {server.block(x, 3, 1) for x in range(1, 5)} == {"grass"}


LOCKS = """
hamlet.on("placed", {block = "#doors"}, function(event)
  if event.player then hamlet.set_data(event.x, event.y, event.z, ("key"):rep(999) .. event.y) end
end)
hamlet.command("data", "admin", "Shows it", function(call)
  return tostring(hamlet.get_data(table.unpack(hamlet.json.decode(call.text))))
end)
"""


def test_a_rollback_and_an_undo_bring_a_block_back_with_its_data(home):
    opening = re.search(r"```lua\n(.*?)```", (ROOT / "docs/lua-events.md").read_text(), re.S)[1]
    opening = opening.replace("if owner and", "if owner and not event.through and")  # bo may dig
    server = serve_noting(home, opening + LOCKS, "--mode", "creative")
    ada, bo = server.join("ada"), server.join("bo")
    ada.do("place 2 4 0 chest")
    ada.do("place 0 4 2 door")

    def data():
        return [answer(server, f"data {cell}") for cell in ("[2,4,0]", "[0,4,2]", "[0,5,2]")]

    locked, gone = ["ada", "key" * 999 + "4", "key" * 999 + "5"], ["nil"] * 3
    assert data() == locked
    bo.do("sync")
    bo.do("dig 2 4 0")
    bo.do("dig 0 4 2")
    assert data() == gone
    assert len(server.do("history 0 4 2")["changes"]) == 2
    assert len(server.do("lookup player=bo")["changes"]) == 3
    assert len(server.do("lookup")["changes"]) == 6
    server.do("rollback bo 1h preview")
    assert data() == gone
    server.do("rollback bo 1h")
    assert data() == locked
    bo.do("sync")
    assert refusal(bo, "open 2 4 0") == "This chest is ada's"
    server.do("undo")
    assert data() == gone
    server.do("rollback bo 1h")
    server.do("rollback ada 1h")
    assert data() == gone
    server.do("undo")
    assert data() == locked
    server.finish()
    home.tool("check", "--world", "world")
