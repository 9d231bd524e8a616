"""The server under Agones, against a stand-in for the sidecar."""

import ctypes
import fcntl
import json
import os
import resource
import shutil
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import groupby
from pathlib import Path

import pytest
from programs import FLAT, eventually

VARIABLE = "AGONES_SDK_HTTP_PORT"
COUNTER = "/v1beta1/counters/players"
# Ready is asked for, and granted later by Agones's controller.
STATES = {"/ready": "RequestReady", "/allocate": "Allocated", "/shutdown": "Shutdown"}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def parse_request(self):
        """Takes every method, so that a wrong one is noted too."""
        parsed = super().parse_request()
        setattr(self, f"do_{self.command}", self.reply)
        return parsed

    def reply(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, answer = self.server.take(self.command, self.path, self.headers, body)
        text = json.dumps(answer).encode()
        try:
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(text)))
            self.end_headers()
            self.wfile.write(text)
        except ConnectionError:  # the server gave up waiting
            self.close_connection = True

    def log_message(self, *_):
        pass


class Sidecar(ThreadingHTTPServer):
    """The part of Agones 1.57's REST reference that Hamlet needs. All else is a mistake.

    It holds its port from the start, and refuses connections until `listen`.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.server_bind()
        self.listening = False
        self.state = "Scheduled"
        self.counter = {"count": 0, "capacity": 1}
        self.calls, self.mistakes = [], []
        self.grants_ready = True
        self.faults = {}  # path: function, which may return an answer in the place of the real one
        self.awake = threading.Event()
        self.awake.set()

    def listen(self):
        self.server_activate()
        self.listening = True
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def close(self):
        self.awake.set()
        if self.listening:
            self.shutdown()
        self.server_close()

    def take(self, method, path, headers, body):
        self.calls.append(path)
        self.awake.wait()
        try:
            if body and headers["Content-Type"] != "application/json":
                raise ValueError("not JSON")
            answer = self.faults[path]() if path in self.faults else None
            return answer or (200, self.obey(method, path, json.loads(body) if body else None))
        except ValueError as mistake:
            self.mistakes.append((method, path, body, mistake))
            return 400, {"code": 3, "message": str(mistake)}

    def obey(self, method, path, body):
        if (method, path, body) == ("GET", "/gameserver", None):
            if self.state == "RequestReady" and self.grants_ready:
                self.state = "Ready"
            return {"object_meta": {"name": "local"}, "status": {"state": self.state}}
        if method == "POST" and path in (*STATES, "/health") and body == {}:
            self.state = STATES.get(path) or self.state
            return {}
        if (method, path) == ("PATCH", COUNTER) and isinstance(body, dict) and body:
            if not all(key in self.counter and isinstance(body[key], str) for key in body):
                raise ValueError("wanted count and capacity, as strings")
            counter = self.counter | {key: int(text) for key, text in body.items()}
            if not 0 <= counter["count"] <= counter["capacity"]:
                raise ValueError("out of range")
            self.counter = counter
            return {"name": "players"} | {key: str(number) for key, number in counter.items()}
        raise ValueError("not in the reference")

    def steps(self):
        """The changes of state that were asked for, without retries."""
        return [path for path, _ in groupby(path for path in self.calls if path in STATES)]

    def wait_for(self, path, more):
        wanted = self.calls.count(path) + more
        eventually(lambda: self.calls.count(path) >= wanted)

    def wait_for_counter(self, count, capacity):
        eventually(lambda: self.counter == {"count": count, "capacity": capacity})


@pytest.fixture
def sidecar(home):
    sidecar = Sidecar()
    home.env[VARIABLE] = str(sidecar.server_port)
    yield sidecar
    try:
        home.close()
    finally:
        home.processes.clear()
        sidecar.close()
    assert sidecar.mistakes == []


@contextmanager
def loop_stuck(server):
    """Halts the loop's thread alone, where SIGSTOP would halt them all."""
    seize, interrupt, detach = 0x4206, 0x4207, 17
    libc = ctypes.CDLL(None, use_errno=True)

    def ptrace(request):
        result = libc.ptrace(request, server.process.pid, None, None)
        assert result == 0, os.strerror(ctypes.get_errno())

    ptrace(seize)
    ptrace(interrupt)
    os.waitpid(server.process.pid, 0)
    try:
        yield
    finally:
        ptrace(detach)


def ticks(server):
    return server.do("time")["time"]


def has_curl(server):
    return "libcurl" in Path(f"/proc/{server.process.pid}/maps").read_text()


