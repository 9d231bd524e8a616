"""A world saved in each format must open whole in every later version. Never remake one."""

import contextlib
import json
import os
import resource
import shutil
import sqlite3
import subprocess

import pytest
from programs import PATIENCE_S, ROOT, Process, eventually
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


def assert_replies(doer, expected):
    for line, fields in expected.items():
        reply = doer.do(line)
        assert {key: reply[key] for key in fields} == fields, line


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
    assert_replies(server, expected)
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


@pytest.fixture
def second(home):
    """A server on the world of format 2, whose make.py says what was done there."""
    saved = ROOT / "tests/e2e/worlds/format-2"
    home.write("world/world.db", (saved / "world.db").read_bytes())
    server = home.serve("--history-days", 3650, "--mods", saved / "mods")
    yield server
    assert server.do("status")["damaged_rows"] == 0
    assert home.tool("check", "--world", "world", "--mods", saved / "mods")["problems"] == []


def lua(server, step):
    return json.loads(server.do(f"lua {step}")["lines"][0])


def rejoin(server, name):
    return server.join(name, "--claim", server.do(f"reset {name}")["claim"])


def creatures(server, square):
    keys = ("kind", "variant", "name", "shorn")
    found = server.do(f"entities {square}")["entities"]
    return {tuple(it[key] for key in keys if key in it): it["id"] for it in found}


def test_format_2_has_its_players_rules_and_land(second):
    carried = {"hammer": 1, "coal": 9, "wheat": 6, "shears": 1, "locket": 1, "coin": 3}
    yard = {"name": "yard", "corners": [0, 0, 15, 15], "owner": "ada", "members": ["bo"]}
    assert_replies(
        second,
        {
            "seed": {"seed": "7"},
            "difficulty": {"difficulty": "easy"},
            "player ada": {
                "role": "moderator",
                "key": "deb1c2bc2c9ed416257a013dc8ffd5eba93c12d0f3f2d09e52167fa71615cb14",
                "pos": [10.5, 120, 12.5],
                "items": {**carried, "black_wool": 1},
                "armour": {"iron_helmet": 1},
                "advancements": ["coke_oven"],
                "health": 17,
                "food": 14,
                "first_seen": "2027-01-02T08:20:00Z",
            },
            "area list": {
                "areas": [{**yard, "trusts_everyone": False, "visitors": ["doors", "pickup"]}]
            },
            "border show": {"corners": [-5000, -5000, 5000, 5000]},
            "bans": {"bans": [{"target": "203.0.113.0/24", "reason": "Flooding"}]},
            "mutes": {"mutes": [{"name": "cy", "reason": "Shouting"}]},
            "permission list bo": {"granted": ["keepsake.polish"]},
            "allowlist list": {"on": False, "names": ["bo"]},
            "forceload list": {"corners": [[0, 0]]},
            "sign 6 120 6": {"text": "Mill\nlane 水"},
            "contents 4 120 6": {"name": "chest", "items": {"coal": 4, "locket": 1}},
            "contents 5 120 6": {"name": "furnace", "items": {"iron_ore": 9}},
            "machine 10 121 10": {"name": "coke_oven", "master": [10, 121, 9], "working": True},
            "getblock 5 120 12": {"block": "wheat[age=0]"},
            "getblock 48 120 0": {"block": "air"},
            "undo": {"regeneration": True, "blocks": 64, "unreadable": 0},
            "getblock 55 120 7": {"block": "planks"},
        },
    )
    ada = rejoin(second, "ada")
    ada.do("horizon 256")
    assert_replies(ada, {"far 12 4": {"block": "stone", "y": 119}})
    ada.do("say /ignored")
    assert "cy" in ada.do("heard")["lines"][-1]["text"]
    ada.do("say /home attic")
    eventually(lambda: second.do("player ada")["pos"] == [4.5, 120, 8.5])
    lua(second, "kill_ada")
    eventually(lambda: second.do("player ada")["pos"] == [1.5, 120, 8.5])  # by her bed


def test_format_2_has_what_its_mod_stored_and_its_timers_run_on(second):
    second.do("tick 1")
    ledger = {"coins": 12, "owed": ["bo", "cy"], "rate": 0.5, "open": True}
    assert lua(second, "values") == [ledger, "Größe"]
    assert lua(second, "urns") == [{"ashes": "Rex"}]
    [[statue]] = lua(second, "statues")
    assert [statue[key] for key in ("name", "x", "yaw", "data")] == ["Mo", 14.5, 90, {"age": 300}]
    [grave] = second.do("graves of cy")["graves"]
    assert (grave["pos"], grave["items"]) == ([16, 120, 5], {"bread": 5, "locket": 1})
    cy, ada = rejoin(second, "cy"), rejoin(second, "ada")
    cy.stand(14, 120, 5)
    cy.do("open 16 120 5")
    ada.do("walk 13.5 13.5")
    ada.do("walk 14.5 14.5")
    lockets = [{"cy": 3}, {"the chest": 3}, {"ada": 3, "the floor": 3}]
    eventually(lambda: lua(second, "lockets") == lockets)

    assert 400 < lua(second, "timer")[0] < 600
    assert second.block(1, 120, 6) == "urn[lid=shut]"
    for line in ("difficulty peaceful", "setblock 6 118 12 stone", "setblock 6 119 12 water"):
        second.do(line)
    for bot in (ada, cy):
        bot.finish()
    second.do("tick 12000")
    assert second.block(1, 120, 6) == "urn[lid=open]"
    assert second.block(5, 120, 12) == "wheat"  # ripe
    assert second.do("contents 10 121 10")["items"] == {"coke": 5, "creosote": 5}


def test_format_2_has_its_creatures_and_a_history_to_roll_back(second):
    kept = creatures(second, "8 8 8")
    farmer = ("villager", "farmer")
    assert set(kept) == {("statue", "Mo"), ("sheep", "black", "Dolly", True), farmer}
    dee = second.join("dee")
    second.do("tick 20")
    # The smith is dead.
    living = {("butcher",), ("engineer", "Elder"), ("farmer",), ("librarian",), ("priest",)}
    eventually(
        lambda: {it[1:] for it in creatures(second, "4 199 128") if it[0] == "villager"} == living
    )
    dee.stand(3, 120, 3)
    eventually(lambda: dee.ask(f"interact {kept[farmer]}")["ok"])
    wheat = dee.do("trades")["trades"][0]
    assert (wheat["takes"], wheat["left"], wheat["stock"]) == ({"wheat": 8}, 13, 16)

    assert [change["did"] for change in second.do("lookup player=bo")["changes"]] == [
        "changed urn[lid=shut] to air",
        "changed sign[facing=north] to air",
        'wiped "Keep out"',
        "took 2 coal",
        "dropped 1 raw_pork",
        'killed the pig "Babe"',
    ]
    taken = {"urn": 1, "sign": 1, "coal": 2}
    assert_replies(
        second,
        {
            "rollback bo 99y": {"blocks": 2, "creatures": 1, "taken_back": taken, "created": {}},
            "sign 3 120 6": {"text": "Keep out"},
            "contents 4 120 6": {"items": {"coal": 6, "locket": 1}},
        },
    )
    assert lua(second, "urns") == [{"ashes": "Rex"}, "dug by bo"]
    assert ("pig", "Babe") in creatures(second, "5 1 1")
