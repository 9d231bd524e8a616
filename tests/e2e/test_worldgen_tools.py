"""village, survey and map tell the truth about the blocks that dump writes."""

import os
import pty
import subprocess
from itertools import product

import pytest
from PIL import Image, ImageChops, ImageStat
from programs import FLAT, ROOT

WIDE = ("--seed", 7, "--chunks", "-48,-32,47,31")
BOX = ("kind", "facing", "min_x", "min_z", "max_x", "max_z")


def block_at(home, x, y, z):
    chunk = f"{x >> 4},{z >> 4}"
    reply = home.tool("dump", "--seed", 7, "--chunks", f"{chunk},{chunk}", "--out", "dump")
    cells = memoryview((home.path / "dump").read_bytes()).cast("H")
    return reply["blocks"][cells[(y * 16 + z % 16) * 16 + x % 16]]


def boxes(village):
    return [[piece[key] for key in BOX] for piece in village["pieces"]]


def test_village_prints_a_layout_whether_or_not_it_is_built(home):
    anywhere = home.tool("village", "--seed", 0, "--region", "1,2", "--any-biome")
    assert (anywhere["seed"], anywhere["chunk_x"], anywhere["chunk_z"]) == ("0", 41, 84)
    assert boxes(anywhere)[0] == ["well", "north", 658, 1346, 663, 1351]
    assert (anywhere["size"], anywhere["built"]) == (0, True)
    flat = home.tool("village", "--seed", 0, "--region", "1,2", "--terrain", "flat")
    larger = home.tool("village", "--seed", 0, "--region", "1,2", "--any-biome", "--size", 1)
    assert flat == larger != anywhere
    built = {home.tool("village", "--seed", 7, "--region", f"{x},0")["built"] for x in range(6)}
    assert built == {True, False}


@pytest.mark.parametrize("region", ["1", "1,x", "60000,0"])
def test_a_wrong_region_is_refused(home, region):
    assert "--region: " in home.refusal(2, "village", "--seed", 1, "--region", region)


def test_survey_lists_what_is_really_there(home):
    survey = home.tool("survey", *WIDE)
    assert len(survey["biomes"]) == 9
    assert sum(survey["biomes"].values()) == pytest.approx(1)
    assert survey["villages"]
    for village in survey["villages"]:
        region = f"{village['chunk_x'] // 32},{village['chunk_z'] // 32}"
        assert boxes(village) == boxes(home.tool("village", "--seed", 7, "--region", region))
        assert all(("y" in piece) == (piece["kind"] != "road") for piece in village["pieces"])
        well = village["pieces"][0]
        assert block_at(home, well["min_x"] + 2, well["y"], well["min_z"] + 2) == "water"
    one_of_each = {deposit["kind"]: deposit for deposit in survey["deposits"]}
    assert set(one_of_each) == {"hematite", "titanomagnetite", "gibbsite", "oil"}
    for kind, deposit in one_of_each.items():
        x, y, z = deposit["columns"][-1]
        assert block_at(home, x, y, z) == kind
        chunk = f"{x >> 4},{z >> 4}"
        alone = home.tool("survey", "--seed", 7, "--chunks", f"{chunk},{chunk}")
        assert deposit in alone["deposits"]


def draw(home, *flags):
    home.tool("map", *flags, "--out", "map.png")
    with Image.open(home.path / "map.png") as picture:
        return picture.convert("RGB")


def test_a_map_has_a_pixel_a_block_with_north_up(home):
    world = ("--seed", 0, "--terrain", "flat", "--chunks", "36,80,46,88")
    picture = draw(home, *world)
    assert picture.size == (176, 144)
    red, green, blue = picture.getpixel((0, 0))
    assert green > red > blue
    road = home.tool("survey", *world)["villages"][0]["pieces"][1]
    road_pixel = picture.getpixel((road["max_x"] - 36 * 16, road["min_z"] + 1 - 80 * 16))
    assert max(road_pixel) - min(road_pixel) < 25
    marked = draw(home, *world, "--mark-villages")
    assert (225, 30, 40) in set(marked.getdata()) - set(picture.getdata())


def test_a_map_at_a_scale_shows_the_same_land_and_far_more(home):
    area = ("--seed", 7, "--chunks", "-20,-9,19,22")
    fine, coarse = draw(home, *area).reduce(32), draw(home, *area, "--scale", 4).reduce(8)
    assert fine.size == coarse.size == (20, 16)
    assert max(ImageStat.Stat(ImageChops.difference(fine, coarse)).mean) < 10
    wide = draw(home, "--seed", 7, "--chunks", "-3,0,99999,0", "--scale", 256)
    assert wide.size == (6251, 1)


def test_shading_has_no_seams(home):
    whole = draw(home, "--seed", 7, "--chunks", "-26,0,-23,3")
    part = draw(home, "--seed", 7, "--chunks", "-25,1,-23,3", "--workers", 1)
    assert len(set(part.getdata())) > 10
    for x, z in product(range(1, 48), repeat=2):
        assert part.getpixel((x, z)) == whole.getpixel((x + 16, z + 16))


def test_only_a_terminal_gets_a_progress_bar(home):
    flags = ("map", *FLAT, "--chunks", "0,0,1,1", "--out", "map.png")
    assert home.run(*flags).stderr == ""
    ours, theirs = pty.openpty()
    with os.fdopen(ours, "rb", 0) as terminal, os.fdopen(theirs, "wb") as screen:
        command = home.command("hamlet", *flags)
        subprocess.run(command, stderr=screen, cwd=home.path, env=home.env, check=True)
        shown = b""
        while not shown.endswith(b"\n"):
            shown += terminal.read(4096)
    assert b" 50%" in shown
    assert b"#] 100%" in shown


@pytest.mark.parametrize(
    ("command", "chunks", "cause"),
    [
        (("survey",), "3,0,2,0", "reversed"),
        (("survey",), "0,0,1024,1023", "limit of 1048576"),
        (("map", "--out", "map.png"), "0,0,2048,2047", "give a larger --scale"),
        (("map", "--out", "map.png"), "0,0,4096,0", "65536 a side"),
        (("map", "--scale", 256, "--mark-villages", "--out", "map.png"), "0,0,8192,8191", "limit"),
    ],
)
def test_a_wrong_area_is_refused(home, command, chunks, cause):
    assert cause in home.refusal(2, *command, "--seed", 1, "--chunks", chunks)
    assert not (home.path / "map.png").exists()


@pytest.mark.parametrize(
    ("path", "cause"), [("/dev/full", "No space left"), ("absent/map.png", "No such file")]
)
@pytest.mark.parametrize("chunks", ["0,0,0,0", "0,0,9,9"])
def test_a_map_that_cannot_be_written_is_reported(home, path, cause, chunks):
    said = home.refusal(1, "map", "--seed", 1, "--chunks", chunks, "--out", path)
    assert f"cannot write {path}: {cause}" in said


def test_a_building_of_the_wrong_size_is_refused_with_file_and_line(home):
    hut = (ROOT / "config/content/buildings/hut.yaml").read_text()
    home.write("mine/buildings/cottage.yaml", "key: {C: stone}\nlayers: [CC]\n")
    said = home.refusal(2, "survey", "--seed", 1, "--chunks", "0,0,0,0", "--content", "mine")
    assert "mine/buildings/cottage.yaml:2: layers: a cottage has 6 layers of 5 rows" in said
    home.write("other/buildings/hut.yaml", hut.replace("C: cobblestone", "C: stone"))
    home.tool("survey", "--seed", 1, "--chunks", "0,0,0,0", "--content", "other")
