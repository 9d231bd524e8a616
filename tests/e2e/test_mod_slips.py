"""What a mod's maker may well write, and what comes of it."""

import re

from event_kit import FAILED, refusal, serve_noting
from mod_kit import serve, write_mod
from plugin_kit import answer, heard, lines_with
from programs import ROOT

SPANS = """
local text = {{text = {"It ", {text = "is"}}, color = "gold"}, " ", 5}
hamlet.command("yes", "player", "Answers", function() return text end)
hamlet.command("no", "player", "Refuses", function() return nil, {text = "No", bold = true} end)
hamlet.command("loop", "player", "Answers with itself", function()
  local list = {}
  for i = 1, 100 do list[i] = list end
  return list
end)
hamlet.on("dig", function() return false, text end)
"""


def test_an_answer_or_a_reason_may_be_a_span_or_a_list(home):
    server = serve_noting(home, SPANS)
    assert answer(server, "yes") == "It is 5"
    assert server.ask("no")["message"] == "No"
    assert server.ask("loop")["error"] == "plugin_failed"
    assert refusal(server.join("ada"), "dig 1 3 0") == "It is 5"


KEYS = """
hamlet.on("dig", {block = "glass"}, function(event) event.cancelled = true end)
hamlet.on("dig", function(event)
  event.drop, event.item, event[1] = {coal = 1}, "stick", true
  return event.drop.coal == 1 and event[1]
end)
"""


def test_a_key_that_an_event_lacks_is_warned_of_and_cancelled_fails(home):
    server = serve_noting(home, KEYS, "--mode", "creative")
    server.do("setblock 2 4 0 glass")
    ada = server.join("ada")
    assert refusal(ada, "dig 2 4 0") == FAILED
    assert lines_with(server, "event.cancelled does nothing: to refuse, return false")
    ada.do("dig 1 3 0")
    ada.do("dig 2 3 1")
    [warning] = lines_with(server, "has no field")
    assert re.search(r'own.lua:\d+: the event dig has no field "drop"', warning)


def test_a_mods_block_or_item_without_a_picture_is_warned_of(home):
    blocks = "slate: {tiles: stone}\nmarble: {states: {cut: [rough, fine]}}"
    write_mod(home, "quarry", files={"blocks/a.yaml": blocks, "items/a.yaml": "gem: {}"})
    home.write("mine/blocks/a.yaml", "basalt: {}")
    block, item = lines_with(serve(home, "--content", "mine"), "has no picture")
    assert re.search("quarry/blocks/a.yaml:2: marble .* add tiles/marble.png", block)
    assert re.search("quarry/items/a.yaml:1: gem .* add tiles/gem.png", item)


def test_content_in_with_counts_only_beside_that_mod(home):
    picture = (ROOT / "config/mod-kit/new/tiles/MODNAME_block.png").read_bytes()
    files = {
        "blocks/a.yaml": "lamp: {tiles: glass}",
        "extend.yaml": "blocks: {glass: {light: 1}}",
        "with/Red-Gems/blocks/a.yaml": "gem_lamp: {}",
        "with/Red-Gems/tiles/gem_lamp.png": picture,
        "with/Red-Gems/recipes/a.yaml": "gem_lamp: {takes: {gem_ore: 1, lamp: 1}}",
        "with/Red-Gems/extend.yaml": "blocks: {gem_ore: &a {states: {lit: [a, b]}}, lamp: *a}",
        "with/later/blocks/a.yaml": "late_lamp: {tiles: glass}",
    }
    write_mod(home, "lamps", files=files)
    server = serve(home)
    assert "lamps/with/red_gems is left out" in server.log()
    assert not server.ask("setblock 0 9 0 gem_lamp")["ok"]
    write_mod(home, "later")
    assert server.do("reload")["mods_waiting"] == ["later"]
    server.do("backup copy")
    server.finish()

    home.write("copy/mods/red_gems/mod.yaml", "version: 1")
    home.write("copy/mods/red_gems/blocks/a.yaml", "gem_ore: {tiles: stone}")
    server = home.serve("--mods", "copy/mods", world="copy")
    for block in ("gem_lamp", "gem_ore[lit=b]", "lamp[lit=b]"):
        server.do(f"setblock 0 9 0 {block}")
    assert "warning" not in server.log()

    for stray in ("with/later/init.lua", "with/later/mod.yaml", "with/a b/extend.yaml"):
        path = home.write(f"mods/lamps/{stray}", "")
        assert f"{stray} would never" in home.refusal(2, "check", "--mods", "mods")
        path.unlink()


def test_a_long_answer_is_split_between_words(home):
    long = 'hamlet.command("long", "player", "Talks", function() return ("marble "):rep(99) end)'
    ada = serve_noting(home, long).join("ada")
    heard(ada)
    ada.do("say /long")
    lines = heard(ada)
    assert len(lines) == 3
    assert " ".join(lines).split() == ["marble"] * 99
