"""The settings, the chat and the searches of hamlet-play, in a real window."""

import pytest
from desktop import LEFT, RIGHT, Screen, Window
from PIL import ImageStat
from programs import BUILD, FLAT, eventually

pytestmark = pytest.mark.skipif(
    not (BUILD / "bin/hamlet-play").exists(), reason="this build has no hamlet-play"
)

SETTINGS = "config/hamlet/settings.txt"


@pytest.fixture(autouse=True)
def _screen(home, tmp_path_factory):
    Screen(home)
    home.env["MESA_SHADER_CACHE_DIR"] = str(tmp_path_factory.getbasetemp() / "shaders")


def play(home, server):
    window = Window(home, server.address, "ada")
    window.await_screen()
    return window


def click(window, x, y):
    window.xdotool("mousemove", x, y, "click", LEFT)


def open_settings(window):
    window.xdotool("key", "Escape")
    window.await_screen("Menu")
    click(window, 100, 142)
    window.await_screen("Settings")


def test_a_key_is_changed_on_its_screen_and_kept(home):
    home.write(SETTINGS, "fov = 7000\n")
    server = home.serve(*FLAT)
    window = play(home, server)
    assert "settings.txt, line 1: fov: wanted a whole number" in window.log()
    open_settings(window)
    click(window, 50, 220)
    window.await_screen("Keys")
    click(window, 150, 30)
    window.xdotool("click", RIGHT)
    kept = "fov = 7000\nkey-forward = Right button\nkey-use = W\n"
    eventually(lambda: (home.path / SETTINGS).read_text() == kept)
    window.finish()

    window = play(home, server)
    window.xdotool("mousedown", RIGHT)
    eventually(lambda: server.do("player ada")["pos"][2] < -2)


def test_brightness_lights_a_cave(home):
    server = home.serve(*FLAT)
    server.do("fill -3 3 -4 3 8 3 stone")
    server.do("fill -2 4 -3 2 7 2 air")
    window = play(home, server)
    server.do("tp ada 0.5 4 0.5")

    def light():
        return ImageStat.Stat(window.picture().crop((100, 0, 300, 80)).convert("L")).mean[0]

    eventually(lambda: light() < 12)
    open_settings(window)
    click(window, 362, 36 + 3 * 20)
    eventually(lambda: (home.path / SETTINGS).exists())
    assert (home.path / SETTINGS).read_text() == "brightness = 100\n"
    window.xdotool("key", "Escape", "key", "Escape")
    window.await_screen()
    assert light() > 35


def test_chat_completes_a_command_and_takes_any_script(home):
    server = home.serve(*FLAT)
    grace = server.join("grace")
    offered = grace.do('complete "/msg "')
    assert (offered["start"], offered["words"]) == (5, ["grace"])
    # Pasted, since xdotool types such letters by remapping one key, which races with the window.
    server.do("setblock 0 4 -1 stone")
    server.do("setblock 0 5 -1 sign[facing=south]")
    server.do("sign 0 5 -1 Grüße Привет γειά 日本")
    window = play(home, server)
    window.click_until(RIGHT, lambda: window.shows("Sign"))
    window.xdotool("key", "ctrl+c", "Escape", "t", "ctrl+v")
    window.xdotool("type", " oops gr")
    window.xdotool("key", "Tab", "ctrl+Left", "ctrl+BackSpace", "Return")
    eventually(lambda: "<ada> Grüße Привет γειά 日本 grace \n" in grace.log())

    # Each answer must have come before the next key.
    def sets_a_home():
        window.xdotool("type", "/seth")
        window.xdotool("key", "Tab", "sleep", 0.5, "key", "Return")
        return "sethome" in server.log()

    eventually(sets_a_home)


def test_recipes_and_blocks_are_searched(home):
    server = home.serve(*FLAT)
    window = play(home, server)
    server.do("give ada planks 4")
    window.xdotool("key", "e")
    window.await_screen("Crafting")
    window.xdotool("key", "Tab", "type", "bench")
    window.xdotool("mousemove", 128, 35)
    window.click_until(LEFT, lambda: server.do("player ada")["items"] == {"workbench": 1})
    window.finish()

    server.do("mode ada creative")
    server.do("setblock 0 5 -3 stone")
    window = play(home, server)
    window.xdotool("key", "e")
    window.await_screen("Blocks")
    click(window, 300, 33)
    window.xdotool("type", "brick COKE")
    click(window, 74, 50)
    window.xdotool("key", "e")
    window.await_screen()
    window.click_until(RIGHT, lambda: server.block(0, 5, -2) == "coke_brick")
