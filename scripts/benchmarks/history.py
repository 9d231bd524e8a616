"""Lookups in a history of 5 million rows."""

import ctypes
import sqlite3
import struct
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure, at_most
from benchmarks.programs import Lab, Server, require

ROWS, PLAYERS, SIDE_CHUNKS, SPAN_S = 5_000_000, 50, 128, 20 * 86400
RARE_ROWS = 20
LOOKUPS = {  # and how many changes each finds
    "": 30,
    "player=p1": 30,
    "near=500,500,20": 30,
    "near=500,500,1024": 30,
    "near=500,500,200 since=1h": 30,
    "near=500,500,200 player=p1": 30,
    "player=p0": RARE_ROWS,
    "kind=machines": RARE_ROWS,
    "near=-5000,0,100": 0,
    "near=-5000,0,100 player=p1": 0,
}
PREVIEWS = ["p0 30d", "p1 1h", "30d 500 500 20"]


def add_rows(world: Path) -> None:
    """p0 formed a few machines, long ago. Since then the others have dug all over a square."""
    xxh64 = ctypes.CDLL("libxxhash.so.0").XXH64
    xxh64.restype = ctypes.c_uint64
    xxh64.argtypes = [ctypes.c_char_p, ctypes.c_size_t, ctypes.c_uint64]
    dug, formed = (struct.pack("<BHHHHi", kind, 1, 0, 0, 0, 0) for kind in (0, 3))
    start = int(time.time()) - SPAN_S

    def rows() -> Iterator[tuple[int, int, int, bytes]]:
        for i in range(ROWS):
            author, record = (1, formed) if i < RARE_ROWS else (2 + i % (PLAYERS - 1), dug)
            x, z = divmod(i // 20 * 7919 % SIDE_CHUNKS**2, SIDE_CHUNKS)
            key = ((x + 2**21) * 2**22 + z + 2**21) * 2**16 + i * 31 % 2**16
            seal = struct.pack("<Q", xxh64(record, len(record), key ^ author))
            yield start + i * SPAN_S // ROWS, author, key, record + seal

    with closing(sqlite3.connect(world / "world.db")) as database, database:
        database.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -2000000")
        database.executemany(
            "INSERT INTO history (time, author, key, record) VALUES (?, ?, ?, ?)", rows()
        )


def lookups(lab: Lab) -> Iterator[Figure]:
    """Lookups among 5 million changes, and a stop during a long one"""
    server = Server(lab)
    console = server.console()
    for number in range(PLAYERS):
        console.do(f"allowlist add p{number}")
    server.stop()
    add_rows(server.world)
    row_bytes = (server.world / "world.db").stat().st_size / ROWS
    yield at_most("History: a change on disk", 300, row_bytes, "bytes")

    server = Server(lab, world=server.world)
    console = server.console()
    for filters, wanted in LOOKUPS.items():
        times_ms = []
        for _ in range(5):
            started_s = time.monotonic()
            found = len(console.do(f"lookup {filters}")["changes"])
            times_ms.append((time.monotonic() - started_s) * 1000)
            require(found == wanted, f"lookup {filters} found {found}, not {wanted}")
        yield at_most(f"lookup {filters}", 50, median(times_ms), "ms")

    for scope in PREVIEWS:
        started_s = time.monotonic()
        reply = console.do(f"rollback {scope} preview")
        preview_ms = (time.monotonic() - started_s) * 1000
        places = reply["blocks"] + reply["left_alone"]
        yield at_most(f"rollback {scope} preview, of {places} places", 2000, preview_ms, "ms")

    print("lookup near=-90000,0,5000", file=console.child.stdin, flush=True)  # which has no index
    time.sleep(1)
    require(console.lines.empty(), "the long lookup was not long")
    tick_ms = server.console().do("status")["tick_ms_p99"]
    yield at_most("Tick p99 meanwhile", 25, tick_ms, "ms")
    started_s = time.monotonic()
    server.stop()
    stop_ms = (time.monotonic() - started_s) * 1000
    yield at_most("SIGTERM during a lookup that reads every row", 500, stop_ms, "ms")
