"""JSON and JSON Lines."""

import json
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import Any

from crawlers.errors import InputError
from crawlers.files.tables import limits
from crawlers.files.tables.grids import Grid, Line, check_nesting, checked_line, flat_cells, too_nested
from crawlers.notes import Note

Records = Callable[[], Iterator[tuple[int, Any]]]
_LIST_DEPTH = 3


def json_grid(path: Path, encoding: str) -> Grid:
    if _is_json_lines(path, encoding):
        return _record_grid(lambda: _json_lines(path, encoding))
    if path.stat().st_size > limits.JSON_BYTES:
        raise InputError("files.limit.json_bytes", megabytes=limits.JSON_BYTES // limits.MB)
    limits.check_json_size(path.read_bytes())
    try:
        document = _loads(path.read_text(encoding))
    except json.JSONDecodeError as error:
        raise InputError("files.json.invalid_at", line=error.lineno, column=error.colno) from None
    except ValueError:
        raise InputError("files.json.invalid") from None
    records = _records(document)
    return _record_grid(lambda: enumerate(records, 1))


def _record_grid(records: Records) -> Grid:
    """Records may each have other fields, so a first pass gathers the header."""
    header: dict[str, str] = {}
    for _, record in records():
        if isinstance(record, dict):
            check_nesting(record)
            header |= flat_cells(record)
            limits.check_width(len(header))

    def lines() -> Iterator[Line]:
        for number, record in records():
            if isinstance(record, dict):
                cells = flat_cells(record)
                yield checked_line(number, [cells.get(name, "") for name in header])
            else:
                yield Line(number, [], Note("files.json.incomplete"))

    return Grid(lines(), header=list(header))


def _loads(text: str) -> Any:
    try:
        return json.loads(text.removeprefix("\ufeff"), strict=False)
    except RecursionError:
        raise too_nested() from None


def _is_json_lines(path: Path, encoding: str) -> bool:
    """Two lines that each start an object at the margin, with no array around them."""
    with path.open(encoding=encoding, errors="replace") as stream:
        lines = iter(lambda: stream.readline(limits.ROW_CHARACTERS), "")
        filled = (text for line in lines if (text := line.strip("\ufeff \t\n")))
        first, second = next(filled, ""), next(filled, "")
    return first.startswith("{") and second.startswith("{") and not first.endswith(("[", ","))


def _json_lines(path: Path, encoding: str) -> Iterator[tuple[int, Any]]:
    with path.open(encoding=encoding, errors="surrogateescape") as stream:
        for number in count(1):
            if not (line := stream.readline(limits.ROW_CHARACTERS + 1)):
                return
            if len(line) > limits.ROW_CHARACTERS:
                raise limits.overlong_row(number)
            if line.strip():
                try:
                    line.encode()
                    yield number, _loads(line)
                except ValueError:
                    yield number, None


def _records(document: Any) -> list[Any]:
    if not isinstance(document, dict):
        return document if isinstance(document, list) else []
    values = list(document.values())
    if isinstance(document.get("columns"), list) and isinstance(rows := document.get("data"), list):
        return [dict(zip(document["columns"], r, strict=False)) if isinstance(r, list) else r for r in rows]
    if values and all(isinstance(value, dict) and all(map(str.isdigit, value)) for value in values):
        return [{name: column.get(row) for name, column in document.items()} for row in values[0]]
    if values and all(map(str.isdigit, document)):
        return values
    lists = dict(_lists_of_objects(document))
    if len(lists) > 1:
        raise InputError("files.json.several_tables", names=", ".join(lists)[:200])
    return next(iter(lists.values()), [document])


def _lists_of_objects(document: dict[str, Any], depth: int = 1) -> Iterator[tuple[str, list[Any]]]:
    for name, value in document.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            yield name, value
        elif isinstance(value, dict) and depth < _LIST_DEPTH:
            yield from _lists_of_objects(value, depth + 1)
