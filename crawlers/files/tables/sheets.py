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
from crawlers.files.tables.columns import MissingColumnError, Schema, field_words, numbered_header
from crawlers.files.tables.continued import rejoined, without_continuations
from crawlers.files.tables.formats import read_grids
from crawlers.files.tables.grids import Grid, Line
from crawlers.files.tables.matching import Matcher
from crawlers.files.tables.rows import Columns, Row, without_contacts
from crawlers.notes import Note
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
    notes: list[Note]
    """What was assumed or left out, to show to the user."""
    titles: str = ""
    """The lines above the header."""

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
    with single_file(path) as (file, scratch):
        sheets = find_sheets(file, Matcher(schema, columns or {}), encoding, scratch)
        sheet = max(sheets, key=lambda sheet: len(sheet.columns.positions))
        if len(sheets) > 1:
            sheet.notes.append(Note("files.sheet.one_read", count=len(sheets), name=sheet.worksheet))
        yield sheet


@contextmanager
def single_file(path: Path) -> Iterator[tuple[PlainFile, Path]]:
    """The file, unpacked, and a scratch folder. An error that is raised meanwhile gets the file's name."""
    try:
        with tempfile.TemporaryDirectory() as scratch:
            file, *others = unpack(path, Path(scratch))
            if others:
                raise InputError("files.file.several")
            yield file, Path(scratch)
    except InputError as error:
        raise InputError("files.about", subject=path.name, cause=error.note) from None


def find_sheets(file: PlainFile, matcher: Matcher, encoding: str | None, scratch: Path) -> list[Sheet]:
    """Every worksheet that has the needed columns: at least one."""
    sheets, misses = [], {}
    for grid in read_grids(file.path, encoding, matcher.score, scratch):
        try:
            if sheet := sheet_of(file.name, grid, matcher):
                sheets.append(sheet)
        except MissingColumnError as error:
            misses[grid.worksheet] = without_contacts(error.note)
    if not sheets:
        cause = next(iter(misses.values()), Note("files.file.empty"))
        raise MissingColumnError("common.sentences", notes=[cause])
    if names := list(filter(None, misses)):
        sheets[0].notes.append(Note("files.sheet.not_read", names=names))
    return sheets


def sheet_of(name: str, grid: Grid, matcher: Matcher) -> Sheet | None:
    """None for an empty grid."""
    lines = _filled(grid.lines, matcher.schema.keeps_empty_cells)
    top = first_lines(lines, matcher.schema.keeps_empty_cells)
    if not top and not grid.header:
        return None
    notes: list[Note] = []
    first = top[:HEADER_SEARCH_ROWS]
    header, top, is_assumed = (
        (grid.header, top, False) if grid.header is not None else _split_header(top, matcher, notes)
    )
    header = [" ".join(cell.replace("\ufeff", "").split()) for cell in header]
    layout = matcher.layout(header)
    is_ours = bool(layout and layout.is_ours)
    if is_ours and (whole := without_continuations(header)) != header:
        header, top, lines = whole, list(rejoined(top, whole)), rejoined(lines, whole)
    positions = matcher.positions(header, [line.cells for line in top])
    columns = Columns(header, positions, None, is_assumed, matcher.schema.forgives, is_ours)
    if is_assumed:
        fields = [field_words(name) for name in sorted(positions, key=positions.__getitem__)]
        notes.append(Note("files.sheet.no_header", fields=fields))
    elif not matcher.choice(header) and (guessed := matcher.guessed(header, positions)):
        pairs = [Note("files.column.as", header=header[positions[n]], field=field_words(n)) for n in guessed]
        notes.append(Note("files.column.guessed", pairs=pairs))
    read = columns.positions.values()
    columns.date_order = proven_date_order(
        cell for line in top for p in read for cell in line.cells[p : p + 1]
    )
    sample = [row for row in _rows(iter(top), columns) if not row.fault]
    rows = _rows(chain(top, lines), columns)
    titles = "\n".join([" ".join(line.cells) for line in first if top and line.number < top[0].number][:-1])
    return Sheet(name, grid.worksheet, columns, layout.name if layout else None, sample, rows, notes, titles)


def first_lines(lines: Iterator[Line], keeps_empty_cells: bool = False) -> list[Line]:
    return list(islice(_within(_filled(lines, keeps_empty_cells), SAMPLE_CHARACTERS), SAMPLE_ROWS))


def _split_header(top: list[Line], matcher: Matcher, notes: list[Note]) -> tuple[list[str], list[Line], bool]:
    """The header, the lines under it, and whether the header is assumed rather than in the file."""
    place, best = max(enumerate(top[:HEADER_SEARCH_ROWS]), key=lambda pair: matcher.score(pair[1].cells))
    score = matcher.score(best.cells)
    if (
        score
        and not matcher.is_headerless
        and not (score == 1 and place and _is_like_rows_above(best, top[:place]))
    ):
        if place:
            notes.append(Note("files.sheet.header_row", number=best.number))
        return best.cells, top[place + 1 :], False
    width = max(len(line.cells) for line in top)
    if width > 2 or (width == 2 and matcher.schema.is_data):
        filled = (sum(map(bool, line.cells)) for line in top[:HEADER_SEARCH_ROWS])
        titles = next((place for place, cells in enumerate(filled) if cells > max(1, width // 3)), 0)
        if titles:
            notes.append(Note("files.sheet.title_rows", number=top[titles].number))
        top = top[titles:]
    sample = [line.cells for line in top if not line.fault]
    if matcher.schema.headerless and (known := matcher.schema.headerless(sample)):
        return known, top, True
    is_data = matcher.schema.is_data or (lambda _: False)
    if matcher.is_headerless or any(map(str.isdecimal, matcher.chosen.values())) or is_data(top[0].cells):
        return numbered_header(width), top, True
    return top[0].cells, top[1:], False


def _is_like_rows_above(line: Line, above: list[Line]) -> bool:
    """A cell that happens to read 'text' does not make a header of a row in mid-table."""
    width = sum(map(bool, line.cells))
    return len(above) > 3 and all(sum(map(bool, other.cells)) >= width for other in above)


def _filled(lines: Iterator[Line], keeps_empty_cells: bool) -> Iterator[Line]:
    for line in lines:
        limits.check_width(len(line.cells))
        if line.number > limits.ROWS:
            raise InputError("files.limit.rows", most=limits.ROWS)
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
                fault = fault or Note("files.row.extra_cells", cells=len(cells), headers=width)
        if len(cells) != width:
            cells = (cells + [""] * width)[:width]
        # Files that were pasted together repeat their header.
        if width == 1 or cells[1:] != columns.header[1:] or cells[0].lstrip("\ufeff") != columns.header[0]:
            yield Row(number, cells, columns, fault)
