"""What a mod does to the world: blocks in bulk, and creatures that think in Lua."""

import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.figures import Figure, at_least, at_most
from benchmarks.programs import PATIENCE_S, Lab, Process, Server, require
from benchmarks.ticks import watch_ticks

ROUNDS, CELLS = 5, 100 * 50 * 100
BOX = "0 10 0 99 59 99"
BULK = """
local answer
local function note(changed) answer = changed end
local tasks = {}
function tasks.fill() hamlet.fill(0, 10, 0, 99, 59, 99, "coke_brick", note) end
function tasks.write_blocks()
  hamlet.write_blocks(0, 10, 0, hamlet.volume(100, 50, 100, "cobblestone"), note)
end
function tasks.read_blocks()
  hamlet.read_blocks(0, 10, 0, 99, 59, 99, function(volume) note(volume:count("cobblestone")) end)
end
hamlet.command("begin", "admin", "Starts a task", function(call)
  answer = nil
  tasks[call.text]()
end)
hamlet.command("answer", "admin", "What its callback got", function() return answer end)
"""

HERDS, HERD = 10, 100
SLOTH = "model: pig\nsize: [0.6, 0.8]\nhealth: 8\nspeed: [2, 4]\nbehaviours: [brood]\n"
BROODING = """
local thoughts = 0
hamlet.behaviour("brood", function(it)
  thoughts = thoughts + 1
  for _ = 1, 1e6 do end
  return {walk_to = {it.home.x + math.random(-6, 6), it.y, it.home.z + math.random(-6, 6)}}
end)
hamlet.command("thoughts", "admin", "Counts them", function() return thoughts end)
"""


def serve_mod(lab: Lab, files: dict[str, str]) -> Process:
    mods = lab.new_folder()
    for name, text in {"mod.yaml": "version: 1.0.0\n", **files}.items():
        path = Path(mods, "bench", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return Server(lab, "--terrain", "flat", "--villages", "false", "--mods", mods).console()


def by_command(console: Process) -> int:
    return int(console.do(f"fill {BOX} stone")["changed"])


def by_lua(task: str) -> Callable[[Process], int]:
    def run(console: Process) -> int:
        console.do(f"begin {task}")
        deadline_s = time.monotonic() + PATIENCE_S
        while not (lines := console.do("answer")["lines"]):
            require(time.monotonic() < deadline_s, f"{task} never called back")
            time.sleep(0.005)
        return int(lines[0])

    return run


def bulk(lab: Lab) -> Iterator[Figure]:
    """500,000 blocks set and read from Lua, against the command fill"""
    console = serve_mod(lab, {"init.lua": BULK})
    tasks = ("fill", "write_blocks", "read_blocks")
    ways = {"command": by_command} | {task: by_lua(task) for task in tasks}
    times_s: dict[str, list[float]] = {name: [] for name in ways}
    for _ in range(ROUNDS):
        for name, way in ways.items():
            began_s = time.monotonic()
            require(way(console) == CELLS, f"{name} did not cover the box")
            times_s[name].append(time.monotonic() - began_s)
    command_s = statistics.median(times_s["command"])
    for task in tasks:
        own_s = statistics.median(times_s[task])
        detail = f"{own_s:.2f} s against {command_s:.2f} s"
        yield at_most(f"hamlet.{task} against fill", 2, own_s / command_s, "times", detail)


def thinking(lab: Lab) -> Iterator[Figure]:
    """The tick with 1,000 creatures whose behaviour in Lua is slow"""
    console = serve_mod(lab, {"init.lua": BROODING, "creatures/sloth.yaml": SLOTH})
    for x in range(8, 16 * HERDS, 16):
        console.do(f"forceload add {x} 8")
        console.do(f"summon sloth {x} 4 8 {HERD}")
    ticks = watch_ticks(console, windows=2)
    require(console.do("status")["creatures_active"] == HERDS * HERD, "some are not active")
    detail = f"{console.do('thoughts')['lines'][0]} thoughts in all"
    yield at_least("1,000 slow thinkers: ticks a second", 19.9, ticks.a_second, "", detail)
    yield at_most("1,000 slow thinkers: tick p99", 25, ticks.p99_ms, "ms", ticks.median_in_words())
