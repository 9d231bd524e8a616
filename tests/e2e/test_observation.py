"""Watching a server from outside: ping, health, metrics and the log."""

import contextlib
import ctypes
import json
import os
import re
import resource
import shutil
import socket
import struct
import subprocess
import threading
import urllib.error
import urllib.request

import pytest
from programs import FLAT, PATIENCE_S, eventually

WATCHED = (*FLAT, "--metrics-port", 0)
REQUEST = b"\xff\xffhamlet?" + b"12345678"
PTRACE_DETACH, PTRACE_SEIZE, PTRACE_INTERRUPT = 17, 0x4206, 0x4207


def http_port(server):
    return int(re.search(r"http://127\.0\.0\.1:(\d+)", server.log())[1])


def get(server, path, body=None):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(f"http://127.0.0.1:{http_port(server)}{path}", body, PATIENCE_S) as reply:
            return reply.status, reply.read().decode().strip()
    except urllib.error.HTTPError as refusal:
        return refusal.code, refusal.read().decode().strip()


def metric(server, name):
    return float(re.search(rf"(?m)^hamlet_{re.escape(name)} (.*)", get(server, "/metrics")[1])[1])


def await_health(server, status, text):
    eventually(lambda: get(server, "/healthz") == (status, text))


@pytest.fixture
def udp():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as end:
        end.bind(("127.0.0.1", 0))
        end.settimeout(PATIENCE_S)
        yield end


def test_ping_shows_a_server_in_the_documented_bytes(home, udp):
    name = "é" * 32
    server = home.serve(*FLAT, "--name", name, "--max-players", 7)
    server.join("ada")
    reply = home.tool("ping", server.address, "--timeout", PATIENCE_S)
    assert (reply["name"], reply["players"], reply["max_players"]) == (name, 1, 7)
    assert home.run("--version").stdout == f"hamlet {reply['version']}\n"

    udp.connect(("127.0.0.1", server.port))
    udp.send(b"\xff\xffhamlet?tooshort".ljust(255, b"\0"))
    udp.send(REQUEST.ljust(256, b"\0"))
    texts = [struct.pack("<H", len(t)) + t for t in (reply["version"].encode(), name.encode())]
    numbers = struct.pack("<HHH", reply["protocol"], 1, 7)
    assert udp.recv(2000) == REQUEST.replace(b"?", b"!") + numbers + b"".join(texts)


def test_ping_repeats_and_believes_only_a_true_reply(home, udp):
    def answer():
        udp.recv(2000)
        request, asker = udp.recvfrom(2000)
        head = request[:17].replace(b"?", b"!", 1) + bytes(6) + b"\1\0v"
        for reply in (b"", head, head + b"\4\0\x1b[2J", head[:9] + bytes(18), head + b"\2\0me+"):
            udp.sendto(reply, asker)

    threading.Thread(target=answer, daemon=True).start()
    address = f"127.0.0.1:{udp.getsockname()[1]}"
    assert home.tool("ping", address, "--timeout", PATIENCE_S)["name"] == "me"
    silence = home.run("ping", address, "--timeout", 1)
    assert (silence.returncode, json.loads(silence.stdout)["error"]) == (1, "no_server")
    assert "from 1 to 65535" in home.refusal(2, "ping", "127.0.0.1:0")
    assert "wanted an address" in home.refusal(2, "ping", ":1")


def test_metrics_follow_what_happens(home):
    server = home.serve(*WATCHED, "--max-players", 1)
    server.join("ada")
    assert home.run(server.address, "--name", "bob", program="hamlet-bot").returncode == 1
    server.do("setblock 0 9 0 sand")
    eventually(lambda: metric(server, "chunks_stored") > 0)
    assert (metric(server, "players"), metric(server, "refusals_total")) == (1, 1)
    for name in ("sent_bytes_total", "commit_seconds_sum", "tick_seconds_count", "chunks_loaded"):
        assert metric(server, name) > 0, name
    assert get(server, "/other")[0] == 404
    assert get(server, "/metrics", b"posted")[0] == 405


@pytest.mark.skipif(not shutil.which("promtool"), reason="needs Prometheus's promtool")
def test_promtool_accepts_the_metrics(home):
    text = get(home.serve(*WATCHED), "/metrics")[1] + "\n"
    subprocess.run(["promtool", "check", "metrics"], input=text, text=True, check=True)


def test_health_fails_while_saving_does(home):
    server = home.serve(*WATCHED)
    await_health(server, 200, "ok")
    pid, unlimited = server.process.pid, resource.RLIM_INFINITY
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (1000, unlimited))
    server.send("setblock 0 9 0 sand")
    await_health(server, 503, "saving fails")
    assert metric(server, "commit_failures_total") > 0
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    await_health(server, 200, "ok")


@contextlib.contextmanager
def loop_thread_stopped(server):
    """As a debugger would: the other threads run on."""
    pid, ptrace = server.process.pid, ctypes.CDLL(None).ptrace
    if ptrace(PTRACE_SEIZE, pid, None, None) != 0:
        pytest.skip("this system does not let a process trace its child")
    assert ptrace(PTRACE_INTERRUPT, pid, None, None) == 0
    os.waitpid(pid, 0)
    try:
        yield
    finally:
        assert ptrace(PTRACE_DETACH, pid, None, None) == 0


def test_health_answers_while_the_loop_is_stuck_and_drops_silent_callers(home):
    server = home.serve(*WATCHED)
    await_health(server, 200, "ok")
    with socket.create_connection(("127.0.0.1", http_port(server)), PATIENCE_S) as silent:
        with loop_thread_stopped(server):
            await_health(server, 503, "ticks do not advance")
            assert metric(server, "healthy") == 0
        assert silent.recv(1) == b""
    await_health(server, 200, "ok")


def test_wrong_settings_leave_no_world(home):
    serve = ("serve", "--bind", "127.0.0.1", "--port", 0)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        said = home.refusal(1, *serve, "--metrics-port", taken.getsockname()[1])
    assert "Address already in use" in said
    assert "metrics_bind: wanted" in home.refusal(2, *serve, "--metrics-bind", "here")
    home.write("s.yaml", "metrics_bind: here")
    assert "metrics_bind: wanted" in home.refusal(2, "check", "--config", "s.yaml")
    assert "at most 64 bytes" in home.refusal(2, *serve, "--name", "x" * 65)
    assert not (home.path / "world").exists()


def test_the_log_can_be_json_lines(home):
    world = 'a "quoted"\nwörld'
    server = home.serve(*FLAT, "--log-format", "json", world=world)
    again = ("serve", "--bind", "127.0.0.1", "--port", 0, "--world", world, "--log-format=json")
    last_word = json.loads(home.refusal(1, *again).splitlines()[-1])
    assert (last_word["level"], "in use" in last_word["message"]) == ("error", True)
    server.finish()
    entries = [json.loads(line) for line in server.log().splitlines()]
    assert all(list(entry) == ["time", "level", "message"] for entry in entries)
    assert any('a "quoted"?wörld' in entry["message"] for entry in entries)
