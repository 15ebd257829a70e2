"""An applicant sheet. Only the blog, the fee and named columns are given out, and no message quotes a row."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, takewhile
from pathlib import Path

from crawlers.errors import InputError
from crawlers.files.kinds.campaigns.answers import read_answers
from crawlers.files.kinds.campaigns.applicant_columns import ADDRESS, FormMatcher, FormProposer
from crawlers.files.kinds.campaigns.personal import shared_rows
from crawlers.files.tables.columns import ColumnChoice
from crawlers.files.tables.formats import read_grids
from crawlers.files.tables.grids import Line
from crawlers.files.tables.rows import Row, is_contact
from crawlers.files.tables.sheets import Sheet, find_sheets, single_file
from crawlers.money import parse_fee
from crawlers.naver_blog.addresses import parse_address
from crawlers.notes import Note

MOST_APPLICANTS = 5_000
_UNITS = {"만원": 10_000, "천원": 1_000}
_EXAMPLE = re.compile(r"[(\[]?(?:(?:작성 ?)?예시(?![가-힣])|예 ?[):]|ex ?[):.])", re.IGNORECASE)


@dataclass(frozen=True)
class Application:
    row_number: int
    blog_id: str | None = None
    problem: str | None = None
    first_row: int | None = None
    fee: int | None = None
    tax: str | None = None
    is_fee_unclear: bool = False
    shared_rows: dict[str, list[int]] | None = None


@dataclass(frozen=True)
class ApplicantSheet:
    applications: list[Application]
    worksheet: str | None
    header_row: int | None
    notes: list[Note]
    choice: ColumnChoice | None
    """The person's choice of columns that it was read by."""
    added_columns: dict[str, int]
    """In a sheet that we returned, the place of each field that it gained."""
    answers: dict[str, dict[str, str]]
    """For each heading that was asked for, the cells by blog id."""
    unread: list[Note]
    """Why any of those headings gave none."""


def read_applicants(
    path: Path, matcher: FormMatcher | None = None, encoding: str | None = None, headings: Sequence[str] = ()
) -> ApplicantSheet:
    """One application for every row that is not blank."""
    matcher = matcher or FormMatcher({})
    with single_file(path) as (file, scratch):
        sheet, *rest = sorted(find_sheets(file, matcher, encoding, scratch), key=_blog_count, reverse=True)
        if rest:
            names = [other.worksheet or "?" for other in rest]
            sheet.notes.append(Note("files.applicants.one_sheet", name=sheet.worksheet, others=names))
        rows = list(islice(sheet.rows, MOST_APPLICANTS + 1))
    applications = _applications(sheet, rows)
    places, ours = sheet.columns.positions, matcher.added_columns(sheet.header)
    hers = [place for place in range(len(sheet.header)) if place not in ours.values()]
    header = [sheet.header[place] for place in hers]
    cells = {
        row.number: [row.cells[place] for place in hers]
        for row, each in zip(rows, applications, strict=True)
        if not each.problem
    }
    shared = shared_rows(header, cells)
    applications = [replace(each, shared_rows=shared.get(each.row_number)) for each in applications]
    by_blog = {str(each.blog_id): cells[each.row_number] for each in applications if not each.problem}
    answers, unread = {}, []
    for heading in headings:
        try:
            answers[heading] = read_answers(heading, header, by_blog)
        except InputError as error:
            unread.append(error.note)
    if "fee" not in places:
        sheet.notes.append(Note("files.applicants.no_fees"))
    elif ours and places["fee"] not in ours.values():
        sheet.notes.append(Note("files.applicants.returned", column=places["fee"] + 1))
    first = applications[0].row_number if applications else 0
    above = takewhile(lambda line: line.number < first, sheet_lines(path, sheet.worksheet, encoding))
    header_row = max((line.number for line in above if matcher.score(line.cells)), default=None)
    choice = None if sheet.columns.is_header_assumed else matcher.choice(sheet.header)
    return ApplicantSheet(
        applications, sheet.worksheet, header_row, sheet.notes, choice, ours, answers, unread
    )


def glimpse(path: Path, matcher: FormProposer, encoding: str | None = None) -> Sheet:
    """The header and first rows of the worksheet that would be read."""
    with single_file(path) as (file, scratch):
        return max(find_sheets(file, matcher, encoding, scratch), key=_blog_count)


def sheet_lines(path: Path, worksheet: str | None, encoding: str | None = None) -> Iterator[Line]:
    """Every line as it stands, titles included. A format that names its fields has them as line 0."""
    with single_file(path) as (file, scratch):
        grids = read_grids(file.path, encoding, FormMatcher({}).score, scratch)
        grid = next(grid for grid in grids if grid.worksheet == worksheet)
        yield from [Line(0, grid.header)] if grid.header else []
        yield from grid.lines


def _blog_count(sheet: Sheet) -> int:
    return sum(bool(_blog_of(row)[0]) for row in sheet.sample)


def _applications(sheet: Sheet, rows: list[Row]) -> list[Application]:
    fee_header = sheet.header[sheet.columns.positions["fee"]].replace(" ", "") if sheet.has("fee") else ""
    unit = next((won for word, won in _UNITS.items() if re.search(rf"(?<!\d){word}", fee_header)), 1)
    applications: list[Application] = []
    first_rows: dict[str, int] = {}
    for row in rows:
        if len(applications) == MOST_APPLICANTS:
            raise InputError("files.applicants.too_many", most=MOST_APPLICANTS)
        blog_id, problem = _blog_of(row)
        if not blog_id:
            applications.append(Application(row.number, problem=problem))
        elif (first_row := first_rows.setdefault(blog_id, row.number)) != row.number:
            applications.append(Application(row.number, blog_id, "duplicate", first_row))
        else:
            try:
                fee, tax = parse_fee(row.text("fee") or "", unit, fee_header) or (None, None)
                applications.append(Application(row.number, blog_id, fee=fee, tax=tax))
            except InputError:
                applications.append(Application(row.number, blog_id, is_fee_unclear=True))
    return applications


def _blog_of(row: Row) -> tuple[str | None, str | None]:
    """The blog's id, or the problem."""
    if row.fault:
        return None, "broken_row"
    if any(_EXAMPLE.match(cell.strip()) for cell in (*row.cells[:2], row.raw("blog"))):
        return None, "example"
    if not (cell := row.name("blog")):
        return None, "no_address"
    if found := ADDRESS.search(cell):
        cell = found[0]
    elif is_contact(cell) or cell.startswith("@") or not re.search("[A-Za-z]", cell):
        # A phone number, or another network's handle, would pass for an id.
        return None, "not_naver_blog"
    try:
        return parse_address(cell).blog_id, None
    except InputError:
        return None, "short_link" if "naver.me/" in cell.lower() else "not_naver_blog"
