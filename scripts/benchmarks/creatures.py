"""Villagers about their day, and animals, in real villages."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.figures import Figure, at_most, tenfold
from benchmarks.programs import Lab, Process, Reply, Server, require
from benchmarks.ticks import WINDOW_S, Ticks, watch_ticks

REGION_EDGE, REGIONS_A_ROW = 512, 24
VILLAGE_RADIUS = 48  # In blocks. So much of it ticks.
ANIMALS = ("sheep", "cow", "pig", "chicken")
HERD = 8
WORK_TIME, DUSK = 5000, 12000


class Load(NamedTuple):
    ticks: Ticks
    cpu_ms: float  # Of all threads, for a tick.
    walking: float  # The share of the villagers who went at least 3 blocks.


def wells(console: Process) -> Iterator[tuple[int, int]]:
    found = set()
    for region in range(REGIONS_A_ROW**2):
        x, z = (part * 2 * REGION_EDGE for part in divmod(region, REGIONS_A_ROW))
        x, _, z = console.do(f"locate village {x} {z}")["pos"]
        if (x, z) not in found:
            found.add((x, z))
            yield x, z
    require(False, "there are too few villages")


def villagers_near(console: Process, x: int, z: int) -> list[Reply]:
    near = console.do(f"entities {x} {z} {VILLAGE_RADIUS + 16}")["entities"]
    return [creature for creature in near if creature["kind"] == "villager"]


def settle(console: Process, villagers: int, total: int) -> list[tuple[int, int]]:
    """Makes villages tick until they have that many people, and adds animals. Returns the wells."""
    villages: list[tuple[int, int]] = []
    people: list[Reply] = []
    for x, z in wells(console):
        reach = range(-VILLAGE_RADIUS + 8, VILLAGE_RADIUS, 16)
        for east in reach:
            for south in reach:
                console.do(f"forceload add {x + east} {z + south}")
        console.do("tick 20")
        villages.append((x, z))
        people += villagers_near(console, x, z)
        if len(people) >= villagers:
            break
    missing = total - console.do("status")["creatures_active"]
    for herd, first in enumerate(range(0, missing, HERD)):
        x, z = villages[herd % len(villages)]
        east, south = (part * 16 - 32 for part in divmod(herd // len(villages) * 7 % 25, 5))
        kind, count = ANIMALS[herd % len(ANIMALS)], min(HERD, missing - first)
        console.do(f"summon {kind} {x + east} 140 {z + south} {count}")
    return villages


def measure(lab: Lab, villagers: int, total: int) -> Load:
    server = Server(lab, "--mode", "creative")
    console, bot = server.console(), server.join("ada")
    console.do(f"time {WORK_TIME}")
    console.do("tp ada 0 140 0")
    villages = settle(console, villagers, total)
    console.do(f"tp ada {villages[0][0]} 140 {villages[0][1]}")
    bot.do("view 2 6")
    console.do("tick 1200")
    time.sleep(WINDOW_S)

    def places() -> dict[int, list[float]]:
        return {v["id"]: v["pos"] for well in villages for v in villagers_near(console, *well)}

    before = places()
    active = console.do("status")["creatures_active"]
    require(len(before) >= villagers, f"only {len(before)} villagers are left")
    require(abs(active - total) < total / 20, f"{active} creatures are active")
    console.do(f"time {DUSK}")  # All go home at once.
    began_s = server.cpu_s()
    ticks = watch_ticks(console, windows=2)
    cpu_ms = (server.cpu_s() - began_s) * 1000 / (2 * WINDOW_S * ticks.a_second)
    after = places()
    gone = [sum(abs(a - b) for a, b in zip(before[id], after[id], strict=True)) for id in before]
    server.kill()
    return Load(ticks, cpu_ms, sum(blocks >= 3 for blocks in gone) / len(gone))


def crowded(lab: Lab) -> Iterator[Figure]:
    """The tick with 10,000 creatures, 1,000 of them villagers"""
    small, large = measure(lab, 100, 1000), measure(lab, 1000, 10000)
    require(large.walking > 0.5, f"only {large.walking:.0%} of the villagers walked")
    detail = f"{large.ticks.median_in_words()}; {large.walking:.0%} of the villagers walked"
    yield at_most("10,000 creatures: tick p99", 15, large.ticks.p99_ms, "ms", detail)
    yield at_most("The same: CPU of all threads for a tick", 15, large.cpu_ms, "ms")
    yield tenfold("Ten times the creatures: CPU for a tick", small.cpu_ms, large.cpu_ms, "ms")
