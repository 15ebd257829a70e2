"""Declaring a kind of import: its columns, and how one row becomes records."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from crawlers.errors import InputError
from crawlers.files.tables.columns import Field, Schema, header_key
from crawlers.files.tables.rows import Row
from crawlers.files.tables.sheets import Sheet
from crawlers.notes import Note
from crawlers.values import parse_moment

OBSERVED_AT = Field(
    "observed_at", "crawl_date, crawled_at, collected_at, scraped_at, 수집일, 수집일자, 수집일시, 크롤링 날짜"
)
_DATE_IN_NAME = re.compile(r"(?<!\d)20\d\d([-._]?)(\d\d)\1(\d\d)(?:[-_ T]?\d{4,6})?(?!\d)")
_NAME_NOISE = re.compile(r"(?<!\d)20\d\d[-._]\d\d(?!\d)|\(\d{1,2}\)\s*$|[-_ ]*(?:복사본|사본|copy)\s*$")


def date_in_name(file_name: str) -> datetime | None:
    if found := _DATE_IN_NAME.search(file_name):
        with suppress(InputError):
            return parse_moment(f"{found[0][:4]}-{found[2]}-{found[3]}")
    return None


def other_kind(name: str) -> Note:
    """The remedy for a file that was imported as the wrong kind."""
    return Note("files.try_kind", name=name, kind=Note(f"files.import_kind.{name}"))


@dataclass
class Source:
    """What a reader knows beside the row."""

    sheet: Sheet
    product: str | None = None
    """The user's --product."""
    known_products: Collection[str] = ()
    seen: Counter[Any] = field(default_factory=Counter)
    """A reader's own tally across the rows of this table."""

    def note(self, code: str, /, **values: Any) -> None:
        """Tell the user, once, of something assumed or left out."""
        if (note := Note(code, **values)) not in self.sheet.notes:
            self.sheet.notes.append(note)

    def observed_at(self, row: Row) -> datetime | None:
        """The row's crawl date, else the date in the file's name. Never the clock."""
        return row.moment("observed_at") or self.date_in_name

    @cached_property
    def date_in_name(self) -> datetime | None:
        return date_in_name(self.sheet.name)

    @cached_property
    def subject_in_name(self) -> str:
        """The file's name without its ending, its date or a copy's number."""
        stem = _NAME_NOISE.sub("", _DATE_IN_NAME.sub(" ", Path(self.sheet.name).stem))
        return " ".join(stem.strip(" _-.").split())

    def is_known_product(self, name: str) -> bool:
        return header_key(name) in map(header_key, self.known_products)


@dataclass(frozen=True)
class Kind:
    schema: Schema
    read_row: Callable[[Row, Source], list[Any]]
    """The row's records, the main one first; none for a row that is not data. InputError rejects the row."""
    group: Callable[[Any], str] | None = None
    """Rows whose main records give the same text are stored together, wherever they stand in the file."""
    reads_every_column: bool = False
    check: Callable[[Sheet], None] | None = None
    """Raises InputError for a table that has the needed columns, but is plainly of another kind."""
