"""Which column holds which field. Headers match whole, so 관련리뷰상세내용 is never 리뷰상세내용."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import xxhash

from crawlers.errors import InputError
from crawlers.files.tables.guessing import Cue, distinct, filled_cells, guess_places
from crawlers.notes import Note

LONGEST_HEADER = 80
_SHOWN_COLUMNS = 30
_AMBIGUOUS = "files.column.ambiguous"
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
    return _NOT_A_LETTER.sub("", _REMARK.sub("", unicodedata.normalize("NFKC", header).casefold()))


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


class Matcher:
    def __init__(
        self,
        schema: Schema,
        chosen: Mapping[str, str],
        choices: Sequence[ColumnChoice] = (),
        is_headerless: bool = False,
    ) -> None:
        """`chosen` is the user's own word: a header, a column number from 1, or nothing, for each field.

        For the other fields, the first of `choices` that is for the table's header decides.
        """
        self.schema, self.chosen, self.choices, self.is_headerless = schema, chosen, choices, is_headerless
        self._keys = {
            field.name: (_keys(f"{field.name},{field.headers}") - vague, vague)
            for field in schema.fields
            for vague in [_keys(field.vague_headers)]
        }
        if unknown := [name for name in chosen if name not in self._keys]:
            fields = [field_words(name) for name in self._keys]
            raise InputError("files.column.no_field", given=unknown[0], fields=fields, names=list(self._keys))
        self._known = {key for groups in self._keys.values() for keys in groups for key in keys}
        self._known |= {header_key(header) for layout in schema.layouts for header in layout.signature}
        self._known |= {header_key(header) for header in chosen.values() if not header.isdigit()} - {""}

    def score(self, cells: list[str]) -> int:
        """How many of the cells are headers that we know."""
        if self.choice(cells):
            return len(cells) + 1
        return len(self._known.intersection(map(header_key, cells)))

    def layout(self, header: list[str]) -> Layout | None:
        keys = set(map(header_key, header))
        return next((x for x in self.schema.layouts if keys.issuperset(map(header_key, x.signature))), None)

    def choice(self, header: list[str]) -> ColumnChoice | None:
        key = layout_key(header) if self.choices else None
        return next((choice for choice in self.choices if choice.layout == key), None)

    def positions(self, header: list[str], sample: list[list[str]]) -> dict[str, int]:
        found, doubts = self.proposal(header, sample)
        for need in self.schema.needs:
            if not is_met(need, found) and not any(doubt["code"] == _AMBIGUOUS for doubt in doubts):
                raise _missing(need, header)
        if doubts:
            raise InputError("common.sentences", notes=doubts)
        return found

    def proposal(self, header: list[str], sample: list[list[str]]) -> tuple[dict[str, int], list[Note]]:
        """The fields that were found, and what must be asked before they are read."""
        found = {name: _chosen_position(name, said, header) for name, said in self.chosen.items() if said}
        if choice := self.choice(header):
            layout = self.layout(header)
            names = {*self._keys, *(layout.columns if layout else ())}
            kept = [
                (name, place)
                for name, place in choice.positions.items()
                if name in names and place < len(header)
            ]
            return {n: p for n, p in kept if n not in self.chosen and p not in found.values()} | found, []
        doubts = self._match_headers(header, sample, found)
        doubts += self._match_cells(header, sample, found)
        if self.schema.prose_length and not doubts and "text" not in (*found, *self.chosen):
            doubts += [
                Note("files.column.prose", header=name, choice=name or place + 1)
                for place, name in enumerate(header)
                if place not in found.values() and _is_prose(sample, place, self.schema.prose_length)
            ]
        return found, doubts

    def guessed(self, header: list[str], found: Mapping[str, int]) -> list[str]:
        """The fields whose columns were told by their cells."""
        layout = self.layout(header)
        said = {*self.chosen, *(layout.columns if layout else ())}
        unsaid = [name for name in found if name in self.schema.cues and name not in said]
        return [
            name for name in unsaid if not any(header_key(header[found[name]]) in k for k in self._keys[name])
        ]

    def _match_headers(self, header: list[str], sample: list[list[str]], found: dict[str, int]) -> list[Note]:
        keys = [header_key(name) for name in header]
        layout = self.layout(header)
        for name, own in (layout.columns if layout else {}).items():
            if name not in self.chosen and header_key(own) in keys:
                found[name] = keys.index(header_key(own))
        doubts = []
        for strength in (0, 1):
            for name, groups in self._keys.items():
                if name in found or name in self.chosen:
                    continue
                places = [
                    p for p, key in enumerate(keys) if key in groups[strength] and p not in found.values()
                ]
                if name == "url" and (cue := self.schema.cues.get(name)):
                    places = _with_posts(places, sample, cue, len(header))
                if len(distinct(places, sample, str)) > 1:
                    doubts.append(_ambiguity(name, places, header))
                if places:
                    found[name] = places[0]
        if (corner := self.schema.corner) and corner not in found and corner not in self.chosen:
            unnamed = (place for place, key in enumerate(keys) if not key and _has_words(sample, place))
            if (first := next(unnamed, None)) is not None:
                found[corner] = first
        return doubts

    def _match_cells(self, header: list[str], sample: list[list[str]], found: dict[str, int]) -> list[Note]:
        if self.layout(header):
            return []
        cues = {name: cue for name, cue in self.schema.cues.items() if name not in (*found, *self.chosen)}
        doubts = []
        for name, places in guess_places(cues, header, sample, set(found.values())).items():
            if len(places) == 1 and places[0] not in found.values():
                found[name] = places[0]
            elif name in ("url", "text") and len(places) > 1:
                doubts.append(_ambiguity(name, places, header))
        return doubts


def is_met(need: str, found: Mapping[str, int]) -> bool:
    return any(found.keys() >= set(choice.split("+")) for choice in need.split("|"))


def _with_posts(places: list[int], sample: list[list[str]], cue: Cue, width: int) -> list[int]:
    """Under 주소 may stand a blog's address or a street's, while another column has the post's."""
    if fitting := [place for place in places if cue.fits(filled_cells(sample, place))]:
        return distinct(fitting, sample, cue.meaning)
    return [] if places and any(cue.fits(filled_cells(sample, p)) for p in range(width)) else places


