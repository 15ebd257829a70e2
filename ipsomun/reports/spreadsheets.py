"""Writing Excel. Text stays text, and a marketer's cells are in won, per cent and Korean time.

XlsxWriter streams long tables in constant memory. Only openpyxl can add to a workbook that a user made.
"""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import IO, Any, NamedTuple
from unicodedata import east_asian_width

import xlsxwriter
from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from crawlers.korean_time import SEOUL
from ipsomun.errors import UserError

EXCEL_ROWS = 1_048_575
EXCEL_CELL_CHARACTERS = 32_767
NARROWEST, WIDEST = 8, 60
HEADER_COLOUR = "E8EEF4"
_FORMATS = {
    '"₩"#,##0': "budget product_cost shipping_cost fee cost paid due revenue refunds cost_per_order",
    "0.0%": "conversion",
    "0%": "sponsored_share real_comment_share band_percentile",
    "#,##0%": "roas",
    "+0%;-0%;0%": "visitor_trend",
    "0.000": "score",
    "0.00": "brand_fit",
    "#,##0.0": "posts_per_month organic_reactions sponsored_reactions",
    "#,##0": "daily_visitors clicks orders views likes comments",
    "yyyy-mm-dd hh:mm": "last_post_at collected_at posted_at checked_at frozen_at made_at at",
    "yyyy-mm-dd": "starts_on deadline shipped_at",
}
NUMBER_FORMATS = {name: style for style, names in _FORMATS.items() for name in names.split()}
_WRAPPED = Alignment(vertical="top", wrap_text=True)
_PROSE = Alignment(horizontal="left", vertical="top", wrap_text=True)

Headings = Mapping[str, str]
"""Each field's heading, in the order of the columns. A field's name also chooses its number format."""


class Fact(NamedTuple):
    field: str
    label: str
    value: object
    interval: tuple[float | None, float | None] | None = None


def stream_workbook(target: Path | IO[bytes], sheets: Mapping[str, Iterable[Sequence[Any]]]) -> None:
    """Each sheet's first line is its header."""
    with xlsxwriter.Workbook(target, {"constant_memory": True}) as workbook:
        header = workbook.add_format({"bold": True, "bg_color": f"#{HEADER_COLOUR}"})
        for name, lines in sheets.items():
            sheet = workbook.add_worksheet(name)
            # XlsxWriter reads "{=...}" as an array formula whatever its options say.
            sheet.add_write_handler(str, _write_text)
            sheet.freeze_panes(1, 0)
            for number, line in enumerate(lines):
                if number > EXCEL_ROWS:
                    raise UserError("common.table.too_many_rows", rows=EXCEL_ROWS)
                if not number:
                    sheet.set_column(0, max(len(line) - 1, 0), 16)
                sheet.write_row(number, 0, line, None if number else header)


def summary_sheet(title: str, facts: Iterable[Fact], interval_headings: Sequence[str]) -> Worksheet:
    """The first sheet of a new workbook, with a fact a row."""
    sheet = Workbook().active
    sheet.title = title
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    for letter, width in zip("ABCD", (24, 22, 22, 22), strict=True):
        sheet.column_dimensions[letter].width = width
    number, has_headings = 0, False
    for field, label, value, interval in facts:
        number += 1
        if interval and not has_headings:
            for column, heading in enumerate(interval_headings, 3):
                _put_heading(sheet, number, column, heading)
            number, has_headings = number + 1, True
        _put_heading(sheet, number, 1, label)
        for column, shown in enumerate((value, *(interval or ())), 2):
            _put(sheet, number, column, shown, field).alignment = _PROSE
        if isinstance(value, str):
            sheet.merge_cells(start_row=number, end_row=number, start_column=2, end_column=4)
            sheet.row_dimensions[number].height = 17 * (1 + len(value.encode()) // 75)
    return sheet


def add_table(workbook: Workbook, title: str, rows: Iterable[Mapping[str, Any]], headings: Headings) -> None:
    sheet = workbook.create_sheet(title)
    add_columns(sheet, dict(enumerate(rows, 2)), headings)
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = sheet.dimensions


def opened_sheet(path: Path, name: str | None) -> Worksheet:
    """It keeps its formats, formulas and fellow worksheets."""
    return load_workbook(BytesIO(path.read_bytes()))[name]


def sheet_of_texts(lines: Mapping[int, Sequence[str]]) -> Worksheet:
    sheet = Workbook().active
    for number, texts in lines.items():
        for column, text in enumerate(texts, 1):
            _put(sheet, number, column, text)
    return sheet


def add_columns(
    sheet: Worksheet,
    rows: Mapping[int, Mapping[str, Any]],
    headings: Headings,
    header_row: int = 1,
    earlier: Mapping[str, int] | None = None,
) -> None:
    """To the right of all that the sheet holds, or over a field's `earlier` column. `rows` go by number."""
    used = [cell.column for row in sheet.iter_rows() for cell in row if cell.value is not None]
    free = count(1 + max([0, *used, *(merged.max_col for merged in sheet.merged_cells.ranges)]))
    for field, heading in headings.items():
        column = (earlier or {}).get(field) or next(free)
        _put_heading(sheet, header_row, column, heading)
        widths = [NARROWEST, _width(heading)]
        for number, row in rows.items():
            cell = _put(sheet, number, column, row.get(field), field)
            cell.alignment = _WRAPPED
            widths.append(_width(cell.value) if isinstance(cell.value, str) else 16 if cell.is_date else 11)
        sheet.column_dimensions[get_column_letter(column)].width = min(max(widths) + 2, WIDEST)


def as_bytes(workbook: Workbook) -> bytes:
    content = BytesIO()
    workbook.save(content)
    return content.getvalue()


def _put(sheet: Worksheet, row: int, column: int, value: Any, field: str = "") -> Cell:
    if isinstance(value, list):
        value = "\n".join(value)
    if isinstance(value, datetime):
        value = value.astimezone(SEOUL).replace(tzinfo=None)
    cell = sheet.cell(row, column)
    cell.value = None
    if isinstance(value, str):
        cell.value = ILLEGAL_CHARACTERS_RE.sub("", value) or None
        cell.data_type = "s"
    elif value is not None:
        cell.value = value
        cell.number_format = NUMBER_FORMATS.get(field.removesuffix("_low").removesuffix("_high"), "General")
    return cell


def _put_heading(sheet: Worksheet, row: int, column: int, text: str) -> None:
    cell = _put(sheet, row, column, text)
    cell.font, cell.fill, cell.alignment = Font(bold=True), PatternFill("solid", HEADER_COLOUR), _WRAPPED


def _write_text(sheet: Any, row: int, column: int, text: str, *style: Any) -> int:
    if len(text) > EXCEL_CELL_CHARACTERS:
        text = text[: EXCEL_CELL_CHARACTERS - 1] + "…"
    return sheet.write_string(row, column, text, *style)


def _width(text: str) -> int:
    return max(
        len(line) + sum(east_asian_width(letter) in "WF" for letter in line)
        for line in text[:300].split("\n")
    )
