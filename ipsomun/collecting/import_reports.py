"""Accounting for the rows of an imported file."""

import json
import re
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

from crawlers.notes import Note, rewritten
from ipsomun.messages.wording import Wording
from ipsomun.reports.tabular import write_file
from ipsomun.warehouse.facts import Change
from scoring.text.normalise import content_key, storable

SHOWN_REJECTIONS = 100


class Rejection(NamedTuple):
    row: int
    reason: Note
    worksheet: str | None


@dataclass
class ImportReport:
    """read = added + updated + unchanged + rejected."""

    file: str
    import_id: int | None = None
    """None where nothing was stored."""
    read: int = 0
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    rejected: int = 0
    changed_values: int = 0
    """Those of earlier imports and crawls that the file replaced."""
    changes: list[Note] = field(default_factory=list)
    """The first few of them, old and new. Only a rehearsal looks them up."""
    rejected_file: Path | None = None
    error: Note | None = None
    """Why the file, or the rest of it, was refused."""
    products: list[str] = field(default_factory=list)
    """Those that its rows stand under, the commonest first."""
    notes: list[Note] = field(default_factory=list)
    rejections: list[Rejection] = field(default_factory=list)
    """The first few rows of `rejected_file`."""


class Ledger:
    """Keeps a report, and on leaving writes its file of rejected rows, which holds no copy of them."""

    def __init__(self, report: ImportReport, folder: Path, kind: str, wording: Wording) -> None:
        self.report = report
        self._wording = wording
        self.products: Counter[str] = Counter()
        self.worksheet: str | None = None
        stem = re.sub(r"[^\w-]+", "_", Path(report.file).name)[:50]
        mark = content_key(bytes(Path(report.file).absolute())) % 16**6
        self._target = folder / f"{kind}-{stem}-{mark:06x}.csv"
        self._spool = tempfile.TemporaryFile("w+", encoding="ascii")  # noqa: SIM115

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.report.products = [storable(name) for name, _ in self.products.most_common()]
        with self._spool:
            if self.report.rejected:
                self._spool.seek(0)
                header = self._header()
                rows = (dict(zip(header, json.loads(line), strict=True)) for line in self._spool)
                write_file(self._target, rows, header)
                self.report.rejected_file = self._target
            else:
                self._target.unlink(missing_ok=True)

    def _header(self) -> list[str]:
        """A command's file may be read by a program, so its keys are the same in every language."""
        if self._wording.at_terminal:
            return list(Rejection._fields)
        return [self._wording.term("files.rejections", name) for name in Rejection._fields]

    def reject(self, number: int, reason: Note) -> None:
        # The bytes of a cell that was not decoded cannot be written out.
        reason = rewritten(reason, lambda text: text.encode(errors="replace").decode())
        self._spool.write(json.dumps([number, self._wording(reason), self.worksheet]) + "\n")
        self.report.read += 1
        self.report.rejected += 1
        if self.report.rejected <= SHOWN_REJECTIONS:
            self.report.rejections.append(Rejection(number, reason, self.worksheet))

    def count(self, number: int, changes: Sequence[Change | None]) -> None:
        """A row is added if its main record is new, and else updated if any of its records changed."""
        if changes[0] is None:
            self.reject(number, Note("files.row.forgotten"))
            return
        self.report.read += 1
        if changes[0] == Change.ADDED:
            self.report.added += 1
        elif Change.ADDED in changes or Change.UPDATED in changes:
            self.report.updated += 1
        else:
            self.report.unchanged += 1
