"""A screen of its own for hamlet-play, and real key and mouse events."""

import subprocess

from PIL import Image
from programs import PATIENCE_S, Process, eventually

WIDTH, HEIGHT = 400, 240
DEGREES_PER_COUNT = 0.15
LEFT, RIGHT = 1, 3


class Screen(Process):
    def __init__(self, home):
        size = f"{WIDTH}x{HEIGHT}x24"
        argv = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", size]
        super().__init__(home, argv)
        home.env.update(DISPLAY=f":{self.line()}", SDL_VIDEODRIVER="x11", LP_NUM_THREADS="1")
        home.env["SDL_AUDIODRIVER"] = "none"  # which is no driver, so there is no device
        home.env["XDG_CACHE_HOME"] = str(home.path / "cache")
        # Mesa 25, and D-Bus under SDL, lose memory of their own. We allocate under neither.
        known = home.write("leaks", "leak:libGLX_mesa.so\nleak:libgallium\nleak:libdbus-1.so\n")
        home.env["LSAN_OPTIONS"] = f"suppressions={known}:print_suppressions=0"

    def finish(self):
        self.process.terminate()
        self.wait()


class Window(Process):
    def __init__(self, home, address, name):
        flags = ("--name", name, "--width", WIDTH, "--height", HEIGHT, "--view", 1, "--horizon", 0)
        super().__init__(home, home.command("hamlet-play", address, *flags))
        self.heading = f"Hamlet: {name} at {address}"

    def xdotool(self, *words, check=True):
        return subprocess.run(
            ["xdotool", *map(str, words)],
            env=self.home.env,
            capture_output=True,
            text=True,
            timeout=PATIENCE_S,
            check=check,
        ).stdout

    def shows(self, screen=""):
        """Whether the title names that screen; with none, whether the player is in the world."""
        assert self.process.poll() is None, self.log()
        title = self.xdotool("search", "--name", "^Hamlet", "getwindowname", check=False)
        return title.strip() == self.heading + (screen and f" - {screen}")

    def await_screen(self, screen=""):
        eventually(lambda: self.shows(screen))

    def turn(self, right, up):
        counts = (round(degrees / DEGREES_PER_COUNT) for degrees in (right, -up))
        self.xdotool("mousemove_relative", "--", *counts)

    def click_until(self, button, holds):
        """A click does nothing until the window has heard of what the test has set up."""
        eventually(lambda: holds() or self.xdotool("click", button))

    def picture(self):
        self.xdotool("key", "F2")
        taken = []

        def is_whole():
            for path in self.home.path.glob("hamlet-*.png"):
                if path.read_bytes()[-8:-4] == b"IEND":
                    taken.append(Image.open(path).convert("RGB"))
                    path.unlink()
            return taken

        eventually(is_whole)
        return taken[0]

    def finish(self, status=0):
        if not self.killed:
            self.process.terminate()
            assert self.wait() == status, self.log()
            self.killed = True
