"""Many players at once: scattered, in one crowd, and coming and going."""

import sys
import time
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from benchmarks.figures import Figure, at_least, at_most, tenfold
from benchmarks.programs import (
    PATIENCE_S,
    ROOT,
    Lab,
    Process,
    Reply,
    Server,
    accepted,
    require,
    room_for,
)
from benchmarks.ticks import WINDOW_S, Ticks, watch_ticks

WINDOWS = 2
SCATTERED, CROWD, BROWSERS = 1000, 500, 500
THRONG, OVERLOAD = 2000, 3900
CHURN_S, VISIT_S, VISITORS = 1800, 10, 50
ONLOOKER = (
    "env",
    f"PYTHONPATH={ROOT}/client/examples",
    sys.executable,
    "-B",
    ROOT / "scripts/benchmarks/onlooker.py",
)


class Play(NamedTuple):
    ticks: Ticks
    cpu_percent: float
    resident_mib: float
    report: Reply
    status: Reply


def begin_play(
    server: Server,
    console: Process,
    count: int,
    scheme: str = "",
    seconds: int = WINDOWS * WINDOW_S,
) -> Process:
    """Returns a swarm once all of it has joined."""
    expected = console.do("status")["players"] + count
    swarm = server.swarm(count, seconds + 2, scheme)
    deadline = time.monotonic() + PATIENCE_S
    while console.do("status")["players"] < expected:
        require(time.monotonic() < deadline, f"{count} players did not all join")
        time.sleep(0.1)
    return swarm


def end_play(swarm: Process, count: int) -> Reply:
    report = accepted(swarm.line())
    swarm.child.wait(PATIENCE_S)
    require(report["joined"] == count and not report["dropped"], f"players were lost: {report}")
    require(report["edits"], f"no edit was confirmed: {report}")
    return report


def play_scattered(lab: Lab, count: int, scheme: str = "", flags: tuple[object, ...] = ()) -> Play:
    """The land grows with the players, so that each has as much."""
    radius = round(1000 * (count / SCATTERED) ** 0.5)
    server = Server(lab, *room_for(count), "--spawn-radius", radius, *flags)
    console = server.console()
    swarm = begin_play(server, console, count, scheme)
    began_s, cpu_s = time.monotonic(), server.cpu_s()
    ticks = watch_ticks(console, WINDOWS)
    cpu_percent = 100 * (server.cpu_s() - cpu_s) / (time.monotonic() - began_s)
    resident_mib = server.resident_kib() / 1024
    play = Play(ticks, cpu_percent, resident_mib, end_play(swarm, count), console.do("status"))
    server.kill()
    return play


def scattered(lab: Lab) -> Iterator[Figure]:
    """The tick and edits of 1,000 scattered players, and their cost against 100"""
    many = play_scattered(lab, SCATTERED)
    who, report = f"{SCATTERED:,} players", many.report
    yield at_most(f"{who}: tick p99", 25, many.ticks.p99_ms, "ms", many.ticks.median_in_words())
    edits = f"{report['edits']:,} edits"
    yield at_most(f"{who}: edit on disk, p99", 100, report["edit_ms_p99"], "ms", edits)
    few = play_scattered(lab, SCATTERED // 10)
    yield tenfold("Ten times the players: CPU", few.cpu_percent, many.cpu_percent, "% of a core")
    yield tenfold("Ten times the players: memory", few.resident_mib, many.resident_mib, "MiB")


def throng(lab: Lab) -> Iterator[Figure]:
    """The tick with 2,000 players, and 3,900 who join at once"""
    server = Server(lab, *room_for(THRONG), "--spawn-radius", 1000, "--creatures", "false")
    console = server.console()
    swarm = begin_play(server, console, THRONG)
    ticks = watch_ticks(console, WINDOWS)
    edits = 100 * end_play(swarm, THRONG)["edits"] / (THRONG * (WINDOWS * WINDOW_S + 2))
    server.kill()
    yield at_most(f"{THRONG:,} players: tick p99", 25, ticks.p99_ms, "ms", ticks.median_in_words())
    yield at_least(f"{THRONG:,} players: of an edit a second", 70, edits, "%")
    server = Server(lab, *room_for(OVERLOAD), "--spawn-radius", 1000)
    console, began_s = server.console(), time.monotonic()
    swarm = begin_play(server, console, OVERLOAD)
    joined_s = time.monotonic() - began_s
    ticks = watch_ticks(console, WINDOWS)
    end_play(swarm, OVERLOAD)
    detail = f"all stay, at a tick p99 of {ticks.p99_ms:.3g} ms"
    yield at_most(f"{OVERLOAD:,} players: joining", 30, joined_s, "s", detail)


def websocket(lab: Lab) -> Iterator[Figure]:
    """What 500 players cost over WebSockets, against UDP"""
    udp, web = (play_scattered(lab, BROWSERS, scheme) for scheme in ("", "ws://"))
    for key in ("edits", "chunks"):
        did = f"{web.report[key]:,} {key} against {udp.report[key]:,}"
        require(web.report[key] > 0.9 * udp.report[key], f"the WebSocket players did less: {did}")
    detail = f"{web.cpu_percent:.1f} against {udp.cpu_percent:.1f}% of a core"
    ratio = web.cpu_percent / udp.cpu_percent
    yield at_most(f"{BROWSERS} players: WebSocket against UDP, CPU", 2, ratio, "times", detail)


def crowd(lab: Lab) -> Iterator[Figure]:
    """500 players who start on one spot"""
    server = Server(lab, *room_for(CROWD + 1))
    console = server.console()
    swarm = begin_play(server, console, CROWD)
    onlooker = Process(lab, *ONLOOKER, server.port, WINDOW_S)
    ticks = watch_ticks(console, WINDOWS)
    heard = accepted(onlooker.line())
    end_play(swarm, CROWD)
    who = f"Crowd of {CROWD}"
    yield at_least(f"{who}: ticks a second", 20, round(ticks.a_second, 1), "")
    yield at_most(f"{who}: tick p99", 50, ticks.p99_ms, "ms", ticks.median_in_words())
    yield at_least(f"{who}: ticks with positions", 100, 100 * heard["ticks_heard"], "%")
    yield at_least(f"{who}: players heard of every tick", 32, heard["in_two_ticks_running"], "")
    yield at_least(f"{who}: players heard of every second", 32 + 200, heard["in_a_second"], "")


def churn(lab: Lab) -> Iterator[Figure]:
    """Memory over 30 minutes of players who join, explore new land and leave"""
    # The limit on new names from one address grows with that on its players.
    server = Server(lab, *room_for(8 * VISITORS), "--spawn-radius", 10000)
    began_s = time.monotonic()
    fifths: list[list[float]] = [[] for _ in range(5)]
    while (age_s := time.monotonic() - began_s) < CHURN_S:
        end_play(server.swarm(VISITORS, VISIT_S), VISITORS)
        fifths[int(5 * age_s / CHURN_S)].append(server.resident_kib() / 1024)
    early, late = median(fifths[1]), median(fifths[-1])  # The caches fill in the first.
    detail = f"{early:,.0f} to {late:,.0f} MiB"
    yield at_most("Memory's growth over 30 minutes", 5, 100 * (late / early - 1), "%", detail)
