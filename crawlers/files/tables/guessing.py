"""Settling the columns whose headers are unknown, by what their cells hold.

A header's words only suggest a field. The cells must bear it out, and no other column may fit as well.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass
from functools import cache

from crawlers.files.markup import without_highlights
from crawlers.values import BLANKS

CELLS_LOOKED_AT = 60
Shape = Callable[[list[str]], bool]
"""Whether a column's filled cells are of one sort, such as dates."""
_WORD_GAP = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=[가-힣])|(?<=[가-힣])(?=[A-Za-z])")


@dataclass(frozen=True)
class Cue:
    """How a field is known under any header. Words are comma-separated; a Latin one starts a word."""

    words: str
    fits: Shape
    against: str = ""
    """Words that make the column something else, such as an average."""
    is_plain: Shape | None = None
    """Cells that are this field whatever their header says."""
    meaning: Callable[[str], Hashable] = without_highlights
    """Two columns whose cells mean the same are no rivals."""


def filled_cells(sample: list[list[str]], place: int) -> list[str]:
    cells = (cell.strip() for row in sample for cell in row[place : place + 1])
    return [cell for cell in cells if len(cell) > 5 or cell.lower() not in BLANKS][:CELLS_LOOKED_AT]


def says(header: str, words: str) -> bool:
    return bool(words and _pattern(words).search(_WORD_GAP.sub(" ", header[:200]).lower()))


def guess_places(
    cues: Mapping[str, Cue], header: list[str], sample: list[list[str]], taken: Collection[int]
) -> dict[str, list[int]]:
    """The columns that could be each field. One is plain; several are rivals."""
    columns = {p: cells for p in range(len(header)) if p not in taken and (cells := filled_cells(sample, p))}
    allowed = {name: [p for p in columns if not says(header[p], cue.against)] for name, cue in cues.items()}
    named = {
        name: [p for p in allowed[name] if says(header[p], cue.words) and cue.fits(columns[p])]
        for name, cue in cues.items()
    }
    claims = Counter(place for places in named.values() for place in places)
    guesses = {}
    for name, cue in cues.items():
        places = [place for place in named[name] if claims[place] == 1]
        if cue.is_plain and not places:
            places = [p for p in allowed[name] if not claims[p] and cue.is_plain(columns[p])]
        if places:
            guesses[name] = distinct(places, sample, cue.meaning)
    return guesses


def distinct(places: list[int], sample: list[list[str]], meaning: Callable[[str], Hashable]) -> list[int]:
    """Without the columns that repeat an earlier one."""
    if len(places) < 2:
        return places
    firsts: dict[Hashable, int] = {}
    for place in places:
        firsts.setdefault(tuple(tuple(map(meaning, row[place : place + 1])) for row in sample), place)
    return list(firsts.values())


@cache
def _pattern(words: str) -> re.Pattern[str]:
    stems = filter(None, map(str.strip, words.split(",")))
    return re.compile("|".join(rf"\b{stem}" if stem.isascii() else stem for stem in stems))
