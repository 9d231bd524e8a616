"""Regions, and who enters and exits them."""

from event_kit import cell, notes, serve_noting
from plugin_kit import answer, heard, steps
from programs import eventually

CROSSINGS = """
hamlet.on("enter", function(event) note({what = event.player .. " in " .. event.region}) end)
hamlet.on("exit", function(event) note({what = event.player .. " out " .. event.region}) end)
"""


def crossings(server, count):
    return [note["what"] for note in notes(server, count)]


def test_walking_falling_teleporting_joining_and_leaving(home):
    home.write("plugins/other.lua", 'hamlet.region("others", -99, 0, -99, 99, 99, 99)')
    server = serve_noting(
        home,
        CROSSINGS
        + """
        hamlet.region("home", -2, 0, -2, 2, 9, 2)
        hamlet.region("next door", 5, 9, 2, 3, 0, -2)
        hamlet.region("film", 50, 20, 50, 50, 20, 50)
        hamlet.region("sky", -1e9, 100, -1e9, 1e9, 1e9, 1e9)
        for i = 1, 5000 do hamlet.region("plot" .. i, -20 * i, 0, -16, -20 * i + 9, 9, -1) end
        """,
        *("--mode", "creative"),
    )
    ada = server.join("ada")
    assert crossings(server, 1) == ["ada in home"]
    ada.do("walk 4.5 0.5")
    assert crossings(server, 2) == ["ada out home", "ada in next door"]
    server.do("tp ada 50.5 110 50.5")
    assert crossings(server, 5) == [
        *("ada out next door", "ada in sky", "ada out sky", "ada in film", "ada out film")
    ]
    ada.stand(-80000, 4, -16)
    assert crossings(server, 1) == ["ada in plot4000"]
    server.do("reload")
    assert crossings(server, 1) == ["ada in plot4000"]
    server.do("kick ada")
    assert crossings(server, 1) == ["ada out plot4000"]


def test_regions_come_move_and_go_within_limits(home):
    server = serve_noting(
        home,
        CROSSINGS
        + steps(
            make='return hamlet.region("r", -2, 0, -2, 2, 9, 2), hamlet.in_region("r", 2.9, 0, 0)',
            move='return hamlet.region("r", 7, 0, 7, 9, 9, 9), hamlet.in_region("r", 2.9, 0, 0)',
            remove='return hamlet.remove_region("r")',
            pile='for i = 1, 256 do assert(hamlet.region("p" .. i, 90, 0, 90, 91, 1, 91)) end '
            'return hamlet.region("more", 90, 0, 90, 91, 1, 91)',
        ),
    )
    server.join("ada")
    assert answer(server, "try make") == "true true"
    assert crossings(server, 1) == ["ada in r"]
    assert answer(server, "try move") == "true false"
    assert crossings(server, 1) == ["ada out r"]
    assert answer(server, "try remove") == "true"
    assert answer(server, "try remove") == "nil there is no such region"
    assert answer(server, "try pile").startswith("nil a mod has at most 256 regions")


def test_whoever_is_refused_is_put_back_and_never_stuck(home):
    server = serve_noting(
        home,
        """
        hamlet.region("club", 4, 0, -9, 9, 9, 9)
        hamlet.region("pit", 20, 0, 20, 29, 5, 29)
        hamlet.on("enter", {region = "club"}, function() return false, "Members only" end)
        hamlet.on("enter", {region = "pit"}, function() error("broken") end)
        hamlet.command("close", "admin", "", function()
          hamlet.region("club", -99, 0, -99, 99, 99, 99)
        end)
        hamlet.on("exit", note)
        """,
        *("--mode", "creative"),
    )
    ada = server.join("ada")
    ada.stand(2, 4, 0)
    ada.ask("walk 4.5 0.5")
    assert "Members only" in heard(ada)
    eventually(lambda: cell(server, "ada") == [3, 4, 0])
    server.do("tp ada 6 4 0")
    eventually(lambda: cell(server, "ada") == [3, 4, 0])

    server.do("setblock 25 7 25 stone")
    ada.stand(25, 8, 25)
    server.do("tick 1")
    server.do("setblock 25 7 25 air")
    eventually(lambda: max(map(abs, cell(server, "ada"))) == 4)
    assert notes(server) == []

    ada.stand(-20, 4, 0)
    server.do("close")
    eventually(lambda: max(map(abs, cell(server, "ada"))) == 4)
    ada.do("walk -3.5 0.5")
    assert cell(server, "ada") == [-4, 4, 0]
