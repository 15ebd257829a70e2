"""Clicks, orders, revenue and votes: by post, by blogger, by tracking link, by coupon or by order."""

import re
from dataclasses import replace
from datetime import date, timedelta
from typing import Any
from urllib.parse import unquote

import xxhash

from crawlers.errors import InputError
from crawlers.files.columns import Field, Layout, Schema
from crawlers.files.kinds import OBSERVED_AT, Kind, Source
from crawlers.files.posts import ADDRESS_FIELDS, read_address
from crawlers.files.rows import Row, is_contact
from crawlers.naver_blog.addresses import parse_address, post_address
from crawlers.records.outcome import Outcome, find_tag
from crawlers.values import parse_moment

MEASURE_FIELDS = (
    Field("clicks", "click, click count, link clicks, 클릭, 클릭 수, 유입 수, 링크 클릭 수", "sessions, visits, 세션, 세션 수, 유입, 방문 수"),
    Field("orders", "order count, purchases, transactions, ecommerce purchases, 주문 수, 주문 건수, 결제 수, 결제 건수, 구매 수, 구매 건수, 결제수(마지막클릭 기준)", "order, conversions, 주문, 구매, 전환, 전환 수"),
    Field("refunded_orders", "refund count, 환불 수, 환불 건수, 취소 수, 취소 건수, 반품 건수"),
    Field("revenue", "sales, purchase revenue, 매출, 매출액, 결제 금액, 구매 수익, 결제금액(마지막클릭 기준), 최종 상품별 총 주문금액, 상품별 총 주문금액", "amount, total, total revenue, 금액, 주문 금액, 판매 금액, 총 결제 금액, 총 주문 금액, 수익, 총 수익"),
    Field("refunds", "refund, refund amount, refunded amount, 환불 금액, 환불액, 취소 금액, 반품 금액", "환불"),
    Field("would_buy_votes", "would buy, would buy count, 구매 의향, 구매 의사, 구매 의향 수", "votes, vote, 투표, 투표 수, 득표 수"),
    Field("views", "page views, pv, 조회, 조회 수"),
    Field("likes", "like count, 공감, 공감 수, 좋아요, 좋아요 수"),
    Field("comments", "comment count, 댓글, 댓글 수"),
)  # fmt: skip
FIELDS = (
    *(field for field in ADDRESS_FIELDS if field.name == "log_no"),
    # A shop's 주소 is where the parcel goes.
    Field("url", f"{ADDRESS_FIELDS[0].headers}, post, 포스트", "link, 링크, blog, 블로그, 블로그 URL, 블로그 주소, blog url"),
    Field("blog_id", ADDRESS_FIELDS[1].headers, "blogger, 블로거"),
    Field("tag", "nt_detail, utm_content, session manual ad content, 세션 수동 광고 콘텐츠, 수동 광고 콘텐츠", "ad content, 광고 콘텐츠, tracking link, 추적 링크, landing page, 방문 페이지"),
    Field("source", "nt_source, utm_source, session source, 세션 소스, session source / medium, 세션 소스/매체", "소스"),
    Field("medium", "nt_medium, utm_medium, session medium, 세션 매체", "매체"),
    Field("campaign", "utm_campaign, session campaign, 세션 캠페인, 캠페인, 캠페인명"),
    Field("coupon", "coupon code, discount code, promo code, 쿠폰 코드, 쿠폰 번호, 할인 코드", "쿠폰, 쿠폰명, 사용 쿠폰"),
    Field("order_id", "order no, order number, transaction id, 주문 번호, 거래 ID"),
    Field("line_id", "line item id, 상품 주문 번호, 품목별 주문 번호"),
    Field("item", "상품명, product name", "product, 상품, 제품"),
    Field("status", "order status, financial status, 주문 상태, 결제 상태", "상태"),
    Field("claim", "클레임 상태, 환불 상태, 취소 상태"),
    Field("is_refunded", "refunded, 환불 여부, 취소 여부"),
    Field("day", "date, period, 날짜, 일자, 기간, 결제일, 결제 일시, 결제 일자", "order date, 주문일, 주문 일시, 주문 일자"),
    OBSERVED_AT,
    *MEASURE_FIELDS,
)  # fmt: skip
MEASURES = tuple(field.name for field in MEASURE_FIELDS)
REVU = Layout("Revu's campaign report", ("콘텐츠 명 (url)", "인플루언서"), {"url": "콘텐츠 명 (url)"})

