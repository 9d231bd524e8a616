"""A player can use up or hold up only their own timers, and none that is set against them."""

from plugin_kit import answer, heard, lines_with, serve
from programs import eventually

# `fill` sets timers until the limit, and answers with their number and the error.
FILL = """hamlet.on("join", function() hamlet.after(600, print) end)
hamlet.command("fill", "guest", "", function()
  for count = 0, 2000 do
    local set, why = pcall(hamlet.after, 600, print)
    if not set then return count .. " " .. why end
  end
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
    server.join("ada")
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
        login="""local ticks, started = 0
hamlet.on("join", function(e)
  started = started or hamlet.every(0.05, function() ticks = ticks + 1 end)
  hamlet.after(2, function() hamlet.kick(e.player, "log in") end)
end)
hamlet.on("join", function()
  for i = 1, 200 do hamlet.after(0, function() while true do end end) end
end)
hamlet.on("leave", function() hamlet.after(3, function() print("ticks", ticks) end) end)""",
    )
    server.join("ada")
    eventually(lambda: "login: ticks" in server.log())
    # All 200 would take 1,000 ticks. By now 100 have passed, less those that a slow timer took up.
    assert 50 <= int(lines_with(server, "login: ticks")[0].split()[-1]) <= 120
    assert lines_with(server, "ada left: log in")
