"""Names, addresses and accounts in an applicant sheet. They are read for one download, and never stored."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from crawlers.errors import InputError
from crawlers.files.kinds.campaigns.applicants import ApplicantSheet, sheet_lines
from crawlers.files.kinds.campaigns.personal import NAME, ONLINE, PHONE, STREET
from crawlers.files.tables.columns import Field, Schema, field_words, numbered_header
from crawlers.files.tables.matching import Matcher, choosing
from crawlers.files.tables.rows import Columns, Row

# A header is the first of these that it fits, so 배송지 연락처 is a phone and 예금주 이름 a holder.
_HEADERS = [
    (name, re.compile(pattern, re.IGNORECASE))
    for name, pattern in (
        ("", rf"동의|여부|추천|지인|친구|닉네임|nick|{ONLINE}"),
        ("resident_number", r"주민|resident"),
        ("business_number", r"사업자.{0,4}번호|business"),
        ("account", r"계좌 ?(?:번호|정보)|은행.{0,4}계좌|account (?:n|#)"),
        ("holder", r"예금주|계좌주|명의자|holder"),
        ("bank", r"은행|bank(?! account)"),
        ("account", r"계좌|account"),
        ("delivery_note", r"(?:배송|택배).{0,4}(?:메모|메[시세]지|요청)|delivery note"),
        ("phone", PHONE),
        ("postcode", r"^(?!.*주소).*우편 ?번호|post(?:al)? ?code|zip"),
        ("street_detail", r"^(?:배송지? ?)?(?:상세|나머지) ?주소|^주소 ?(?:상세|2)|address (?:line )?2"),
        ("recipient", r"배송지.{0,2}(?:이름|수령인|받는)"),
        ("street", STREET),
        ("option", r"옵션|색상|사이즈|option"),
        ("", r"제품명|상품명|(?:아이|아기|자녀|반려\w*|강아지|고양이|캠페인|제품|상품) ?이름"),
        ("recipient", NAME),
    )
]
CONTACT_FIELDS = tuple(dict.fromkeys(name for name, _ in _HEADERS if name))
_OF_THE_PARCEL = re.compile("수[령취]|받[는으을]|배송|택배|recipient|shipping", re.IGNORECASE)
_REMARK = re.compile(r"[(\[].*")
_WEB_ADDRESS = re.compile(r"https?://|@|\.com\b")
_WHOLE_STREET = re.compile(r"[가-힣][시군구] \w+[구읍면동로길] ")
_NUMBERS = ("phone", "postcode", "account", "business_number", "resident_number")
_ROUNDED = re.compile(r"\d(?:\.\d+)?e\+?\d+", re.IGNORECASE)


@dataclass
class Contact:
    values: dict[str, str] = field(default_factory=dict)
    row_numbers: list[int] = field(default_factory=list)
    disputed: set[str] = field(default_factory=set)
    """Fields in which the blogger's rows differ. They have no value, nor have those below."""
    damaged: set[str] = field(default_factory=set)
    """Numbers that a spreadsheet has rounded, such as 1.10123E+11."""

    def add(self, row: Row) -> None:
        self.row_numbers.append(row.number)
        for name in row.columns.positions:
            if not (text := row.name(name)):
                continue
            if name in _NUMBERS and _ROUNDED.fullmatch(text):
                self.damaged.add(name)
            elif _key(self.values.setdefault(name, text := _restored(name, text))) != _key(text):
                self.disputed.add(name)
        self.values = {name: text for name, text in self.values.items() if name not in self.disputed}


@dataclass(frozen=True)
class Contacts:
    fields: list[str]
    """Those that the sheet has a column for."""
    by_blog: dict[str, Contact]


