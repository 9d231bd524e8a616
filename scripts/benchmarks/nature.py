"""What the land does by itself, with a player watching."""

import time
from collections.abc import Iterator

from benchmarks.figures import Figure, at_most
from benchmarks.programs import Lab, Process, Server, require
from benchmarks.ticks import WINDOW_S, watch_ticks

FIELD_X, FIELD_Z, GROUND_Y = 400, 250, 4
CHANNEL_PITCH = 9
HEAP_EDGE, HEAP_DEPTH, DROP = 100, 10, 20
STAGE_TICKS = 2000


def watched_land(lab: Lab, width: int, depth: int) -> tuple[Process, Process]:
    """The console, and a player who sees meshes, in the middle of flat land that ticks."""
    server = Server(lab, "--terrain", "flat", "--villages", "false", "--mode", "creative")
    console, bot = server.console(), server.join("ada")
    for x in range(0, width, 16):
        for z in range(0, depth, 16):
            console.do(f"forceload add {x} {z}")
    console.do(f"tp ada {width // 2} {GROUND_Y} -2")
    bot.do("view 2 10")
    return console, bot


def crops(lab: Lab) -> Iterator[Figure]:
    """The tick with 100,000 growing crops"""
    east = FIELD_X + FIELD_X // (CHANNEL_PITCH - 1) - 1
    console, bot = watched_land(lab, east + 1, FIELD_Z)
    console.do(f"fill 0 {GROUND_Y - 1} 0 {east} {GROUND_Y - 1} {FIELD_Z - 1} farmland")
    console.do(f"fill 0 {GROUND_Y} 0 {east} {GROUND_Y} {FIELD_Z - 1} wheat[age=0]")
    for x in range(CHANNEL_PITCH // 2, east, CHANNEL_PITCH):
        console.do(f"fill {x} {GROUND_Y} 0 {x} {GROUND_Y} {FIELD_Z - 1} air")
        console.do(f"fill {x} {GROUND_Y - 1} 0 {x} {GROUND_Y - 1} {FIELD_Z - 1} water")
    console.do(f"tick {STAGE_TICKS * 3 // 4}")  # To where the most come into their next stage.
    bot.do("sync")
    time.sleep(WINDOW_S)
    ticks = watch_ticks(console, windows=2)
    field = f"fill 0 {GROUND_Y} 0 {east} {GROUND_Y} {FIELD_Z - 1} air replace"
    grown = console.do(f"{field} wheat[age=1]")["changed"]
    count = grown + console.do(f"{field} wheat")["changed"]
    require(0 < grown < count == FIELD_X * FIELD_Z, f"{grown} of {count} crops have grown")
    yield at_most(f"{count:,} crops: tick p99", 2, ticks.p99_ms, "ms", ticks.median_in_words())


def collapse(lab: Lab) -> Iterator[Figure]:
    """The longest tick while 100,000 sand fall"""
    console, bot = watched_land(lab, HEAP_EDGE, HEAP_EDGE)
    last, floor = HEAP_EDGE - 1, GROUND_Y + DROP
    console.do(f"fill 0 {floor} 0 {last} {floor} {last} stone")
    console.do(f"fill 0 {floor + 1} 0 {last} {floor + HEAP_DEPTH} {last} sand")
    bot.do("sync")
    time.sleep(WINDOW_S)
    console.do(f"fill 0 {floor} 0 {last} {floor} {last} air")
    longest_ms = 0.0
    for _ in range(4):
        time.sleep(WINDOW_S / 2)
        longest_ms = max(longest_ms, console.do("status")["tick_ms_max"])
    top = GROUND_Y + HEAP_DEPTH - 1
    count = console.do(f"fill 0 {GROUND_Y} 0 {last} {top} {last} air replace sand")["changed"]
    require(count == HEAP_EDGE**2 * HEAP_DEPTH, f"only {count} sand had landed")
    yield at_most(f"{count:,} sand fall: longest tick", 50, longest_ms, "ms")
