"""What a benchmark reports, and how it times."""

import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Measurement:
    work: str
    seconds: float
    peer: str = ""
    peer_seconds: float | None = None
    target: str = ""
    is_met: bool | None = None
    peak_mb: float | None = None
    """Left out, it is the peak of the whole benchmark, peer included."""
    note: str = ""


def best_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The quickest of a few runs, which is the one least disturbed by the machine."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)
