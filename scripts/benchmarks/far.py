"""Far land: a player's horizon, and the web map."""

import http.client
import os
import random
import threading
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from statistics import median

from benchmarks.figures import Figure, at_most
from benchmarks.joining import CHUNKS, ROUND_TRIP_S, visit
from benchmarks.players import begin_play, end_play
from benchmarks.programs import PATIENCE_S, SEEDS, Lab, Process, Server, require, room_for
from benchmarks.slow_path import SlowPath
from benchmarks.ticks import WINDOW_S, watch_ticks

DISTANCE = 2048
LEVELS, MARKER_LEVEL, PICTURE_EDGE = 7, 3, 256
SCREEN = (1920, 1080)
BROWSERS, PLAYERS, ROUNDS, TURNS = 20, 300, 3, 9
PAN_EVERY_S = 2


def cost_of_horizon(lab: Lab, seed: int, blocks: int) -> tuple[float, float]:
    """Seconds of CPU, and MB."""
    server = Server(lab, "--max-horizon", blocks, seed=seed)
    bot = server.join("ada")
    bytes_before = bot.do("sync")["bytes"]
    time.sleep(1)  # for the land that ticks round the player
    began_s = server.cpu_s()
    size = bot.do(f"horizon {blocks}")["bytes"] - bytes_before
    cpu_s = server.cpu_s() - began_s
    server.kill()
    return cpu_s, size / 1e6


def near_view_s(lab: Lab, seed: int, blocks: int) -> float:
    server = Server(lab, seed=seed)
    with SlowPath(server.port, ROUND_TRIP_S) as path:
        view_s = visit(path, blocks).view_s
    server.kill()
    return view_s


def horizon(lab: Lab) -> Iterator[Figure]:
    """A horizon over new land: its cost, and how it delays the near land"""
    near, twice = ([cost_of_horizon(lab, s, d) for s in SEEDS] for d in (DISTANCE, 2 * DISTANCE))
    who = f"A horizon of {DISTANCE:,}"
    yield at_most(f"{who}: CPU", 1, max(cost[0] for cost in near), "s")
    yield at_most(f"{who}: on the wire", 2, max(cost[1] for cost in near), "MB")
    for index, what in enumerate(("CPU", "on the wire")):
        ratio = sum(cost[index] for cost in twice) / sum(cost[index] for cost in near)
        yield at_most(f"Twice the distance: {what}", 1.5, ratio, "times")
    plain_s, asking_s = (
        median(near_view_s(lab, seed, blocks) for seed in SEEDS * ROUNDS)
        for blocks in (0, DISTANCE)
    )
    detail = f"{asking_s:.2f} against {plain_s:.2f} s"
    yield at_most(f"{CHUNKS} chunks, asking for it", 1.1, asking_s / plain_s, "times", detail)


