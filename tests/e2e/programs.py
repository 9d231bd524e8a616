"""Runs the built programs as a user would, away from the user's own files."""

import json
import os
import queue
import subprocess
import threading
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("HAMLET_TEST_BUILD", ROOT / "build/test"))
FLAT = ("--terrain", "flat", "--villages", "false", "--seed", "1")
PATIENCE_S = 60
# Sanitizers exit with 1 by default, which is also the status of a plain refusal.
SANITIZER_STATUS = 99


def ok(reply):
    assert reply["ok"] is True, reply
    return reply


def eventually(holds):
    deadline = time.monotonic() + PATIENCE_S
    while not holds():
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.05)


class Home:
    """A folder to work in, and the processes started there."""

    def __init__(self, path):
        self.path = path
        self.programs = BUILD / "bin"
        self.processes = []
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(("HAMLET_", "AGONES_"))}
        self.env.update(HOME=str(path), XDG_CONFIG_HOME=str(path / "config"))
        for sanitizer in ("ASAN", "UBSAN", "TSAN"):
            self.env[f"{sanitizer}_OPTIONS"] = f"exitcode={SANITIZER_STATUS}"

    def command(self, program, *args):
        return [str(self.programs / program), *map(str, args)]

    def run(self, *args, program="hamlet", stdin=""):
        done = subprocess.run(
            self.command(program, *args),
            input=stdin,
            capture_output=True,
            text=True,
            cwd=self.path,
            env=self.env,
            timeout=PATIENCE_S * 3,
            check=False,
        )
        assert done.returncode in (0, 1, 2), done.stderr
        return done

    def tool(self, *args):
        """The reply of a command that must succeed."""
        done = self.run(*args)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def refusal(self, status, *args, program="hamlet"):
        """What a command that must fail with `status` says on standard error."""
        done = self.run(*args, program=program)
        assert done.returncode == status, done
        return done.stderr

    def write(self, name, text):
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def serve(self, *flags, **options):
        return Server(self, *flags, **options)

    def close(self):
        """Ends everything cleanly, newest first, so that leaks and crashes show."""
        try:
            for process in reversed(self.processes):
                process.finish()
        finally:
            for process in self.processes:
                process.kill()


class Process:
    def __init__(self, home, argv, **options):
        self.home = home
        self.log_path = home.path / f"log-{len(home.processes)}"
        options.setdefault("stdin", subprocess.PIPE)
        with self.log_path.open("w") as log:
            self.process = subprocess.Popen(
                argv,
                stdout=subprocess.PIPE,
                stderr=log,
                cwd=home.path,
                env=home.env,
                text=True,
                **options,
            )
        self.killed = False
        home.processes.append(self)
        self.lines = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            self.lines.put(line.rstrip("\n"))
        self.lines.put(None)

    def log(self):
        return self.log_path.read_text()

    def line(self):
        line = self.lines.get(timeout=PATIENCE_S)
        assert line is not None, f"the program ended: {self.log()}"
        return line

    def send(self, text):
        self.process.stdin.write(text + "\n")
        self.process.stdin.flush()

    def wait(self):
        return self.process.wait(PATIENCE_S)

    def kill(self):
        self.killed = True
        self.process.kill()
        self.process.wait()

    def finish(self):
        self.kill()

    def do(self, text):
        return ok(self.ask(text))


class Server(Process):
    def __init__(self, home, *flags, world="world", **options):
        self.world = home.path / world
        argv = ("serve", "--world", self.world, "--bind", "127.0.0.1", "--port", 0, *flags)
        super().__init__(home, home.command("hamlet", *argv), **options)
        self.address = self.line().removeprefix("listening on ")
        self.port = int(self.address.split(":")[1])

    def ask(self, text):
        return json.loads(
            self.home.run("ctl", "--world", self.world, "--json", *text.split()).stdout
        )

    def block(self, x, y, z):
        return self.do(f"getblock {x} {y} {z}")["block"]

    def join(self, name, *flags):
        bot = Bot(self, name, *flags)
        ok(bot.joined)
        return bot

    def finish(self):
        if not self.killed:
            self.process.terminate()
            assert self.wait() == 0, self.log()


class Bot(Process):
    def __init__(self, server, name, *flags):
        self.server, self.name = server, name
        argv = server.home.command("hamlet-bot", server.address, "--name", name, *flags)
        super().__init__(server.home, argv)
        self.joined = json.loads(self.line())

    def ask(self, text):
        self.send(text)
        return json.loads(self.line())

    def block(self, x, y, z):
        return self.do(f"block {x} {y} {z}")["block"]

    def stand(self, x, y, z):
        """Puts the feet in the middle of that cell."""
        self.server.do(f"tp {self.name} {x + 0.5} {y} {z + 0.5}")
        self.do("sync")

    def finish(self):
        if not self.killed:
            self.process.stdin.close()
            assert self.wait() in (0, 1), self.log()
