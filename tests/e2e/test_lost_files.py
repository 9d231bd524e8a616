"""The world's files are deleted, replaced, moved or held by others while it is served."""

import contextlib
import json
import os
import re
import shutil
import sqlite3
import urllib.error
import urllib.request

import pytest
from programs import FLAT, eventually

CREATIVE = (*FLAT, "--mode", "creative")
LOCAL = ("serve", "--bind", "127.0.0.1", "--port", 0)


def replace(path, source):
    shutil.copy(source, path.with_name("new"))
    os.replace(path.with_name("new"), path)


def replace_folder(world, backup):
    shutil.rmtree(world)
    shutil.copytree(backup, world)


# Each gets the world, and a backup that is older than its last change.
LOSSES = {
    "folder deleted": lambda world, _: shutil.rmtree(world),
    "folder replaced": replace_folder,
    "file deleted": lambda world, _: (world / "world.db").unlink(),
    "file replaced": lambda world, backup: replace(world / "world.db", backup / "world.db"),
    "log deleted": lambda world, _: (world / "world.db-wal").unlink(),
    "log replaced": lambda world, _: replace(world / "world.db-wal", world / "world.db-wal"),
    "log emptied": lambda world, _: os.truncate(world / "world.db-wal", 0),
}


def serve_with_backup(home, *flags):
    server = home.serve(*CREATIVE, *flags)
    server.do("setblock 1 4 5 glass")
    server.do("backup older")
    ada = server.join("ada")
    ada.do("place 2 4 0 planks")
    return server, ada


def stop_with_1(server):
    server.process.terminate()
    assert server.wait() == 1, server.log()
    server.killed = True


def health(server):
    url = re.search(r"http://127.0.0.1:\d+", server.log())[0] + "/healthz"
    try:
        return urllib.request.urlopen(url).status
    except urllib.error.HTTPError as error:
        return error.code


@pytest.mark.parametrize("loss", LOSSES)
def test_nothing_more_is_confirmed_and_the_world_is_rescued(home, loss):
    server, ada = serve_with_backup(home, "--metrics-port", 0)
    LOSSES[loss](server.world, home.path / "older")
    eventually(lambda: "rescued the world" in server.log())
    assert "while the server ran, so nothing more can be saved" in server.log()
    assert ada.ask("place 2 4 2 planks")["error"] == "cannot_save"
    eventually(lambda: health(server) == 503)
    stop_with_1(server)

    assert home.tool("check", "--world", "world.rescued-1")["problems"] == []
    assert "rescued it to" in home.refusal(1, *LOCAL)
    key = (home.path / "world.rescued-1/server.key").read_text()
    assert key == (home.path / "older/server.key").read_text()
    rescued = home.serve(world="world.rescued-1")
    assert (rescued.block(1, 4, 5), rescued.block(2, 4, 0)) == ("glass", "planks")
    if loss == "folder replaced":
        assert home.serve().block(2, 4, 0) == "air"
    elif loss in ("log deleted", "log replaced"):
        assert home.serve().block(2, 4, 0) == "planks"
    elif loss != "folder deleted":
        assert "world.db-wal" in home.refusal(1, *LOCAL)


@pytest.mark.parametrize("endings", [("-wal",), ("", "-wal", "-shm"), ("-shm",)])
def test_a_live_copy_that_is_copied_back_is_noticed_and_passes_for_no_rescue(home, endings):
    server, ada = serve_with_backup(home)
    files = [server.world / f"world.db{ending}" for ending in endings]
    copies = [file.read_bytes() for file in files]
    ada.do("sync")
    ada.do("place 2 4 1 glass")
    ada.do("place 0 4 2 glass")
    for file, copy in zip(files, copies, strict=True):
        with file.open("r+b") as opened:  # cutting the index short first could end the server
            opened.write(copy)
            opened.truncate()
    ada.send("place -2 4 0 glass")
    eventually(lambda: "world.db-wal was written over" in server.log())
    stop_with_1(server)
    assert json.loads(ada.line())["ok"] is False
    if (home.path / "world.rescued-1").exists():
        assert home.serve(world="world.rescued-1").block(0, 4, 2) == "glass"
    else:
        assert "may be gone" in server.log()
    if endings == ("-shm",):
        assert home.serve().block(0, 4, 2) == "glass"


def test_the_first_edit_after_the_loss_is_not_confirmed(home):
    server, ada = serve_with_backup(home)
    shutil.rmtree(server.world)
    ada.send("place 2 4 2 planks")
    eventually(lambda: "rescued the world" in server.log())
    stop_with_1(server)
    assert json.loads(ada.line())["ok"] is False


