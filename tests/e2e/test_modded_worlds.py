"""Worlds whose generation comes from content: void, layers, later veins and structures."""

import contextlib
import re
import shutil
import sqlite3

import pytest
from programs import ROOT, eventually

ORES = "ruby_ore:\njade_ore:\n"
RUBY = "veins: {ruby_ore: {count: 30, size: 9, y: [5, 40]}}\n"
JADE = "veins: {green: {block: jade_ore, count: 30, size: 9, y: [41, 60]}}\n"


def land(home, *flags):
    names = home.tool("dump", "--chunks=0,0,0,0", "--out=land", *flags)["blocks"]
    return [names[cell] for cell in memoryview((home.path / "land").read_bytes()).cast("H")]


def without(name, cells):
    return ["stone" if cell == name else cell for cell in cells]


def place_of(index):
    return index % 16, index // 256, index // 16 % 16


def feet(server, name="ada"):
    return server.do(f"player {name}")["pos"]


def test_a_mod_chooses_the_void_unless_the_host_says_otherwise(home):
    home.write("sky/worldgen/sky.yaml", "terrain: void\nplatform: {block: planks, radius: 1, y: 9}")
    cells = land(home, "--seed=1", "--content=sky")
    solid = {place_of(i): name for i, name in enumerate(cells) if name != "air"}
    assert solid == {(x, 9, z): "planks" for x in (0, 1) for z in (0, 1)}

    server = home.serve("--content=sky", "--terrain=flat", "--villages=false")
    assert "a mod asks for terrain void, but the setting terrain says flat" in server.log()
    assert server.block(50, 3, 50) == "grass"
    server.finish()
    assert "does without the key terrain" in home.serve("--content=sky").log()


def test_layers_make_a_flat_world_with_villages_on_top(home):
    rules = "terrain: flat\nlayers: [bedrock, stone: 30, air: 2, {sand: 3}]\n"
    home.write("mine/worldgen/layers.yaml", rules)
    column = land(home, "--seed=1", "--content=mine", "--villages=false")[::256]
    assert column == ["bedrock"] + ["stone"] * 30 + ["air"] * 2 + ["sand"] * 3 + ["air"] * 220
    villages = home.tool("survey", "--seed=1", "--content=mine", "--chunks=0,0,31,31")["villages"]
    assert villages[0]["pieces"][0]["y"] == 36


@pytest.mark.parametrize(
    ("difficulty", "mode"), [("peaceful", "survival"), ("hard", "survival"), ("normal", "creative")]
)
def test_whoever_falls_out_of_the_void_comes_back_whole(home, difficulty, mode):
    server = home.serve("--terrain=void", f"--difficulty={difficulty}", f"--mode={mode}")
    ada = server.join("ada")
    eventually(lambda: feet(server) == [0.5, 64, 0.5])
    server.do("give ada coal 3")
    server.do("tp ada 20.5 30 0.5")
    eventually(lambda: feet(server) == [0.5, 64, 0.5])
    ada.do("sync")
    assert ada.do("inventory")["items"]["coal"] == 3
    assert "fell from a height" not in server.log()


def test_a_mod_catches_a_fall_and_no_fall_is_a_death(home):
    home.write("more/sky/mod.yaml", "version: 1.0.0\n")
    home.write("more/sky/worldgen/sky.yaml", "terrain: void\n")
    home.write(
        "more/sky/init.lua",
        'hamlet.on("fall_out", function(event) hamlet.teleport(event.player, 2.5, 64, 1.5) end)',
    )
    server = home.serve("--mods=more", "--difficulty=hard")
    ada = server.join("ada")
    eventually(lambda: feet(server) == [0.5, 64, 0.5])
    server.do("give ada coal 3")
    ada.do("walk 2.5 -1.5")
    server.do("fill 1 63 -2 2 63 -1 air")  # since a teleport would cushion the fall
    eventually(lambda: feet(server) == [2.5, 64, 1.5])
    assert ada.do("inventory")["items"] == {"coal": 3}
    assert server.do("player ada")["health"] == 20


