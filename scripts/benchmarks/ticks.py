"""A running server's tick, as its console reports it."""

import time
from typing import NamedTuple

from benchmarks.programs import Process

WINDOW_S = 10  # What the percentiles of `status` cover.
DAY_TICKS = 24000


class Ticks(NamedTuple):
    p50_ms: float
    p99_ms: float
    a_second: float

    def median_in_words(self) -> str:
        return f"median {self.p50_ms:.3g} ms"


def watch_ticks(console: Process, windows: int) -> Ticks:
    """The percentiles are those of the worst window."""
    first, began_s = console.do("time")["time"], time.monotonic()
    reports = []
    for _ in range(windows):
        time.sleep(WINDOW_S)
        reports.append(console.do("status"))
    count = (console.do("time")["time"] - first) % DAY_TICKS
    return Ticks(
        max(report["tick_ms_p50"] for report in reports),
        max(report["tick_ms_p99"] for report in reports),
        count / (time.monotonic() - began_s),
    )