def test_a_loss_just_before_the_stop_is_rescued_too(home):
    server, _ = serve_with_backup(home)
    (home.path / "world.rescued-1").mkdir()
    home.write("world.rescued-1/mine", "")
    shutil.rmtree(server.world)
    stop_with_1(server)
    assert home.serve(world="world.rescued-2").block(2, 4, 0) == "planks"


def test_a_backup_copied_over_the_file_is_left_as_it_was_copied(home):
    server, ada = serve_with_backup(home)
    shutil.copyfile(home.path / "older/world.db", server.world / "world.db")
    eventually(lambda: "world.db was written over" in server.log())
    assert ada.ask("place 2 4 2 planks")["error"] == "cannot_save"
    assert server.ask("backup mixed")["error"] == "cannot_save"
    stop_with_1(server)
    assert (server.world / "world.db").read_bytes() == (home.path / "older/world.db").read_bytes()
    assert 'delete the file "lock"' in home.refusal(1, *LOCAL)
    (server.world / "lock").unlink()
    again = home.serve()
    assert (again.block(1, 4, 5), again.block(2, 4, 0)) == ("glass", "air")


def test_a_backup_copied_over_an_idle_world_is_noticed_too(home):
    serve_with_backup(home)[0].finish()
    server = home.serve()
    shutil.copyfile(home.path / "older/world.db", server.world / "world.db")
    eventually(lambda: "world.db was written over" in server.log())
    stop_with_1(server)
    assert "it lacks what a server confirmed" in home.refusal(1, *LOCAL)


def test_a_moved_folder_is_followed(home):
    old, _ = serve_with_backup(home, "--workers", 4)
    old.do("structure save before 1 4 5 1 4 5")
    world, old.world = old.world, old.world.rename(home.path / "world.old")
    shutil.copytree(home.path / "older", world)
    old.do("setblock 3 4 3 glass")
    old.do("structure save after 3 4 3 3 4 3")
    old.do("backup newer")
    eventually(lambda: f"was moved to {old.world}" in old.log())
    new = home.serve()
    old.finish()
    assert (new.block(3, 4, 3), new.do("structure list")["saved"]) == ("air", [])
    for name in ("newer", "world.old"):
        server = home.serve(world=name)
        assert server.block(3, 4, 3) == "glass"
        assert server.do("structure list")["saved"] == ["after", "before"]


def test_what_harms_nothing_stops_nothing(home):
    server, ada = serve_with_backup(home)
    for file in ("world.db", "world.db-wal"):
        (server.world / file).touch()
    (server.world / "lock").unlink()
    assert "in use by another server" in home.refusal(1, *LOCAL)
    for y in range(10, 22):  # past several checkpoints
        server.do(f"fill 0 {y} 0 16383 {y} 0 glass")
    ada.do("place 2 4 2 planks")
    assert " error " not in server.log()


@pytest.mark.parametrize("harm", ["deleted", "damaged"])
def test_a_log_that_is_lost_after_a_crash_is_missed(home, harm):
    server, _ = serve_with_backup(home)
    server.kill()
    log = server.world / "world.db-wal"
    kept = log.read_bytes()
    log.unlink() if harm == "deleted" else log.write_bytes(kept[:99] + b"\xa5\x5a" + kept[101:])
    assert "world.db-wal was deleted or damaged" in home.refusal(1, *LOCAL)
    assert "world.db-wal was deleted" in home.run("check", "--world", "world").stdout
    repaired = home.tool("check", "--world", "world", "--repair", "new")
    assert " s is lost" in repaired["problems"][0]["outcome"]
    shutil.copytree(server.world, home.path / "given-up", ignore=shutil.ignore_patterns("*.sock"))
    (home.path / "given-up/lock").unlink()
    assert home.serve(world="given-up").block(2, 4, 0) == "air"
    log.write_bytes(kept)
    assert home.serve().block(2, 4, 0) == "planks"


def test_a_reader_that_makes_the_log_grow_is_named(home):
    server = home.serve(*CREATIVE)
    with contextlib.closing(sqlite3.connect(server.world / "world.db")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM state").fetchall()
        commands = "".join(f"setblock 0 9 0 {name}\n" for name in ("glass", "stone") * 200)
        while (server.world / "world.db-wal").stat().st_size < 17 << 20:
            assert home.run("ctl", "--world", "world", stdin=commands).returncode == 0
        eventually(lambda: "another program keeps reading the world" in server.log())
    for name in ("glass", "stone", "glass"):
        server.do(f"setblock 0 9 0 {name}")
    eventually(lambda: "world.db-wal no longer grows" in server.log())
    assert (server.world / "world.db-wal").stat().st_size <= 16 << 20
