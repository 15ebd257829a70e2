"""A million made-up posts: the first run, a quiet night, and one with 1% new. It takes about an hour."""

import tempfile
from functools import reduce
from operator import add
from pathlib import Path

from benchmarks.inputs.made_up_posts import made_up
from benchmarks.timing.commands import Cost, ipsomun
from benchmarks.timing.measuring import Measurement

COPIES = 28
QUIET_SECONDS = 180
MOST_MB = 4000


def measure(corpus: Path) -> list[Measurement]:
    with tempfile.TemporaryDirectory() as scratch:
        folder, home = Path(scratch), Path(scratch, "home")
        imported = reduce(add, (made_up(corpus, folder, copy).import_into(home) for copy in range(COPIES)))
        first, quiet = (ipsomun(home, "run", "--no-crawl") for _ in range(2))
        later = made_up(corpus, folder, COPIES, share=COPIES / 100).import_and_run(home)
    return [
        night_row("importing a million posts", imported),
        night_row("their first run", first),
        night_row("a night with nothing new", quiet, QUIET_SECONDS),
        night_row("import and run of 1% new", later),
    ]


def night_row(work: str, cost: Cost, most_seconds: float | None = None) -> Measurement:
    return Measurement(
        work,
        cost.seconds,
        target=f"{most_seconds} s; 4 GB" if most_seconds else "4 GB",
        is_met=cost.peak_mb <= MOST_MB and cost.seconds <= (most_seconds or cost.seconds),
        peak_mb=cost.peak_mb,
        note=f"{cost.cpu_seconds:,.0f} s of processor time",
    )
