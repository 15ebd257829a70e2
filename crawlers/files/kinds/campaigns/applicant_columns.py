"""Which columns of an applicant sheet hold the blog and the fee. A form's headers are whole questions."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from crawlers.errors import InputError
from crawlers.files.tables.columns import (
    ColumnChoice,
    Field,
    MissingColumnError,
    Schema,
    header_key,
    numbered_header,
)
from crawlers.files.tables.matching import Matcher, choosing
from crawlers.money import parse_fee
from crawlers.naver_blog.addresses import parse_address

Headings = Mapping[str, str]
"""Each field's heading among the columns that a returned sheet gained, in their order."""

BLOG, _FEE = FIELDS = (
    Field(
        "blog",
        "blog id, blog url, blog address, 블로그, 블로그 주소, 블로그 URL, 블로그 링크, 블로그 ID, "
        "블로그 아이디, 네이버 블로그, 네이버 블로그 주소",
        "url, link, 링크, 네이버 ID, 네이버 아이디, 아이디, SNS 주소, 채널 주소",
    ),
    Field("fee", "원고료, 희망 원고료, 고료", "price, cost, rate, 단가, 비용, 견적, 금액, 희망 금액"),
)
ADDRESS = re.compile(r"[!-~]*(?:blog\.naver\.com|\.blog\.me)[!-~]*", re.IGNORECASE)
FEWEST_ADDED_COLUMNS = 8
_PERSONAL = re.compile(
    "이름|성명|성함|연락처|전화번호|휴대폰|주소|배송지|이메일|닉네임|타임스탬프|name|phone|address|email"
)
_ASKS_BLOG = re.compile("(?:블로그|blog).{0,12}(?:주소|url|링크|link|address|아이디|id)", re.IGNORECASE)
_GIVES_EXAMPLE = re.compile(
    r"예시|(?<![가-힣])예 ?[:).]|\bex\b|e\.g|example ?:|형식|형태|처럼|입력|기재|주세요", re.IGNORECASE
)
_OF_ANOTHER = re.compile(
    r"추천|소개(?:해|한|자|인|받)|지인|친구|참고|경쟁|알게 ?(?:된|되)|refer|friend", re.IGNORECASE
)
_ASKS_FEE = re.compile(r"고료|\bfee\b", re.IGNORECASE)
_ASKS_AMOUNT = re.compile(
    r"단가|비용|금액|견적|보수|페이(?!지|스)|[고작성행]비(?![가-힣])|\b(?:price|cost|rate)\b", re.IGNORECASE
)
_NOT_A_FEE = re.compile(
    r"(?<![가-힣])계좌|계좌 ?(?:번호|정보)?\W*$|입금 ?(?:계좌|일|은행)|은행|예금주|주민|"
    r"사업자 ?(?:등록)? ?번호|동의|여부|지급 ?(?:일|방[법식])|배송|택배|구매 ?금액|"
    r"(?:제품|상품) ?(?:금액|단가|가격)|account|bank|shipping",
    re.IGNORECASE,
)
_REMARK = re.compile(r"\([^)]*(?:포함|별도|제외|공제)[^)]*\)")
_WON = re.compile(r"[\d십백천만] ?원|\d ?만(?!\s*명)|₩")


class FormMatcher(Matcher):
    """Goes by what the cells hold as well as by the header, and asks where two columns fit alike."""

    def __init__(
        self,
        chosen: Mapping[str, str],
        added: Sequence[Headings] = (),
        choices: Sequence[ColumnChoice] = (),
        is_headerless: bool = False,
    ) -> None:
        super().__init__(Schema(FIELDS, headerless=_numbered), chosen, choices, is_headerless)
        self._added = added

    def score(self, cells: list[str]) -> int:
        if any(_is_address(cell) for cell in cells) and not any(map(_is_personal_header, cells)):
            return 0
        known = super().score(cells) + sum(map(_is_personal_header, cells))
        asking = (_ASKS_BLOG, _ASKS_FEE, _ASKS_AMOUNT, ADDRESS)
        return 2 * known + sum(any(pattern.search(cell) for pattern in asking) for cell in cells)

    def positions(self, header: list[str], sample: list[list[str]]) -> dict[str, int]:
        if self.choice(header):
            if "blog" not in (found := self.proposal(header, sample)[0]):
                raise MissingColumnError("files.applicants.no_blogs")
            return found
        ours = self.added_columns(header)
        columns = {
            place: [cell for cells in sample for cell in cells[place : place + 1]]
            for place in range(len(header))
            if place not in ours.values()
        }
        own_header = [name if place in columns else "" for place, name in enumerate(header)]
        found = self._named(own_header, header, sample)
        if "blog" not in found:
            found["blog"] = _blog_column(own_header, columns)
        if "fee" not in self.chosen:
            columns.pop(found["blog"], None)
            place = _fee_column(own_header, columns)
            if (place := ours.get("fee") if place is None else place) is not None:
                found["fee"] = place
        return found

    def added_columns(self, header: list[str]) -> dict[str, int]:
        """Where the sheet is one that we returned, the place of each field that it gained."""
        names = [re.sub(r" \(\d+\)$", "", name) for name in header]
        for headings in self._added:
            opening = list(headings.values())[:2]
            for start in reversed(range(len(names))):
                if names[start : start + 2] == opening:
                    after = names[start:]
                    found = {
                        field: start + after.index(name) for field, name in headings.items() if name in after
                    }
                    if len(found) >= FEWEST_ADDED_COLUMNS:
                        return found
        return {}

    def _named(self, own_header: list[str], header: list[str], sample: list[list[str]]) -> dict[str, int]:
        """The columns that the user named. Of two with one header, hers comes before ours."""
        only_chosen = Matcher(self.schema, {"blog": "", "fee": ""} | dict(self.chosen))
        for names in (own_header, header):
            with suppress(MissingColumnError):
                return only_chosen.positions(names, sample)
        raise MissingColumnError("files.applicants.no_column")


