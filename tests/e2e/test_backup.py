"""Backups by command and by schedule, and restoring them."""

import contextlib
import json
import os
import re
import resource
import shutil
import signal
import socket

from programs import FLAT, PATIENCE_S, Process, eventually


def public_key(server):
    return re.search(r"public key is (\w+)", server.log())[1]


def backups_made(server):
    return re.findall(r"backed up to shelf/(.*)", server.log())


def test_a_backup_restores_a_lost_world(home):
    server = home.serve(*FLAT, "--server-key", "elsewhere.key")
    server.join("ada").finish()
    server.do("give ada sand 5")
    server.do("setblock 0 9 0 glass")
    server.do("structure save pane 0 9 0 0 9 0")
    (home.path / "here").mkdir()
    home.path = home.path / "here"
    made = server.do("backup new folder/día one/")["backup"]
    home.path = home.path.parent
    copy = home.path / "here/new folder/día one"
    assert os.path.samefile(made, copy)
    assert all(path.stat().st_mode & 0o077 == 0 for path in [copy, *copy.rglob("*")])
    server.do("setblock 0 9 0 sand")
    server.kill()

    shutil.rmtree(server.world)
    shutil.copytree(copy, server.world)
    restored = home.serve()
    assert public_key(restored) == public_key(server)
    assert restored.block(0, 9, 0) == "glass"
    assert restored.join("ada").do("inventory")["items"]["sand"] == 5
    restored.do("structure place pane 5 9 5")
    assert restored.block(5, 9, 5) == "glass"


def test_backups_taken_while_players_edit_are_sound(home):
    server = home.serve(*FLAT, "--mode", "creative", "--spawn-radius", 40)
    swarm = Process(home, home.command("hamlet-bot", server.address, "--swarm", 8, "--seconds", 3))
    eventually(lambda: server.do("status")["chunks_stored"] > 0)
    for y in range(100, 103):
        server.do(f"setblock 0 {y} 0 glass")
        server.do(f"backup copy{y}")
    assert json.loads(swarm.line())["dropped"] == 0
    for y in range(100, 103):
        home.tool("check", "--world", f"copy{y}")
    copy = home.serve(world="copy101")
    assert [copy.block(0, y, 0) for y in range(100, 103)] == ["glass", "glass", "air"]


def test_a_backup_replaces_nothing_and_leaves_nothing_when_it_fails(home):
    server = home.serve(*FLAT)
    notes = home.write("out/taken/notes", "mine")
    for target in ("world", "out/taken", "out/taken/notes", "."):
        assert server.ask(f"backup {target}")["error"] == "exists"
    assert "Not a directory" in server.ask("backup out/taken/notes/below")["message"]
    pid, unlimited = server.process.pid, resource.RLIM_INFINITY
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (20000, unlimited))
    assert server.ask("backup out/full")["error"] == "cannot_save"
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    assert (os.listdir(home.path / "out"), notes.read_text()) == (["taken"], "mine")
    (home.path / "out/empty").mkdir()
    server.do("backup out/empty")
    assert sorted(os.listdir(home.path / "out/empty")) == ["server.key", "world.db"]


def test_a_second_backup_is_refused_and_a_stop_leaves_no_half(home):
    server = home.serve(*FLAT)
    server.do("status")
    with contextlib.ExitStack() as stack:
        ends = [stack.enter_context(socket.socket(socket.AF_UNIX)) for _ in range(3)]
        replies = [stack.enter_context(end.makefile()) for end in ends]
        for end, reply in zip(ends, replies, strict=True):
            end.settimeout(PATIENCE_S)
            with contextlib.chdir(server.world):
                end.connect("control.sock")
            end.sendall(b"status\n")
            reply.readline()
        # While it is suspended, so that all three arrive in one turn of its loop.
        server.process.send_signal(signal.SIGSTOP)
        os.waitpid(server.process.pid, os.WUNTRACED)
        for end, line in zip(ends, (b"backup out/a\n", b"backup out/b\n", b"stop\n"), strict=True):
            end.sendall(line)
        server.process.send_signal(signal.SIGCONT)
        first, second, _ = (json.loads(reply.readline()) for reply in replies)
    assert server.wait() == 0
    assert second["error"] == "busy"
    assert first["ok"] or first["error"] == "cancelled"
    assert os.listdir(home.path / "out") == (["a"] if first["ok"] else [])
    assert sorted(os.listdir(server.world)) == ["lock", "server.key", "world.db"]


def test_the_schedule_keeps_the_newest_and_deletes_only_its_own(home):
    shelf = home.path / "shelf"
    other = home.serve(*FLAT, "--backup-dir", "shelf", world="other")
    server = home.serve(*FLAT, "--backup-dir", "shelf")
    eventually(lambda: backups_made(other) and backups_made(server))
    server.finish()
    [used] = backups_made(server)
    tag = used.rpartition("-")[2]
    shutil.copytree(shelf / used, shelf / f"20000101-000000-{tag}")
    (shelf / f"20000101-000001-{tag}").symlink_to(home.path / "other")
    home.write(f"shelf/20000101-000002-{tag}/notes", "mine")

    server = home.serve("--backup-dir", "shelf")
    eventually(lambda: server.ask("backup shelf/by hand")["ok"])
    assert backups_made(server) == [], "a restart adds none while the last is recent"
    server.finish()
    home.serve(world=f"shelf/{used}").finish()
    foreign = set(os.listdir(shelf))

    home.write(f"shelf/.unfinished-{tag}/world.db", "left by a crash")
    server = home.serve("--backup-dir", "shelf", "--backup-seconds", 1, "--backup-keep", 2)
    eventually(lambda: len(backups_made(server)) >= 3)
    eventually(lambda: set(os.listdir(shelf)) == foreign | set(backups_made(server)[-2:]))
    server.finish()
    assert home.serve(world=f"shelf/{backups_made(server)[-1]}").block(0, 3, 0) == "grass"


def test_a_failing_schedule_says_so_and_tries_again(home):
    in_the_way = home.write("shelf", "a file")
    server = home.serve(*FLAT, "--backup-dir", "shelf", "--backup-seconds", 1)
    eventually(lambda: "error: cannot back up to shelf/" in server.log())
    in_the_way.unlink()
    eventually(lambda: backups_made(server))
