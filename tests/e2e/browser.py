"""Headless Chromium, driven through its DevTools pipe with real key, mouse and touch events."""

import base64
import io
import json
import os
import queue
import shutil
import threading
import time

import pytest
from PIL import Image
from programs import BUILD, PATIENCE_S, Process, eventually

FLAGS = """--headless --remote-debugging-pipe --use-angle=swiftshader --enable-unsafe-swiftshader
    --no-first-run --disable-background-networking --disable-component-update --disable-sync
    --disable-quic --disable-dev-shm-usage --no-proxy-server"""
# No name but the tests' own is looked up.
HOSTS = "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
WATCH_TITLE = """new MutationObserver(
    () => /^Hamlet: \\S+ at \\S+$/.test(document.title) && landShows(""))
    .observe(document, {subtree: true, childList: true, characterData: true})"""
SHIFT, CONTROL = 8, 2

needs_page = pytest.mark.skipif(
    not (BUILD / "share/hamlet-web/play.wasm.gz").exists(), reason="this build has no page"
)


class Browser(Process):
    """Each `profile` is another computer."""

    def __init__(self, home, *flags, profile="profile"):
        commands, self.commands = os.pipe()
        self.answers, answers = os.pipe()
        argv = [shutil.which("chromium"), *FLAGS.split(), HOSTS, *flags]
        argv += [f"--user-data-dir={home.path / profile}", *["--no-sandbox"] * (os.geteuid() == 0)]
        # Chromium reads descriptor 3, and writes 4.
        shell = f'exec "$@" 100<&{commands} 101>&{answers} 3<&100 4>&101'
        super().__init__(home, ["bash", "-c", shell, "-", *argv], pass_fds=(commands, answers))
        os.close(commands)
        os.close(answers)
        self.replies, self.events, self.asked, self.awaited = queue.Queue(), [], 0, 0
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        rest = b""
        while part := os.read(self.answers, 1 << 20):
            *whole, rest = (rest + part).split(b"\0")
            for message in map(json.loads, whole):
                (self.replies.put if "id" in message else self.events.append)(message)

    def send(self, method, session=None, **params):
        """Its reply is checked by the next call."""
        self.asked += 1
        self.awaited += 1
        request = {"id": self.asked, "method": method, "params": params}
        request |= {"sessionId": session} if session else {}
        os.write(self.commands, json.dumps(request).encode() + b"\0")

    def call(self, method, session=None, **params):
        self.send(method, session, **params)
        replies = [self.replies.get(timeout=PATIENCE_S) for _ in range(self.awaited)]
        self.awaited = 0
        assert all("result" in reply for reply in replies), (method, replies)
        return max(replies, key=lambda reply: reply["id"])["result"]

    def finish(self):
        if not self.killed:
            self.call("Browser.close")
            self.wait()
            self.killed = True


