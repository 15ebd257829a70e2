"""Rows as CSV, JSON Lines, Excel or Parquet. Text stays text: nothing written here runs as a formula."""

import csv
import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import IO, Any, NamedTuple

from ipsomun.errors import UserError

Rows = Iterable[Mapping[str, Any]]
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class Table(NamedTuple):
    rows: Rows
    headings: Mapping[str, str]
    """By field, in the order of the columns."""


def plain(value: Any) -> Any:
    """A value that JSON can hold. NaN, NaT and NA are unknown."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, dict):
        return {name: plain(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if (value == value) is not True:
        return None
    if isinstance(value, datetime | date):
        return value.isoformat()
    return str(value) if isinstance(value, Path) else value


def cell(value: Any) -> Any:
    """A value for one cell: lists and tables become JSON text."""
    value = plain(value)
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value


def write_jsonl(stream: IO[str], rows: Rows, columns: Sequence[str]) -> None:
    for row in rows:
        stream.write(json.dumps({name: plain(row.get(name)) for name in columns}, ensure_ascii=False) + "\n")


def write_csv(stream: IO[str], rows: Rows, columns: Sequence[str]) -> None:
    writer = csv.writer(stream)
    writer.writerow(map(_csv_cell, columns))
    writer.writerows([_csv_cell(row.get(name)) for name in columns] for row in rows)


def write_workbook(target: Path | IO[bytes], sheets: Mapping[str, Table]) -> None:
    from ipsomun.reports.spreadsheets import stream_tables

    def typed(rows: Rows, headings: Mapping[str, str]) -> Table:
        return Table(({name: _typed_cell(row.get(name)) for name in headings} for row in rows), headings)

    stream_tables(target, {title: typed(*table) for title, table in sheets.items()})


def check_folder(path: Path) -> None:
    if not path.parent.is_dir():
        raise UserError("common.table.no_folder", folder=str(path.parent))
    if path.is_dir():
        raise UserError("common.table.is_folder", path=str(path))


def write_file(path: Path, rows: Rows, columns: Sequence[str]) -> None:
    """Write the format that the name ends in. A failure leaves an earlier file of that name whole."""
    suffix = path.suffix.lower()
    if suffix not in (".csv", ".xlsx", ".parquet", ".jsonl"):
        raise UserError("common.table.unknown_format", path=str(path))
    check_folder(path)
    draft = path.with_name(f".{path.name}.partial")
    try:
        if suffix == ".xlsx":
            write_workbook(draft, {"ipsomun": Table(rows, {name: name for name in columns})})
        elif suffix == ".parquet":
            import pandas as pd

            records = [[_typed_cell(row.get(name)) for name in columns] for row in rows]
            pd.DataFrame(records, columns=list(columns), dtype=object).to_parquet(draft, index=False)
        else:
            # Excel reads a CSV as UTF-8 only if it starts with a byte order mark.
            with draft.open("w", encoding="utf-8-sig" if suffix == ".csv" else "utf-8", newline="") as stream:
                (write_csv if suffix == ".csv" else write_jsonl)(stream, rows, columns)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _csv_cell(value: Any) -> Any:
    value = cell(value)
    if isinstance(value, bool):
        return str(value).lower()
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


def _typed_cell(value: Any) -> Any:
    """For a format that has dates of its own. NaT is no date."""
    return value if isinstance(value, date) and value == value else cell(value)
