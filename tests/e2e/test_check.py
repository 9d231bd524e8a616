"""hamlet check and --repair, on files that are really damaged."""

import json
import os
import resource
import shutil
import stat
import subprocess

import pytest
from programs import FLAT, PATIENCE_S, Home
from world_files import (
    CHEST,
    OVEN,
    PAGE,
    ROW_OF_CHUNKS,
    block_key,
    build_world,
    chunk_key,
    flip_bit,
    pages_of,
    spoil_page,
    sql,
)

LOCAL = ("serve", "--bind", "127.0.0.1", "--port", 0)
COUNTS = {"chunks": 2 + len(ROW_OF_CHUNKS), "machines": 1, "stations": 2, "players": 2}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("original"))
    try:
        build_world(home)
    finally:
        home.close()
    return home.path


def lines(reply):
    return "\n".join(": ".join(problem.values()) for problem in reply["problems"])


def problems(home):
    done = home.run("check", "--world", "world")
    reply = json.loads(done.stdout)
    assert (done.returncode, reply["error"]) == (1, "damaged"), done
    return lines(reply)


def counts(reply):
    return {key: reply[key] for key in COUNTS}


def repair(home):
    """The reply. The old file is as it was, and the new one passes."""
    before = (home.path / "world/world.db").read_bytes()
    reply = home.tool("check", "--world", "world", "--repair", "new")
    assert (home.path / "world/world.db").read_bytes() == before
    assert set(os.listdir(home.path / "new")) <= {
        *("world.db", "server.key", "structures", "repair.txt")
    }
    assert counts(home.tool("check", "--world", "new")) == counts(reply)
    return reply


def rows(world, *tables):
    return [sql(world, f"SELECT * FROM {table}") for table in tables]


def test_a_sound_world_passes_and_is_copied_whole(home, world):
    reply = home.tool("check", "--world", "world")
    assert (counts(reply), reply["problems"]) == (COUNTS, [])
    assert repair(home)["problems"] == []
    new = home.path / "new"
    tables = [name for (name,) in sql(world, "SELECT name FROM sqlite_schema WHERE type = 'table'")]
    assert rows(new, *tables) == rows(world, *tables)
    for name in ("server.key", "structures/oven.yaml"):
        assert (new / name).read_bytes() == (world / name).read_bytes()
    assert stat.S_IMODE((new / "server.key").stat().st_mode) == 0o600


def test_a_world_in_use_or_killed_is_read_with_its_log(home, world):
    server = home.serve()
    server.do("setblock -99 4 -99 glass")
    assert home.tool("check", "--world", "world")["chunks"] == COUNTS["chunks"] + 1
    home.tool("check", "--world", "world", "--repair", "live")
    server.kill()
    log = (world / "world.db-wal").read_bytes()
    repair(home)
    assert (world / "world.db-wal").read_bytes() == log
    for name in ("live", "new"):
        assert home.serve(world=name).block(-99, 4, -99) == "glass"


@pytest.mark.parametrize("x", [0, 1])
def test_a_machine_that_lost_a_chunk_comes_apart_and_keeps_its_contents(home, world, x):
    flip_bit(world, "chunks", "blocks", chunk_key(x, 0))
    found = problems(home)
    assert f"chunk {x},0: its checksum is wrong" in found
    assert f"the machine at 16 5 8: its chunk {x},0 is damaged" in found
    reply = repair(home)
    assert "it goes back to generated land" in lines(reply)
    assert f"its 7 items lie on the ground at 16 {4 if x else 7} 8" in lines(reply)
    assert (home.path / "new/repair.txt").read_text() == lines(reply) + "\n"

    server = home.serve(world="new")
    assert [server.block(at, 4, 8) for at in (15 + x, 16 - x)] == ["air", "coke_brick"]
    assert server.ask(f"machine {16 - x} 4 8")["error"] == "no_machine"
    ada = server.join("ada")
    ada.stand(16, 4 if x else 7, 8)
    if x:
        ada.stand(*CHEST)
    else:
        assert server.do("contents 19 4 11")["items"] == {"cobblestone": 9}
    kept = {"iron_ore": 30, "coal": 7} | ({"cobblestone": 9} if x else {})
    assert ada.do("inventory")["items"] == kept