def test_a_void_spawn_without_ground_gets_some(home):
    server = home.serve("--terrain=void")
    server.do("fill -2 63 -2 2 63 2 air")
    server.join("ada")
    eventually(lambda: feet(server) == [0.5, 64, 0.5])
    assert (server.block(0, 63, 0), server.block(1, 63, 0)) == ("bedrock", "air")


def test_veins_join_a_world_and_leave_it_without_moving_others(home):
    home.write("ores/blocks/a.yaml", ORES)
    home.write("ruby/worldgen/ores.yaml", RUBY)
    home.write("jade/worldgen/ores.yaml", JADE)
    server = home.serve("--seed=7")
    server.do("setblock 16 20 0 glass")
    server.finish()
    before = land(home, "--world=world")

    both = ("--content=ores", "--content=ruby", "--content=jade")
    after = land(home, "--world=world", *both)
    assert after.count("ruby_ore") > 100 < after.count("jade_ore")
    assert without("ruby_ore", without("jade_ore", after)) == before
    assert land(home, "--world=world", *reversed(both)) == after
    assert land(home, "--seed=7", *both) == after
    alone = land(home, "--world=world", "--content=ores", "--content=jade")
    assert without("ruby_ore", alone) == without("ruby_ore", after)

    server = home.serve(*both)
    assert "for new worlds" not in server.log()
    around = (1, -1, 16, -16, 256, -256)
    buried = next(
        place_of(i)
        for i, name in enumerate(after)
        if name == "ruby_ore"
        and 0 < i % 16 < 15
        and 0 < i // 16 % 16 < 15
        and all(after[i + step] not in ("air", "water") for step in around)
    )
    assert server.block(*buried) == "ruby_ore"
    ada = server.join("ada")
    ada.stand(8, 120, 8)
    eventually(lambda: ada.ask("block {} {} {}".format(*buried)).get("block") == "stone")
    edited = ("--chunks=1,0,1,0", "--world=world", *both)
    assert "ruby_ore" not in land(home, *edited)
    server.do("regenerate 16 0 31 15")
    server.do("setblock 16 200 0 glass")
    assert land(home, *edited).count("ruby_ore") > 100
    server.do("setblock 0 200 0 glass")
    server.finish()

    server = home.serve()
    assert server.block(*buried) == "ruby_ore", "a saved chunk keeps its ore without the mod"
    server.finish()
    with contextlib.closing(sqlite3.connect(home.path / "world/world.db")) as database:
        copies = b"".join(text for (text,) in database.execute("SELECT text FROM profile_files"))
    assert b"ruby" not in copies


def test_a_hundred_veins_all_appear(home):
    names = [f"ore{i}" for i in range(100)]
    home.write("mine/blocks/a.yaml", "".join(f"{name}:\n" for name in names))
    veins = "".join(f"  {name}: {{count: 4, size: 6, y: [5, 50]}}\n" for name in names)
    home.write("mine/worldgen/a.yaml", "veins:\n" + veins)
    assert set(names) < set(land(home, "--seed=7", "--content=mine"))


def test_the_log_names_what_needs_a_new_world(home):
    home.serve("--seed=7").finish()
    home.write("mine/remove.yaml", "veins: [gold_ore]")
    rules = "sea_level: 63\nveins: {coal_ore: {count: 1, size: 1, y: [1, 2]}}\n"
    home.write("mine/worldgen/a.yaml", rules)
    server = home.serve("--content=mine")
    assert (
        "mine/worldgen/a.yaml is for new worlds: this one keeps what it was created with, and so "
        "does without the changes to the vein coal_ore\n"
    ) in server.log()
    assert "no longer has the vein gold_ore, but this world keeps it" in server.log()
    server.finish()
    home.write("mine/worldgen/a.yaml", "\nvein: {}")
    said = home.refusal(2, "serve", "--world=world", "--content=mine")
    assert "mine/worldgen/a.yaml:2: unknown key" in said


