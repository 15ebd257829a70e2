"""An applicant sheet. Of each row only the blog and the fee are read, and no message quotes a row."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from crawlers.errors import InputError
from crawlers.files.tables.columns import (
    Field,
    Matcher,
    MissingColumnError,
    Schema,
    choosing,
    header_key,
    numbered_header,
)
from crawlers.files.tables.formats import read_grids
from crawlers.files.tables.grids import Line
from crawlers.files.tables.rows import Row, is_contact
from crawlers.files.tables.sheets import Sheet, find_sheets, single_file
from crawlers.naver_blog.addresses import parse_address
from crawlers.notes import Note
from crawlers.values import BLANKS, parse_number

MOST_APPLICANTS = 5_000
# A bare 5 may mean 5만원.
LEAST_FEE, MOST_FEE = 1_000, 10**9

FIELDS = (
    Field(
        "blog",
        "blog id, blog url, blog address, 블로그, 블로그 주소, 블로그 URL, 블로그 링크, 블로그 ID, "
        "블로그 아이디, 네이버 블로그, 네이버 블로그 주소",
        "url, link, 링크, 네이버 ID, 네이버 아이디, 아이디, SNS 주소, 채널 주소",
    ),
    Field("fee", "원고료, 희망 원고료, 고료", "price, cost, rate, 단가, 비용, 견적, 금액, 희망 금액"),
)
_PERSONAL = re.compile(
    "이름|성명|성함|연락처|전화번호|휴대폰|주소|배송지|이메일|닉네임|타임스탬프|name|phone|address|email"
)
# A form's headers are whole questions.
_ASKS_BLOG = re.compile("(?:블로그|blog).{0,12}(?:주소|url|링크|link|address|아이디|id)", re.IGNORECASE)
_ASKS_FEE = re.compile(r"고료|\bfee\b", re.IGNORECASE)
_NAVER_BLOG = re.compile(r"blog\.naver\.com|\.blog\.me", re.IGNORECASE)
_IN_KIND = re.compile("무료|무상|없음|없습니다|free|(?:제품|상품|현물)(?:만|제공|협찬)*")
_FEE = re.compile(r"(?:(\d+(?:\.\d+)?)?만)?(?:(\d)?천)?(\d{3,4})?원?")
_UNITS = {"만원": 10_000, "천원": 1_000}
_DIGITS = str.maketrans("일이삼사오육칠팔구", "123456789")


@dataclass(frozen=True)
class Application:
    row_number: int
    blog_id: str | None = None
    problem: str | None = None
    first_row: int | None = None
    fee: int | None = None
    is_fee_unclear: bool = False


@dataclass(frozen=True)
class ApplicantSheet:
    applications: list[Application]
    worksheet: str | None
    header_row: int | None
    notes: list[Note]


def read_applicants(
    path: Path, columns: Mapping[str, str] | None = None, encoding: str | None = None
) -> ApplicantSheet:
    """One application for every row that is not blank."""
    matcher = _FormMatcher(columns or {})
    with single_file(path) as (file, scratch):
        sheet, *rest = sorted(find_sheets(file, matcher, encoding, scratch), key=_blog_count, reverse=True)
        if rest:
            names = [other.worksheet or "?" for other in rest]
            sheet.notes.append(Note("files.applicants.one_sheet", name=sheet.worksheet, others=names))
        if not sheet.has("fee"):
            sheet.notes.append(Note("files.applicants.no_fees"))
        applications = _applications(sheet)
    first = applications[0].row_number if applications else 0
    above = takewhile(lambda line: line.number < first, sheet_lines(path, sheet.worksheet, encoding))
    headers = [line.number for line in above if matcher.score(line.cells)]
    return ApplicantSheet(applications, sheet.worksheet, max(headers, default=None), sheet.notes)


def sheet_lines(path: Path, worksheet: str | None, encoding: str | None = None) -> Iterator[Line]:
    """Every line as it stands, titles included. A format that names its fields has them as line 0."""
    with single_file(path) as (file, scratch):
        grids = read_grids(file.path, encoding, _FormMatcher({}).score, scratch)
        grid = next(grid for grid in grids if grid.worksheet == worksheet)
        yield from [Line(0, grid.header)] if grid.header else []
        yield from grid.lines


def parse_fee(text: str, unit: int = 1) -> int | None:
    """Won, from 50000, 5만원, 3만 5천원 or 제품만. `unit` is the header's, as in 원고료(만원)."""
    plain = "".join(unicodedata.normalize("NFKC", text).lower().split())
    if _IN_KIND.fullmatch(plain):
        return 0
    if plain in BLANKS:
        return None
    amount = None
    if re.search("[만천]", plain) and (found := _FEE.fullmatch(_in_digits(plain))):
        ten_thousands = float(found[1] or 1) if "만" in plain else 0
        thousands = int(found[2] or 1) if "천" in plain else 0
        amount = ten_thousands * 10_000 + thousands * 1_000 + int(found[3] or 0)
    elif not re.search("[$€£¥]|usd", plain) and not is_contact(text):
        with suppress(InputError):
            amount = parse_number(text)
    if amount is not None and amount < LEAST_FEE and not plain.endswith("원"):
        amount *= unit
    if amount is None or not (amount == 0 or LEAST_FEE <= amount <= MOST_FEE):
        raise InputError("files.applicants.not_fee")
    return round(amount)


