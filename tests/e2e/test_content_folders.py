"""Content folders as hosts fill them: several at once, and with files that do not belong."""

import contextlib
import os
import sqlite3

import pytest
from nbt_files import row
from programs import FLAT


def counts(home, *flags):
    reply = home.tool("check", *flags)
    return reply["blocks"], reply["items"]


def test_several_folders_add_up_from_flags_the_file_or_the_environment(home):
    home.write("none/README", "")
    home.write("a/blocks/mine.yaml", "marble:\n")
    home.write("b/blocks/mine.yaml", "slate:\n")
    home.write("c:d/items/mine.yaml", "ruby:\n")
    blocks, items = counts(home, "--content=none")
    assert counts(home, "--content=a", "--content=~/b", "--content=c:d") == (blocks + 2, items + 3)
    home.write("server.yaml", "content:\n  - ~/a\n  - ~/b\n")
    assert counts(home, "--config=server.yaml") == (blocks + 2, items + 2)
    assert counts(home, "--config=server.yaml", "--content=c:d") == (blocks, items + 1)
    home.write("server.yaml", "content: []\n")
    assert counts(home, "--config=server.yaml") == (blocks, items)
    home.env["HAMLET_CONTENT"] = ":a:~/b"
    assert counts(home, "--config=server.yaml") == (blocks + 2, items + 2)


def test_reload_sees_whether_the_list_has_changed(home):
    home.write("a/README", "")
    home.write("b/README", "")
    home.write("server.yaml", "content: [a, b]\n")
    server = home.serve(*FLAT, "--config=server.yaml")
    assert server.do("reload")["needs_restart"] == []
    home.write("server.yaml", "content: [a]\n")
    assert server.do("reload")["needs_restart"] == ["content"]


def test_two_folders_with_one_name_are_both_named(home):
    home.write("a/blocks/mine.yaml", "marble:\n")
    home.write("b/blocks/mine.yaml", "\nMarble:\n")
    said = home.refusal(2, "check", "--content=a", "--content=b")
    assert "b/blocks/mine.yaml:2: the block marble is defined twice" in said
    assert "a/blocks/mine.yaml:1" in said
    assert "./a/ is given twice" in home.refusal(2, "check", "--content=a", "--content=./a/")


@pytest.mark.parametrize(
    "name",
    [
        "recipes/mine.yaml.txt",
        "worldgen.YML.TXT",
        "worldgen.yaml.yaml",
        "recipe/mine.yaml",
        "recipes/tools/mine.yaml",
        "pack/recipes/mine.yaml",
    ],
)
def test_yaml_that_would_never_be_read_is_refused(home, name):
    home.write(f"mine/{name}", "")
    assert f"mine/{name} would never be read" in home.refusal(2, "check", "--content=mine")


def test_content_is_put_aside_as_plugins_are(home):
    aside = "blocks/disabled/a.yaml Disabled/blocks/a.yaml blocks.off/a.yaml recipes/old/a.yaml"
    for name in [*aside.split(), "blocks/a.yaml.OFF", "blocks/a.yaml.txt.off"]:
        home.write(f"disabled/{name}", "{")
    home.write("disabled/blocks/old.yaml", "marble:\n")
    server = home.serve(*FLAT, "--content=disabled")
    server.do("setblock 0 9 0 marble")
    assert "is not read" not in server.log()


def test_a_pipe_or_a_dead_link_is_refused(home):
    folder = home.write("mine/README", "").parent
    os.mkfifo(folder / "loot.yaml")
    assert "loot.yaml: it is not a plain file" in home.refusal(2, "check", "--content=mine")
    (folder / "blocks").symlink_to("moved")
    assert "blocks: it is a link that leads nowhere" in home.refusal(2, "check", "--content=mine")