def paths_of_screen(level: int, x: int, z: int) -> set[str]:
    """What the page asks for, with that column in its middle."""

    def squares(edge: int) -> Iterable[tuple[int, ...]]:
        ends = (
            range((at - (size << level) // 2) // edge, (at + (size << level) // 2) // edge + 1)
            for at, size in zip((x, z), SCREEN, strict=True)
        )
        return product(*ends)

    paths = {f"land/{level}/{a}/{b}.png" for a, b in squares(PICTURE_EDGE << level)}
    if level <= MARKER_LEVEL:
        paths |= {f"villages/{a}/{b}.json" for a, b in squares(PICTURE_EDGE << MARKER_LEVEL)}
    return paths | {"live.json"}


def download(server: Server, paths: Iterable[str], source: str = "127.0.0.1") -> int:
    """Returns how many it got."""
    connection = http.client.HTTPConnection("127.0.0.1", server.port, PATIENCE_S, (source, 0))
    got = 0
    for path in paths:
        connection.request("GET", f"/map/{path}")
        response = connection.getresponse()
        response.read()
        got += response.status == http.client.OK
    connection.close()
    return got


def first_screen_s(lab: Lab, seed: int, level: int) -> float:
    server = Server(lab, "--web-map", "land", seed=seed)
    paths, began_s = paths_of_screen(level, 100, 100), server.cpu_s()
    require(download(server, sorted(paths)) == len(paths), "the map refused a request")
    cpu_s = server.cpu_s() - began_s
    server.kill()
    return cpu_s


def give_way(thread: int) -> None:
    """For load that stands for other machines, and so should not take the tick's core."""
    os.sched_setscheduler(thread, os.SCHED_BATCH, os.sched_param(0))
    os.setpriority(os.PRIO_PROCESS, thread, 19)


def pan(server: Server, number: int, turn: int, until_s: float) -> int:
    """One browser, which drags a third of its window into view every two seconds."""
    give_way(threading.get_native_id())
    dice = random.Random(turn * BROWSERS + number)
    level, x, z = number % LEVELS, dice.randrange(-2000, 2000), dice.randrange(-2000, 2000)
    z += turn * (SCREEN[1] << level)  # land that no earlier turn has seen
    shown: set[str] = set()
    got = 0
    while (began_s := time.monotonic()) < until_s:
        wanted = paths_of_screen(level, x, z)
        fresh = sorted(wanted - shown | {"live.json"})
        again = [path for path in wanted & shown if dice.random() < PAN_EVERY_S / 4]
        in_time = (path for path in fresh + again if time.monotonic() < until_s)
        got += download(server, in_time, f"127.0.1.{number + 1}")
        shown, x = wanted, x + (SCREEN[0] // 3 << level)
        time.sleep(max(began_s + PAN_EVERY_S - time.monotonic(), 0))
    return got


def watch_under_map(server: Server, console: Process, turn: int) -> tuple[float, int]:
    """The tick's p99 in one window, and the answers that the browsers got."""
    until_s = time.monotonic() + WINDOW_S
    with ThreadPoolExecutor(BROWSERS) as threads:
        panning = [threads.submit(pan, server, it, turn, until_s) for it in range(BROWSERS)]
        p99_ms = watch_ticks(console, 1).p99_ms
        return p99_ms, sum(browser.result() for browser in panning)


def ticks_under_map(lab: Lab) -> tuple[list[float], list[float]]:
    """Each window's p99, without browsers and with them. They take turns on one server, since
    the p99 of two runs that are alike can differ by a third."""
    server = Server(lab, *room_for(PLAYERS), "--spawn-radius", 500, "--web-map", "all")
    console = server.console()
    swarm = begin_play(server, console, PLAYERS, seconds=(2 * TURNS + 3) * WINDOW_S)
    for thread in os.listdir(f"/proc/{swarm.child.pid}/task"):
        give_way(int(thread))
    time.sleep(WINDOW_S)  # until all have their land
    quiet_ms, busy_ms = [], []
    for turn in range(TURNS):
        quiet_ms.append(watch_ticks(console, 1).p99_ms)
        p99_ms, got = watch_under_map(server, console, turn)
        require(got > 10 * BROWSERS, "the browsers got too little")
        busy_ms.append(p99_ms)
    require(console.do("status")["players"] == PLAYERS, "the players left too soon")
    end_play(swarm, PLAYERS)
    server.kill()
    return quiet_ms, busy_ms


def web_map(lab: Lab) -> Iterator[Figure]:
    """The map's first screen at each zoom, and the tick while 20 browsers pan"""
    costs = [max(first_screen_s(lab, seed, level) for seed in SEEDS) for level in range(LEVELS)]
    each = ", ".join(f"{cost:.2f}" for cost in costs)
    yield at_most("The map's first screen: CPU", 1, max(costs), "s", f"by level {each}")
    quiet, busy = ticks_under_map(lab)
    detail = " against ".join(
        f"{median(it):.3g} ms, from {min(it):.3g} to {max(it):.3g}" for it in (busy, quiet)
    )
    ratio = median(busy) / median(quiet)
    yield at_most(f"{BROWSERS} browsers panning: tick p99", 1.1, ratio, "times", detail)
