"""Worlds whose generation comes from content: void, layers, and veins that come later."""

import contextlib
import sqlite3

import pytest
from programs import eventually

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
