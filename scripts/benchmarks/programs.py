"""Runs the Release programs as a user would, on loopback and away from the user's own files."""

import ctypes
import json
import os
import queue
import subprocess
import tempfile
import threading
import time
from pathlib import Path
from typing import IO, Any, Self

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build/release"
HAMLET, BOT = BUILD / "bin/hamlet", BUILD / "bin/hamlet-bot"
PATIENCE_S = 90
SEEDS = (1, 2, 3)

Reply = dict[str, Any]


class Failure(Exception):
    """A measurement could not be made. A missed target is not one."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Failure(otherwise)


def accepted(line: str) -> Reply:
    reply: Reply = json.loads(line)
    require(reply["ok"], line)
    return reply


class Lab:
    """A temporary folder, and the processes started in it. Leaving it ends them."""

    def __init__(self) -> None:
        self.folder = tempfile.TemporaryDirectory(prefix="hamlet-bench-")
        self.path = Path(self.folder.name)
        self.env = {"HOME": str(self.path), "XDG_CONFIG_HOME": str(self.path), "LC_ALL": "C"}
        self.processes: list[Process] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in reversed(self.processes):
            process.kill()
        self.folder.cleanup()

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.path))

    def run(self, *argv: object) -> None:
        done = subprocess.run(
            list(map(str, argv)),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            cwd=self.path,
            env=self.env,
            timeout=PATIENCE_S,
            check=False,
        )
        require(done.returncode == 0, f"{argv[0]} failed: {done.stderr[-500:]}")


class Process:
    """A program that answers lines with lines."""

    def __init__(self, lab: Lab, *argv: object) -> None:
        self.lab = lab
        self.log = lab.new_folder() / "log"
        with self.log.open("w") as log:
            self.started_s = time.monotonic()
            self.child = subprocess.Popen(
                list(map(str, argv)),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                cwd=lab.path,
                env=lab.env,
            )
        lab.processes.append(self)
        self.lines: queue.Queue[str] = queue.Queue()
        threading.Thread(target=self._read, args=(self.child.stdout,), daemon=True).start()

    def _read(self, output: IO[str]) -> None:
        for line in output:
            self.lines.put(line)
        self.lines.put("")

    def line(self) -> str:
        try:
            line = self.lines.get(timeout=PATIENCE_S)
        except queue.Empty:
            raise Failure(f"{self.child.args!r} was silent for {PATIENCE_S} s") from None
        if not line:
            raise Failure(f"{self.child.args!r} ended: {self.log.read_text()[-500:]}")
        return line.strip()

    def do(self, text: str) -> Reply:
        print(text, file=self.child.stdin, flush=True)
        return accepted(self.line())

    def cpu_s(self) -> float:
        """User and system time of all its threads, more finely than /proc gives it."""
        clock = ctypes.c_int()
        error = ctypes.CDLL(None).clock_getcpuclockid(self.child.pid, ctypes.byref(clock))
        require(not error, f"cannot read a program's CPU time: {os.strerror(error)}")
        return time.clock_gettime(clock.value)

    def resident_kib(self) -> float:
        pages = int(Path(f"/proc/{self.child.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGESIZE") / 1024

    def kill(self) -> None:
        self.child.kill()
        self.child.wait()


class Server(Process):
    def __init__(self, lab: Lab, *flags: object, seed: int = 1, world: Path | None = None) -> None:
        self.world = world or lab.new_folder()
        place = ("--world", self.world, "--seed", seed, "--bind", "127.0.0.1", "--port", 0)
        super().__init__(lab, HAMLET, "serve", *place, *flags)
        self.address = self.line().removeprefix("listening on ")
        self.start_ms = (time.monotonic() - self.started_s) * 1000
        self.port = int(self.address.split(":")[1])

    def console(self) -> Process:
        return Process(self.lab, HAMLET, "ctl", "--world", self.world, "--json")

    def join(self, name: str) -> Process:
        bot = Process(self.lab, BOT, self.address, "--name", name)
        accepted(bot.line())
        return bot

    def swarm(self, count: int, seconds: int, scheme: str = "") -> Process:
        """Players that the server has not seen before. Its one line is the report."""
        key = self.lab.new_folder() / "key"
        flags = ("--swarm", count, "--seconds", seconds, "--key", key)
        return Process(self.lab, BOT, scheme + self.address, *flags)

    def stop(self) -> None:
        self.child.terminate()
        require(self.child.wait(PATIENCE_S) == 0, "the server did not stop cleanly")


def room_for(players: int) -> tuple[object, ...]:
    """A server's flags for that many creative players from one address."""
    return ("--mode", "creative", "--max-players", players, "--max-per-address", players)
