"""Taking the corpus import back, beside making it."""

import tempfile
from pathlib import Path

from benchmarks.inputs.blog_corpus import original
from benchmarks.timing.commands import ipsomun
from benchmarks.timing.measuring import Measurement


def measure(corpus: Path) -> list[Measurement]:
    files = original(corpus)
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch, "home")
        made = files.import_into(home)
        size = sum(path.stat().st_size for path in home.glob("warehouse.sqlite*"))
        # Oldest first is the slower order: what later files share with each has to be merged anew.
        numbers = range(1, len(files.posts) + len(files.comments) + 1)
        seconds = sum(ipsomun(home, "imports", "undo", number).seconds for number in numbers)
    return [
        Measurement(
            "undoing the import of the blog corpus",
            seconds,
            "making it",
            made.seconds,
            "no longer",
            seconds <= made.seconds,
            note=f"the import takes {size / 1e6:,.0f} MB",
        )
    ]
