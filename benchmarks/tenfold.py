"""Ten times the blog corpus, every text distinct: the first run, quick commands, and the pages."""

import statistics
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.inputs.blog_corpus import copies, original
from benchmarks.pages import fill_every_page, measure_pages
from benchmarks.timing.commands import ipsomun
from benchmarks.timing.measuring import Measurement

QUICK_COMMANDS = (("--help",), ("rank", "보석십자수"), ("status",))
QUICK_SECONDS = 0.5


def measure(corpus: Path) -> list[Measurement]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        once = original(corpus).import_and_run(folder / "once")
        tenfold = copies(corpus, folder, 10).import_and_run(folder / "home")
        first_run = Measurement(
            "import and first run of ten times the corpus",
            tenfold.seconds,
            "the corpus once",
            once.seconds,
            "at most 12 times the time; 4 GB",
            tenfold.seconds <= 12 * once.seconds and tenfold.peak_mb <= 4000,
            tenfold.peak_mb,
        )
        fill_every_page(folder / "home", corpus)
        return [first_run, *measure_reading(folder / "home")]


def measure_reading(home: Path) -> list[Measurement]:
    rows = []
    for command in QUICK_COMMANDS:
        costs = [ipsomun(home, *command) for _ in range(5)]
        seconds = statistics.median(cost.seconds for cost in costs)
        work, peak = f"`{command[0]}` at ten times the corpus", max(cost.peak_mb for cost in costs)
        rows.append(Measurement(work, seconds, target="0.5 s", is_met=seconds <= QUICK_SECONDS, peak_mb=peak))
    pages = measure_pages(home, partial(ipsomun, home, "run", "--no-crawl"))
    return rows + [replace(row, work=f"{row.work}; ten times the corpus") for row in pages]