_TOTAL = re.compile(r"(총 ?)?(합계|총계|소계|전체)|(grand |sub)?totals?|sum", re.IGNORECASE)
_DOTTED_POST = re.compile(r"([A-Za-z0-9_-]{1,50})\.([0-9]{6,20})(?:[?#&].*)?")
_MONTH = re.compile(r"(20\d\d) ?[-./년] ?(0?[1-9]|1[0-2])[.월]?")
_UNDONE = re.compile("취소|환불|반품|cancel|refund|return|void", re.IGNORECASE)
_STILL_PAID = re.compile("철회|거부|거절|요청|부분|partial|request|reject", re.IGNORECASE)
_UNPAID = re.compile("입금 ?(?:대기|전)|결제 ?대기|미결제|미입금|unpaid|pending", re.IGNORECASE)
_ROUNDED = re.compile(r"\d(?:\.\d+)?e\+\d+", re.IGNORECASE)
_NOT_SET = ("(not set)", "(none)", "(direct)", "(알수없음)")


def read_outcome(row: Row, source: Source) -> list[Any]:
    if _TOTAL.fullmatch(next((cell.strip() for cell in row.cells if cell.strip()), "")) and not _tag_in(row):
        source.note("A row of totals was left out.")
        return []
    if source.sheet.layout == REVU.name and not (row := _with_row_above(row, source)).cells:
        return []
    outcome = _subject(row, source)
    outcome.first_day, outcome.last_day = _period(row)
    outcome.observed_at = source.observed_at(row)
    figures = _figures(row)
    if order := row.name("order_id") or row.name("line_id"):
        return [_order_line(order, outcome, figures, row, source)]
    if not (outcome.blog_id or outcome.tag or outcome.coupon):
        raise InputError("It names no post, blogger, link or coupon.")
    if not figures:
        raise InputError("It has no figure.")
    return [_totals(outcome, figures, row, source)]


def _with_row_above(row: Row, source: Source) -> Row:
    """Revu gives each post two rows: its title and figures, then its address. No cells: wait for the second."""
    held: Any = source.seen
    above = held.pop("row above", None)
    if not post_address(row.raw("url")):
        if above:
            source.note(f"Row {above.number} has no address under it, and was left out.")
        held["row above"] = row
        return replace(row, cells=[])
    cells = [own or other for own, other in zip(row.cells, (above or row).cells, strict=True)]
    return replace(row, cells=cells)


def _tag_in(row: Row) -> tuple[str, str] | None:
    """Our tag is recognised in any column, whatever the shop calls it."""
    return next(filter(None, (find_tag(unquote(cell)) for cell in row.cells)), None)


def _subject(row: Row, source: Source) -> Outcome:
    outcome = Outcome(campaign=source.product or _label(row, "campaign"))
    outcome.coupon = (_label(row, "coupon") or "").upper() or None
    if tagged := _tag_in(row):
        outcome.campaign, outcome.blog_id = tagged
        outcome.tag = "_".join(tagged)
    elif given := row.name("url") or row.name("blog_id"):
        outcome.blog_id, outcome.log_no = _address(given, row)
    else:
        channel = " / ".join(filter(None, (_label(row, "source"), _label(row, "medium"))))
        outcome.tag = (_label(row, "tag") or channel).lower() or None
    return outcome


def _label(row: Row, field: str) -> str | None:
    label = row.name(field)
    return label[:100] if label and label.lower() not in _NOT_SET and not is_contact(label) else None


def _address(given: str, row: Row) -> tuple[str, str]:
    if dotted := _DOTTED_POST.fullmatch(given):
        return dotted[1].lower(), dotted[2]
    if row.name("log_no"):
        return read_address(row)
    try:
        if is_contact(given) and "/" not in given:
            raise InputError
        address = parse_address(given)
    except InputError:
        # The cell is not quoted: it may be a person's name.
        raise InputError(
            "It names no Naver blog. Give the blog's id, or its or the post's address."
        ) from None
    if address.blog_id.isdecimal() and "/" not in given and not row.name("blog_id"):
        raise InputError("A number names no post. Name the column of addresses with --column url=HEADER.")
    return address.blog_id, address.log_no or ""