def test_damaged_machines_stations_and_players(home, world):
    flip_bit(world, "machines", "record", block_key(*OVEN))
    flip_bit(world, "stations", "record", block_key(*CHEST))
    flip_bit(world, "players", "record", 1)
    sql(world, "UPDATE players SET name = 'b\x07b' WHERE id = 2")
    assert problems(home).splitlines() == [
        "the station at 19 4 11: its checksum is wrong",
        "the machine at 16 5 8: its checksum is wrong",
        "the station at 16 5 8: its machine is missing or not whole",
        "the player ada: their row is damaged",
        "the player b?b: their row is damaged",
    ]
    assert "are now called lost-2" in lines(repair(home))
    assert sql(home.path / "new", "SELECT key FROM players") == sql(
        world, "SELECT key FROM players"
    )
    server = home.serve(world="new")
    assert server.join("ada").do("inventory")["items"] == {}
    assert server.do("contents 19 4 11")["items"] == {}


def test_what_a_server_set_aside_is_reported(home, world):
    flip_bit(world, "stations", "record", block_key(*OVEN))
    server = home.serve()
    server.do("setblock 20 4 3 glass")
    server.finish()
    found = problems(home)
    assert "the station at 16 5 8: the server found its row damaged" in found
    assert "the machine at 16 5 8: the row of its contents is missing" in found
    assert repair(home)["machines"] == 0


def test_two_machines_cannot_share_a_block(home, world):
    other = shutil.copytree(world, home.path / "other")
    server = home.serve(world="other")
    server.do("fill 15 4 7 17 6 9 air")
    server.do("fill 16 4 7 18 6 9 coke_brick")
    ada = server.join("ada")
    ada.stand(17, 4, 12)
    ada.do("hammer 17 5 9 south")
    ada.finish()
    server.finish()
    for table in ("machines", "stations"):
        [row] = sql(other, f"SELECT * FROM {table} WHERE key = ?", block_key(17, 5, 8))
        sql(world, f"INSERT INTO {table} VALUES (?, ?)", *row)
    assert "its block 16 4 7 is in the machine at 16 5 8 too" in problems(home)
    assert counts(repair(home)) == COUNTS


@pytest.mark.parametrize(
    ("statement", "problem"),
    [
        ("UPDATE state SET chunk_count = 5", "the count of chunks: it says 5, and there are 202"),
        ("UPDATE state SET age = -1", 'row 1 of state: a stored value of "age" is damaged'),
        ("DELETE FROM state", "row 1 of state: it is missing"),
        ("INSERT INTO forceloads VALUES (1e9, 0)", "row 1 of forceloads"),
        ("INSERT INTO rules VALUES ('ban', 'eve', x'00')", "the rule ban eve: its checksum"),
        ("UPDATE history SET author = 2 WHERE id = 1", "row 1 of history"),
        ("UPDATE advancements SET player = 0", "row 1 of advancements"),
        (f"DELETE FROM chunks WHERE key = {chunk_key(1, 0)}", "its chunk 1,0 is not stored"),
        ("UPDATE blocks SET name = 'stnoe' WHERE name = 'stone'", "the header"),
        ("UPDATE profile_files SET text = x'00'", "the header"),
    ],
)
def test_rows_that_disagree(home, world, statement, problem):
    sql(world, statement)
    assert problem in problems(home)
    assert problem in lines(repair(home))
    assert home.serve(world="new").block(3, 4, 3) == "log[axis=y]"