def test_ready_then_allocated_then_shut_down_after_the_save(home, sidecar):
    def keep_the_world():
        with (server.world / "lock").open() as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        shutil.copytree(server.world, home.path / "at-shutdown")

    def lose_one():
        del sidecar.faults["/allocate"]
        return 200, {}

    # Were this proxy used, the sidecar would be asked for whole URLs, and note them as mistakes.
    home.env.update(http_proxy=f"http://127.0.0.1:{sidecar.server_port}", no_proxy="", NO_PROXY="")
    sidecar.faults = {"/shutdown": keep_the_world, "/allocate": lose_one}
    sidecar.grants_ready = False
    sidecar.listen()
    server = home.serve(*FLAT)
    assert has_curl(server)
    eventually(lambda: sidecar.state == "RequestReady")
    sidecar.wait_for("/gameserver", 2)
    assert sidecar.steps() == ["/ready"]
    sidecar.grants_ready = True
    eventually(lambda: "the server is allocated" in server.log())
    assert sidecar.state == "Allocated"

    server.join("ada").stand(5, 4, 7)
    server.finish()
    assert sidecar.steps() == ["/ready", "/allocate", "/shutdown"]
    assert sidecar.calls[-1] == "/shutdown"
    assert not (home.path / "at-shutdown/world.db-wal").exists()
    del home.env[VARIABLE]
    copy = home.serve(world="at-shutdown")
    assert copy.do("player ada")["pos"] == [5.5, 4, 7.5]
    assert not has_curl(copy)


def test_a_late_sidecar_is_retried_and_logged_once(home, sidecar):
    server = home.serve(*FLAT)
    eventually(lambda: "Agones: no answer" in server.log())
    before = ticks(server)
    eventually(lambda: ticks(server) > before + 25)
    assert server.log().count("Agones") == 1
    sidecar.listen()
    eventually(lambda: sidecar.state == "Allocated" and "the sidecar answers" in server.log())
    sidecar.wait_for_counter(0, 200)


def test_a_hanging_sidecar_holds_up_neither_play_nor_the_exit(home, sidecar):
    sidecar.awake.clear()
    sidecar.listen()
    server = home.serve(*FLAT, "--mode", "creative")
    eventually(lambda: sidecar.calls)
    ada = server.join("ada")
    ada.do("place 1 4 1 glass")
    assert server.block(1, 4, 1) == "glass"

    def ticks_within_one_call():
        calls, before = list(sidecar.calls), ticks(server)
        eventually(lambda: ticks(server) > before + 1)
        # No pause follows this call: the next comes as soon as it is given up.
        return calls[-1] == "/gameserver" and sidecar.calls == calls

    eventually(ticks_within_one_call)
    eventually(lambda: len(sidecar.calls) >= 3)
    server.finish()
    assert server.log().count("Agones: no answer") == 1
    assert "Agones was not told of the shutdown" in server.log()


def test_health_stops_while_the_loop_is_stuck(home, sidecar):
    # While Ready is withheld, each round of calls shows as a look at the state.
    sidecar.grants_ready = False
    sidecar.listen()
    server = home.serve(*FLAT)
    sidecar.wait_for("/health", 1)
    with loop_stuck(server):
        sidecar.wait_for("/gameserver", 2)
        healthy = sidecar.calls.count("/health")
        sidecar.wait_for("/gameserver", 2)
        assert sidecar.calls.count("/health") == healthy
    sidecar.wait_for("/health", 1)


def test_the_counter_follows_the_players_and_the_limit(home, sidecar):
    home.write("server.yaml", "max_players: 5")
    sidecar.faults[COUNTER] = lambda: (500, {"code": 2, "message": "counter not found: players"})
    sidecar.listen()
    server = home.serve(*FLAT, "--config", "server.yaml")
    ada, _ = server.join("ada"), server.join("bob")
    eventually(lambda: sidecar.state == "Allocated" and sidecar.calls.count(COUNTER) >= 3)
    assert server.log().count("status 500: counter not found: players") == 1
    sidecar.faults.clear()
    sidecar.wait_for_counter(2, 5)
    home.write("server.yaml", "max_players: 1")
    server.do("reload")
    sidecar.wait_for_counter(2, 2)
    ada.finish()
    sidecar.wait_for_counter(1, 1)


def test_a_failed_save_is_not_reported_as_a_shutdown(home, sidecar):
    sidecar.listen()
    server = home.serve(*FLAT)
    server.killed = True
    sidecar.wait_for("/health", 1)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1000, 1000))
    assert server.ask("stop")["error"] == "unsaved"
    assert server.wait() == 1
    assert "/shutdown" not in sidecar.calls


def test_a_server_that_cannot_start_says_nothing(home, sidecar):
    sidecar.listen()
    home.write("world", "not a folder")
    assert home.run("serve", "--bind", "127.0.0.1", "--port", 0).returncode != 0
    assert sidecar.calls == []


@pytest.mark.parametrize("value", ["", "0", "65536", "9358/ready"])
def test_a_wrong_port_is_refused(home, value):
    home.env[VARIABLE] = value
    refusal = home.refusal(2, "serve", "--bind", "127.0.0.1", "--port", 0)
    assert f"{VARIABLE}: wanted a whole number from 1 to 65535" in refusal
    assert not (home.path / "world").exists()
