"""Reading any table that a user gives: find its header, match its columns, and stream its rows."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from crawlers.errors import InputError
from crawlers.files.tables import limits
from crawlers.files.tables.archives import PlainFile, unpack
from crawlers.files.tables.columns import Matcher, MissingColumnError, Schema
from crawlers.files.tables.formats import read_grids
from crawlers.files.tables.grids import Grid, Line
from crawlers.files.tables.rows import Columns, Row, without_contacts
from crawlers.values import proven_date_order

HEADER_SEARCH_ROWS = 40
SAMPLE_ROWS = 500
SAMPLE_CHARACTERS = 8_000_000


@dataclass
class Sheet:
    name: str
    """The file's name."""
    worksheet: str | None
    columns: Columns
    layout: str | None
    """The name of the known export that it is."""
    sample: list[Row]
    """The first rows, for a look ahead."""
    rows: Iterator[Row]
    """Every row that is not blank, once. Check each one's `fault`."""
    notes: list[str]
    """What was assumed or left out, to show to the user."""

    @property
    def header(self) -> list[str]:
        return self.columns.header

    def has(self, field: str) -> bool:
        return field in self.columns.positions


@contextmanager
def read_sheet(
    path: Path, schema: Schema, columns: Mapping[str, str] | None = None, encoding: str | None = None
) -> Iterator[Sheet]:
    """The table in a file. Of several, the one with most of the wanted columns; a note names it."""
    try:
        with tempfile.TemporaryDirectory() as scratch:
            files = unpack(path, Path(scratch))
            if len(files) > 1:
                raise InputError("The archive holds several files. Unpack it, and name one.")
            sheets = find_sheets(files[0], Matcher(schema, columns or {}), encoding, Path(scratch))
            sheet = max(sheets, key=lambda sheet: len(sheet.columns.positions))
            if len(sheets) > 1:
                sheet.notes.append(f"Of {len(sheets)} worksheets that fit, only {sheet.worksheet} was read.")
            yield sheet
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None


def find_sheets(file: PlainFile, matcher: Matcher, encoding: str | None, scratch: Path) -> list[Sheet]:
    """Every worksheet that has the needed columns: at least one."""
    sheets, misses = [], {}
    for grid in read_grids(file.path, encoding, matcher.score, scratch):
        try:
            if sheet := _sheet(file.name, grid, matcher):
                sheets.append(sheet)
        except MissingColumnError as error:
            misses[grid.worksheet] = without_contacts(str(error))
    if not sheets:
        raise MissingColumnError(next(iter(misses.values()), "It is empty. Check that it was saved."))
    if names := ", ".join(filter(None, misses)):
        sheets[0].notes.append(f"These worksheets lack the needed columns and were not read: {names}.")
    return sheets


def _sheet(name: str, grid: Grid, matcher: Matcher) -> Sheet | None:
    lines = _filled(grid.lines, matcher.schema.keeps_empty_cells)
    top = list(islice(_within(lines, SAMPLE_CHARACTERS), SAMPLE_ROWS))
    if not top and not grid.header:
        return None
    notes: list[str] = []
    header, top = (grid.header, top) if grid.header is not None else _split_header(top, matcher, notes)
    header = [" ".join(cell.replace("\ufeff", "").split()) for cell in header]
    columns = Columns(header, matcher.positions(header, [line.cells for line in top]))
    read = columns.positions.values()
    columns.date_order = proven_date_order(
        cell for line in top for p in read for cell in line.cells[p : p + 1]
    )
    layout = matcher.layout(header)
    sample = [row for row in _rows(iter(top), columns) if not row.fault]
    rows = _rows(chain(top, lines), columns)
    return Sheet(name, grid.worksheet, columns, layout.name if layout else None, sample, rows, notes)


def _split_header(top: list[Line], matcher: Matcher, notes: list[str]) -> tuple[list[str], list[Line]]:
    place, best = max(enumerate(top[:HEADER_SEARCH_ROWS]), key=lambda pair: matcher.score(pair[1].cells))
    score = matcher.score(best.cells)
    if score and not (score == 1 and place and _is_like_rows_above(best, top[:place])):
        if place:
            notes.append(f"The header is row {best.number}; the rows above it were taken as a title.")
        return best.cells, top[place + 1 :]
    width = max(len(line.cells) for line in top)
    if width > 2:
        titles = next(
            (
                n
                for n, line in enumerate(top[:HEADER_SEARCH_ROWS])
                if sum(map(bool, line.cells)) > max(1, width // 3)
            ),
            0,
        )
        if titles:
            notes.append(f"The rows above row {top[titles].number} were taken as a title.")
        top = top[titles:]
    sample = [line.cells for line in top if not line.fault]
    if matcher.schema.headerless and (known := matcher.schema.headerless(sample)):
        notes.append(f"It has no header. By their content, the columns are {', '.join(known)}.")
        return known, top
    if any(said.isdecimal() for said in matcher.chosen.values()):
        notes.append("No header was recognised, so the first row was read as data.")
        return [f"column {number}" for number in range(1, width + 1)], top
    return top[0].cells, top[1:]


def _is_like_rows_above(line: Line, above: list[Line]) -> bool:
    """A cell that happens to read 'text' does not make a header of a row in mid-table."""
    width = sum(map(bool, line.cells))
    return len(above) > 3 and all(sum(map(bool, other.cells)) >= width for other in above)


def _filled(lines: Iterator[Line], keeps_empty_cells: bool) -> Iterator[Line]:
    for line in lines:
        limits.check_width(len(line.cells))
        if line.number > limits.ROWS:
            raise InputError(f"It has more than {limits.ROWS:,} rows. Split it.")
        if line.fault or any(map(str.strip, line.cells)) or (keeps_empty_cells and line.cells == [""]):
            yield line


def _within(lines: Iterator[Line], characters: int) -> Iterator[Line]:
    for line in lines:
        yield line
        if (characters := characters - sum(map(len, line.cells))) < 0:
            return


def _rows(lines: Iterator[Line], columns: Columns) -> Iterator[Row]:
    width = len(columns.header)
    for number, cells, fault in lines:
        if len(cells) > width and any(map(str.strip, cells[width:])):
            if width == 1:
                cells = [",".join(cells)]
            else:
                extra = (
                    f"It has {len(cells)} cells under {width} headers. Quote any text with a separator in it."
                )
                fault = fault or extra
        if len(cells) != width:
            cells = (cells + [""] * width)[:width]
        # Files that were pasted together repeat their header.
        if width == 1 or cells[1:] != columns.header[1:] or cells[0].lstrip("\ufeff") != columns.header[0]:
            yield Row(number, cells, columns, fault)