def read_contacts(
    path: Path,
    sheet: ApplicantSheet,
    wanted: Sequence[str],
    needed: Sequence[str],
    chosen: Mapping[str, str],
    encoding: str | None = None,
) -> Contacts:
    """`chosen` is the user's own word on a field's column: a header, a number from 1, or nothing."""
    blogs = {each.row_number: each.blog_id for each in sheet.applications if each.blog_id}
    lines = {line.number: line.cells for line in sheet_lines(path, sheet.worksheet, encoding)}
    width = max(map(len, lines.values()))
    header = numbered_header(width) if sheet.header_row is None else lines[sheet.header_row]
    header = [" ".join(cell.split()) for cell in header]
    rows = {number: (lines[number] + [""] * width)[:width] for number in blogs}
    matcher = Matcher(
        Schema(tuple(map(Field, CONTACT_FIELDS))), dict.fromkeys(CONTACT_FIELDS, "") | dict(chosen)
    )
    named = matcher.positions(header, [])
    own = {place: name for place, name in enumerate(header) if place not in sheet.added_columns.values()}
    found = _places(own, list(rows.values()), wanted, chosen, named)
    places = {name: found[name] for name in wanted if name in found}
    if missing := [name for name in needed if name not in places]:
        raise InputError("papers.file.no_column", field=field_words(missing[0]), name=missing[0])
    contacts: dict[str, Contact] = defaultdict(Contact)
    for number, cells in rows.items():
        contacts[blogs[number]].add(Row(number, cells, Columns(header, places)))
    return Contacts(list(places), dict(contacts))


def _places(
    header: Mapping[int, str],
    rows: list[list[str]],
    wanted: Sequence[str],
    chosen: Mapping[str, str],
    named: dict[str, int],
) -> dict[str, int]:
    fitting: dict[str, list[int]] = defaultdict(list)
    for place, words in header.items():
        cells = [cell for cells in rows if (cell := cells[place].strip())]
        is_online = 2 * sum(bool(_WEB_ADDRESS.search(cell)) for cell in cells) > len(cells)
        if cells and not is_online and place not in named.values():
            fitting[_field_of(_REMARK.sub("", words)) or _field_of(words)].append(place)
    if not fitting["street"] and "street" not in named:
        # Under 상세 주소 stands a whole address, or only a flat's number.
        whole = [
            place
            for place in fitting["street_detail"]
            if any(_WHOLE_STREET.search(cells[place]) for cells in rows)
        ]
        fitting["street"], fitting["street_detail"] = whole, []
    found = dict(named)
    for name in [name for name in wanted if name not in chosen and fitting[name]]:
        places = fitting[name]
        for_parcel = [place for place in places if _OF_THE_PARCEL.search(header[place])]
        # A parcel may go to someone else, while a fee goes to the applicant.
        likely = for_parcel if "street" in wanted else [place for place in places if place not in for_parcel]
        places = likely or places
        if len({tuple(cells[place] for cells in rows) for place in places}) > 1:
            options = choosing(name, [place + 1 for place in places])
            headers = [header[place] for place in places]
            raise InputError("papers.file.several", field=field_words(name), headers=headers, options=options)
        found[name] = places[0]
    return found


def _field_of(header: str) -> str:
    """A dash for a header that is known to be of something else."""
    return next((name or "-" for name, pattern in _HEADERS if pattern.search(header)), "")


def _restored(name: str, text: str) -> str:
    """A spreadsheet drops the zero that a phone number or a Seoul postcode starts with."""
    if name not in _NUMBERS:
        return text
    text = text.removeprefix("'").removesuffix(".0")
    if name == "phone" and (mobile := re.fullmatch(r"(?:\+?82)?0?(1[016-9])(\d{3,4})(\d{4})", _key(text))):
        return "0" + "-".join(mobile.groups())
    return f"0{text}" if name == "postcode" and re.fullmatch(r"\d{4}", text) else text


def _key(text: str) -> str:
    return re.sub(r"(?<!\d)-|[\s.]", "", text) if re.search("[가-힣]", text) else re.sub(r"[\s.-]", "", text)
