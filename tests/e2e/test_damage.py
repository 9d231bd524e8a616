"""Damaged rules, players and history: protection fails closed, and an admin can clear each row."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from programs import FLAT, PATIENCE_S, ROOT, Bot, Home, eventually
from world_files import PAGE, flip_bit, pages_of, spoil_page, sql

CREATIVE = (*FLAT, "--mode", "creative")
LOCAL = ("serve", "--bind", "127.0.0.1", "--port", 0)
NOBODY = 65534


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("original"))
    try:
        server = home.serve(*CREATIVE)
        ada = server.join("ada")
        for name in ("eve", "zed"):
            server.join(name).finish()
        for z in (-2, 0, 2):
            ada.do(f"place 2 4 {z} glass")
        for line in (
            *("ban eve 1s Griefing", "area add farm 40 40 60 60 zed", "allowlist on"),
            *("area add home -9 -9 -1 9 ada", "allowlist add ada", "allowlist add eve"),
            "allowlist add zed",
        ):
            server.do(line)
    finally:
        home.close()
    return home.path


def damage(world, table, where):
    [(rowid,)] = sql(world, f"SELECT rowid FROM {table} WHERE {where}")
    flip_bit(world, table, "record", rowid)


def damage_rules(world):
    for name in ("eve", "farm", "allowlist"):
        damage(world, "rules", f"name = '{name}' AND kind != 'visits'")


def refusal(server, name):
    return Bot(server, name).joined.get("error")


def listed(server):
    return sorted(entry["row"] for entry in server.do("damage list")["rows"])


def assert_closed(server):
    assert (refusal(server, "stranger"), refusal(server, "eve")) == ("not_allowed", "banned")
    ada = server.join("ada")
    assert ada.ask("place 0 4 3 glass")["error"] == "protected"
    ada.stand(45, 4, 45)
    assert ada.ask("dig 46 3 46")["error"] == "protected"
    ada.ask("say /area add mine 40 40 60 60")
    assert server.ask("area at 45 45")["error"] == "protected"
    return ada


@pytest.mark.parametrize("by_name", [True, False])
def test_damaged_rules_stay_in_force_until_they_are_cleared(home, world, by_name):
    damage_rules(world)
    server = home.serve(*CREATIVE)
    assert server.do("status")["damaged_rows"] == 3
    assert listed(server) == ["area farm", "ban eve", "option allowlist"]
    ada = assert_closed(server)
    ada.stand(-4, 4, 0)
    ada.do("place -5 4 1 glass")

    own_commands = ("unban eve", "area remove farm", "allowlist on")
    for line in own_commands if by_name else [f"damage clear {row}" for row in listed(server)]:
        server.do(line)
    assert server.ask("damage clear area home")["error"] == "not_damaged"
    ada.stand(45, 4, 45)
    ada.do("dig 46 3 46")
    assert listed(server) == []
    assert (refusal(server, "stranger"), refusal(server, "eve")) == ("not_allowed", None)
    assert home.tool("check", "--world", "world")["problems"] == []


@pytest.mark.parametrize("lost", ["rows", "their page", "their page and its index"])
def test_a_repair_opens_nothing(home, world, lost):
    if lost == "rows":
        damage_rules(world)
    else:
        tables = ["rules", "sqlite_autoindex_rules_1"][: 1 + ("index" in lost)]
        for page in [pages_of(world, table, "leaf")[0][0] for table in tables]:
            spoil_page(world, page)
    home.tool("check", "--world", "world", "--repair", "new")
    assert "stays closed" in (home.path / "new/repair.txt").read_text()
    server = home.serve(*CREATIVE, world="new")
    if "index" in lost:
        assert listed(server) == ["area unknown", "option allowlist"]
        server.do("ban eve")
    assert_closed(server)


def test_a_lost_players_name_is_not_free_after_a_repair(home, world):
    spoil_page(world, pages_of(world, "players", "leaf")[0][0])
    home.tool("check", "--world", "world", "--repair", "new")
    server = home.serve(*CREATIVE, world="new")
    server.do("allowlist off")
    assert refusal(server, "ada") == "name_taken"
    server.join("ada", "--claim", server.do("reset ada")["claim"]).stand(-4, 4, 0)


def test_a_damaged_player_is_counted_and_can_start_anew(home, world):
    damage(world, "players", "name = 'zed'")
    server = home.serve(*CREATIVE)
    assert (server.do("status")["damaged_rows"], listed(server)) == (1, ["player zed"])
    assert refusal(server, "zed") == "unreadable"
    server.do("damage clear player zed")
    assert refusal(server, "zed") == "not_allowed"
    server.do("allowlist add zed")
    server.join("zed")
    assert server.do("area at 45 45")["area"]["owner"] == "zed"
    assert home.tool("check", "--world", "world")["problems"] == []


def test_a_damaged_row_of_the_history_is_counted_once_and_stops_no_rollback(home, world):
    damage(world, "history", "id = 2")
    server = home.serve(*CREATIVE)
    assert "damaged" in server.do("history 2 4 0")["changes"][0]["did"]
    reply = server.do("rollback ada 1h")
    assert (reply["blocks"], reply["left_alone"]) == (2, 1)
    assert server.do("status")["damaged_rows"] == 1


def test_a_plugin_cannot_take_a_damaged_value_for_none(home, world):
    home.write(
        "plugins/locks.lua",
        "local get = hamlet.store.get\n"
        'hamlet.command("lock", "admin", "", function() hamlet.store.set("gate", "locked") end)\n'
        'hamlet.command("peek", "admin", "", function() return get("gate") or "-" end)',
    )
    server = home.serve("--plugins", "plugins")
    server.do("lock")
    server.finish()
    damage(world, "rules", "name = 'gate'")
    server = home.serve("--plugins", "plugins")
    assert server.ask("peek")["ok"] is False
    server.do("damage clear plugin locks gate")
    assert server.do("peek")["lines"] == ["-"]


def test_backups_of_a_damaged_world_say_so_and_spare_the_last_sound_one(home, world):
    def shelf():
        return sorted(home.path.glob("shelf/2*"))

    flags = ("--backup-dir", "shelf", "--backup-seconds", 1, "--backup-keep", 2)
    server = home.serve(*flags)
    eventually(lambda: server.log().count("backed up") >= 2)
    server.finish()
    sound = shelf()[-1]
    damage(world, "history", "id = 2")
    server = home.serve(*flags)
    eventually(lambda: server.log().count("backed up") >= 4)
    assert server.log().count("the world is damaged, and so is its backup: row 2 of history") == 1
    assert server.do("status")["damaged_rows"] == 1
    server.finish()
    assert [path for path in shelf() if not (path / "damaged.txt").exists()] == [sound]
    assert len(shelf()) == 3
    assert home.serve().ask("backup by-hand")["error"] == "damaged"
    home.tool("check", "--world", "by-hand", "--repair", "mended")


def test_a_world_of_0_1_0_gets_its_witnesses_only_if_it_is_sound(home):
    for name in ("sound", "world"):
        world = shutil.copytree(ROOT / "tests/e2e/worlds/format-1", home.path / name)
        sql(world, "CREATE TABLE ballast AS SELECT zeroblob(9000000)")
        home.tool("check", "--world", name)
        home.tool("dump", "--world", name, "--chunks", "0,12,0,12", "--out", f"{name}.dump")
    home.serve(world="sound").finish()
    assert sql(home.path / "sound", "SELECT 1 FROM sqlite_schema WHERE name = 'chunks_witness'")
    page, cells = pages_of(world, "chunks", "leaf")[0]
    with (world / "world.db").open("r+b") as file:
        file.seek((page - 1) * PAGE + 4)
        file.write(bytes([cells - 1]))
    assert "--repair" in home.refusal(1, *LOCAL)


@pytest.fixture
def public(home):
    """A folder, with the programs in it, that any user can reach."""
    top = Path(tempfile.mkdtemp())
    shutil.copytree(home.programs.parent / "share", top / "share")
    (top / "bin").mkdir()
    shutil.copy(home.programs / "hamlet", top / "bin")
    yield top
    subprocess.run(["chmod", "-R", "u+rwX", top], check=True)
    shutil.rmtree(top)


def as_reader(home, public, *args):
    done = subprocess.run(
        [public / "bin/hamlet", *args],
        user=NOBODY if os.geteuid() == 0 else None,
        capture_output=True,
        cwd=public,
        env=home.env,
        timeout=PATIENCE_S,
        check=False,
    )
    return json.loads(done.stdout)


@pytest.mark.parametrize("left", [(), ("wal",), ("wal", "shm")])
def test_a_read_only_world_is_not_damaged(home, public, world, left):
    server = home.serve()
    server.do("setblock 99 4 99 glass")
    server.kill() if left else server.finish()
    gone = [f"*-{ending}" for ending in ("wal", "shm") if ending not in left]
    copy = shutil.copytree(world, public / "a%b?", ignore=shutil.ignore_patterns("*.sock", *gone))
    subprocess.run(["chmod", "-R", "a+rX,a-w", public], check=True)
    reply = as_reader(home, public, "check", "--world", copy)
    assert (reply["problems"], reply["chunks"]) == ([], 3)
    (copy / "server.key").chmod(0)
    reply = as_reader(home, public, "check", "--world", copy)
    assert reply["error"] != "damaged"
    assert "server.key: Permission denied" in reply["message"]


def test_a_newer_format_is_not_damage(home, world):
    sql(world, "PRAGMA user_version = 999")
    done = home.run("check", "--world", "world")
    assert (done.returncode, "format 999" in done.stderr) == (1, True)
    assert json.loads(done.stdout)["error"] != "damaged"
