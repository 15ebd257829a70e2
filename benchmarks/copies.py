"""The corpus with reviews and campaigns, copied: commands and pages at ten times, then a million posts."""

import statistics
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.inputs.blog_corpus import original
from benchmarks.inputs.made_up_posts import made_up
from benchmarks.inputs.multiplied import last_rows, multiply
from benchmarks.million import QUIET_SECONDS, night_row
from benchmarks.pages import fill_every_page, measure_pages
from benchmarks.timing.commands import ipsomun
from benchmarks.timing.measuring import Measurement

TENFOLD, MILLION = 10, 23
QUICK_COMMANDS = (("--help",), ("rank", "보석십자수"), ("status",))
QUICK_SECONDS = 0.5


def measure(corpus: Path) -> list[Measurement]:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch, "home")
        run = partial(ipsomun, home, "run", "--no-crawl")
        ipsomun(home, "import", "posts", corpus / "blog/wide_posts.csv.gz")
        original(corpus).import_and_run(home)
        fill_every_page(home, corpus)
        originals = last_rows(home)
        multiply(home, range(1, TENFOLD), originals)
        run()
        rows = [*measure_commands(home), *measure_pages(home, run)]
        rows = [replace(row, work=f"{row.work}; ten times the corpus") for row in rows]
        multiply(home, range(TENFOLD, MILLION), originals)
        new = made_up(corpus, Path(scratch), 0, share=0.28)
        return [
            *rows,
            night_row("a million copied posts: indexing the new ones, and scoring", run()),
            night_row("a night with nothing new", run(), QUIET_SECONDS),
            night_row("import and run of 1% new", new.import_and_run(home)),
        ]


def measure_commands(home: Path) -> list[Measurement]:
    rows = []
    for command in QUICK_COMMANDS:
        costs = [ipsomun(home, *command) for _ in range(5)]
        seconds, peak = statistics.median(cost.seconds for cost in costs), max(cost.peak_mb for cost in costs)
        rows.append(
            Measurement(
                f"`{command[0]}`", seconds, target="0.5 s", is_met=seconds <= QUICK_SECONDS, peak_mb=peak
            )
        )
    return rows
