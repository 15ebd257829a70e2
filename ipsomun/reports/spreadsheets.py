"""Writing Excel. Text stays text, and a marketer's cells are in won, per cent and Korean time.

XlsxWriter streams long tables in constant memory. Only openpyxl can add to a workbook that a user made.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime
from functools import cache
from io import BytesIO
from itertools import chain, count, islice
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
from ipsomun.reports.tabular import Table

EXCEL_ROWS = 1_048_575
EXCEL_CELL_CHARACTERS = 32_767
EXCEL_LINKS = 65_530
# Only addresses that we make ourselves become links.
BLOG_ADDRESS = re.compile(r"https://blog\.naver\.com/[\w-]{1,60}(/\d{1,20})?", re.ASCII)
NARROWEST, WIDEST = 8, 60
MEASURED_ROWS = 100
FILTER_BUTTON_WIDTH = 2
LINE_HEIGHT = 16
PROSE_FIELDS = ("reasons", "warnings")
LINE_POINTS, TALLEST_POINTS = 16, 409
# Letters that are copied rather than read. Shown whole, one would fill the screen.
COPIED_FIELDS = ("invitation",)
PRINTED_WIDTH = 290
HEADER_COLOUR = "E8EEF4"
_FORMATS = {
    '"₩"#,##0': (
        "budget product_cost shipping_cost fee cost paid due revenue refunds cost_per_order "
        "supply vat income_tax local_tax transfer"
    ),
    "0.0%": "rate other_rate conversion",
    "0%": "sponsored_share ad_like_share real_comment_share band_percentile share paid_share",
    "#,##0%": "roas",
    "+0%;-0%;0%": "visitor_trend",
    "0.000": "score pcr_score compatibility",
    "0.00": "brand_fit",
    "#,##0.0": "posts_per_month organic_reactions sponsored_reactions",
    "#,##0": "daily_visitors clicks orders views likes comments",
    "yyyy-mm-dd": "shipped_at",
}
NUMBER_FORMATS = {name: style for style, names in _FORMATS.items() for name in names.split()}
_BOLD = Font(name="Calibri", size=11, bold=True)
_WRAPPED = Alignment(vertical="top", wrap_text=True)
_PROSE = Alignment(horizontal="left", vertical="top", wrap_text=True)

Headings = Mapping[str, str]
"""Each field's heading, in the order of the columns. A field's name also chooses its number format."""


class Fact(NamedTuple):
    field: str
    label: str
    value: object
    interval: tuple[float | None, float | None] | None = None


def stream_tables(target: Path | IO[bytes], sheets: Mapping[str, Table]) -> None:
    """A sheet's first rows set its columns' widths."""
    with xlsxwriter.Workbook(target, {"constant_memory": True}) as workbook:
        for title, (rows, headings) in sheets.items():
            _stream_sheet(workbook, title, iter(rows), headings)


def _stream_sheet(workbook: Any, title: str, rows: Iterator[Mapping[str, Any]], headings: Headings) -> None:
    first = list(islice(rows, MEASURED_ROWS))
    styled = cache(lambda code: workbook.add_format({"num_format": code, "valign": "top"}))
    prose = workbook.add_format({"text_wrap": True, "valign": "top"})
    header = workbook.add_format({"bold": True, "bg_color": f"#{HEADER_COLOUR}"})
    sheet = workbook.add_worksheet(title)
    # XlsxWriter reads "{=...}" as an array formula whatever its options say.
    sheet.add_write_handler(str, _write_text)
    sheet.freeze_panes(1, 0)
    for column, (field, heading) in enumerate(headings.items()):
        sheet.set_column(column, column, _column_width(heading, [row.get(field) for row in first]))
        sheet.write(0, column, heading, header)
    number = 0
    for number, row in enumerate(chain(first, rows), 1):
        if number > EXCEL_ROWS:
            raise UserError("common.table.too_many_rows", rows=EXCEL_ROWS)
        # Not every program makes room for wrapped text by itself.
        if wrapped := [_width(row[field]) for field in PROSE_FIELDS if row.get(field)]:
            sheet.set_row(number, LINE_HEIGHT * (1 + max(wrapped) // (WIDEST - 4)))
        for column, field in enumerate(headings):
            value = _without_zone(row.get(field))
            if field == "url" and number <= EXCEL_LINKS and BLOG_ADDRESS.fullmatch(str(value)):
                sheet.write_url(number, column, value)
            elif value is not None:
                style = prose if field in PROSE_FIELDS else styled(_number_format(field, value))
                sheet.write(number, column, value, style)
    sheet.autofilter(0, 0, number, max(len(headings) - 1, 0))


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
    # LibreOffice does not fit these rows by itself, and would print their lines over one another.
    for cells in sheet.iter_rows(min_row=2):
        read = [cell.value for field, cell in zip(headings, cells, strict=True) if field not in COPIED_FIELDS]
        texts = [value.split("\n") for value in read if isinstance(value, str)]
        lines = max((sum(1 + _width(line) // WIDEST for line in text) for text in texts), default=1)
        if lines > 1 or len(read) < len(cells):
            sheet.row_dimensions[cells[0].row].height = min(LINE_POINTS * lines, TALLEST_POINTS)
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = sheet.dimensions
    set_up_printing(sheet)


def set_up_printing(sheet: Worksheet, header_row: int = 1) -> None:
    """Across as few A4 pages as stay readable, each with the headings and the first column."""
    width = sum(column.width for column in sheet.column_dimensions.values())
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    sheet.page_setup.paperSize, sheet.page_setup.orientation = sheet.PAPERSIZE_A4, "landscape"
    sheet.page_setup.fitToWidth, sheet.page_setup.fitToHeight = 1 + int(width // PRINTED_WIDTH), 0
    sheet.page_margins.left = sheet.page_margins.right = 0.4
    sheet.print_title_rows, sheet.print_title_cols = f"{header_row}:{header_row}", "A:A"
    sheet.print_options.gridLines = True


def add_total(sheet: Worksheet, sums: Mapping[str, Any], headings: Headings) -> None:
    """Under an empty row, which keeps it out of the table's filter."""
    number = sheet.max_row + 2
    for column, field in enumerate(headings, 1):
        _put(sheet, number, column, sums.get(field), field).font = _BOLD


