"""What a mod's maker may well write, and what comes of it."""

from event_kit import refusal, serve_noting
from plugin_kit import answer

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
