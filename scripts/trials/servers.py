"""Serving and playing in a root, on 127.0.0.1 only."""

import json
import os
import select
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from trials.roots import Root, check, shown

LOOPBACK = ("--bind", "127.0.0.1", "--port", "0")
PATIENCE_S = 120


def children(pid: int) -> list[int]:
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


@dataclass
class Server:
    address: str
    pid: int
    """Of process 1 in the root. It is sent SIGTERM at the end, unless this is set to another."""


@contextmanager
def serving(root: Root, *words: str, log: Path, patience_s: int = PATIENCE_S) -> Iterator[Server]:
    with log.open("w") as errors:
        wrapper = subprocess.Popen(
            root.command(*words, *LOOPBACK),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
        )
    try:
        assert wrapper.stdout
        spoke = select.select([wrapper.stdout], [], [], patience_s)[0]
        line = wrapper.stdout.readline().strip() if spoke else ""
        if not line.startswith("listening on 127.0.0.1:"):
            sys.exit(f"FAILED: {shown(words)} did not start")
        server = Server(line.split()[-1], *children(wrapper.pid))
        yield server
        start = time.monotonic()
        os.kill(server.pid, signal.SIGTERM)
        status = wrapper.wait(PATIENCE_S)
        check(status == 0, f"SIGTERM ends {shown(words)} with 0 ({time.monotonic() - start:.1f} s)")
    except (Exception, SystemExit):
        print(log.read_text(), file=sys.stderr)
        raise
    finally:
        wrapper.kill()
        wrapper.wait()


def play(root: Root, server: Server, bot: str = "hamlet-bot") -> None:
    player = replace(root, environment=["XDG_CONFIG_HOME=/tmp/player"])
    replies = player.run(bot, server.address, "--name", "bo", "--forget-server", stdin="view 2 2\n")
    view = json.loads(replies.splitlines()[-1])
    check(view["block_chunks"] == view["mesh_chunks"] == 25, "a bot joins and gets its view")


def follow_the_link(server: Server, log: Path) -> None:
    """In this machine's browser, so that the root needs none."""
    flags = """--headless --remote-debugging-port=0 --no-sandbox --no-first-run --no-proxy-server
        --use-angle=swiftshader --enable-unsafe-swiftshader --window-size=400,400
        --disable-background-networking --disable-component-update --disable-sync"""
    no_names = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        link = f"http://{server.address}/?name=guest"
        argv = ["chromium", *flags.split(), no_names, f"--user-data-dir={profile}", link]
        with subprocess.Popen(argv, stderr=subprocess.DEVNULL) as browser:
            try:
                check(comes_in(log, "guest joined"), "a browser joins by the link")
            finally:
                browser.terminate()


def comes_in(log: Path, words: str) -> bool:
    deadline = time.monotonic() + PATIENCE_S
    while words not in log.read_text() and time.monotonic() < deadline:
        time.sleep(0.2)
    return words in log.read_text()