def _in_digits(text: str) -> str:
    return re.sub(r"(\d?)십(\d?)", lambda tens: (tens[1] or "1") + (tens[2] or "0"), text.translate(_DIGITS))


class _FormMatcher(Matcher):
    """Finds the blogs by what the cells hold, and failing that by the header."""

    def __init__(self, chosen: Mapping[str, str]) -> None:
        super().__init__(Schema(FIELDS, headerless=_numbered), chosen)

    def score(self, cells: list[str]) -> int:
        if any(_is_address(cell) for cell in cells):
            return 0
        known = super().score(cells) + sum(bool(_PERSONAL.fullmatch(header_key(cell))) for cell in cells)
        return 2 * known + sum(bool(_ASKS_BLOG.search(cell) or _ASKS_FEE.search(cell)) for cell in cells)

    def positions(self, header: list[str], sample: list[list[str]]) -> dict[str, int]:
        addresses = Counter(
            place for cells in sample for place, cell in enumerate(cells) if _is_address(cell)
        )
        asked = {
            field: [place for place, name in enumerate(header) if pattern.search(name)]
            for field, pattern in (("blog", _ASKS_BLOG), ("fee", _ASKS_FEE))
        }
        asked["blog"] = [place for place in asked["blog"] if place in addresses] or (
            [place for place, count in addresses.most_common(1) if 2 * count >= len(sample)] or asked["blog"]
        )
        asked["blog"].sort(key=lambda place: -addresses[place])
        guessed = {"blog": asked["blog"][:1], "fee": asked["fee"] if len(asked["fee"]) == 1 else []}
        chosen = {field: str(places[0] + 1) for field, places in guessed.items() if places} | dict(
            self.chosen
        )
        try:
            found = Matcher(self.schema, chosen).positions(header, sample)
        except MissingColumnError:
            raise MissingColumnError("files.applicants.no_column") from None
        if len(asked["fee"]) > 1 and "fee" not in found and "fee" not in self.chosen:
            options = choosing("fee", [place + 1 for place in asked["fee"]])
            raise InputError("files.applicants.several_fees", options=options)
        if "blog" not in found:
            raise MissingColumnError("files.applicants.no_blogs")
        return found


def _numbered(rows: list[list[str]]) -> list[str]:
    """A bare list of ids needs no header."""
    width = max(map(len, rows), default=1)
    ids = sum(bool(re.fullmatch(r"[\w-]+", row[0].strip(), re.ASCII)) for row in rows if row)
    return ["blog"] if width == 1 and 2 * ids > len(rows) else numbered_header(width)


def _blog_count(sheet: Sheet) -> int:
    return sum(bool(_blog_of(row)[0]) for row in sheet.sample)


def _is_address(cell: str) -> bool:
    return bool(_NAVER_BLOG.search(cell)) and not _ASKS_BLOG.search(_NAVER_BLOG.split(cell)[0])


def _applications(sheet: Sheet) -> list[Application]:
    fee_header = sheet.header[sheet.columns.positions["fee"]].replace(" ", "") if sheet.has("fee") else ""
    unit = next((won for word, won in _UNITS.items() if re.search(rf"(?<!\d){word}", fee_header)), 1)
    applications: list[Application] = []
    first_rows: dict[str, int] = {}
    for row in sheet.rows:
        if len(applications) == MOST_APPLICANTS:
            raise InputError("files.applicants.too_many", most=MOST_APPLICANTS)
        blog_id, problem = _blog_of(row)
        if not blog_id:
            applications.append(Application(row.number, problem=problem))
        elif (first_row := first_rows.setdefault(blog_id, row.number)) != row.number:
            applications.append(Application(row.number, blog_id, "duplicate", first_row))
        else:
            try:
                applications.append(Application(row.number, blog_id, fee=parse_fee(row.raw("fee"), unit)))
            except InputError:
                applications.append(Application(row.number, blog_id, is_fee_unclear=True))
    return applications


def _blog_of(row: Row) -> tuple[str | None, str | None]:
    """The blog's id, or the problem."""
    if row.fault:
        return None, "broken_row"
    if not (cell := row.name("blog")):
        return None, "no_address"
    if found := re.search(r"[!-~]*(?:blog\.naver\.com|\.blog\.me)[!-~]*", cell, re.IGNORECASE):
        cell = found[0]
    elif is_contact(cell) or cell.startswith("@") or not re.search("[A-Za-z]", cell):
        # A phone number, or another network's handle, would pass for an id.
        return None, "not_naver_blog"
    try:
        return parse_address(cell).blog_id, None
    except InputError:
        return None, "short_link" if "naver.me/" in cell.lower() else "not_naver_blog"
