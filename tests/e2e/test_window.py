"""hamlet-play in a real window."""

import re

import pytest
from desktop import HEIGHT, LEFT, RIGHT, WIDTH, Screen, Window
from network import Network
from PIL import Image
from programs import BUILD, FLAT, eventually
from relay import Relay

pytestmark = pytest.mark.skipif(
    not (BUILD / "bin/hamlet-play").exists(), reason="this build has no hamlet-play"
)


@pytest.fixture(autouse=True)
def _screen(home, tmp_path_factory):
    Screen(home)
    home.env["MESA_SHADER_CACHE_DIR"] = str(tmp_path_factory.getbasetemp() / "shaders")


def play(home, address):
    window = Window(home, address, "ada")
    window.await_screen()
    return window


def ada(server):
    return server.do("player ada")


def reddened(picture):
    """The pixels of the mark on a wrong cell, above the words that explain it."""
    pixels = picture.crop((0, 0, picture.width, 150)).getdata()
    return sum(red > 130 and max(green, blue) < 50 for red, green, blue in pixels)


def test_a_player_walks_digs_builds_a_coke_oven_and_fills_it(home):
    server = home.serve(*FLAT)
    window = play(home, server.address)
    for item in ("coke_brick 1", "hammer 1", "coal 5"):
        server.do(f"give ada {item}")

    window.xdotool("keydown", "w")
    eventually(lambda: ada(server)["pos"][2] < -8)
    window.xdotool("keyup", "w", "key", "g")
    window.await_screen("Guide")
    assert ada(server)["pos"][:2] == [0.5, 4]
    window.xdotool("key", "Escape")
    window.await_screen()

    server.do("tp ada 0.5 4 0.5")
    server.do("setblock 0 5 -2 dirt")
    window.xdotool("mousedown", LEFT)
    eventually(lambda: server.block(0, 5, -2) == "air")
    window.xdotool("mouseup", LEFT)
    assert ada(server)["items"]["dirt"] == 1

    server.do("fill -1 4 3 1 6 5 coke_brick")
    server.do("setblock 0 5 3 air")
    server.do("setblock 1 6 5 air")
    window.turn(180, 0)
    window.click_until(RIGHT, lambda: server.block(0, 5, 3) == "coke_brick")
    assert "coke_brick" not in ada(server)["items"]

    assert reddened(window.picture()) < 20
    window.xdotool("key", "2")
    window.click_until(RIGHT, lambda: reddened(window.picture()) > 100)
    server.do("setblock 1 6 5 coke_brick")
    window.click_until(RIGHT, lambda: window.shows("Coke oven"))
    assert server.do("machine 0 5 3")["name"] == "coke_oven"

    third_of_hotbar = (164, 188)
    window.xdotool("mousemove", *third_of_hotbar, "keydown", "shift", "click", LEFT)
    window.xdotool("keyup", "shift")
    eventually(lambda: "coal" not in ada(server)["items"])
    assert server.do("contents 0 5 3")["items"]["coal"] >= 4


def test_a_player_crafts_and_chats(home):
    server = home.serve(*FLAT)
    grace = server.join("grace")
    window = play(home, server.address)
    server.do("give ada log 1")
    window.xdotool("key", "e")
    window.await_screen("Crafting")
    first_recipe = (128, 35)
    window.xdotool("mousemove", *first_recipe)
    window.click_until(LEFT, lambda: ada(server)["items"] == {"planks": 4})

    window.xdotool("key", "e", "key", "t")
    window.await_screen("Chat")
    window.xdotool("type", "Good day!!")
    window.xdotool("key", "BackSpace", "key", "Return")
    eventually(lambda: "<ada> Good day!\n" in grace.log())


