"""Rows as CSV, JSON Lines, Excel or Parquet. Text stays text: nothing written here runs as a formula."""

import csv
import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import IO, Any

from ipsomun.errors import UserError

Rows = Iterable[Mapping[str, Any]]
EXCEL_ROWS = 1_048_575
EXCEL_CELL_CHARACTERS = 32_767
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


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


def write_workbook(target: Path | IO[bytes], sheets: Mapping[str, tuple[Rows, Sequence[str]]]) -> None:
    """One sheet for each name, from its rows and columns."""
    import xlsxwriter

    options = {"constant_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(target, options) as workbook:
        header = workbook.add_format({"bold": True, "bg_color": "#E8EEF4"})
        for name, (rows, columns) in sheets.items():
            sheet = workbook.add_worksheet(name)
            # XlsxWriter reads "{=...}" as an array formula whatever its options say.
            sheet.add_write_handler(str, _write_text)
            sheet.freeze_panes(1, 0)
            sheet.set_column(0, max(len(columns) - 1, 0), 16)
            sheet.write_row(0, 0, columns, header)
            for number, row in enumerate(rows, 1):
                if number > EXCEL_ROWS:
                    raise UserError(f"Excel holds {EXCEL_ROWS:,} rows. Use .csv or .parquet instead.")
                sheet.write_row(number, 0, [cell(row.get(column)) for column in columns])


def write_file(path: Path, rows: Rows, columns: Sequence[str]) -> None:
    """Write the format that the name ends in. A failure leaves an earlier file of that name whole."""
    suffix = path.suffix.lower()
    if suffix not in (".csv", ".xlsx", ".parquet", ".jsonl"):
        raise UserError(f"Cannot tell the format of {path}. End it in .csv, .xlsx, .parquet or .jsonl.")
    if not path.parent.is_dir():
        raise UserError(f"The folder {path.parent} does not exist. Make it, or choose another.")
    if path.is_dir():
        raise UserError(f"{path} is a folder. Name a file.")
    draft = path.with_name(f".{path.name}.partial")
    try:
        if suffix == ".xlsx":
            write_workbook(draft, {"ipsomun": (rows, columns)})
        elif suffix == ".parquet":
            import pandas as pd

            records = [[_parquet_cell(row.get(name)) for name in columns] for row in rows]
            pd.DataFrame(records, columns=list(columns), dtype=object).to_parquet(draft, index=False)
        else:
            # Excel reads a CSV as UTF-8 only if it starts with a byte order mark.
            with draft.open("w", encoding="utf-8-sig" if suffix == ".csv" else "utf-8", newline="") as stream:
                (write_csv if suffix == ".csv" else write_jsonl)(stream, rows, columns)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _write_text(sheet: Any, row: int, column: int, text: str, *style: Any) -> int:
    if len(text) > EXCEL_CELL_CHARACTERS:
        text = text[: EXCEL_CELL_CHARACTERS - 1] + "…"
    return sheet.write_string(row, column, text, *style)


def _csv_cell(value: Any) -> Any:
    value = cell(value)
    if isinstance(value, bool):
        return str(value).lower()
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


def _parquet_cell(value: Any) -> Any:
    return value if isinstance(value, datetime | date) else cell(value)
