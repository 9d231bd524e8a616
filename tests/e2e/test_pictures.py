"""Tiles from PNG files, and liquids, from the file to the window."""

import io
import random
import shutil
import struct
import zlib

import pytest
from desktop import Screen
from PIL import Image
from programs import BUILD, FLAT, ROOT

needs_play = pytest.mark.skipif(
    not (BUILD / "bin/hamlet-play").exists(), reason="this build has no hamlet-play"
)

RED, BLUE = (255, 0, 0), (0, 0, 255)
ADAM7 = ((0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2))
ADAM7 += ((0, 1, 1, 2),)


def png(image, **options):
    file = io.BytesIO()
    image.save(file, **{"format": "PNG", **options})
    return file.getvalue()


def written(edge, depth, colour_type, passes, pixel):
    """What Pillow does not write. `pixel` gives the bytes at x and y."""

    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    rows = b"".join(
        b"\0" + b"".join(pixel(x, y) for x in range(left, edge, across))
        for left, top, across, down in passes
        for y in range(top, edge, down)
    )
    header = struct.pack(">IIBBBBB", edge, edge, depth, colour_type, 0, 0, len(passes) > 1)
    parts = (b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, parts))


def stripes():
    """Too fine for 16 pixels, where they are purple."""
    image = Image.new("RGB", (128, 128))
    image.putdata([RED if at // 4 % 2 else BLUE for at in range(128 * 128)])
    return image


def test_every_colour_type_gives_the_same_tile(home):
    grey = Image.new("RGB", (32, 32), (100, 100, 100))
    files = {mode: png(grey.convert(mode)) for mode in ("RGB", "RGBA", "L", "LA")}
    files["palette"] = png(grey.quantize(2))
    files["deep"] = written(32, 16, 2, [(0, 0, 1, 1)], lambda _x, _y: b"\x64" * 6)
    files["interlaced"] = written(32, 8, 2, ADAM7, lambda _x, _y: b"\x64" * 3)
    for name, file in files.items():
        home.write(f"mine/Tiles/{name}.PNG", file)
    home.tool("export", *FLAT, "--content", "mine", "--chunks", "0,0,0,0", "--out", "area.glb")
    model = (home.path / "area.glb").read_bytes()
    atlas = Image.open(io.BytesIO(model[model.index(b"\x89PNG") :])).convert("RGBA")
    tiles = [
        atlas.crop((x, y, x + 16, y + 16)).getcolors()
        for y in range(0, atlas.height, 16)
        for x in range(0, atlas.width, 16)
    ]
    assert tiles.count([(256, (100, 100, 100, 255))]) == len(files)


def test_only_fine_pictures_are_assets_and_they_are_cached(home):
    noise = random.Random(1).randbytes(3 * 64 * 64)
    home.write("mine/tiles/fine.png", png(Image.frombytes("RGB", (64, 64), noise)))
    home.write("mine/tiles/small.png", png(Image.new("L", (16, 16))))
    server = home.serve(*FLAT, "--content", "mine")
    for is_cached in (False, True):
        ada = server.join("ada", "--cache", "cache")
        before = ada.do("assets none")["bytes"]
        reply = ada.do("assets tiles/")
        assert [name[:9] for name in reply["assets"]] == ["tiles/64/"]
        assert (reply["bytes"] - before < len(noise) / 2) == is_cached
        ada.finish()


@pytest.mark.parametrize(
    ("name", "file", "cause"),
    [
        ("a.png", png(Image.new("L", (48, 48))), "a.png: it is 48 by 48 pixels"),
        ("a.png", png(Image.new("L", (16, 32))), "a square of 16, 32, 64 or 128"),
        ("a.png", png(Image.new("L", (4096, 4096))), "4096 by 4096"),
        ("a.png", png(Image.new("L", (16, 16)), format="JPEG"), "not a PNG file"),
        ("a.png", b"", "not a PNG file"),
        ("a.png", png(stripes())[:-40], "damaged"),
        ("a b.png", png(stripes()), "letters, digits or _"),
        ("twin.png", png(stripes()), "twin is defined twice"),
    ],
    ids=range(8),
)
def test_a_wrong_picture_is_refused_with_its_cause(home, name, file, cause):
    home.write(f"mine/tiles/{name}", file)
    home.write("mine/tiles/mine.yaml", "twin: [stone]")
    assert cause in home.refusal(2, "check", "--content", "mine")


def test_joining_takes_none_of_a_heavy_mods_assets(home):
    def bytes_to_join(world, *flags):
        ada = home.serve(*FLAT, *flags, world=world).join("ada")
        return ada.do("view 2 2") and ada.do("sync")["bytes"]

    noise = random.Random(1)
    for number in range(64):
        picture = Image.frombytes("RGB", (128, 128), noise.randbytes(3 * 128 * 128))
        home.write(f"mine/tiles/noise_{number}.png", png(picture))
    shutil.copytree(ROOT / "config/content/sounds", home.path / "mine/sounds")
    # Of 3 MiB of pictures, only their 16 by 16 pixels in the atlas.
    assert bytes_to_join("heavy", "--content", "mine") - bytes_to_join("plain") < 64 * 1024


def screenshot(home, server, *flags):
    done = home.run(
        server.address,
        *("--name", "ada", "--view", 1, "--width", 640, "--height", 360),
        *("--screenshot", "shot.png", *flags),
        program="hamlet-play",
    )
    assert done.returncode == 0, done.stderr
    return Image.open(home.path / "shot.png").convert("RGB")


def share(picture, box, holds):
    pixels = list(picture.crop(box).getdata())
    return sum(holds(*pixel) for pixel in pixels) / len(pixels)


def is_red(red, green, blue):
    return red > 100 and green + blue < red / 3


@needs_play
def test_the_window_shows_a_picture_at_its_full_size_in_place_of_a_stock_tile(home):
    Screen(home)
    home.write("mine/tiles/stripes.png", png(stripes()))
    home.write(
        "mine/tiles/mine.yaml", "stone: [stripes, {colours: [00ff00], at: [0, 0], pixels: 0}]"
    )
    server = home.serve(*FLAT, "--content", "mine")
    server.do("fill -2 4 -2 2 7 -2 stone")
    picture = screenshot(home, server, "--bare")
    assert 0.35 < share(picture, (200, 100, 440, 260), is_red) < 0.6
    assert share(picture, (0, 0, 640, 360), lambda r, g, b: g > 150 and r + b < 20) > 0.001


@needs_play
def test_from_inside_a_liquid_has_its_own_colour(home):
    Screen(home)
    home.write("mine/tiles/lava.png", png(Image.new("RGB", (16, 16), (250, 30, 0))))
    home.write("mine/blocks/lava.yaml", "lava: {light: 15, flows: {}}")
    server = home.serve(*FLAT, "--content", "mine", "--mode", "creative")
    server.join("ada").finish()
    server.do("fill -6 4 -6 6 9 6 lava")
    server.do("tp ada 0.5 4 0.5")
    assert share(screenshot(home, server, "--bare"), (0, 0, 640, 180), is_red) > 0.95
