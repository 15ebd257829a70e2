"""One row of a user's table, read field by field."""

import ast
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

from crawlers import values
from crawlers.errors import InputError
from crawlers.files.markup import without_highlights
from crawlers.files.tables.columns import LONGEST_HEADER, field_words
from crawlers.notes import Note, rewritten
from crawlers.unicode import normalised

T = TypeVar("T")
LONGEST_QUOTE = 300
# Spreadsheet exports, ours too, guard text that looks like a formula with an apostrophe.
_GUARDED = ("'=", "'+", "'-", "'@", "'\t", "'\r")
_LIST_STARTS = ("['", '["', "[{", "[]")
_TOTALS = ("total", "totals", "grand total", "sum", "합계", "총계", "소계", "총합")
_TEXT_FORMULA = re.compile(r'="([^"]*)"')
_CONTACT = re.compile(
    r"[\w.+-]{1,64}@[\w-]{1,64}\.[\w.-]+|(?:\+82|\b0)[- .]?\d{1,3}[- .)]?\d{3,4}[- .]?\d{4}\b"
)
_MOBILE_AS_NUMBER = re.compile(r"(?:82)?10[1-9]\d{7}")
_ORDER_NUMBER = re.compile(r"\d{13,}")


@dataclass(slots=True)
class Columns:
    """What the rows of one table share."""

    header: list[str]
    positions: dict[str, int]
    date_order: str | None = None
    is_header_assumed: bool = False
    forgives: bool = False
    """A bad value is lost, and its row is not."""
    is_verbatim: bool = False
    """Our own export, whose texts need no cleaning."""

    def label(self, place: int) -> str | Note:
        """A column as its owner sees it."""
        if self.is_header_assumed:
            return Note("files.column.number", number=place + 1)
        return self.header[place][:LONGEST_HEADER]


@dataclass(slots=True)
class Row:
    """Each getter gives None for a blank cell or an absent column.

    A bad value raises InputError or, where the table forgives, is None and stands in `lost`.
    """

    number: int
    cells: list[str]
    """As in the file, one for each header."""
    columns: Columns
    fault: Note | None = None
    """Why the row could not be split into its cells."""
    lost: dict[int, Note] | None = None
    """Why each column's value was left out."""

    def raw(self, field: str) -> str:
        position = self.columns.positions.get(field)
        return "" if position is None else self.cells[position]

    def header(self, field: str) -> str | None:
        position = self.columns.positions.get(field)
        return None if position is None else self.columns.header[position]

    def text(self, field: str) -> str | None:
        # A form feed is not trimmed: it marks where a crawler appended OCR output.
        if (position := self.columns.positions.get(field)) is None:
            return None
        text = self.cells[position].strip(" \t\r\n\xa0\u3000")
        if text.startswith(_GUARDED):
            text = text[1:]
        elif text.startswith('="') and (found := _TEXT_FORMULA.fullmatch(text)):
            text = found[1]
        return text.replace("\r\n", "\n") if text else None

    def prose(self, field: str) -> str | None:
        """A text as it was written: without a search's markup, and whole if a crawler listed its lines."""
        if self.columns.is_verbatim:
            text = self.raw(field)
            return (text[1:] if text.startswith(_GUARDED) else text) or None
        return "\n".join(self.texts(field)) or None

    def texts(self, field: str) -> list[str]:
        """The items of a cell that holds a list of texts; else its one text."""
        if (text := self.text(field)) is None or self.columns.is_verbatim:
            return [whole] if text is not None and (whole := self.prose(field)) else []
        if not text.startswith(_LIST_STARTS) or (items := literal_list(text)) is None:
            return [without_highlights(text)]
        said = (item.get("text") if isinstance(item, dict) else item for item in items)
        texts = [without_highlights(words) for each in said if (words := str(each or "").strip())]
        if items and not texts and isinstance(items[0], dict):
            raise InputError("files.row.nested", field=field_words(field))
        return texts

    def name(self, field: str) -> str | None:
        """A short text on one line, where `nan` or `-` stands for nothing."""
        if (text := self.text(field)) is None:
            return None
        is_an_id = text.isascii() and text.isalnum()
        name = text if is_an_id else " ".join(normalised("NFC", without_highlights(text)).split())
        return None if name.lower() in values.BLANKS else name

    def required(self, field: str) -> str:
        if (text := self.text(field)) is None:
            raise InputError("files.row.empty_field", field=field_words(field))
        return text

    def count(self, field: str, most: int = values.GREATEST_COUNT) -> int | None:
        return self.parsed(field, values.parse_count, most)

    def amount(self, field: str) -> float | None:
        return self.parsed(field, values.parse_number)

    def flag(self, field: str) -> bool | None:
        return self.parsed(field, values.parse_flag)

    def moment(self, field: str, now: datetime | None = None) -> datetime | None:
        return self.parsed(field, values.parse_past_moment, now, self.columns.date_order)

    def items(self, field: str, separators: str = ",;|\n") -> list[str] | None:
        """A list as JSON or Python prints one, or as typed with separators."""
        if (text := self.text(field)) is None:
            return None
        items = literal_list(text := normalised("NFC", text))
        items = re.split(f"[{re.escape(separators)}]", text) if items is None else items
        return [word for item in items if (word := str(item).strip()).lower() not in values.BLANKS]

    def check_is_not_total(self) -> None:
        label, *rest = [cell.strip().casefold() for cell in self.cells if cell.strip()] or [""]
        if label in _TOTALS and rest and all(cell[-1].isdigit() for cell in rest):
            raise InputError("files.row.total")

    def parsed(self, field: str, parse: Callable[..., T], *options: Any) -> T | None:
        if field not in self.columns.positions or (text := self.text(field)) is None:
            return None
        try:
            return parse(text, *options)
        except InputError as error:
            self.lose(self.columns.positions[field], error.note)
            return None

    def lose(self, place: int, cause: Note) -> None:
        """An unclear date is only a question. Stored without it, a review would be doubled by the answer."""
        if not self.columns.forgives or cause["code"] == "files.value.unclear_date":
            raise InputError("files.about", subject=self.columns.label(place), cause=cause) from None
        self.lost = (self.lost or {}) | {place: cause}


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


def mobile_in_number(text: str) -> str | None:
    """The mobile number, if this is one that a spreadsheet took for a number and robbed of its 0 or +."""
    return ("+" if text.startswith("82") else "0") + text if _MOBILE_AS_NUMBER.fullmatch(text) else None


def without_contacts(note: Note) -> Note:
    """For messages that quote a cell: no e-mail address, phone number or order number, and no essay."""
    return rewritten(note, lambda text: _ORDER_NUMBER.sub("***", _CONTACT.sub("***", text))[:LONGEST_QUOTE])
