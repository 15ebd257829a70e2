"""Cells as a marketer reads them: won, per cent and Korean time. Text stays text."""

from collections.abc import Sequence
from datetime import datetime
from io import BytesIO
from typing import Any
from unicodedata import east_asian_width

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from crawlers.korean_time import SEOUL
from ipsomun.campaigns.store import Row
from scoring.campaigns.wording import say

NARROWEST, WIDEST = 8, 60
_FORMATS = {
    '"₩"#,##0': "budget product_cost shipping_cost fee cost revenue refunds cost_per_order",
    "0.0%": "conversion",
    "0%": "sponsored_share real_comment_share band_percentile",
    "#,##0%": "roas",
    "+0%;-0%;0%": "visitor_trend",
    "0.000": "score",
    "0.00": "brand_fit",
    "#,##0.0": "posts_per_month organic_reactions sponsored_reactions",
    "#,##0": "daily_visitors clicks orders views likes comments",
    "yyyy-mm-dd hh:mm": "last_post_at collected_at posted_at checked_at frozen_at made_at",
    "yyyy-mm-dd": "starts_on deadline",
}
NUMBER_FORMATS = {name: style for style, names in _FORMATS.items() for name in names.split()}
_HEADER_FILL, _BOLD, _WRAPPED = (
    PatternFill("solid", fgColor="E8EEF4"),
    Font(bold=True),
    Alignment(vertical="top", wrap_text=True),
)


def put(sheet: Any, row: int, column: int, value: Any, name: str = "") -> Any:
    """Write one cell in the format of the field `name`."""
    if isinstance(value, list):
        value = "\n".join(
            item if isinstance(item, str) else item.get("text") or item["url"] for item in value
        )
    if isinstance(value, datetime):
        value = value.astimezone(SEOUL).replace(tzinfo=None)
    cell = sheet.cell(row, column)
    if isinstance(value, str):
        cell.value = ILLEGAL_CHARACTERS_RE.sub("", value) or None
        cell.data_type = "s"
    elif value is not None:
        cell.value = value
        cell.number_format = NUMBER_FORMATS.get(name.removesuffix("_low").removesuffix("_high"), "General")
    return cell


def put_heading(sheet: Any, row: int, column: int, text: str) -> None:
    cell = put(sheet, row, column, text)
    cell.font, cell.fill, cell.alignment = _BOLD, _HEADER_FILL, _WRAPPED


def put_table(
    sheet: Any,
    rows: dict[int, Row],
    names: Sequence[str],
    language: str,
    *,
    header_row: int = 1,
    first_column: int = 1,
) -> None:
    """`rows` go by their row number."""
    for column, name in enumerate(names, first_column):
        heading = say(f"column.{name}", language)
        put_heading(sheet, header_row, column, heading)
        widths = [NARROWEST, _width(heading)]
        for number, row in rows.items():
            cell = put(sheet, number, column, row.get(name), name)
            cell.alignment = _WRAPPED
            widths.append(_width(cell.value) if isinstance(cell.value, str) else 16 if cell.is_date else 11)
        sheet.column_dimensions[get_column_letter(column)].width = min(max(widths) + 2, WIDEST)


def as_bytes(workbook: Workbook) -> bytes:
    content = BytesIO()
    workbook.save(content)
    return content.getvalue()


def _width(text: str) -> int:
    return max(
        len(line) + sum(east_asian_width(letter) in "WF" for letter in line)
        for line in text[:300].split("\n")
    )
