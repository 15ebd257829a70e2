"""`python -m benchmarks CORPUS [MODULE...]`: prints each module's measurements as a Markdown table."""

import importlib
import json
import pkgutil
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

from benchmarks.timing.commands import cost_of
from benchmarks.timing.measuring import Measurement

FOLDER = Path(__file__).parent
ONLY_BY_NAME = ("million", "copies")
HEADER = ("work", "ours", "beside", "its time", "target", "met", "peak MB", "note")


def main(corpus: Path, names: list[str]) -> None:
    if not (corpus / "blog").is_dir():
        sys.exit(f"There is no corpus at {corpus}. Name it: make bench CORPUS=FOLDER")
    modules = [module.name for module in pkgutil.iter_modules([str(FOLDER)]) if module.name != "__main__"]
    _print_row(HEADER)
    _print_row(("---",) * len(HEADER))
    for name in names or filter(_runs_by_default, modules):
        # A process for each, so that one's memory and caches are not another's.
        with tempfile.NamedTemporaryFile("r") as results:
            whole = cost_of([sys.executable, "-m", "benchmarks", "--child", str(corpus), name, results.name])
            for fields in json.load(results):
                _print_row(_cells(Measurement(**fields), whole.peak_mb))


def _runs_by_default(name: str) -> bool:
    """Without importing it."""
    path = FOLDER / name / "__init__.py" if (FOLDER / name).is_dir() else FOLDER / f"{name}.py"
    return name not in ONLY_BY_NAME and "\ndef measure(" in path.read_text()


def _cells(row: Measurement, whole_peak_mb: float) -> tuple[str, ...]:
    peak = f"{row.peak_mb:,.0f}" if row.peak_mb else f"≤ {whole_peak_mb:,.0f}"
    is_met = {True: "yes", False: "**no**", None: ""}[row.is_met]
    return row.work, _time(row.seconds), row.peer, _time(row.peer_seconds), row.target, is_met, peak, row.note


def _time(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:,.1f} s"


def _print_row(cells: tuple[str, ...]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    if sys.argv[1] == "--child":
        rows = importlib.import_module(f"benchmarks.{sys.argv[3]}").measure(Path(sys.argv[2]))
        Path(sys.argv[4]).write_text(
            json.dumps([asdict(row) for row in rows], default=lambda value: value.item())
        )
    else:
        main(Path(sys.argv[1]).resolve(), sys.argv[2:])
