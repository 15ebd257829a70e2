"""What every format is reduced to: numbered lines of text cells."""

import json
from collections.abc import Callable, Iterator
from datetime import date, time
from typing import Any, NamedTuple

from crawlers.errors import InputError
from crawlers.files.tables import limits
from crawlers.notes import Note


class Line(NamedTuple):
    number: int
    """The row's number as a spreadsheet shows it; in JSON and Parquet, the record's number."""
    cells: list[str]
    fault: Note | None = None


class Grid(NamedTuple):
    lines: Iterator[Line]
    worksheet: str | None = None
    header: list[str] | None = None
    """Given by formats that name their fields."""


HeaderScore = Callable[[list[str]], int]


def cell_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if value is None or value != value:
        return ""
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return str(int(value))
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, list | dict | bool):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


def check_nesting(value: Any, depth: int = 1) -> None:
    if depth > limits.NESTING:
        raise too_nested()
    for inner in value.values() if isinstance(value, dict) else value:
        if isinstance(inner, dict | list):
            check_nesting(inner, depth + 1)


def flat_cells(record: dict[str, Any], prefix: str = "") -> dict[str, str]:
    """A nested field becomes the column `outer.inner`."""
    cells: dict[str, str] = {}
    for name, value in record.items():
        if isinstance(value, dict):
            cells |= flat_cells(value, f"{prefix}{name}.")
        else:
            cells[_whole(f"{prefix}{name}")] = _whole(cell_text(value))
    return cells


def _whole(text: str) -> str:
    """JSON can hold half an emoji, which can be neither printed nor stored."""
    return text if text.isascii() else text.encode(errors="ignore").decode()


def too_nested() -> InputError:
    return InputError("files.limit.nesting", most=limits.NESTING)


def checked_line(number: int, cells: list[str]) -> Line:
    sizes = [len(cell) for cell in cells]
    if max(sizes, default=0) > limits.CELL_CHARACTERS or sum(sizes) > limits.ROW_CHARACTERS:
        raise limits.overlong_row(number)
    return Line(number, cells)