def test_other_files_are_named_unless_nobody_expects_them_to_be_read(home):
    strays = {
        "tiles/marble.jpg": "a picture is a PNG file",
        "structures/ruin.nbt": "hamlet import",
        "hello.lua": "a plugin belongs",
        "blocks/mine": "only files that end in .yaml",
        "recipes/mine.json": "only files that end in .yaml",
    }
    incidental = "README.md LICENSE.txt blocks/Readme tiles/Thumbs.db .git/a.yaml blocks/.DS_Store"
    for name in [*strays, *incidental.split(), "blocks/a.yaml~", "__MACOSX/blocks/._a.yaml"]:
        home.write(f"mine/{name}", "{")
    home.write("mine/blocks/license_plate.yaml", "license_plate:\n")
    server = home.serve(*FLAT, "--content=mine")
    server.do("setblock 0 9 0 license_plate")
    for name, advice in strays.items():
        assert f"mine/{name} is not read: {advice}" in server.log()
    assert server.log().count("is not read") == len(strays)


def test_a_worlds_structures_are_named_as_content_is_and_strays_are_listed(home):
    server = home.serve(*FLAT)
    for name in ("Hut.YML", "shed.yaml.txt", "my house.yaml", "ruin.nbt", "README.md", ".a.swp"):
        home.write(f"world/structures/{name}", "key: {G: glass}\nlayers: [G]\n")
    listed = server.do("structure list")
    assert listed["saved"] == ["hut"]
    skipped = [line.split(" is not read: ")[0] for line in listed["skipped"]]
    assert skipped == ["my house.yaml", "ruin.nbt", "shed.yaml.txt"]
    assert server.do("structure place hut 0 9 0")["changed"] == 1
    assert "shed.yaml.txt is not read" in str(server.ask("structure place shed 0 9 0"))
    assert server.ask("structure save hut 0 0 0 0 0 0")["error"] == "exists"
    server.do("structure save hut 0 0 0 0 0 0 replace")
    assert "bedrock" in (server.world / "structures/Hut.YML").read_text()
    home.write("world/structures/hut.yaml", "")
    assert "go by the same name" in str(server.ask("structure place hut 0 9 0"))


def land(home, *flags):
    names = home.tool("dump", "--chunks=0,0,0,0", "--out=land", *flags)["blocks"]
    return [names[cell] for cell in memoryview((home.path / "land").read_bytes()).cast("H")]


def test_a_world_keeps_its_merged_rules_and_a_repair_makes_them_again(home):
    home.write("mine/blocks/a.yaml", "ruby_ore:\n")
    rules = "veins: {ruby_ore: {count: 30, size: 9, y: [5, 40]}}\n"
    home.write("mine/worldgen.yaml", rules)
    home.serve("--seed=7", "--content=mine").finish()
    first = land(home, "--world=world", "--content=mine")
    assert {"ruby_ore", "coal_ore"} < set(first)
    without_ruby = ["stone" if name == "ruby_ore" else name for name in first]
    assert without_ruby == land(home, "--seed=7")

    home.write("mine/worldgen.yaml", "sea_level: 20\n")
    assert land(home, "--world=world", "--content=mine") == first
    server = home.serve("--content=mine")
    assert "mine/worldgen.yaml is for new worlds" in server.log()
    server.finish()

    home.write("mine/worldgen.yaml", rules)
    with contextlib.closing(sqlite3.connect(home.path / "world/world.db")) as database, database:
        database.execute("DELETE FROM profile_files")
    home.run("check", "--world=world", "--content=mine", "--repair=mended")
    assert land(home, "--world=mended", "--content=mine") == first


def test_the_import_table_is_replaced_row_by_row(home):
    home.write("in.nbt", row(["stone", "dirt", "sand", "glass"]))
    home.write("a/import/minecraft.yaml", "blocks: {stone: hay}\n")
    home.write("b/import/a.yaml", "blocks: {'sa*': snow}\n")
    home.write("b/remove.yaml", "blocks: [glass]\n")
    command = ("import", "in.nbt", "--out=out.yaml", "--content=a", "--content=b")
    assert home.tool(*command)["unknown"] == ["minecraft:glass"]
    made = (home.path / "out.yaml").read_text()
    assert all(f": {name}\n" in made for name in ("hay", "dirt", "snow"))
    home.write("b/import/a.yaml", "blocks: {stone: snow}\n")
    assert "the row stone is defined twice" in home.refusal(2, *command)
