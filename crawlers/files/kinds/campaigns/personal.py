"""The personal columns of an applicant sheet: which they are, and which rows share a phone or an address.

Only row numbers leave this module.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from crawlers.files.tables.rows import is_contact
from crawlers.unicode import normalised

MOST_SHARED_ROWS = 5
PHONE = r"연락처|전화|(?:휴대폰?+|핸드폰)(?! ?(?:기종|모델|종류|용))|phone(?! ?model)|mobile|\btel\b"
STREET = r"주소|배송지|수령지|address"
NAME = r"수[령취][인자]|받(?:는|으실|을) ?(?:분|사람)|이름|성명|성함|실명|(?<![a-z])name\b|recipient"
ONLINE = r"블로그|blog|메일|mail|인스타|sns|유튜브|채널|포스팅|url|링크"
_ASKS_PHONE, _ASKS_STREET, _IS_ONLINE = (re.compile(each, re.IGNORECASE) for each in (PHONE, STREET, ONLINE))
_OF_ANOTHER = re.compile("추천인|소개자|담당자|refer", re.IGNORECASE)
_ASKS_PERSON = re.compile(
    rf"{PHONE}|{STREET}|{NAME}|(?:신청|지원|작성|참여)[자인]명?\W*$|우편|메일|카톡|카카오|아이디|계좌|예금주|주민|"
    r"생년월일|생일|사업자.*번호|통관|추천인|\b(?:e?-?mail|id|account|birth\w*|zip|postcode)\b",
    re.IGNORECASE,
)
_MOBILE = re.compile(r"(?<![\w/])(?:\+?82[- .]?0?|0)(1\d)[- .)]{0,3}(\d{3,4})[- .]{0,3}(\d{4})(?!\d)")
_LONG_NUMBER = re.compile(r"\d(?:[- ]?\d){8}")
_STREET = re.compile(
    r"([가-힣]{1,8}[시군구]) (?:[가-힣]{1,8}[읍면] )?([가-힣][가-힣\d]{0,15}?(?:로|길|동|리|가)) ?(\d.*)"
)


def is_personal_header(header: str) -> bool:
    return bool(_ASKS_PERSON.search(header))


def is_personal_cell(cell: str) -> bool:
    return bool(is_contact(cell) or _LONG_NUMBER.search(cell) or _STREET.search(_tidy(cell)))


def shared_rows(header: Sequence[str], rows: Mapping[int, Sequence[str]]) -> dict[int, dict[str, list[int]]]:
    """For each row, the first others that have its `phone` or its `address`."""
    own = [place for place, name in enumerate(header) if not _OF_ANOTHER.search(name)]
    phones = {place for place in own if _ASKS_PHONE.search(header[place])}
    homes = [p for p in own if _ASKS_STREET.search(header[p]) and not _IS_ONLINE.search(header[p])]
    holders: dict[tuple[str, str], list[int]] = defaultdict(list)
    for number, cells in rows.items():
        keys = {("phone", _phone(cells[place], place in phones)) for place in own}
        written = [" ".join(cells[place] for place in homes)] if homes else [cells[place] for place in own]
        for kind, key in keys | {("address", _address(text)) for text in written}:
            if key:
                holders[kind, key].append(number)
    shared: dict[int, dict[str, list[int]]] = defaultdict(dict)
    for (kind, _), numbers in sorted(holders.items()):
        for number in numbers if len(numbers) > 1 else ():
            others = [other for other in numbers[: MOST_SHARED_ROWS + 1] if other != number]
            shared[number][kind] = sorted({*shared[number].get(kind, ()), *others})[:MOST_SHARED_ROWS]
    return shared


def _phone(cell: str, is_asked: bool) -> str | None:
    """Without the leading zero, which Excel drops."""
    text = _tidy(cell)
    if found := _MOBILE.search(text):
        digits = "".join(found.groups())
    else:
        digits = re.sub(r"\D", "", text).lstrip("0") if is_asked else ""
    is_filler = len(set(digits[-8:])) == 1
    return digits if 8 <= len(digits) <= 10 and not is_filler else None


def _address(text: str) -> str | None:
    """The district, the street and every number after it, so that 101동 202호 is 101-202."""
    found = _STREET.search(_tidy(re.sub(r"\([^()]*[가-힣]동(?:,[^()]*)?\)", " ", text)))
    if not found:
        return None
    return " ".join(
        [found[1], found[2], *re.findall(r"(?<!\d)\d{1,4}(?!\d)|\b[A-Z가나다라](?=동)", found[3])]
    )


def _tidy(cell: str) -> str:
    return " ".join(normalised("NFKC", cell[:300]).split())
