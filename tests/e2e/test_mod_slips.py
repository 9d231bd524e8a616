"""What a mod's maker may well write, and what comes of it."""

from event_kit import FAILED, refusal, serve_noting
from mod_kit import serve, write_mod
from plugin_kit import answer, lines_with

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
    assert "own.lua:" in warning and 'the event dig has no field "drop"' in warning


def test_a_mods_block_or_item_without_a_picture_is_warned_of(home):
    blocks = "slate: {tiles: stone}\nmarble: {states: {cut: [rough, fine]}}"
    write_mod(home, "quarry", files={"blocks/a.yaml": blocks, "items/a.yaml": "gem: {}"})
    home.write("mine/blocks/a.yaml", "basalt: {}")
    block, item = lines_with(serve(home, "--content", "mine"), "has no picture")
    assert "quarry/blocks/a.yaml:2: marble" in block and block.endswith("add tiles/marble.png")
    assert "quarry/items/a.yaml:1: gem" in item and item.endswith("add tiles/gem.png")
