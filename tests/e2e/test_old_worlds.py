"""A world saved in each format must open whole in every later version. Never remake one."""

import contextlib
import os
import resource
import shutil
import sqlite3
import subprocess

import pytest
from programs import PATIENCE_S, ROOT, Process
from world_files import sql

PEEK = 'hamlet.command("peek", "admin", "", function() return hamlet.store.get("ada") end)'


SERVE = ("serve", "--world", "world", "--bind", "127.0.0.1", "--port", 0)
COPY = "world-format-1.db"
VILLAGE = "173,175,181,183"


@pytest.fixture
def world(home):
    return shutil.copytree(ROOT / "tests/e2e/worlds/format-1", home.path / "world")


def format_of(world):
    return sql(world, "PRAGMA user_version")[0][0]


def assert_whole(home):
    home.write("plugins/homes.lua", PEEK)
    server = home.serve("--history-days", 3650, "--plugins", "plugins")
    expected = {
        "seed": {"seed": "7"},
        "spawn": {"spawn": [40, -40]},
        "difficulty": {"difficulty": "peaceful"},
        "player ada": {
            "role": "moderator",
            "key": "6e6b8ef9230cff181ab3d631dfe939edaa7ae9ae1edc2d466cdddc6a43982202",
            "pos": [4.5, 76, 199.5],
            "advancements": ["coke_oven"],
            "health": 20,
            "food": 20,
        },
        "forceload list": {"corners": [[496, 496]]},
        "machine 8 76 199": {"name": "coke_oven", "master": [8, 77, 199], "inert": False},
        "contents 4 76 201": {"name": "chest", "items": {"coal": 4}},
        "getblock 3 75 199": {"block": "air"},
        "locate village 3000 3000": {"pos": [2836, 70, 2871]},
        "peek": {"lines": ["4.50 76.00 199.50"]},
    }
    for line, fields in expected.items():
        reply = server.do(line)
        assert {key: reply[key] for key in fields} == fields, line
    items = server.do("player ada")["items"]
    assert (len(items), items["coal"], items["hammer"]) == (7, 5, 1)
    assert server.do("bans")["bans"][0]["reason"] == "Griefing"
    assert server.do("area list")["areas"][0]["corners"] == [-4, 191, 12, 207]
    assert server.do("history 3 75 199")["changes"][0]["did"] == "changed dirt to air"
    assert home.tool("check", "--world", "world")["problems"] == []
    return server


def test_format_1(home, world):
    chunks = sql(world, "SELECT * FROM chunks")
    server = assert_whole(home)
    assert "from format 1 to 2" in server.log()
    assert f"{world / COPY} is this world as it was in format 1" in server.log()
    assert format_of(world) == 2
    back = home.path / "back"
    back.mkdir()
    shutil.copy(world / COPY, back / "world.db")
    assert (format_of(back), sql(back, "SELECT * FROM chunks")) == (1, chunks)


def test_tools_and_a_refused_start_leave_format_1_as_it_is(home, world):
    before = (world / "world.db").read_bytes()
    assert home.tool("check", "--world", world)["machines"] == 1
    assert home.tool("check", "--world", world, "--repair", "new")["problems"] == []
    for tool, out in (("map", "a.png"), ("dump", "a.dump"), ("export", "a.glb")):
        outputs = []
        for folder in (world, "new"):
            home.tool(tool, "--world", folder, "--chunks", "0,12,0,12", "--out", out)
            outputs.append((home.path / out).read_bytes())
        assert outputs[0] == outputs[1], tool
    home.write("mine/blocks/a.yaml", "marble: 3\n")
    assert "a.yaml:1" in home.refusal(2, *SERVE, "--content", "mine")
    assert (world / "world.db").read_bytes() == before
    assert not (world / COPY).exists()
    assert format_of(home.path / "new") == 2


def test_without_room_for_the_copy_it_stays_in_format_1(home, world):
    before = (world / "world.db").read_bytes()
    full = subprocess.run(
        home.command("hamlet", *SERVE),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (65536, 65536)),
        capture_output=True,
        text=True,
        cwd=home.path,
        env=home.env,
        timeout=PATIENCE_S,
        check=False,
    )
    assert (full.returncode, "so it stays in format 1" in full.stderr) == (1, True), full
    assert (world / "world.db").read_bytes() == before
    assert [name for name in os.listdir(world) if not name.startswith(("world.db", "lock"))] == []
    assert_whole(home)


def test_a_server_is_killed_as_it_migrates(home, world):
    sql(world, "CREATE TABLE ballast AS SELECT randomblob(20000000)")
    for sign in (".unfinished-world.db", COPY):
        server = Process(home, home.command("hamlet", *SERVE))
        while not (world / sign).exists() and "listening" not in str(server.lines.queue):
            assert server.process.poll() is None, server.log()
        server.kill()
        assert home.tool("check", "--world", world)["machines"] == 1
    assert_whole(home)
    assert (format_of(world), (world / COPY).exists()) == (2, True)


def test_a_machine_of_0_1_0_gains_a_port_as_its_block_is_renamed(home, world):
    oven = (ROOT / "config/content/multiblocks/coke_oven.yaml").read_text()
    port = "ports: [{at: [1, 2, 1], face: up, mode: input}]\n"
    home.write("mine/multiblocks/coke_oven.yaml", oven.replace("coke_brick", "firebrick") + port)
    home.write("mine/blocks/a.yaml", "firebrick: {was: coke_brick}\n")
    server = home.serve("--content", "mine")
    assert server.block(8, 76, 199) == "firebrick"
    assert server.do("machine 8 76 199")["inert"] is False


def test_untouched_land_follows_its_blocks(home, world):
    def land(*flags):
        reply = home.tool("dump", "--world", world, "--chunks", VILLAGE, "--out", "dump", *flags)
        return reply["blocks"], memoryview((home.path / "dump").read_bytes()).cast("H")

    blocks = {
        "turf": "{was: dry_grass}",
        "boards": "{was: planks, tags: [planks]}",  # which this village swaps for acacia
        "rubble": "{was: cobblestone}",
        "acacia_log": "{tags: [logs]}",
        "stone": "{states: {wet: [dry, damp]}}",
    }
    home.write("mine/blocks/a.yaml", "".join(f"{name}: {it}\n" for name, it in blocks.items()))
    (old_names, old), (new_names, new) = land(), land("--content", "mine")
    pairs = {(old_names[a], new_names[b]) for a, b in set(zip(old, new, strict=True))}
    assert {pair for pair in pairs if pair[0] != pair[1]} == {
        ("dry_grass", "turf"),
        ("cobblestone", "rubble"),
        ("stone", "stone[wet=dry]"),
        *((f"acacia_log[axis={axis}]", "acacia_log") for axis in "xyz"),
    }


def test_a_copy_of_a_later_state_is_not_replaced(home):
    world = shutil.copytree(ROOT / "tests/e2e/worlds/format-1", home.path / "world")
    shutil.copyfile(world / "world.db", world / COPY)
    with contextlib.closing(sqlite3.connect(world / COPY)) as later, later:
        later.execute("UPDATE state SET age = age + 1")
    kept = (world / COPY).read_bytes()
    assert "holds a later state" in home.refusal(1, "serve", "--bind", "127.0.0.1", "--port", 0)
    assert (world / COPY).read_bytes() == kept
