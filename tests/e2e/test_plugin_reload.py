"""`reload` opens no guard, repeats no welcome, and says what it has done."""

import json

import pytest
from plugin_kit import PING, heard, lines_with, serve, steps
from programs import FLAT, ROOT, Bot, eventually

PENDING = """local pending = {}
hamlet.on("join", function(e) pending[e.player] = true end)
hamlet.on("dig", function(e) return not pending[e.player] end)
hamlet.command("login", "guest", "", function(call) pending[call.player] = nil end)
"""


def test_a_player_who_has_not_logged_in_is_still_refused(home):
    server = serve(home, login=PENDING)
    ada = server.join("ada")
    server.do("reload")
    assert ada.ask("dig 1 3 0")["error"] == "cancelled"
    ada.do("say /login")
    ada.do("dig 1 3 0")


def test_the_timer_that_would_kick_them_is_set_again(home):
    server = serve(home, login="")
    server.join("ada")
    kick = "hamlet.after(0, function() hamlet.kick(e.player, tostring(e.reloaded)) end)"
    home.write("plugins/login.lua", f'hamlet.on("join", function(e) {kick} end)')
    server.do("reload")
    eventually(lambda: "ada left: true" in server.log())


def test_nobody_is_greeted_or_equipped_again(home):
    server = serve(
        home,
        welcome=(ROOT / "config/plugins/welcome.lua").read_text(),
        lobby="""local function greet(name)
  hamlet.say("hello") hamlet.tell(name, "hello")
  hamlet.give(name, "coal") hamlet.take(name, "torch")
  hamlet.teleport(name, 9, 4, 9) hamlet.set_block(2, 4, 2, "stone") hamlet.store.set(name, 1)
end
hamlet.on("join", function(e)
  greet(e.player)
  hamlet.after(0, function()
    greet(e.player)
    hamlet.after(0, function() hamlet.say("done") end)
  end)
end)"""
        + steps(forget="hamlet.store.set('ada', nil)", count="return #hamlet.store.keys()"),
    )
    ada = server.join("ada")
    eventually(lambda: "done" in heard(ada))
    ada.stand(0, 4, 0)
    server.do("setblock 2 4 2 air")
    server.do("try forget")
    before, said = server.do("player ada"), []
    server.do("reload")
    eventually(lambda: said.extend(heard(ada)) or said)
    assert said == ["done"]
    after = server.do("player ada")
    assert (after["items"], after["pos"]) == (before["items"], before["pos"])
    assert (server.block(2, 4, 2), server.do("try count")["lines"]) == ("air", ["0"])


@pytest.mark.parametrize(("guard", "stays"), [(PENDING, False), ("", True)])
def test_a_guard_that_cannot_take_note_of_a_player_sends_them_away(home, guard, stays):
    kit = 'hamlet.on("join", function(e) assert(hamlet.give(e.player, "coal")) end)'
    server = serve(home, login=kit + guard)
    server.join("ada")
    assert server.do("reload")["asked_to_rejoin"] == (not stays)
    assert server.do("player ada")["online"] == stays
    assert bool(lines_with(server, "the plugin login did not take ada back")) != stays
    server.join("ada")


@pytest.mark.parametrize("words", ['say("hello")', 'tell(e.player, "hello")'])
def test_a_guard_that_ends_in_a_greeting_keeps_its_players(home, words):
    server = serve(home, login=f'{PENDING}hamlet.on("join", function(e) return hamlet.{words} end)')
    server.join("ada")
    server.do("reload")
    assert server.do("player ada")["online"]


def test_whoever_was_kept_out_is_not_said_to_have_left(home):
    server = serve(
        home,
        gate='hamlet.on("join", function(e) return e.player ~= "eve" end)',
        welcome=(ROOT / "config/plugins/welcome.lua").read_text(),
    )
    ada, bo, said = server.join("ada"), server.join("bo"), []
    server.do("reload")
    assert Bot(server, "eve").joined["error"] == "cancelled"
    bo.finish()
    eventually(lambda: said.extend(heard(ada)) or "bo has left." in said)
    assert not [line for line in said if "eve" in line]


def test_a_failed_reload_is_a_failure_and_names_the_real_file(home):
    server = serve(home, **{"10-Login": PING})
    for text in ("end", "error('typo')"):
        home.write("plugins/10-Login.lua", text)
        done = home.run("ctl", "--world", server.world, "--json", "reload")
        reply = json.loads(done.stdout)
        assert (done.returncode, reply["ok"], reply["error"]) == (1, False, "plugin_failed")
        assert "old plugins were kept: 10-Login.lua:1:" in reply["message"]
        assert reply["plugin_failures"][0].startswith("10-Login.lua:1:")
        assert (reply["plugins"], reply["plugins_removed"]) == (["10_login"], [])


def test_a_plugin_that_is_gone_and_a_store_without_one_are_named(home):
    server = serve(home, login='hamlet.store.set("ada", 1)', kept='hamlet.store.set("bo", 1)')
    assert server.do("reload")["plugins_removed"] == []
    assert not lines_with(server, "warning")
    (home.path / "plugins/login.lua").rename(home.path / "plugins/login.lua.bak")
    assert server.do("reload")["plugins_removed"] == ["login"]
    assert lines_with(server, "the plugin login is gone")
    assert len(lines_with(server, "a store for the plugin")) == 1
    server.finish()
    assert lines_with(home.serve(*FLAT), "a store for the plugin kept")


def test_the_manuals_guard_holds_over_a_reload(home):
    example = (ROOT / "docs/lua.md").read_text().split("```lua")[1].split("```")[0]
    server = serve(home, rules=example)
    ada = server.join("ada")
    ada.do("say /agree")
    ada.do("place 0 4 2 stone")
    bo = server.join("bo")
    server.do("reload")
    assert bo.ask("place 1 4 2 stone")["error"] == "cancelled"
    ada.do("place 1 4 2 stone")
