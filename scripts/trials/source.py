"""The README's commands, as a user with sudo on a machine that has nothing else."""

import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from trials.roots import TOP, Root, check, copy_of
from trials.servers import children, comes_in, follow_the_link, play, serving

CLONE, PREFIX = "/home/host/hamlet", "/home/host/prefix"
BUILD_PATIENCE_S = 3600


def new_user(root: Root) -> Root:
    root.install("sudo")
    root.run("useradd", "--create-home", "host")
    (root.path / "etc/sudoers.d/host").write_text("host ALL=(ALL) NOPASSWD: ALL\n")
    root.copy_source_to(CLONE)
    root.run("chown", "-R", "host:", "/home/host")
    # As on a machine that has never run apt.
    root.run("sh", "-c", "rm -rf /var/lib/apt/lists/*")
    return Root(root.path, "host:host", CLONE, ["HOME=/home/host", "USER=host"])


def serve(user: Root, first_steps: str, log: Path) -> None:
    with serving(user, "scripts/run", log=log, patience_s=BUILD_PATIENCE_S) as server:
        said = re.search(r"Installing the missing packages: .*", log.read_text())
        check(said, f"scripts/run names what it installs: {said and said[0]}")
        check(not user.has_graphics(), "none of it is a graphics library")
        steps = first_steps.replace("127.0.0.1:28450", server.address)
        replies = user.run("bash", "-e", "-o", "pipefail", "-c", steps)
        check('"mesh_chunks"' in replies, "the README's first steps succeed")


def serve_the_page(user: Root, log: Path) -> None:
    with serving(user, "scripts/run", "--web", log=log, patience_s=BUILD_PATIENCE_S) as server:
        follow_the_link(server, log)


@contextmanager
def display() -> Iterator[str]:
    """An X server outside the root, so that its packages cannot stand in for the client's."""
    argv = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-ac", "-screen", "0", "640x480x24"]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, text=True) as screen:
        try:
            assert screen.stdout
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


def join_in_a_window(user: Root, log: Path) -> None:
    with display() as name:
        seated = replace(user, environment=[*user.environment, f"DISPLAY={name}"])
        with serving(seated, "scripts/run", "--play", log=log, patience_s=BUILD_PATIENCE_S) as run:
            check(comes_in(log, "host joined"), "scripts/run --play joins in a window")
            # Closing the window is to stop the server.
            (run.pid,) = (
                pid
                for pid in children(run.pid)
                if Path(f"/proc/{pid}/comm").read_text() == "hamlet-play\n"
            )


def test(user: Root) -> None:
    # The shell stays as process 1, to reap what the tests orphan.
    command = user.command("bash", "-c", "scripts/test; exit")
    done = subprocess.run(command, stdin=subprocess.DEVNULL, check=False)
    check(done.returncode == 0, "scripts/test passes")


def serve_without_the_clone(user: Root, log: Path) -> None:
    user.run("cmake", "--install", "build/release", "--prefix", PREFIX)
    shutil.rmtree(user.path / CLONE[1:])
    print("Installed, with the clone and its build deleted:")
    user = replace(user, folder="/tmp")
    with serving(user, f"{PREFIX}/bin/hamlet", "serve", log=log) as server:
        play(user, server, f"{PREFIX}/bin/hamlet-bot")


def try_source(base: Path, work: Path) -> None:
    readme = (TOP / "README.md").read_text()
    opening, first_steps = re.findall(r"^```sh\n(.*?)^```", readme, re.MULTILINE | re.DOTALL)
    commands = [line.split("#")[0].strip() for line in opening.splitlines()]
    check(
        commands == ["scripts/run --web", "scripts/run", "scripts/run --play", "scripts/test"],
        "the README opens with the commands that are tried here",
    )
    user, log = new_user(copy_of(base, work / "root")), work / "log"
    serve(user, first_steps, log)
    serve_the_page(user, log)
    join_in_a_window(user, log)
    test(user)
    serve_without_the_clone(user, log)
