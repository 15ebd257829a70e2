"""Clicks, orders, revenue and votes: by post, by blogger, by tracking link, by coupon or by order."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from typing import Any
from urllib.parse import unquote

import xxhash

from crawlers.errors import InputError
from crawlers.files.kinds.campaigns.outcome_columns import MEASURES, REVU, SCHEMA
from crawlers.files.kinds.declaration import Kind, Source
from crawlers.files.kinds.posts import read_address
from crawlers.files.tables.rows import Row, is_contact
from crawlers.naver_blog.addresses import parse_address, post_address
from crawlers.records.outcome import Outcome, find_tag
from crawlers.values import parse_moment

_TOTAL = re.compile(r"(총 ?)?(합계|총계|소계|전체)|(grand |sub)?totals?|sum", re.IGNORECASE)
_DOTTED_POST = re.compile(r"([A-Za-z0-9_-]{1,50})\.([0-9]{6,20})(?:[?#&].*)?")
_MONTH = re.compile(r"(20\d\d) ?[-./년] ?(0?[1-9]|1[0-2])[.월]?")
_UNDONE = re.compile("취소|환불|반품|cancel|refund|return|void", re.IGNORECASE)
_STILL_PAID = re.compile("철회|거부|거절|요청|부분|partial|request|reject", re.IGNORECASE)
_UNPAID = re.compile("입금 ?(?:대기|전)|결제 ?대기|미결제|미입금|unpaid|pending", re.IGNORECASE)
_ROUNDED = re.compile(r"\d(?:\.\d+)?e\+\d+", re.IGNORECASE)
_OF_WHOLE_ORDER = re.compile("총 ?(?:실? ?결제|주문)|주문 ?총액|order.?total|total$", re.IGNORECASE)
_POINTED = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_NOT_SET = ("(not set)", "(none)", "(direct)", "(알수없음)")


def read_outcome(row: Row, source: Source) -> list[Any]:
    if _is_total(row) and not _tag_in(row):
        source.note("files.outcomes.totals_left_out")
        return []
    if source.sheet.layout == REVU.name and not (row := _with_row_above(row, source)).cells:
        return []
    outcome = _subject(row, source)
    outcome.first_day, outcome.last_day = _period(row)
    outcome.observed_at = source.observed_at(row)
    figures = _figures(row)
    order = row.name("order_id") or row.name("line_id") or ""
    if order or (source.sheet.has("order_id") and "clicks" not in figures):
        return [_order(order, outcome, figures, row, source)]
    if not (outcome.blog_id or outcome.tag or outcome.coupon):
        raise InputError("files.outcomes.no_subject")
    if not figures:
        raise InputError("files.outcomes.no_figure")
    return [_totals(outcome, figures, row, source)]


def _with_row_above(row: Row, source: Source) -> Row:
    """Revu gives a post two rows: title and figures, then address. The first comes back with no cells."""
    held: Any = source.seen
    above = held.pop("row above", None)
    if not post_address(row.raw("url")):
        if above:
            source.note("files.outcomes.no_address_under", number=above.number)
        held["row above"] = row
        return replace(row, cells=[])
    cells = [own or other for own, other in zip(row.cells, (above or row).cells, strict=True)]
    return replace(row, cells=cells)


def _is_total(row: Row) -> bool:
    return any(_TOTAL.fullmatch(cell.strip()) for cell in row.cells[:4])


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
        try:
            outcome.blog_id, outcome.log_no = _address(given, row)
        except InputError:
            if not outcome.coupon:
                raise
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
    address = None
    if "/" in given or not is_contact(given):
        with suppress(InputError):
            address = parse_address(given)
    if address is None:
        # The cell is not quoted: it may be a person's name.
        raise InputError("files.outcomes.no_blog")
    if address.blog_id.isdecimal() and "/" not in given and not row.name("blog_id"):
        raise InputError("files.outcomes.bare_number")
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
    # Won have no decimals, and read as a count 30.000 is refused rather than taken for 30.
    amounts = [name for name in ("revenue", "refunds") if not _POINTED.fullmatch(row.raw(name).strip())]
    read = {
        name: (row.amount if name in (*amounts, "would_buy_votes") else row.count)(name) for name in MEASURES
    }
    figures = {name: value for name, value in read.items() if value is not None}
    if figures.get("would_buy_votes", 0) < 0:
        raise InputError("files.outcomes.negative_votes")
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
        raise InputError("files.outcomes.unpaid")
    return bool(row.flag("is_refunded")) or any(
        _UNDONE.search(s) and not _STILL_PAID.search(s) for s in states
    )


def _order(number: str, outcome: Outcome, figures: dict[str, Any], row: Row, source: Source) -> Outcome:
    """An order has one id in every file, so one that is listed under a link and a coupon counts once."""
    if _ROUNDED.fullmatch(number) or _ROUNDED.fullmatch(row.name("line_id") or ""):
        raise InputError("files.outcomes.rounded_order")
    number = re.sub(r"[.,]0{1,2}$|[#'., ]", "", unicodedata.normalize("NFKC", number))
    if not re.fullmatch(r"[\w-]*\d[\w-]*", number):
        raise InputError("files.outcomes.bad_order")
    outcome.order_key = order = _hash(number)
    outcome.outcome_id = f"{order:016x}"
    header = row.header("revenue") or ""
    # Some exports repeat the whole order's amount on each of its lines.
    line = () if _OF_WHOLE_ORDER.match(header) else tuple(map(row.name, ("line_id", "item", "option")))
    for name in figures.keys() & {"revenue", "refunds"}:
        if (part := (order, line, name, figures[name])) not in source.seen:
            source.seen[part] = 1
            source.seen[order, name] += figures[name]
    sums: dict[str, Any] = {name: source.seen.get((order, name)) for name in ("revenue", "refunds")}
    return replace(outcome, orders=1, refunded_orders=figures.get("refunded_orders") and 1, **sums)


def _totals(outcome: Outcome, figures: dict[str, Any], row: Row, source: Source) -> Outcome:
    """Rows of one subject and period, such as PC and mobile, add up: the last running sum stays."""
    subject = outcome.blog_id, outcome.log_no, outcome.tag, outcome.coupon, outcome.campaign
    outcome.outcome_id = f"{_hash(*subject, outcome.first_day, outcome.last_day, _is_total(row)):016x}"
    source.seen[cells := _hash(*row.cells)] += 1
    # Two purchases can look alike; two rows of counts that are alike in every cell were pasted twice.
    is_repeat = source.seen[cells] > 1 and bool(figures.keys() - {"revenue", "refunds"})
    if is_repeat:
        source.note("files.outcomes.repeats")
    if not outcome.first_day:
        source.note("files.outcomes.undated")
    for name, value in figures.items():
        source.seen[outcome.outcome_id, name] += 0 if is_repeat else value
    sums: dict[str, Any] = {name: source.seen.get((outcome.outcome_id, name)) for name in MEASURES}
    return replace(outcome, **sums)


def _hash(*parts: object) -> int:
    return xxhash.xxh3_64_intdigest("\x1f".join(map(str, parts)).encode(errors="replace")) >> 1


OUTCOMES = Kind(SCHEMA, read_outcome)
