"""The console and ctl's prompt in a real terminal: tmux, running a shell with job control."""

import contextlib
import os
import shlex
import signal
import subprocess
import termios
from pathlib import Path

import pytest
from plugin_kit import PING, serve
from programs import FLAT, eventually

COLUMNS = 60
SERVE = ("serve", "--bind", "127.0.0.1", "--port", 0, *FLAT)


class Window:
    """Unlike bash, dash never mends a terminal that a program has left in the wrong mode."""

    def __init__(self, home):
        self.home, self.pid = home, None
        self.tmux("new-session", "-d", "-x", COLUMNS, "-y", 200, "env PS1='$ ' dash -i")
        self.await_end("$")
        self.tty = os.open(self.tmux("display", "-p", "#{pane_tty}").strip(), os.O_NOCTTY)
        self.plain_modes = self.modes()

    def tmux(self, *args):
        argv = ["tmux", "-u", "-S", "tmux.sock", "-f", "/dev/null", *map(str, args)]
        return subprocess.check_output(argv, cwd=self.home.path, env=self.home.env, text=True)

    def rows(self):
        return [row.rstrip() for row in self.tmux("capture-pane", "-p").rstrip().split("\n")]

    def modes(self):
        return termios.tcgetattr(self.tty)

    def type(self, text):
        self.tmux("send-keys", "-l", "--", text)

    def await_end(self, *rows):
        try:
            eventually(lambda: self.rows()[-len(rows) :] == list(rows))
        except AssertionError:
            pytest.fail(f"wanted {rows} at the end of:\n" + "\n".join(self.rows()))

    def await_text(self, text):
        eventually(lambda: text in "".join(self.rows()))

    def start(self, *args, ending=""):
        command = shlex.join(self.home.command("hamlet", *args))
        self.home.write("start", f"echo $$ >pid; exec {command}")
        self.type(f"sh start {ending}\r")
        written = self.home.path / "pid"
        eventually(lambda: written.exists() and written.read_text())
        self.pid = int(written.read_text())
        written.unlink()

    def state(self):
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):
            return Path(f"/proc/{self.pid}/stat").read_text().rpartition(") ")[2][0]
        return "Z"

    def await_exit(self, status):
        eventually(lambda: self.state() == "Z")
        self.type("echo status $?\r")
        self.await_text(f"status {status}")
        assert self.modes() == self.plain_modes


@pytest.fixture
def window(home):
    home.env.pop("TMUX", None)
    window = Window(home)
    yield window
    if window.pid and window.state() != "Z":
        os.kill(window.pid, signal.SIGKILL)
    os.close(window.tty)
    with contextlib.suppress(subprocess.CalledProcessError):
        window.tmux("kill-server")


def test_the_console_edits_completes_and_keeps_its_line_under_the_log(home, window):
    window.start(*SERVE)
    window.await_end("hamlet>")
    window.type("setb\t0 9 0 cobblestone_typo\x17gla\t")
    window.await_end("hamlet> setblock 0 9 0 glass")
    window.type("\r")
    window.await_end("Changed 1 block.", "hamlet>")
    window.type("\x1b[A\x01\x1b[3~g\x05\x17\r")
    window.await_end("The block is glass.", "hamlet>")
    window.type("forcel\t\t")
    window.await_end("add     remove  list", "hamlet> forceload")

    long = "hamlet> # " + "é" * COLUMNS
    window.type("\x15" + long[8:] + "\x1b[D" * 3)
    window.await_end(long[:COLUMNS], long[COLUMNS:])
    home.tool("ctl", "--json", "backup", "copy")
    window.await_text("backed up to")
    window.type("X")
    window.await_end(long[:COLUMNS], long[COLUMNS:-3] + "Xééé")
    assert sum("é" in row for row in window.rows()) == 2

    window.type("\x15\x04getblock 0 0 0\r")
    window.await_end("The block is bedrock.", "hamlet>")
    window.type("half a line\x03")
    window.await_exit(0)


def test_the_server_runs_on_in_the_background_of_a_shell(home, window):
    window.type("stty tostop\r")
    eventually(lambda: window.modes() != window.plain_modes)
    window.plain_modes = window.modes()
    window.start(*SERVE, ending="&")
    window.await_text("listening on")
    window.type("echo for the $((1 + 1))nd\r")
    window.await_text("for the 2nd")
    assert window.modes() == window.plain_modes
    window.type("fg\r")
    window.await_end("hamlet>")
    window.type("getblock 0 3")
    window.await_end("hamlet> getblock 0 3")

    window.type("\x1a")
    window.await_end("$")
    assert window.modes() == window.plain_modes
    window.type("bg\r")
    home.tool("ctl", "--json", "setblock", 0, 3, 0, "sand")
    assert window.modes() == window.plain_modes
    window.type("fg\r")
    window.await_end("hamlet> getblock 0 3")
    window.type(" 0\r")
    window.await_end("The block is sand.", "hamlet>")
    window.type("stop\r")
    window.await_exit(0)


def test_closing_the_terminal_saves_and_stops(home, window):
    window.start(*SERVE)
    window.await_end("hamlet>")
    window.tmux("kill-server")
    eventually(lambda: window.state() == "Z")
    assert sorted(os.listdir(home.path / "world")) == ["lock", "server.key", "world.db"]


def test_ctl_completes_names_and_restores_the_terminal_however_it_ends(home, window):
    home.serve(*FLAT).join("Adalbert")
    window.start("ctl")
    window.await_end("hamlet>")
    window.type("giv\tad\thamm\t")
    window.await_end("hamlet> give Adalbert hammer")
    window.type("\x15getblock 0 0 0\r")
    window.await_end("The block is bedrock.", "hamlet>")
    window.type("\x04")
    window.await_exit(0)
    for number in (signal.SIGINT, signal.SIGTERM):
        window.start("ctl")
        window.await_end("hamlet>")
        assert window.modes() != window.plain_modes
        os.kill(window.pid, number)
        window.await_exit(128 + number)


def test_completion_knows_plugins_commands_and_what_they_hide(home, window):
    serve(home, mine=PING + PING.replace("ping", "give")).join("Adalbert")
    window.start("ctl")
    window.await_end("hamlet>")
    window.type("pin\tX")
    window.await_end("hamlet> ping X")
    window.type("\x15giv\tad\tX")
    window.await_end("hamlet> give adX")
    window.type("\x15hamlet:giv\tad\t")
    window.await_end("hamlet> hamlet:give Adalbert")
