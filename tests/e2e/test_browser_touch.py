"""hamlet-play in Chromium at a phone's size, by fingers, with a bot on UDP beside it."""

from browser import Browser, needs_page, play
from programs import FLAT, eventually

pytestmark = needs_page

# From the middle of a screen that is 519 by 240 units.
MENU, CHAT, BAG = (241, -104), (209, -104), (104, 108)
JUMP, SNEAK, DIG, USE = (233, 90), (193, 96), (191, 56), (233, 44)


def on_a_phone(home, server, **options):
    return play(Browser(home), server, size=(844, 390), density=1.25, phone=True, **options)


def ada(server):
    return server.do("player ada")


def test_a_player_joins_walks_digs_crafts_builds_and_talks(home):
    server = home.serve(*FLAT)
    grace = server.join("grace")
    grace.stand(3, 4, 3)
    tab = on_a_phone(home, server, name=None)
    assert tab.units() == (519, 240)
    tab.tap(-60, -42)
    tab.type("ada")
    tab.tap(0, -5)
    tab.await_screen()
    assert tab.evaluate("hint.hidden && document.activeElement !== typing")

    tab.touch(0, -180, 60)
    tab.touch(0, -180, 35)
    tab.touch(1, *JUMP)
    eventually(lambda: ada(server)["pos"][2] < -4 and ada(server)["pos"][1] > 4)
    tab.lift(0)
    tab.lift(1)
    eventually(lambda: ada(server)["pos"] == (tab.await_frames(5) or ada(server)["pos"]))

    server.do("tp ada 0.5 4 0.5")
    server.do("setblock 0 5 -2 log")
    tab.touch(1, *DIG)
    eventually(lambda: grace.block(0, 5, -2) == "air")
    tab.lift(1)

    tab.tap(*BAG)
    tab.await_screen("Crafting")
    tab.tap(-72, -85)
    assert ada(server)["items"] == {"log": 1}
    tab.tap(140, 97)
    eventually(lambda: ada(server)["items"] == {"planks": 4})
    tab.tap(*MENU)
    tab.await_screen()

    server.do("setblock 3 5 0 stone")
    tab.touch(1, 0, -40)
    tab.touch(1, 150, -40)  # a quarter turn, to the east
    tab.lift(1)
    eventually(lambda: grace.block(2, 5, 0) == "planks" or tab.tap(*USE))

    tab.press("F3")  # a key that gives no text must not swallow the next
    tab.tap(*CHAT)
    tab.await_screen("Chat")
    tab.type("Привет")
    tab.tap(237, -36)
    eventually(lambda: "<ada> Привет\n" in grace.log())

    tab.await_screen()
    tab.tap(*MENU)
    tab.await_screen("Menu")
    tab.tap(0, 66)
    tab.await_screen("Start")
    eventually(lambda: server.do("status")["players"] == 1)


def test_upright_the_bag_is_large_and_has_its_card_below(home):
    server = home.serve(*FLAT)
    tab = play(Browser(home), server, size=(400, 720), density=2, phone=True)
    server.do("give ada log 1")
    tab.press("KeyE")
    tab.await_screen("Crafting")
    # A unit is now one and a half points. The recipes may not have come yet.
    eventually(
        lambda: tab.tap(-108, -270) or tab.tap(0, 217) or ada(server)["items"] == {"planks": 4}
    )


def test_sneaking_stays_on_and_keeps_a_player_from_an_edge(home):
    server = home.serve(*FLAT)
    server.do("setblock 0 8 0 stone")
    tab = on_a_phone(home, server)
    server.do("tp ada 0.5 9 0.5")
    tab.tap(*SNEAK)
    tab.touch(0, -180, 60)
    tab.touch(0, -180, 35)
    eventually(lambda: ada(server)["pos"][2] < 0)
    tab.await_frames(10)
    assert ada(server)["pos"][1] == 9
    tab.tap(*SNEAK)
    eventually(lambda: ada(server)["pos"][1] == 4)
