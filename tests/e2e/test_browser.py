"""hamlet-play in Chromium, by keys and the mouse, with a bot on UDP in the same world."""

import pytest
from browser import CONTROL, SHIFT, Browser, needs_page, play
from programs import FLAT, eventually

pytestmark = needs_page


def ada(server):
    return server.do("player ada")


def is_locked(tab):
    return tab.evaluate("document.pointerLockElement === game")


def take_mouse(tab):
    def click():
        tab.click(0, 0)
        return is_locked(tab)

    eventually(lambda: is_locked(tab) or click())


def test_a_player_walks_digs_builds_crafts_and_talks_with_a_bot(home):
    server = home.serve(*FLAT)
    grace = server.join("grace")
    grace.stand(3, 4, 3)
    tab = play(Browser(home), server)
    assert tab.evaluate("!hint.hidden")
    take_mouse(tab)
    assert tab.evaluate("hint.hidden")

    tab.key("KeyW", True)
    eventually(lambda: ada(server)["pos"][2] < -4)
    tab.key("KeyW", False)
    tab.await_frames(10)
    server.do("tp ada 0.5 4 0.5")
    server.do("setblock 0 5 -2 log")
    tab.button(True)
    eventually(lambda: grace.block(0, 5, -2) == "air")
    tab.button(False)

    tab.press("KeyE")
    tab.await_screen("Crafting")
    assert not is_locked(tab)
    eventually(lambda: tab.click(-72, -85) or ada(server)["items"] == {"planks": 4})
    tab.press("KeyE")
    tab.await_screen()
    take_mouse(tab)

    grace.do("say hello")
    server.do("setblock 3 5 0 stone")
    tab.move_mouse(tab.mouse[0] + 600, tab.mouse[1])  # a quarter turn, to the east
    eventually(lambda: grace.block(2, 5, 0) == "planks" or tab.click(button="right"))

    tab.press("KeyT")
    tab.type("Grüße, Привет, γειά, 你好!!")
    tab.press("Backspace", "Enter")
    eventually(lambda: "<ada> Grüße, Привет, γειά, 你好!\n" in grace.log())
    asked = {params["request"]["url"] for params in tab.heard("Network.requestWillBeSent")}
    assert f"http://{server.address}/font/{ord('你') // 1024}.bin" in asked
    assert all(url.startswith(f"http://{server.address}/") for url in asked)

    tab.await_screen()
    take_mouse(tab)
    tab.evaluate("document.exitPointerLock()")  # as Esc does
    tab.await_screen("Menu")


def test_chat_takes_an_input_method_pasting_and_completion(home):
    server = home.serve(*FLAT)
    grace = server.join("grace")
    tab = play(Browser(home), server)
    tab.press("KeyT")
    tab.type("gr")
    tab.press("Tab")
    for draft in ("n", "ni", "ni hao"):
        tab.call("Input.imeSetComposition", text=draft, selectionStart=0, selectionEnd=0)
    tab.type("你好")
    tab.press("KeyC", modifiers=CONTROL)
    tab.press("Home", "KeyO", "End")
    tab.press("KeyV", modifiers=CONTROL)
    tab.press("Enter")
    eventually(lambda: "<ada> ograce 你好grace 你好\n" in grace.log())


def test_every_screen_opens_and_a_chest_is_filled(home):
    server = home.serve(*FLAT)
    server.do("setblock 0 5 -2 chest")
    tab = play(Browser(home), server)
    server.do("give ada coal 5")
    take_mouse(tab)
    eventually(lambda: tab.shows("Chest") or tab.click(button="right"))
    tab.await_frames()
    tab.click(-72, 68, modifiers=SHIFT)
    eventually(lambda: server.do("contents 0 5 -2")["items"] == {"coal": 5})

    for key, screen in [("Escape", ""), ("KeyG", "Guide"), ("Escape", ""), ("KeyE", "Crafting")]:
        tab.press(key)
        tab.await_screen(screen)
    tab.press("Escape")
    tab.await_screen()
    tab.press("Escape")
    tab.await_screen("Menu")
    tab.click(-100, 18)
    tab.await_screen("Settings")
    tab.press("F11")
    eventually(lambda: tab.evaluate("!!document.fullscreenElement"))


@pytest.mark.parametrize(
    ("size", "density", "pixels"),
    [((900, 500), 1, [900, 500]), ((900, 500), 2, [1800, 1000]), ((300, 300), 1, [400, 400])],
)
def test_the_picture_follows_the_window(home, size, density, pixels):
    tab = play(Browser(home), home.serve(*FLAT), name=None)
    tab.resize(size, density)
    eventually(lambda: tab.evaluate("[game.width, game.height]") == pixels)
    red, _, blue = tab.picture().getpixel((size[0] * density - 2, 2))
    assert blue > red + 100  # the start screen's sky


def test_steps_are_heard(home):
    tab = play(Browser(home), home.serve(*FLAT))
    take_mouse(tab)
    tab.evaluate("""{
        const start = AudioBufferSourceNode.prototype.start;
        window.loudest = 0;
        AudioBufferSourceNode.prototype.start = function() {
            loudest = this.buffer.getChannelData(0).reduce((a, b) => Math.max(a, b), loudest);
            start.call(this);
        };
    }""")
    tab.key("KeyW", True)
    eventually(lambda: 0.05 < tab.evaluate("loudest") <= 1)
    assert not tab.faults()


def test_the_page_draws_the_horizon(home):
    server = home.serve(*FLAT)
    server.do("fill -40 4 -300 40 60 -297 red_wool")
    server.do("time noon")
    tab = play(Browser(home), server, horizon=2048)

    def shows_wall():
        assert not tab.faults()
        red, green, blue = tab.picture().getpixel((190, 108))
        return red > 1.2 * max(green, blue)

    eventually(shows_wall)
