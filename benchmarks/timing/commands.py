"""Timing `ipsomun` as a user runs it, with the memory of all its processes together."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

IPSOMUN = str(Path(sys.executable).with_name("ipsomun"))
SAMPLE_SECONDS = 0.2


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_mb: float
    cpu_seconds: float

    def __add__(self, later: "Cost") -> "Cost":
        peak = max(self.peak_mb, later.peak_mb)
        return Cost(self.seconds + later.seconds, peak, self.cpu_seconds + later.cpu_seconds)


def ipsomun(home: Path, *arguments: object) -> Cost:
    return cost_of([IPSOMUN, *map(str, arguments)], {"IPSOMUN_HOME": str(home)})


def cost_of(command: Sequence[str], variables: dict[str, str] | None = None) -> Cost:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("IPSOMUN_")}
    with tempfile.TemporaryFile("w+") as output:
        start, cpu_start, peak = time.perf_counter(), _cpu_of_children(), 0
        process = subprocess.Popen(command, env=environment | (variables or {}), stdout=output, stderr=output)
        while process.returncode is None:
            peak = max(peak, _resident_bytes(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(SAMPLE_SECONDS if time.perf_counter() - start > 2 else 0.01)
        seconds = time.perf_counter() - start
        if process.returncode:
            output.seek(0)
            raise RuntimeError(f"{' '.join(command)} failed:\n{output.read()[-2000:]}")
    return Cost(seconds, peak / 1e6, _cpu_of_children() - cpu_start)


def _cpu_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _resident_bytes(pid: int) -> int:
    total = 0
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        for process in (parent, *parent.children(recursive=True)):
            with suppress(psutil.Error):
                total += process.memory_info().rss
    return total