def _period(row: Row) -> tuple[date | None, date | None]:
    def days(text: str) -> list[date]:
        if month := _MONTH.fullmatch(text):
            first = date(int(month[1]), int(month[2]), 1)
            return [first, (first + timedelta(days=31)).replace(day=1) - timedelta(days=1)]
        moments = (parse_moment(part, None, row.columns.date_order) for part in re.split("~| - ", text))
        return [moment.date() for moment in moments if moment]

    found = row.parsed("day", days)
    return (min(found), max(found)) if found else (None, None)


def _figures(row: Row) -> dict[str, float]:
    amounts = ("revenue", "refunds", "would_buy_votes")
    read = {name: (row.amount if name in amounts else row.count)(name) for name in MEASURES}
    figures = {name: value for name, value in read.items() if value is not None}
    if figures.get("would_buy_votes", 0) < 0:
        raise InputError("Votes cannot be below zero.")
    if "refunds" in figures:
        figures["refunds"] = abs(figures["refunds"])
    if figures.get("revenue", 0) < 0:
        figures["refunds"] = max(-figures.pop("revenue"), figures.get("refunds", 0))
        if "orders" in figures:
            figures.setdefault("refunded_orders", figures.pop("orders"))
    elif _is_undone(row):
        figures["refunds"] = figures.get("refunds") or figures.get("revenue", 0)
        figures["refunded_orders"] = figures.get("orders", 1)
    return figures


def _is_undone(row: Row) -> bool:
    states = [row.name(field) or "" for field in ("status", "claim")]
    if _UNPAID.search(states[0]) and not _UNDONE.search(states[0]):
        raise InputError("The order is not paid yet. It will count once a later export shows it as paid.")
    return bool(row.flag("is_refunded")) or any(
        _UNDONE.search(s) and not _STILL_PAID.search(s) for s in states
    )


def _order_line(order: str, outcome: Outcome, figures: dict[str, Any], row: Row, source: Source) -> Outcome:
    """A line has one id in every file, so an order listed under a link and under a coupon is one order."""
    if _ROUNDED.fullmatch(order) or _ROUNDED.fullmatch(row.name("line_id") or ""):
        raise InputError("A spreadsheet rounded the order's number. Import the shop's file as it came.")
    outcome.order_key = _hash(order.lstrip("'#").removesuffix(".0").replace(",", ""))
    is_refund = "revenue" not in figures and "refunds" in figures
    line: Any = row.name("line_id")
    if not line:
        # Within one file, another item or amount is another line; the same again is the same line.
        content = (outcome.order_key, row.name("item"), figures.get("refunds" if is_refund else "revenue"))
        if content not in source.seen:
            source.seen[outcome.order_key, is_refund] += 1
            source.seen[content] = source.seen[outcome.order_key, is_refund]
        line = source.seen[content]
    outcome.outcome_id = f"{_hash(outcome.order_key, line):016x}"
    kept = {name: figures[name] for name in ("revenue", "refunds", "refunded_orders") if name in figures}
    return replace(outcome, orders=1, **kept)


def _totals(outcome: Outcome, figures: dict[str, Any], row: Row, source: Source) -> Outcome:
    """Rows of one subject and period, such as PC and mobile, add up. The greatest running sum is what stays."""
    subject = outcome.blog_id, outcome.log_no, outcome.tag, outcome.coupon, outcome.campaign
    outcome.outcome_id = f"{_hash(*subject, outcome.first_day, outcome.last_day):016x}"
    source.seen[cells := _hash(*row.cells)] += 1
    # Two purchases can look alike; two rows of counts that are alike in every cell were pasted twice.
    is_repeat = source.seen[cells] > 1 and bool(figures.keys() - {"revenue", "refunds"})
    if is_repeat:
        source.note("Rows that repeat another in every cell were counted once.")
    if not outcome.first_day:
        source.note(
            "Rows with no date are totals so far: of two files the greater figure stands, not the sum."
        )
    for name, value in figures.items():
        source.seen[outcome.outcome_id, name] += 0 if is_repeat else value
    sums: dict[str, Any] = {name: source.seen.get((outcome.outcome_id, name)) for name in MEASURES}
    return replace(outcome, **sums)


def _hash(*parts: object) -> int:
    return xxhash.xxh3_64_intdigest("\x1f".join(map(str, parts)).encode(errors="replace")) >> 1


OUTCOMES = Kind(
    Schema(
        FIELDS,
        needs=[
            "url|blog_id|tag|coupon|source|order_id|line_id",
            "clicks|orders|revenue|refunds|would_buy_votes|views|likes|comments|order_id|line_id",
        ],
        layouts=[REVU],
        corner="url",
    ),
    read_outcome,
)
