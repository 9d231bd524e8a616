"""Stopping a server from outside."""

import os
import signal
import subprocess
from pathlib import Path

import pytest
from programs import FLAT, Process, eventually

SERVE = ("serve", "--bind", "127.0.0.1", "--port", 0, *FLAT)
NAMESPACE = ["unshare", "--user", "--map-root-user", "--pid", "--fork", "--kill-child"]


def is_closed_cleanly(home):
    return sorted(os.listdir(home.path / "world")) == ["lock", "server.key", "world.db"]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_a_signal_tells_players_saves_and_exits_0(home, number):
    def inherit():
        signal.signal(number, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_BLOCK, [number])

    server = home.serve(*FLAT, preexec_fn=inherit)
    bot = server.join("ada")
    while server.process.poll() is None:  # further ones must not cut the last save short
        server.process.send_signal(number)
        os.sched_yield()
    assert server.wait() == 0
    assert is_closed_cleanly(home)
    assert bot.ask("sync")["error"] == "stopping"


@pytest.mark.parametrize("prefix", [[], NAMESPACE], ids=["plain", "process 1"])
def test_a_signal_during_start_up_is_neither_fatal_nor_lost(home, prefix):
    if prefix and subprocess.run([*prefix, "true"], check=False).returncode:
        pytest.skip("this system does not allow a namespace of processes")
    # Leaks cannot be looked for in a namespace whose /proc is another's.
    home.env["ASAN_OPTIONS"] += ":detect_leaks=0" if prefix else ""
    # The server waits at this pipe, before it has a world or a loop.
    os.mkfifo(key := home.path / "key")
    server = Process(home, prefix + home.command("hamlet", *SERVE, "--server-key", key))
    pid = server.process.pid
    ends = []

    def is_being_read():
        try:
            ends.append(os.open(key, os.O_WRONLY | os.O_NONBLOCK))
        except OSError:
            return False
        return True

    eventually(is_being_read)
    if prefix:
        pid = int(subprocess.check_output(["pgrep", "-P", str(pid)]))
        assert f"NSpid:\t{pid}\t1\n" in Path(f"/proc/{pid}/status").read_text()
    os.kill(pid, signal.SIGTERM)
    os.write(ends[0], b"7" * 64)
    os.close(ends[0])
    assert server.wait() == 0, server.log()
    assert sorted(os.listdir(home.path / "world")) == ["lock", "world.db"]
