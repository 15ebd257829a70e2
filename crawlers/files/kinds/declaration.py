"""Declaring a kind of import: its columns, and how one row becomes records."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from crawlers.errors import InputError
from crawlers.files.kinds import file_names
from crawlers.files.tables.columns import Field, Schema, header_key
from crawlers.files.tables.rows import Row
from crawlers.files.tables.sheets import Sheet
from crawlers.naver_blog.addresses import BlogAddress
from crawlers.notes import Note
from crawlers.values import parse_past_moment

OBSERVED_AT = Field(
    "observed_at", "crawl_date, crawled_at, collected_at, scraped_at, 수집일, 수집일자, 수집일시, 크롤링 날짜"
)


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
    post: BlogAddress | None = None
    """The user's --post."""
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
        """Unless the rows were written after it: then it is the start of something, not their collection."""
        day = file_names.date_in_name(self.sheet.name)
        if day and any(written > day + timedelta(days=2) for written in self._dates_written()):
            day = None
        if day is None and (dates := file_names.dates_in_name(self.sheet.name)):
            self.note("files.date_in_name", day=max(dates)[0].date().isoformat())
        return day

    def _dates_written(self) -> Iterator[datetime]:
        for row in self.sheet.sample:
            with suppress(InputError):
                cell = row.raw("posted_at") or row.raw("written_at")
                if written := parse_past_moment(cell, None, row.columns.date_order):
                    yield written

    @cached_property
    def subject_in_name(self) -> str:
        return file_names.subject_in_name(self.sheet.name)

    def is_known_product(self, name: str) -> bool:
        return header_key(name) in map(header_key, self.known_products)


@dataclass(frozen=True)
class Kind:
    schema: Schema
    read_row: Callable[[Row, Source], list[Any]]
    """The row's records, the main one first; none for a row that is not data. InputError rejects the row."""
    group: Callable[[Any], str] | None = None
    """Rows whose main records give the same text are stored together, wherever they stand in the file."""
    read_group: Callable[[list[Any]], list[Any]] | None = None
    """More records, which those of one group, or else of one row, give together."""
    reads_every_column: bool = False
    check: Callable[[Sheet], None] | None = None
    """Raises InputError for a table that has the needed columns, but is plainly of another kind."""