def inked(picture):
    """The dark pixels round the crosshair."""
    middle = picture.crop((WIDTH // 2 - 50, HEIGHT // 2 - 50, WIDTH // 2 + 50, HEIGHT // 2 + 10))
    return sum(max(pixel) < 90 for pixel in middle.getdata())


def test_a_player_writes_a_sign_and_sees_any_script_on_it(home):
    server = home.serve(*FLAT)
    server.do("setblock 0 4 -1 stone")
    server.do("setblock 0 5 -1 sign[facing=south]")
    window = play(home, server.address)
    window.click_until(RIGHT, lambda: window.shows("Sign"))
    window.xdotool("type", "Mll")
    window.xdotool("key", "Home", "Right", "i", "ctrl+c", "End", "Return", "ctrl+v", "Up", "Home")
    window.xdotool("key", "Delete", "h", "Escape")
    eventually(lambda: server.do("sign 0 5 -1")["text"] == "hill\nMill")

    def ink_of(text):
        """Once the window shows it, and not the text before."""
        server.do('sign 0 5 -1 ""')
        eventually(lambda: inked(window.picture()) < 20)
        server.do(f"sign 0 5 -1 {text}")
        eventually(lambda: inked(window.picture()) >= 20)
        return inked(window.picture())

    # Without the font, both would be the same boxes.
    assert ink_of("鬱鬱鬱鬱鬱鬱") > 2 * ink_of("一一一一一一")


def test_a_creative_player_turns_stairs_and_flies(home):
    server = home.serve(*FLAT, "--mode", "creative")
    window = play(home, server.address)
    server.do("give ada planks_stairs 1")
    server.do("setblock 3 5 0 stone")
    window.turn(90, 0)
    placed = "planks_stairs[facing=east,half=top]"

    def is_placed():
        if server.block(2, 5, 0) not in ("air", placed):  # what was in hand before the gift came
            server.do("fill 1 5 0 2 5 0 air")
        return server.block(2, 5, 0) == placed

    window.click_until(RIGHT, is_placed)

    def takes_off():  # A slow frame may fall between the two presses.
        window.xdotool("keyup", "space", "key", "space", "keydown", "space")
        return any(ada(server)["pos"][1] > 6 for _ in range(40))

    eventually(takes_off)


def test_walking_and_jumping_at_150_ms_need_no_correction(home):
    server = home.serve(*FLAT)
    for step in range(3):  # which cannot be climbed without jumping
        server.do(f"fill -3 {4 + step} -14 3 {4 + step} {-3 - 3 * step} stone")
    with Relay(server.port, 0.15) as relay:
        window = play(home, relay.address)
        window.xdotool("keydown", "w", "keydown", "space")
        eventually(lambda: ada(server)["pos"][2] < -18)
        window.xdotool("keyup", "space", "keyup", "w")
        eventually(lambda: ada(server)["pos"][1] == 4)
        window.finish()
    round_trip_ms, corrections = re.search(r"(\d+) ms.* (\d+) corrections", window.log()).groups()
    assert int(round_trip_ms) >= 150
    assert corrections == "0"


def test_climbing_and_sneaking_at_150_ms_need_no_correction(home):
    server = home.serve(*FLAT)
    server.do("fill -2 4 -14 2 7 -3 stone")
    server.do("fill 0 4 -2 0 7 -2 ladder[facing=south]")
    with Relay(server.port, 0.15) as relay:
        window = play(home, relay.address)
        window.xdotool("keydown", "w")
        eventually(lambda: ada(server)["pos"][1] == 8)
        window.xdotool("keydown", "shift", "keydown", "d")
        eventually(lambda: ada(server)["pos"][2] < -14.2 and ada(server)["pos"][0] > 3.2)
        assert ada(server)["pos"][1] == 8
        window.xdotool("keyup", "shift")
        eventually(lambda: ada(server)["pos"][1] == 4)
        window.xdotool("keyup", "d", "keyup", "w")
        window.finish()
    assert re.search(r" 0 corrections", window.log())


def test_a_screenshot_shows_the_land_and_the_time_of_day(home):
    server = home.serve(*FLAT)
    flags = ("--name", "ada", "--view", 2, "--width", 400, "--height", 240, "--bare")

    def sky_and_ground():
        done = home.run(server.address, *flags, "--screenshot", "a.png", program="hamlet-play")
        assert done.returncode == 0, done.stderr
        picture = Image.open(home.path / "a.png")
        assert picture.size == (640, 240)
        halves = picture.resize((1, 2), Image.BOX)
        return halves.getpixel((0, 0)), halves.getpixel((0, 1))

    sky, ground = sky_and_ground()
    assert max(sky) == sky[2] > 200
    assert max(ground) == ground[1] > 100
    assert (home.path / "cache/hamlet/chunks").stat().st_size > 0
    server.do("time 18000")
    assert max(map(max, sky_and_ground())) < 70


def test_the_horizon_leaves_no_gap_and_shows_a_far_build(home):
    server = home.serve("--seed", 6, "--creatures", "false")
    server.join("ada").finish()

    def look(x, y, z, *flags):
        server.do(f"setblock {x} {y - 1} {z} glass")
        server.do(f"tp ada {x + 0.5} {y} {z + 0.5}")
        size = ("--name", "ada", "--view", 2, "--width", 640, "--height", 240, "--bare")
        done = home.run(
            server.address, *size, *flags, "--screenshot", "a.png", program="hamlet-play"
        )
        assert done.returncode == 0, done.stderr
        return Image.open(home.path / "a.png").convert("RGB")

    def sky_below(picture):
        pixels = picture.crop((0, 85, 640, 240)).getdata()
        return sum(blue > 245 and red < 200 for red, _, blue in pixels)  # ice has 240

    server.do("time noon")
    mountain = (-300, 215, 150, "--yaw", 200, "--pitch", -30)
    assert sky_below(look(*mountain, "--horizon", 0)) > 10_000
    assert sky_below(look(*mountain)) == 0
    server.do("fill 600 200 -460 663 250 -450 red_wool")
    red, green, blue = look(632, 220, 0, "--yaw", 0, "--pitch", 0).getpixel((320, 120))
    assert red > 1.5 * max(green, blue)


def test_trouble_is_put_in_words(home):
    server = home.serve(*FLAT)
    unnamed = (server.address, "--screenshot", "a.png")
    assert "--name" in home.refusal(2, *unnamed, program="hamlet-play")
    assert "letters" in home.refusal(1, server.address, "--name", "../a", program="hamlet-play")

    window = play(home, server.address)
    server.join("ada")
    window.await_screen("Disconnected")
    assert window.log().startswith("hamlet-play: ")
    window.xdotool("key", "Return")
    window.await_screen()
    server.finish()
    window.await_screen("Reconnecting")
    window.finish(1)
    assert "stopping" in window.log()


def test_the_window_follows_a_transfer(home):
    network = Network(home, ("hub", "mines"))
    hub, mines = network.servers.values()
    window = play(home, hub.address)
    hub.do("transfer ada mines")
    window.heading = "Hamlet: ada at mines"
    window.await_screen()
    eventually(lambda: hub.do("status")["players"] == 0)
    window.xdotool("keydown", "w")
    eventually(lambda: ada(mines)["pos"][2] < -2)


def test_a_chunk_with_more_vertices_than_one_expansion_holds_is_drawn(home):
    server = home.serve(*FLAT)
    rows = ["    " + "GL" * 8 + "\n", "    " + "LG" * 8 + "\n"]
    layers = ("  - |\n" + "".join(rows[(y + z) % 2] for z in range(16)) for y in range(180))
    key = "key: {G: glass, L: leaves}\nlayers:\n"
    home.write("world/structures/tower.yaml", key + "".join(layers))
    server.do("structure place tower 0 4 -16")
    server.do("spawn 8 6")
    server.do("time noon")

    flags = ("--name", "ada", "--width", WIDTH, "--height", HEIGHT, "--view", 2, "--pitch", 30)
    done = home.run(server.address, *flags, "--screenshot", "tower.png", program="hamlet-play")
    assert done.returncode == 0, done.stderr
    middle = (WIDTH // 2 - 40, 20, WIDTH // 2 + 40, HEIGHT // 2 - 20)
    pixels = Image.open(home.path / "tower.png").convert("RGB").crop(middle).getdata()
    assert sum(green > blue for _, green, blue in pixels) > len(pixels) / 3, "it shows the sky"


def test_a_creature_is_drawn_from_the_servers_model(home):
    def magenta():
        pixels = window.picture().getdata()
        return sum(min(red, blue) > 150 and green < 40 for red, green, blue in pixels)

    box = "{box: [-8, 0, -8, 8, 32, 8], skin: ff00ff}"
    home.write("mine/models/post.yaml", f"parts: {{body: {{boxes: [{box}]}}}}")
    home.write("mine/creatures/post.yaml", "size: [0.9, 2]\nhealth: 5\nspeed: [1, 2]")
    server = home.serve(*FLAT, "--content", "mine")
    server.do("time set 6000")
    window = play(home, server.address)
    server.do("tp ada 0.5 4 0.5")
    assert magenta() == 0
    server.do("summon post 0.5 4 -3.5")
    eventually(lambda: 2000 < magenta() < 10000)
