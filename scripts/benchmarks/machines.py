"""Fields of coke ovens and of hoppers, left to work."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from benchmarks.figures import Figure, at_least, at_most
from benchmarks.lua_world import serve_mod
from benchmarks.programs import Lab, Process, Server, require, room_for
from benchmarks.ticks import watch_ticks

ROWS = OVENS_A_ROW = 100
OVEN_EDGE, ROW_PITCH, GROUND_Y = 3, 5, 4
BUILDERS, WITHIN_REACH = 50, 3
LOGS = 64  # At 15 s each, they outlast the measurement.
BELTS, BELT_LENGTH, MOVES_A_SECOND = 200, 100, 2.5
STOCKING = """
hamlet.command("stock", "admin", "Fills a row of hoppers", function(call)
  for x = 0, 99 do hamlet.give({x = x, y = 4, z = tonumber(call.text)}, "coal", 64) end
end)
hamlet.command("tally", "admin", "Counts what has come to the chests", function()
  local count = 0
  for z = 0, 199 do count = count + hamlet.count({x = 100, y = 4, z = z}, "coal") end
  return count
end)
"""


def hatches(row: int) -> list[tuple[int, int]]:
    """The x and z of the middle of each oven's south side."""
    return [(OVEN_EDGE * i + 1, ROW_PITCH * row + OVEN_EDGE - 1) for i in range(OVENS_A_ROW)]


def lay_bricks(console: Process) -> None:
    east, top = OVEN_EDGE * OVENS_A_ROW - 1, GROUND_Y + OVEN_EDGE - 1
    for z in range(0, ROW_PITCH * ROWS, ROW_PITCH):
        console.do(f"fill 0 {GROUND_Y} {z} {east} {top} {z + OVEN_EDGE - 1} coke_brick")
    for x in range(0, east + 1, 16):
        for z in range(0, ROW_PITCH * ROWS, 16):
            console.do(f"forceload add {x} {z}")


def light_ovens(server: Server, builder: int) -> None:
    name = f"builder{builder}"
    console, bot = server.console(), server.join(name)
    for row in range(builder, ROWS, BUILDERS):
        ovens = hatches(row)
        for first in range(0, len(ovens), WITHIN_REACH):
            near = ovens[first : first + WITHIN_REACH]
            x, z = near[len(near) // 2]
            console.do(f"give {name} log {LOGS * len(near)}")
            console.do(f"tp {name} {x + 0.5} {GROUND_Y} {z + 2.5}")
            bot.do("sync")
            for x, z in near:
                bot.do(f"hammer {x} {GROUND_Y + 1} {z} south")
                bot.do(f"open {x} {GROUND_Y + 1} {z}")
                bot.do(f"put log {LOGS}")
    console.do(f"kick {name}")
    bot.kill()
    console.kill()


def working(lab: Lab) -> Iterator[Figure]:
    """The tick with 10,000 machines at work"""
    server = Server(lab, "--terrain", "flat", "--villages", "false", *room_for(BUILDERS))
    console = server.console()
    lay_bricks(console)
    pool = ThreadPoolExecutor(BUILDERS)
    try:
        list(pool.map(light_ovens, [server] * BUILDERS, range(BUILDERS)))
    finally:
        pool.shutdown(wait=False)  # After a failure, they end when the lab ends their programs.
    ticks = watch_ticks(console, windows=2)
    ovens = [hatch for row in range(ROWS) for hatch in hatches(row)]
    at_work = sum(console.do(f"machine {x} {GROUND_Y} {z}")["working"] for x, z in ovens)
    require(at_work == len(ovens), f"only {at_work} of {len(ovens)} machines are working")
    yield at_most(f"{at_work:,} machines: tick p99", 5, ticks.p99_ms, "ms", ticks.median_in_words())


def hoppers(lab: Lab) -> Iterator[Figure]:
    """The tick with 20,000 hoppers, each of which passes items on to the next"""
    console = serve_mod(lab, {"init.lua": STOCKING})
    for x in range(0, BELT_LENGTH + 1, 16):
        for z in range(0, BELTS, 16):
            console.do(f"forceload add {x} {z}")
    console.do(f"fill 0 {GROUND_Y} 0 {BELT_LENGTH - 1} {GROUND_Y} {BELTS - 1} hopper[facing=east]")
    console.do(f"fill {BELT_LENGTH} {GROUND_Y} 0 {BELT_LENGTH} {GROUND_Y} {BELTS - 1} chest")
    for z in range(BELTS):
        console.do(f"stock {z}")
    before, began_s = int(console.do("tally")["lines"][0]), time.monotonic()
    ticks = watch_ticks(console, windows=2)
    moved = int(console.do("tally")["lines"][0]) - before
    share = 100 * moved / (BELTS * MOVES_A_SECOND * (time.monotonic() - began_s))
    who = f"{BELTS * BELT_LENGTH:,} hoppers"
    yield at_most(f"{who}: tick p99", 50, ticks.p99_ms, "ms", ticks.median_in_words())
    yield at_least(f"{who}: of their full speed", 95, share, "%")