def _has_words(sample: list[list[str]], place: int) -> bool:
    return not sample or any(any(map(str.isalpha, cell)) for row in sample for cell in row[place : place + 1])


def _is_prose(sample: list[list[str]], place: int, length: int) -> bool:
    cells = [cell for row in sample for cell in row[place : place + 1] if cell]
    sentences = {cell for cell in cells if len(cell) >= length and " " in cell and not cell[0].isdigit()}
    return len(sentences) * 3 > len(cells)


def _keys(headers: str) -> frozenset[str]:
    return frozenset(map(header_key, headers.split(","))) - {""}


def _chosen_position(name: str, said: str, header: list[str]) -> int:
    places = [place for place, own in enumerate(header) if own == said]
    key = header_key(said)
    places = places or [place for place, own in enumerate(header) if key and header_key(own) == key]
    if said.isdecimal() and not places and 1 <= int(said) <= len(header):
        return int(said) - 1
    if not places:
        raise MissingColumnError(
            "files.column.not_found", name=name, field=field_words(name), said=said, columns=_listed(header)
        )
    if len(places) > 1:
        raise InputError("common.sentences", notes=[_ambiguity(name, places, header)])
    return places[0]


def choosing(name: str, choices: Sequence[str | int]) -> list[Note]:
    """What the user can say to give a field each of these columns."""
    return [Note("files.column.choice", name=name, field=field_words(name), choice=each) for each in choices]


def _ambiguity(name: str, places: list[int], header: list[str]) -> Note:
    names = [header[place] for place in places]
    options = choosing(name, names if len(set(names)) == len(names) else [place + 1 for place in places])
    headers = [repr(each) for each in names]
    return Note("files.column.ambiguous", headers=headers, field=field_words(name), options=options)


def _missing(need: str, header: list[str]) -> MissingColumnError:
    choices = [choice.split("+") for choice in need.split("|")[:2]]
    wanted = [
        Note("files.column.together", first=first, others=others) if others else first
        for first, *others in (map(field_words, choice) for choice in choices)
    ]
    name = choices[0][0]
    return MissingColumnError(
        "files.column.missing", wanted=wanted, columns=_listed(header), name=name, field=field_words(name)
    )


def _listed(header: list[str]) -> Note:
    if header == numbered_header(len(header)):
        return Note("files.column.counted", count=len(header))
    names = [f"{place} {name[:24]!r}" for place, name in enumerate(header[:_SHOWN_COLUMNS], 1)]
    return Note("files.column.listed", names=names)
