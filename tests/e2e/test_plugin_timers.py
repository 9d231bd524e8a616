"""A player can use up or hold up only their own timers, and none that is set against them."""

from plugin_kit import answer, heard, lines_with, serve
from programs import Bot, eventually

# `fill` sets timers until the limit, and answers with their number and the error.
FILL = """hamlet.on("join", function() hamlet.after(600, print) end)
hamlet.command("fill", "guest", "", function()
  for count = 0, 2000 do
    local set, why = pcall(hamlet.after, 600, print)
    if not set then return count .. " " .. why end
  end
end)
hamlet.command("remind", "guest", "", function(call)
  for i = 0, 1024 do hamlet.after(call.text, print) end
end)
"""


def fill(bot):
    eventually(lambda: bot.ask("say /fill")["ok"])
    return heard(bot)[-1]


def test_a_player_who_uses_up_their_timers_takes_none_from_others(home):
    server = serve(home, remind=FILL)
    ada = server.join("ada")
    assert fill(ada) == "1024 the limit of 1024 timers is reached"
    assert fill(ada).startswith("0 ")
    eventually(lambda: ada.ask("say /remind 600")["error"] == "plugin_failed")
    assert lines_with(server, "remind.lua:9: an error at the limit of its timers")
    eventually(lambda: Bot(server, "ada").joined["ok"])
    assert fill(server.join("bo")).startswith("1024 ")


def test_a_crowds_timers_are_bounded_and_leave_some_for_everyone(home):
    server = serve(home, remind=FILL)
    counts = [int(fill(server.join(name)).split()[0]) for name in ("ada", "bo", "cy", "di", "ed")]
    assert counts == [1024, 1024, 1024, 1020, 16]
    assert answer(server, "fill").startswith("1024 ")


def test_timers_count_for_the_player_who_began_their_chain(home):
    server = serve(
        home,
        door="""hamlet.on("join", function(e) hamlet.after(0, function()
  for i = 1, 600 do hamlet.after(600, print) end
  print("set for", e.player)
end) end)""",
    )
    for name in ("ada", "ada", "bo"):
        server.join(name)
    eventually(lambda: "set for bo" in server.log())
    assert len(lines_with(server, "set for ada")) == 1
    assert lines_with(server, "door.lua:2: the limit of 1024 timers")


def test_slow_timers_put_off_neither_their_players_kick_nor_the_plugins_clock(home):
    server = serve(
        home,
        login="""local ticks, slow, started = 0, 0
hamlet.on("join", function(e)
  started = started or hamlet.every(0.05, function() ticks = ticks + 1 end)
  hamlet.after(2, function() hamlet.kick(e.player, ticks .. " " .. slow) end)
end)
hamlet.command("later", "guest", "", function()
  for i = 1, 100 do hamlet.after(0, function() slow = slow + 1 while true do end end) end
end)""",
    )
    server.join("ada").send("say /later")
    eventually(lambda: "ada left: " in server.log())
    ticks, slow = map(int, lines_with(server, "ada left: ")[0].split()[-2:])
    # 40 ticks pay for 8 slow runs, and the credit for 5 more. Each may cost the clock a tick.
    assert slow <= 20
    assert ticks >= 20