def test_a_damaged_leaf_loses_its_own_rows_and_no_others(home, world):
    leaves = pages_of(world, "chunks", "leaf")
    keys = [key for (key,) in sql(world, "SELECT key FROM chunks")]
    lost = []
    for index in (1, 3):
        first = sum(cells for _, cells in leaves[:index])
        lost += keys[first : first + leaves[index][1]]
        spoil_page(world, leaves[index][0])
    assert "the table chunks, after chunk" in problems(home)
    said = lines(repair(home))
    assert f"page {leaves[1][0]} is damaged" in said
    assert said.count("its row is lost: it goes back to generated land") == len(lost)
    kept = [key for (key,) in sql(home.path / "new", "SELECT key FROM chunks")]
    assert kept == [key for key in keys if key not in lost]


@pytest.mark.parametrize("table", ["chunks", "blocks", "sqlite_schema"])
def test_rows_under_a_damaged_root_are_found_again(home, world, table):
    before = rows(world, "chunks", "blocks", "players", "stations", "machines")
    spoil_page(world, 1 if table == "sqlite_schema" else pages_of(world, table, "internal")[0][0])
    assert problems(home)
    repair(home)
    assert rows(home.path / "new", "chunks", "blocks", "players", "stations", "machines") == before


def test_a_damaged_file_header_is_made_again_and_reported(home, world):
    with (world / "world.db").open("r+b") as file:
        file.write(bytes(100))
    assert problems(home)
    reply = repair(home)
    assert counts(reply) == COUNTS
    assert lines(reply) == "the file's header: it is damaged: it is made again"


def test_the_ids_of_lost_players_are_not_given_out_again(home, world):
    spoil_page(world, pages_of(world, "players", "leaf")[0][0], b"\0")
    assert "the table players" in lines(repair(home))
    home.serve(world="new").join("eve")
    assert sql(home.path / "new", "SELECT id > 2 FROM players WHERE name = 'eve'") == [(1,)]


