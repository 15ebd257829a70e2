"""One row of a user's table, read field by field."""

import ast
import json
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

from crawlers import values
from crawlers.errors import InputError
from crawlers.files.tables.columns import LONGEST_HEADER, field_words
from crawlers.notes import Note, rewritten

T = TypeVar("T")
LONGEST_QUOTE = 300
# Spreadsheet exports, ours too, guard text that looks like a formula with an apostrophe.
_GUARDED = ("'=", "'+", "'-", "'@")
_TOTALS = ("total", "totals", "grand total", "sum", "합계", "총계", "소계", "총합")
_TEXT_FORMULA = re.compile(r'="([^"]*)"')
_CONTACT = re.compile(
    r"[\w.+-]{1,64}@[\w-]{1,64}\.[\w.-]+|(?:\+82|\b0)[- .]?\d{1,3}[- .)]?\d{3,4}[- .]?\d{4}\b"
)
_ORDER_NUMBER = re.compile(r"\d{13,}")


@dataclass(slots=True)
class Columns:
    """What the rows of one table share."""

    header: list[str]
    positions: dict[str, int]
    date_order: str | None = None
    is_header_assumed: bool = False

    def label(self, place: int) -> str | Note:
        """A column as its owner sees it."""
        if self.is_header_assumed:
            return Note("files.column.number", number=place + 1)
        return self.header[place][:LONGEST_HEADER]


@dataclass(slots=True)
class Row:
    """Each getter gives None for a blank cell or an absent column, and raises InputError for a bad value."""

    number: int
    cells: list[str]
    """As in the file, one for each header."""
    columns: Columns
    fault: Note | None = None
    """Why the row could not be split into its cells."""

    def raw(self, field: str) -> str:
        position = self.columns.positions.get(field)
        return "" if position is None else self.cells[position]

    def header(self, field: str) -> str | None:
        position = self.columns.positions.get(field)
        return None if position is None else self.columns.header[position]

    def text(self, field: str) -> str | None:
        # A form feed is not trimmed: it marks where a crawler appended OCR output.
        text = self.raw(field).strip(" \t\r\n\xa0\u3000")
        if text.startswith(_GUARDED):
            text = text[1:]
        elif text.startswith('="') and (found := _TEXT_FORMULA.fullmatch(text)):
            text = found[1]
        return text.replace("\r\n", "\n") if text else None

    def name(self, field: str) -> str | None:
        """A short text on one line, where `nan` or `-` stands for nothing."""
        name = " ".join(unicodedata.normalize("NFC", self.text(field) or "").split())
        return None if name.lower() in values.BLANKS else name

    def required(self, field: str) -> str:
        if (text := self.text(field)) is None:
            raise InputError("files.row.empty_field", field=field_words(field))
        return text

    def count(self, field: str) -> int | None:
        return self.parsed(field, values.parse_count)

    def amount(self, field: str) -> float | None:
        return self.parsed(field, values.parse_number)

    def flag(self, field: str) -> bool | None:
        return self.parsed(field, values.parse_flag)

    def moment(self, field: str, now: datetime | None = None) -> datetime | None:
        return self.parsed(field, lambda text: values.parse_moment(text, now, self.columns.date_order))

    def items(self, field: str, separators: str = ",;|\n") -> list[str] | None:
        """A list as JSON or Python prints one, or as typed with separators."""
        if (text := self.text(field)) is None:
            return None
        items = literal_list(text := unicodedata.normalize("NFC", text))
        items = re.split(f"[{re.escape(separators)}]", text) if items is None else items
        return [word for item in items if (word := str(item).strip()).lower() not in values.BLANKS]

    def check_is_not_total(self) -> None:
        label, *rest = [cell.strip().casefold() for cell in self.cells if cell.strip()] or [""]
        if label in _TOTALS and rest and all(cell[-1].isdigit() for cell in rest):
            raise InputError("files.row.total")

    def parsed(self, field: str, parse: Callable[[str], T]) -> T | None:
        if field not in self.columns.positions or (text := self.text(field)) is None:
            return None
        try:
            return parse(text)
        except InputError as error:
            column = self.columns.label(self.columns.positions[field])
            raise InputError("files.about", subject=column, cause=error.note) from None


def literal_list(text: str) -> list[Any] | None:
    if text.startswith("[") and text.endswith("]"):
        for parse in (json.loads, ast.literal_eval):
            try:
                if isinstance(items := parse(text), list):
                    return items
            except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                continue
    return None


def is_contact(text: str) -> bool:
    return bool(_CONTACT.search(text))


def without_contacts(note: Note) -> Note:
    """For messages that quote a cell: no e-mail address, phone number or order number, and no essay."""
    return rewritten(note, lambda text: _ORDER_NUMBER.sub("***", _CONTACT.sub("***", text))[:LONGEST_QUOTE])
