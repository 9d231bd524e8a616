"""What mods that listen to events cost a full server."""

from collections.abc import Iterator

from benchmarks.figures import Figure, at_least, at_most
from benchmarks.players import SCATTERED, Play, play_scattered
from benchmarks.programs import Lab, require

MODS = 20

# The swarm digs and places, but never these blocks, and does nothing of the rest.
DEAF = """
local function refuse() return false end
hamlet.on("dig", {block = "bookshelf"}, refuse)
for _, event in ipairs({"use", "open", "craft", "hammer", "trade"}) do hamlet.on(event, refuse) end
"""

LISTENING = """
local dug = {}
hamlet.on("dig", function(event)
  dug[event.player] = (dug[event.player] or 0) + 1
  if event.y < 0 then return false, "Too deep" end
end)
"""


def play_with(lab: Lab, text: str) -> Play:
    folder = lab.new_folder()
    for number in range(MODS):
        mod = folder / f"mod{number}"
        mod.mkdir(parents=True)
        (mod / "mod.yaml").write_text("version: 1.0.0\n")
        (mod / "init.lua").write_text(text)
    return play_scattered(lab, SCATTERED, flags=("--mods", folder))


def calls_of(play: Play) -> int:
    return sum(mod["calls"] for mod in play.status["mod_costs"])


def events(lab: Lab) -> Iterator[Figure]:
    """1,000 players without mods, with 20 that hear nothing, and with 20 that hear every dig"""
    plain = play_scattered(lab, SCATTERED)
    deaf, listening = play_with(lab, DEAF), play_with(lab, LISTENING)
    require(calls_of(deaf) <= MODS, "mods that should hear nothing were called")
    require(calls_of(listening) > MODS * SCATTERED, "the mods heard too few digs")

    def against_plain(play: Play) -> tuple[float, str, str]:
        detail = f"{play.cpu_percent:.1f} against {plain.cpu_percent:.1f}% of a core"
        return play.cpu_percent / plain.cpu_percent, "times", detail

    yield at_most("Events that no mod hears: CPU, against no mods", 1.05, *against_plain(deaf))
    who, ticks = f"{MODS} mods that hear digs", listening.ticks
    yield at_least(f"{who}: ticks a second", 20, round(ticks.a_second, 1), "")
    without = f"{ticks.median_in_words()}; {plain.ticks.p99_ms:.3g} ms without mods"
    yield at_most(f"{who}: tick p99", 25, ticks.p99_ms, "ms", without)
    calls = f"{calls_of(listening):,} calls"
    yield at_most(f"{who}: refused as busy", 0, listening.report["edits_cancelled"], "", calls)
    yield at_most(f"{who}: CPU, against no mods", 1.25, *against_plain(listening))
