"""A text that is too long for a cell of Excel goes on in the columns `text_2`, `text_3` and so on."""

import re
from collections.abc import Iterable, Iterator

from crawlers.files.tables.grids import Line

PART_CHARACTERS = 30_000
"""Excel's limit is 32,767, where an emoji counts twice."""
_CONTINUATION = re.compile(r"text_\d+")


def part_names(longest: int) -> list[str]:
    return ["text", *(f"text_{number}" for number in range(2, (longest - 1) // PART_CHARACTERS + 2))]


def parts(text: str | None, names: list[str]) -> dict[str, str | None]:
    starts = range(0, len(names) * PART_CHARACTERS, PART_CHARACTERS)
    return {
        name: (text or "")[start : start + PART_CHARACTERS] or None
        for name, start in zip(names, starts, strict=True)
    }


def without_continuations(header: list[str]) -> list[str]:
    """They stand last."""
    width = next((place for place, name in enumerate(header) if _CONTINUATION.fullmatch(name)), len(header))
    return header[:width] if "text" in header[:width] else header


def rejoined(lines: Iterable[Line], header: list[str]) -> Iterator[Line]:
    """`header` is without its continuations."""
    place, width = header.index("text"), len(header)
    for line in lines:
        cells = line.cells[:width]
        if len(line.cells) > width:
            cells[place] += "".join(line.cells[width:])
        yield line._replace(cells=cells)