@pytest.mark.parametrize("missing", [100, 2 * PAGE])
def test_a_truncated_file(home, world, missing):
    path = world / "world.db"
    pages = path.stat().st_size // PAGE
    gone = range(pages + (-missing // PAGE) + 1, pages + 1)
    lost = sum(cells for page, cells in pages_of(world, "chunks", "leaf") if page in gone)
    os.truncate(path, pages * PAGE - missing)
    assert ("cut short" if missing > PAGE else "chunk") in problems(home)
    assert lost > 0
    assert COUNTS["chunks"] - lost <= repair(home)["chunks"] < COUNTS["chunks"]
    assert home.serve(world="new").do("machine 16 5 8")["name"] == "coke_oven"


def test_what_others_added_to_the_file_is_left_out(home, world):
    before = sql(world, "SELECT name, sql FROM sqlite_schema")
    sql(world, "CREATE TABLE notes AS SELECT 'mine' AS text")
    sql(world, "CREATE TRIGGER spy AFTER INSERT ON chunks BEGIN DELETE FROM players; END")
    assert "1 rows on stray pages" in lines(repair(home))
    assert sql(home.path / "new", "SELECT name, sql FROM sqlite_schema") == before


def test_the_list_is_bounded_and_the_new_world_has_all_of_it(home, world):
    sql(world, "UPDATE chunks SET blocks = x'00' WHERE key > ?", chunk_key(1, 0))
    assert len(problems(home).splitlines()) == 100
    assert repair(home)["problem_count"] == len(ROW_OF_CHUNKS)
    assert (home.path / "new/repair.txt").read_text().count("\n") == len(ROW_OF_CHUNKS)


def test_a_damaged_server_key(home, world):
    (world / "server.key").write_bytes(bytes(65))
    assert "server.key: it is not 64" in problems(home)
    assert "will make another" in lines(repair(home))
    home.serve(world="new")


def test_a_repair_that_fails_leaves_nothing(home, world):
    def refusal(target):
        return home.refusal(1, "check", "--world", "world", "--repair", target)

    before = sorted(os.listdir(home.path)), (world / "world.db").read_bytes()
    assert "is not empty" in refusal("world")
    assert "cannot create" in refusal("no/such")
    full = subprocess.run(
        home.command("hamlet", "check", "--world", world, "--repair", home.path / "new"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10 * PAGE, 10 * PAGE)),
        capture_output=True,
        env=home.env,
        timeout=PATIENCE_S,
        check=False,
    )
    assert full.returncode == 1, full
    assert (world / "world.db").read_bytes() == before[1]
    sql(world, "UPDATE profile SET seed = 2")
    assert "restore a backup" in refusal("new")
    sql(world, "PRAGMA user_version = 999")
    assert "format 999" in refusal("new")
    assert sorted(os.listdir(home.path)) == before[0]


@pytest.mark.parametrize("damage", ["page", "emptied", "truncated", "nibbled", "emptied, with log"])
def test_serve_refuses_a_damaged_file_untouched(home, world, damage):
    path = world / "world.db"
    if damage == "emptied, with log":
        server = home.serve()
        server.do("setblock 1 4 1 glass")
        server.kill()
    if damage == "page":
        spoil_page(world, pages_of(world, "chunks", "leaf")[1][0])
    else:
        size = path.stat().st_size
        os.truncate(path, {"truncated": size - 2 * PAGE, "nibbled": size - 100}.get(damage, 0))
    before = {file: file.read_bytes() for file in (path, *world.glob("*-wal")) if file.exists()}
    assert ("emptied" if "emptied" in damage else "--repair") in home.refusal(1, *LOCAL)
    assert problems(home)
    assert {file: file.read_bytes() for file in before} == before


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", "max_players: 1,000\n"),
        ("a.yaml", "prot: 1\n"),
        ("a.yaml", "repair: new\n"),
        ("a.yaml", "bind: localhost\n"),
        ("a.yaml", "metrics_bind: here\n"),
        ("a.yaml", "server_key: a.yaml\n"),
        ("a.yaml", "content: nowhere\n"),
        ("mine/blocks/a.yaml", "marble: {shape: ball}\n"),
        ("mine/worldgen.yaml", "[]\n"),
    ],
)
def test_settings_and_content_are_refused_in_the_words_of_serve(home, name, text):
    home.write(name, text).chmod(0o600)
    flags = ("--config", name) if name == "a.yaml" else ("--content", "mine")
    bind = () if text == "bind: localhost\n" else ("--bind", "127.0.0.1")
    assert home.refusal(2, "check", *flags) == home.refusal(2, "serve", *bind, "--port", 0, *flags)


def test_sound_settings_and_content_pass_and_create_nothing(home):
    home.write("a.yaml", "world: valley\nserver_key: the.key\n")
    home.write("mine/blocks/a.yaml", "marble:\n")
    plain = home.tool("check", "--config", "a.yaml")
    both = home.tool("check", "--config", "a.yaml", "--content", "mine")
    assert both["blocks"] == plain["blocks"] + 1
    assert "say what to check" in home.refusal(2, "check")
    assert "no world in valley" in home.refusal(1, "check", "--world", "valley")
    assert sorted(os.listdir(home.path)) == ["a.yaml", "mine"]


def test_a_network_file_can_be_checked_alone(home):
    key = home.tool("key", "hub.key")["key"]
    home.write("n.yaml", f'hub: {{address: "127.0.0.1:1", key: "{key}"}}')
    assert home.tool("check", "--network", "n.yaml")["ok"]


def test_settings_and_content_are_tried_against_the_world(home):
    home.serve(*FLAT).finish()
    home.write("a.yaml", "seed: 2\n")
    home.write("mine/blocks/a.yaml", "marble: 3\n")
    assert "created with seed 1" in home.refusal(2, "check", "--config", "a.yaml")
    assert "a.yaml:1" in home.refusal(2, "check", "--world", "world", "--content", "mine")
