"""What a chunk costs to generate, to mesh and to hold."""

import os
import resource
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from typing import NamedTuple

from benchmarks import luanti
from benchmarks.figures import Figure, at_least, at_most, tenfold
from benchmarks.programs import HAMLET, SEEDS, Lab, Server, require, room_for

DUMP_EDGE = 160
WIDE_VIEW, TENTH_VIEW = 32, 10


class ViewCost(NamedTuple):
    chunks: int
    cpu_s: float
    kib: float


def children_cpu_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def dump_rate(lab: Lab, seed: int, clock: Callable[[], float], *flags: object) -> float:
    """Chunks generated in a second of that clock."""
    low, high = -DUMP_EDGE // 2, DUMP_EDGE // 2 - 1
    box = f"{low},{low},{high},{high}"
    before = clock()
    lab.run(HAMLET, "dump", "--seed", seed, "--chunks", box, "--out", os.devnull, *flags)
    return DUMP_EDGE**2 / (clock() - before)


def view_cost(lab: Lab, seed: int, radius: int, meshed: bool) -> ViewCost:
    """What a new server spends on one player's joining and view."""
    server = Server(lab, "--max-view", WIDE_VIEW, seed=seed)
    cpu_s, kib = server.cpu_s(), server.resident_kib()
    bot = server.join("viewer")
    reply = bot.do(f"view 0 {radius}" if meshed else f"view {radius} 0")
    held = reply["mesh_chunks" if meshed else "block_chunks"]
    cost = ViewCost(held, server.cpu_s() - cpu_s, server.resident_kib() - kib)
    require(held == (2 * radius + 1) ** 2, f"the view is not whole: {reply}")
    bot.kill()
    server.kill()
    return cost


def beside_luanti(what: str, target: float, rates: list[tuple[float, float]]) -> Figure:
    ours, theirs = (median(side) for side in zip(*rates, strict=True))
    detail = f"{ours:,.0f} and {theirs:,.0f} a CPU second"
    return at_least(f"{what}, against Luanti", target, ours / theirs, "times", detail)


def generate(lab: Lab) -> Iterator[Figure]:
    """Chunks a CPU second, beside Luanti without light"""
    rates = [
        (dump_rate(lab, seed, children_cpu_s), luanti.chunks_a_cpu_second(lab, seed, lit=False))
        for seed in SEEDS
    ]
    yield beside_luanti("Generation", 75, rates)


def meshes(lab: Lab) -> Iterator[Figure]:
    """New lit meshes delivered a CPU second, beside Luanti's lit chunks"""
    rates = []
    for seed in SEEDS:
        cost = view_cost(lab, seed, WIDE_VIEW, meshed=True)
        rates.append((cost.chunks / cost.cpu_s, luanti.chunks_a_cpu_second(lab, seed, lit=True)))
    yield beside_luanti("New meshes", 45, rates)


def memory(lab: Lab) -> Iterator[Figure]:
    """Memory a chunk in view, as blocks and as meshes, and a view of ten times the area"""
    for form, meshed, target in (("blocks", False, 20), ("meshes", True, 40)):
        costs = [view_cost(lab, seed, WIDE_VIEW, meshed) for seed in SEEDS]
        each = max(cost.kib / cost.chunks for cost in costs)
        yield at_most(f"Memory a chunk, as {form}", target, each, "KiB")
    small, large = (view_cost(lab, 1, radius, meshed=True) for radius in (TENTH_VIEW, WIDE_VIEW))
    yield tenfold("Ten times the view: CPU", small.cpu_s * 1000, large.cpu_s * 1000, "ms")
    yield tenfold("Ten times the view: memory", small.kib / 1024, large.kib / 1024, "MiB")


def viewers(lab: Lab) -> Iterator[Figure]:
    """Memory for each player who is alone in the widest default view, with small caches"""
    count, first = 24, 4
    server = Server(lab, *room_for(count), "--chunk-cache-mib", 8, "--send-cache-mib", 8)
    console = server.console()
    used_mib = []
    for number in range(count):
        bot = server.join(f"p{number}")
        console.do(f"tp p{number} {number * 2000} 250 0")
        bot.do("view 2 16")
        used_mib.append(server.resident_kib() / 1024)
    each = (used_mib[-1] - used_mib[first - 1]) / (count - first)
    yield at_most("Memory for a lone player with a view of 16", 5, each, "MiB")


def rate_on(lab: Lab, seed: int, count: int, cores: list[int]) -> float:
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores)  # Of this thread, and the program inherits it.
    try:
        return dump_rate(lab, seed, time.monotonic, "--workers", count)
    finally:
        os.sched_setaffinity(0, allowed)


def worker_rates(lab: Lab, seed: int, cores: list[int]) -> tuple[float, ...]:
    """One worker on one core and on two, two workers, and two programs that share nothing."""
    with ThreadPoolExecutor(2) as pool:
        apart = sum(pool.map(lambda core: rate_on(lab, seed, 1, [core]), cores))
    ways = ((1, cores[:1]), (1, cores), (2, cores))
    return (*(rate_on(lab, seed, *way) for way in ways), apart)


def workers(lab: Lab) -> Iterator[Figure]:
    """Generation by two workers against one, by the wall clock"""
    cores = sorted(os.sched_getaffinity(0))[:2]
    require(len(cores) == 2, "it takes two cores")
    rates = [worker_rates(lab, seed, cores) for seed in SEEDS * 3]
    alone, one, two, apart = (median(side) for side in zip(*rates, strict=True))
    detail = f"{two:,.0f} and {one:,.0f} a second"
    yield at_least("Two workers against one, on two cores", 1.7, two / one, "times", detail)
    detail = f"two separate programs reach {apart / alone:.3g}"
    yield at_least("Two workers against one, with a core each", 1.7, two / alone, "times", detail)