def test_a_world_keeps_its_structures_and_buildings_with_their_loot_and_people(home):
    shutil.copytree(ROOT / "tests/unit/worldgen/wilds", home.path / "more/wilds")
    home.write("more/wilds/mod.yaml", "version: 1.0.0\n")
    server = home.serve("--seed=7", "--mods=more")
    x, y, z = server.do("locate structure ruin 0 0")["pos"]
    chunks = f"--chunks={x // 16},{z // 16},{x // 16},{z // 16}"
    found = home.tool("survey", "--world=world", "--mods=more", chunks)["structures"]
    ruin = next(it for it in found if it["kind"] == "ruin" and it["min"][1] == y - 1)
    cells = [
        (east, y, south)
        for east in range(ruin["min"][0], ruin["max"][0] + 1)
        for south in range(ruin["min"][2], ruin["max"][2] + 1)
    ]
    assert server.do("locate biome marsh")["name"] == "marsh"

    pieces = home.tool("village", "--world=world", "--mods=more", "--region=0,0")["pieces"]
    tower = next(it for it in pieces if it["kind"] == "tower")
    square = f"{tower['min_x']} {tower['min_z']}"
    server.join("ada").stand(tower["min_x"], 120, tower["min_z"])
    eventually(lambda: "watchman" in str(server.do(f"entities {square} 64")))
    server.finish()

    shutil.copytree(home.path / "world", home.path / "hurt")
    with contextlib.closing(sqlite3.connect(home.path / "hurt/world.db")) as database, database:
        database.execute("DELETE FROM profile_files")
    home.run("check", "--world=hurt", "--mods=more", "--repair=mended")
    assert home.tool("survey", "--world=mended", chunks)["structures"] == found

    server = home.serve()
    assert "no longer has the scattered structure ruin" in server.log()
    chest = next(cell for cell in cells if "loot=ruin" in server.block(*cell))
    ada = server.join("ada")
    ada.stand(chest[0], y + 1, chest[2])
    assert ada.do("open {} {} {}".format(*chest))["items"] == {"ruby_ore": 3}
    server.finish()

    old = home.serve("--seed=7", world="old")
    old.finish()
    log = home.serve("--mods=more", world="old").log()
    assert "does without the building tower" in log
    assert "does without the biome marsh, the biome heath" in log


def test_a_slip_is_blamed_on_its_own_file_and_not_on_those_that_need_it(home):
    shutil.copytree(ROOT / "tests/unit/worldgen/wilds", home.path / "wilds")
    home.write("wilds/worldgen/wilds.yaml", "biomes:\n\tmarsh: {}\n")
    assert "wilds/worldgen/wilds.yaml:2: " in home.refusal(2, "check", "--content=wilds")


def test_the_manuals_examples_make_worlds(home):
    page = (ROOT / "docs/worldgen.md").read_text().split("## Tools")[0]
    examples = re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
    home.write("mine/blocks/a.yaml", ORES)
    for number, text in enumerate(examples):
        if text.startswith("terrain"):
            home.write("level/worldgen/a.yaml", text)
            assert {"sand", "planks"} & set(land(home, "--seed=1", "--content=level"))
        else:
            names = {"key": "structures/ruin", "weight": "buildings/shelter"}
            name = names.get(text.split(":")[0], f"worldgen/{number}")
            home.write(f"mine/{name}.yaml", text)
    survey = home.tool("survey", "--seed=7", "--content=mine", "--chunks=-40,-40,40,40")
    assert survey["biomes"]["marsh"] > 0.01
    assert survey["structures"]
    assert "shelter" in {piece["kind"] for it in survey["villages"] for piece in it["pieces"]}