def opened_sheet(path: Path, name: str | None) -> Worksheet:
    """It keeps its formats, formulas and fellow worksheets."""
    return load_workbook(BytesIO(path.read_bytes()))[name]


def sheet_of_texts(lines: Mapping[int, Sequence[str]]) -> Worksheet:
    sheet = Workbook().active
    for number, texts in lines.items():
        for column, text in enumerate(texts, 1):
            _put(sheet, number, column, text)
    for cells in sheet.iter_cols(max_row=min(sheet.max_row, MEASURED_ROWS)):
        width = _column_width("", [cell.value or "" for cell in cells])
        sheet.column_dimensions[cells[0].column_letter].width = width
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
        cells = [_put(sheet, number, column, row.get(field), field) for number, row in rows.items()]
        for cell in cells:
            cell.alignment = _WRAPPED
        width = _column_width(heading, [cell.value for cell in cells])
        sheet.column_dimensions[get_column_letter(column)].width = width


def as_bytes(workbook: Workbook) -> bytes:
    content = BytesIO()
    workbook.save(content)
    return content.getvalue()


def _put(sheet: Worksheet, row: int, column: int, value: Any, field: str = "") -> Cell:
    if isinstance(value, list):
        value = "\n".join(value)
    cell = sheet.cell(row, column)
    cell.value = None
    if isinstance(value, str):
        cell.value = ILLEGAL_CHARACTERS_RE.sub("", value) or None
        cell.data_type = "s"
    elif value is not None:
        cell.value = _without_zone(value)
        cell.number_format = _number_format(field, value)
    return cell


def _without_zone(value: Any) -> Any:
    return value.astimezone(SEOUL).replace(tzinfo=None) if isinstance(value, datetime) else value


def _number_format(field: str, value: object) -> str:
    if isinstance(value, date) and field not in NUMBER_FORMATS:
        return "yyyy-mm-dd hh:mm" if isinstance(value, datetime) else "yyyy-mm-dd"
    return NUMBER_FORMATS.get(field.removesuffix("_low").removesuffix("_high"), "General")


def _put_heading(sheet: Worksheet, row: int, column: int, text: str) -> None:
    cell = _put(sheet, row, column, text)
    cell.font, cell.fill, cell.alignment = _BOLD, PatternFill("solid", HEADER_COLOUR), _WRAPPED


def _write_text(sheet: Any, row: int, column: int, text: str, *style: Any) -> int:
    if len(text) > EXCEL_CELL_CHARACTERS:
        text = text[: EXCEL_CELL_CHARACTERS - 1] + "…"
    return sheet.write_string(row, column, text, *style)


def _column_width(heading: str, values: Iterable[object]) -> int:
    return min(max(NARROWEST, _width(heading) + FILTER_BUTTON_WIDTH, *map(_width, values)) + 2, WIDEST)


def _width(value: object) -> int:
    if not isinstance(value, str):
        return 16 if isinstance(value, datetime) else 11
    return max(
        len(line) + sum(east_asian_width(letter) in "WF" for letter in line)
        for line in value[:300].split("\n")
    )