class FormProposer(FormMatcher):
    """For a preview of a sheet that was refused: whatever can be told of it."""

    def positions(self, header: list[str], sample: list[list[str]]) -> dict[str, int]:
        for chosen in (self.chosen, {**self.chosen, "fee": ""}):
            with suppress(InputError):
                return FormMatcher(chosen, self._added, self.choices).positions(header, sample)
        return {}


def _blog_column(header: list[str], columns: dict[int, list[str]]) -> int:
    own = {place: cells for place, cells in columns.items() if not _is_of_another(header[place])}
    blogs = {place: list(map(_blog_in, cells)) for place, cells in own.items()}
    counts = {place: sum(map(bool, ids)) for place, ids in blogs.items()}
    asked = [
        place
        for place in own
        if _ASKS_BLOG.search(header[place]) or _is_headed(header[place], f"blog,{BLOG.headers}")
    ]
    vague = [
        place
        for place in own
        if _is_headed(header[place], BLOG.vague_headers) or ADDRESS.search(header[place])
    ]
    filled = [place for place in own if counts[place] and 2 * counts[place] >= len(own[place])]
    # Beside a column of addresses, one that is headed as the blog's holds its id, or its title.
    with_ids = [place for place in asked if _are_ids(own[place])]
    choices = (
        [place for place in asked if counts[place]]
        or with_ids
        or filled
        or asked
        or vague
        or [place for place, cells in own.items() if not header[place] and _are_ids(cells)]
    )
    if not choices:
        raise MissingColumnError("files.applicants.no_blogs")
    best = max(choices, key=counts.__getitem__)
    rivals = [place for place in choices if place == best or _name_other_blogs(blogs[best], blogs[place])]
    if len(rivals) > 1:
        raise InputError("files.applicants.several_blogs", options=choosing("blog", [p + 1 for p in rivals]))
    return best


def _fee_column(header: list[str], columns: dict[int, list[str]]) -> int | None:
    possible = {
        place: [cell for cell in cells if cell.strip()]
        for place, cells in columns.items()
        if not _NOT_A_FEE.search(_REMARK.sub("", header[place]))
    }
    tiers = [
        [place for place in possible if asks.search(header[place])] for asks in (_ASKS_FEE, _ASKS_AMOUNT)
    ]
    priced = [[place for place in tier if any(map(_is_fee, possible[place]))] for tier in tiers]
    if len(choices := priced[0] or priced[1] or tiers[0] or tiers[1]) == 1:
        return choices[0]
    if choices and not any(possible[place] for place in choices):
        return choices[0]
    if choices:
        raise InputError("files.applicants.several_fees", options=choosing("fee", [p + 1 for p in choices]))
    if in_won := [
        place
        for place, cells in possible.items()
        if 2 * sum(bool(_WON.search(cell)) and _is_fee(cell) for cell in cells) > len(cells)
    ]:
        raise InputError("files.applicants.maybe_fees", options=choosing("fee", [p + 1 for p in in_won]))
    return None


def _is_fee(cell: str) -> bool:
    with suppress(InputError):
        return parse_fee(cell, 10_000) is not None
    return False


def _is_headed(name: str, headers: str) -> bool:
    return header_key(name) in map(header_key, headers.split(","))


def _is_of_another(name: str) -> bool:
    return bool(_OF_ANOTHER.search(name)) and not re.search("본인|운영", name)


def _is_personal_header(cell: str) -> bool:
    return bool(_PERSONAL.fullmatch(header_key(cell)))


def _is_address(cell: str) -> bool:
    """A question may quote one as an example."""
    words = ADDRESS.sub(" ", cell)
    return words != cell and not (_ASKS_BLOG.search(words) or _GIVES_EXAMPLE.search(ADDRESS.sub(_lead, cell)))


def _lead(address: re.Match[str]) -> str:
    """What runs into an address from the left, as in ex)blog.naver.com/id."""
    return re.split(r"(?i)https?:|(?:m\.)?blog\.naver|[\w-]+\.blog\.me", address[0])[0] + " "


def _blog_in(cell: str) -> str | None:
    if found := ADDRESS.search(cell):
        with suppress(InputError):
            return parse_address(found[0]).blog_id
    return None


def _name_other_blogs(ids: list[str | None], others: list[str | None]) -> bool:
    differing = sum(bool(one and other and one != other) for one, other in zip(ids, others, strict=False))
    return 2 * differing > sum(map(bool, ids))


def _are_ids(cells: list[str]) -> bool:
    return 2 * sum(
        bool(re.fullmatch(r"[\w-]*[A-Za-z][\w-]*", cell.strip(), re.ASCII)) for cell in cells
    ) > len(cells)


def _numbered(rows: list[list[str]]) -> list[str]:
    """A bare list of ids needs no header."""
    width = max(map(len, rows), default=1)
    return ["blog"] if width == 1 and _are_ids([row[0] for row in rows if row]) else numbered_header(width)
