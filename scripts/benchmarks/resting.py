"""A server without players: its start, and what it uses while it waits."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure, at_most, tenfold
from benchmarks.programs import Lab, Server, require

IDLE_S = 10
STARTS = 9
STORED, STRIP_CHUNKS = 100_000, 500


def idle(lab: Lab) -> Iterator[Figure]:
    """Memory and CPU without players"""
    server = Server(lab)
    time.sleep(1)
    cpu_s = server.cpu_s()
    time.sleep(IDLE_S)
    yield at_most("Idle: CPU", 0.5, 100 * (server.cpu_s() - cpu_s) / IDLE_S, "% of a core")
    yield at_most("Idle: memory", 16, server.resident_kib() / 1024, "MiB")


def store_chunks(lab: Lab, count: int) -> Path:
    """A world with that many changed chunks. Each strip of glass lies along two rows of them."""
    server = Server(lab)
    console = server.console()
    for strip in range(count // (2 * STRIP_CHUNKS)):
        z = 32 * strip + 15
        console.do(f"fill 0 250 {z} {16 * STRIP_CHUNKS - 1} 250 {z + 1} glass")
    stored = console.do("status")["chunks_stored"]
    require(stored == count, f"{stored} chunks are stored, not {count}")
    server.stop()
    return server.world


def start_once(lab: Lab, world: Path | None) -> tuple[float, float]:
    """The milliseconds until it listens, and its MiB then."""
    server = Server(lab, world=world)
    resident_mib = server.resident_kib() / 1024
    server.stop()
    return server.start_ms, resident_mib


def start(lab: Lab) -> Iterator[Figure]:
    """Start-up of a new world, and of worlds with up to 100,000 stored chunks"""
    worlds = [None, *(store_chunks(lab, count) for count in (0, STORED // 10, STORED))]
    rounds = [[start_once(lab, world) for world in worlds] for _ in range(STARTS)]
    by_world = list(zip(*rounds, strict=True))
    new_ms, empty_ms, _, full_ms = (median(ms for ms, _ in starts) for starts in by_world)
    *_, tenth_mib, full_mib = (median(mib for _, mib in starts) for starts in by_world)
    yield at_most("Start-up, creating the world", 50, new_ms, "ms")
    yield at_most(f"Start-up with {STORED:,} stored chunks", 50, full_ms, "ms")
    detail = f"{full_ms:.1f} and {empty_ms:.1f} ms"
    yield at_most("The same, against none stored", 1.1, full_ms / empty_ms, "times", detail)
    yield tenfold("Ten times the stored chunks: memory", tenth_mib, full_mib, "MiB")