class Tab:
    """Places are in the game's units from the middle of the window, as its panels are."""

    def __init__(self, browser, size=(400, 240), density=1, phone=False):
        self.browser, self.phone = browser, phone
        self.target = browser.call("Target.createTarget", url="about:blank")["targetId"]
        attached = browser.call("Target.attachToTarget", targetId=self.target, flatten=True)
        self.session = attached["sessionId"]
        for domain in ("Network", "Runtime", "Log", "Page"):
            self.call(f"{domain}.enable")
        self.call("Runtime.addBinding", name="landShows")
        self.call("Page.addScriptToEvaluateOnNewDocument", source=WATCH_TITLE)
        self.call("Emulation.setTouchEmulationEnabled", enabled=phone)
        self.resize(size, density)
        self.mouse, self.fingers = (0, 0), {}

    def call(self, method, **params):
        return self.browser.call(method, self.session, **params)

    def heard(self, method):
        events = list(self.browser.events)
        mine = (event for event in events if event.get("sessionId") == self.session)
        return [event["params"] for event in mine if event["method"] == method]

    def evaluate(self, script):
        answer = self.call(
            "Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True
        )
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def resize(self, size, density=1):
        self.size = size
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": density}
        self.call("Emulation.setDeviceMetricsOverride", mobile=self.phone, **metrics)

    def open(self, url):
        loads = len(self.heard("Page.loadEventFired"))
        self.call("Page.navigate", url=url)
        eventually(lambda: len(self.heard("Page.loadEventFired")) > loads)
        return self

    def faults(self):
        """What the page threw, what its security policy refused, and what WebGL found wrong."""
        entries = (params["entry"] for params in self.heard("Log.entryAdded"))
        return self.heard("Runtime.exceptionThrown") + [
            entry
            for entry in entries
            if (entry["source"], entry["level"]) in {("security", "error"), ("javascript", "error")}
            or "INVALID_" in entry["text"]
        ]

    def bytes_before_the_land(self):
        """Over HTTP, headers included, and over the WebSocket."""
        self.await_screen()
        events = [event for event in self.browser.events if event.get("sessionId") == self.session]
        total = 0
        for event in events:
            method, params = event["method"], event["params"]
            if method == "Runtime.bindingCalled":
                return total
            if method == "Network.loadingFinished":
                total += params["encodedDataLength"]
            if method == "Network.webSocketFrameReceived":
                total += 4 + len(base64.b64decode(params["response"]["payloadData"]))
        raise AssertionError("the land never showed")

    def await_quiet(self):
        """Until no land has come for longer than the cache waits to save."""

        def land():
            frames = self.heard("Network.webSocketFrameReceived")
            # Smaller ones may be creatures, which never rest.
            return sum(len(frame["response"]["payloadData"]) > 2000 for frame in frames)

        eventually(lambda: land() == (time.sleep(4) or land()))

    def shows(self, screen=""):
        """Whether the title names that screen; with none, whether the player is in the world."""
        assert not self.faults()
        heading, _, shown = self.evaluate("document.title").partition(" - ")
        return shown == screen and (screen or heading.startswith("Hamlet: "))

    def await_screen(self, screen=""):
        eventually(lambda: self.shows(screen))
        self.await_frames()

    def await_frames(self, count=2):
        for _ in range(count):
            self.evaluate("new Promise(requestAnimationFrame)")

    def picture(self):
        self.await_frames()
        data = self.call("Page.captureScreenshot")["data"]
        return Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB")

    def units(self):
        """The window's size in the game's units."""
        pixels = self.evaluate("[game.width, game.height]")
        scale = max(min(pixels[0] // 400, pixels[1] // 240), 1)
        return pixels[0] // scale, pixels[1] // scale

    def point(self, x, y):
        width, height = self.units()
        return self.size[0] * (0.5 + x / width), self.size[1] * (0.5 + y / height)

    def key(self, code, down, modifiers=0):
        letter = code[-1].lower() if code.startswith(("Key", "Digit")) else ""
        self.call(
            "Input.dispatchKeyEvent",
            type="keyDown" if down else "keyUp",
            code=code,
            key=letter or code,
            text=letter if down and not modifiers else "",
            windowsVirtualKeyCode=ord(letter.upper()) if letter else 0,
            modifiers=modifiers,
        )

    def press(self, *codes, modifiers=0):
        for code in codes:
            self.key(code, True, modifiers)
            self.key(code, False, modifiers)

    def type(self, text):
        eventually(lambda: self.evaluate("document.activeElement.id") == "typing")
        self.call("Input.insertText", text=text)
        self.await_frames()

    def button(self, down, button="left", modifiers=0):
        kind = "mousePressed" if down else "mouseReleased"
        event = dict(
            zip("xy", self.mouse, strict=True), button=button, modifiers=modifiers, clickCount=1
        )
        self.call("Input.dispatchMouseEvent", type=kind, **event)

    def move_mouse(self, x, y):
        self.mouse = x, y
        self.call("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)

    def click(self, x=None, y=None, **how):
        if x is not None:
            self.move_mouse(*self.point(x, y))
        self.button(True, **how)
        self.button(False, **how)
        self.await_frames()

    def touch(self, finger, x, y):
        """Puts a finger down, or moves it."""
        kind = "touchMove" if finger in self.fingers else "touchStart"
        self.fingers[finger] = dict(zip("xy", self.point(x, y), strict=True), id=finger)
        self.call("Input.dispatchTouchEvent", type=kind, touchPoints=[*self.fingers.values()])

    def lift(self, finger):
        self.call(
            "Input.dispatchTouchEvent", type="touchEnd", touchPoints=[self.fingers.pop(finger)]
        )

    def tap(self, x, y):
        """In one go, or a busy machine would make a long press of it."""
        finger = [dict(zip("xy", self.point(x, y), strict=True), id=9)]
        down = {"type": "touchStart", "touchPoints": [*self.fingers.values(), *finger]}
        self.browser.send("Input.dispatchTouchEvent", self.session, **down)
        self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=finger)
        self.await_frames()


def play(browser, server, name="ada", shows="", horizon=0, **screen):
    """With a view of one chunk and no horizon, as the picture is drawn in software."""
    tab = Tab(browser, **screen)
    settings = f"view = 1\\nhorizon = {horizon}"
    short_view = f"if (location.port) localStorage['/hamlet/settings.txt'] ??= '{settings}'"
    tab.call("Page.addScriptToEvaluateOnNewDocument", source=short_view)
    tab.open(f"http://{server.address}/" + (f"?name={name}" if name else ""))
    tab.await_screen(shows if name else "Start")
    return tab
