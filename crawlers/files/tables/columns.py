"""The fields that a reader wants, and their headers."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import xxhash

from crawlers.errors import InputError
from crawlers.files.tables.guessing import Cue
from crawlers.notes import Note
from crawlers.unicode import normalised

LONGEST_HEADER = 80
_NOT_A_LETTER = re.compile(r"[\W_]+")
_REMARK = re.compile(r"\s*\((?:필수|선택|원|명|개|점|회|건|kst|krw|required|optional|1\s*[-~]\s*5점?)\)\s*$")


@dataclass(frozen=True)
class Field:
    """A value that a table may hold, under its own name or one of the comma-separated `headers`."""

    name: str
    headers: str = ""
    vague_headers: str = ""
    """These count only where none of the others is present."""


def joined(firsts: str, seconds: str) -> str:
    """Every header made of one of each comma-separated list. It ends in a comma, so more can follow."""
    return "".join(f"{first} {second}," for first in firsts.split(",") for second in seconds.split(","))


COUNT_WORDS = "count, cnt, num, 수, 개수, 갯수"
TEXT_WORDS = "text, txt, body, content, contents, 내용, 본문, 텍스트"
DATE_WORDS = "date, dt, datetime, at, 일, 일자, 일시, 날짜"
TIME_WORDS = "time, 시간, 시각"
"""Vague: beside a date's column, such a one holds only the time of day."""
WRITING_WORDS = "create, created, write, written, reg, registered, 작성, 등록"


@dataclass(frozen=True)
class Layout:
    """A known export whose headers mean something of their own."""

    name: str
    signature: tuple[str, ...]
    columns: Mapping[str, str]
    is_ours: bool = False


class ColumnChoice(NamedTuple):
    """A person's word on which column holds which field, for every table with this header."""

    layout: str
    """The header's `layout_key`."""
    positions: dict[str, int]


class MissingColumnError(InputError):
    pass


def field_words(name: str) -> Note:
    """A field as a reader knows it. Its own name is for flags alone."""
    return Note(f"files.field.{name}")


def numbered_header(width: int) -> list[str]:
    """Stands in for the header of a table that has none."""
    return [f"column {number}" for number in range(1, width + 1)]


def header_key(header: str) -> str:
    """Letter case, spacing and punctuation do not tell headers apart."""
    return "" if len(header) > LONGEST_HEADER else _key(header)


@lru_cache(4_096)
def _key(header: str) -> str:
    return _NOT_A_LETTER.sub("", _REMARK.sub("", normalised("NFKC", header).casefold()))


def layout_key(header: list[str]) -> str:
    """A hash, as a first row that was taken for a header may hold a person's details."""
    return xxhash.xxh3_64_hexdigest(",".join(map(header_key, header)).rstrip(",").encode(errors="replace"))


@dataclass(frozen=True)
class Schema:
    """The fields that a reader wants."""

    fields: Sequence[Field]
    needs: Sequence[str] = ()
    """Each entry must be met: `text` is a field, and `url|blog_id+log_no` is either a field or a pair."""
    layouts: Sequence[Layout] = ()
    headerless: Callable[[list[list[str]]], list[str] | None] | None = None
    """Given the first rows of a file with no header, names the columns if it knows the export."""
    corner: str | None = None
    """The field that a column of words with no header holds, unless another column does."""
    prose_length: int | None = None
    """With no `text` column, an unknown column of sentences this long is asked about, not dropped."""
    keeps_empty_cells: bool = False
    """In a table of one column, an empty cell is a row. A blank line never is."""
    cues: Mapping[str, Cue] = field(default_factory=dict)
    """How fields are known under headers that are not."""
    is_data: Callable[[list[str]], bool] | None = None
    """Whether a first row in which no header is known is plainly no header."""
    forgives: bool = False
    """A value that cannot be read costs that value, not its row."""
