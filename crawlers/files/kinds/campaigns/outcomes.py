"""Clicks, orders, revenue and votes: by post, by blogger, by tracking link, by coupon or by order."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import unquote

import xxhash

from crawlers.errors import InputError
from crawlers.files.kinds.campaigns.figures import read_figures
from crawlers.files.kinds.campaigns.outcome_columns import REVU, SCHEMA
from crawlers.files.kinds.campaigns.periods import period_in_cell, period_of_file
from crawlers.files.kinds.declaration import Kind, Source
from crawlers.files.kinds.posts import read_address
from crawlers.files.tables.rows import Row, is_contact
from crawlers.naver_blog.addresses import parse_address, post_address
from crawlers.notes import Note
from crawlers.records.outcome import Outcome, find_tag
from crawlers.unicode import normalised

_TOTAL = re.compile(r"(총 ?)?(합계|총계|소계|전체)|(grand |sub)?totals?|sum", re.IGNORECASE)
_DOTTED_POST = re.compile(r"([A-Za-z0-9_-]{1,50})\.([0-9]{6,20})(?:[?#&].*)?")
_ROUNDED = re.compile(r"\d(?:\.\d+)?e\+\d+", re.IGNORECASE)
_OF_WHOLE_ORDER = re.compile("총 ?(?:실? ?결제|주문)|주문 ?총액|order.?total|total$", re.IGNORECASE)
_NOT_SET = ("(not set)", "(none)", "(direct)", "(알수없음)")


def read_outcome(row: Row, source: Source) -> list[Any]:
    tagged = _tag_in(row)
    if _is_total(row) and not tagged:
        source.note("files.outcomes.totals_left_out")
        return []
    if source.sheet.layout == REVU.name and not (row := _with_row_above(row, source)).cells:
        return []
    outcome = _subject(row, source, tagged)
    whole_file = period_of_file(source.sheet.name, source.sheet.titles)
    period = row.parsed("day", partial(period_in_cell, date_order=row.columns.date_order))
    if whole_file and not period:
        source.note("files.outcomes.period", first=whole_file[0].isoformat(), last=whole_file[1].isoformat())
    outcome.first_day, outcome.last_day = period or whole_file or (None, None)
    # A period's end says nothing of when the file was downloaded.
    outcome.observed_at = row.moment("observed_at") if whole_file else source.observed_at(row)
    if tagged:
        _note_whether_it_sells(source, sells=False)
    figures = read_figures(row)
    order = row.name("order_id") or row.name("line_id") or ""
    is_order = bool(order) or (source.sheet.has("order_id") and "clicks" not in figures)
    if is_order:
        outcome = _order_line(order, outcome, figures, row, source)
    elif not (outcome.blog_id or outcome.tag or outcome.coupon):
        raise InputError("files.outcomes.no_subject")
    elif not figures:
        raise InputError("files.outcomes.no_figure")
    else:
        outcome = _totals(outcome, figures, row, source)
    if tagged and (is_order or outcome.orders or outcome.revenue or outcome.refunds):
        _note_whether_it_sells(source, sells=True)
    return [outcome]


def _note_whether_it_sells(source: Source, *, sells: bool) -> None:
    """The note comes with the first row that has one of our tags, and goes with the first that has a sale."""
    if source.seen["sales by tag"]:
        return
    has_column = any(map(source.sheet.has, ("orders", "revenue", "net_revenue", "order_id", "line_id")))
    code = "files.outcomes.no_orders" if has_column else "files.outcomes.no_order_column"
    source.note(code)
    if sells:
        source.seen["sales by tag"] = 1
        source.sheet.notes.remove(Note(code))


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
    return find_tag(unquote(" ".join(row.cells)))


def _subject(row: Row, source: Source, tagged: tuple[str, str] | None) -> Outcome:
    outcome = Outcome(campaign=source.product or _label(row, "campaign"))
    outcome.coupon = (_label(row, "coupon") or "").upper() or None
    if tagged:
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


def _order_line(
    number: str, outcome: Outcome, figures: dict[str, float], row: Row, source: Source
) -> Outcome:
    """Stored as the file has it. Which lines of which files make one order is worked out on reading."""
    outcome.order_key, outcome.orders = _number_key(number), 1
    if line := row.name("line_id"):
        outcome.line_key = _number_key(line)
    elif any(item := [row.name("item"), row.name("option")]):
        outcome.item_key = _hash(*item)
    if not source.sheet.has("order_id"):
        source.note("files.outcomes.lines_only")
    outcome.shop = (_label(row, "shop") or "").lower() or None
    # Some exports repeat the whole order's amount on each of its lines, even on one that was cancelled.
    outcome.is_order_total = bool(_OF_WHOLE_ORDER.match(row.header("revenue") or "")) or None
    is_part = outcome.line_key or outcome.item_key
    if outcome.is_order_total and is_part and figures.get("refunded_orders") and not row.name("refunds"):
        figures.pop("refunds")
    part = outcome.order_key, outcome.line_key, outcome.item_key, outcome.is_order_total, outcome.shop
    outcome = _shared(outcome, source, *part)
    for name in ("revenue", "refunds"):
        if name in figures and not source.seen[amount := (outcome.outcome_id, name, figures[name])]:
            source.seen[amount] = 1
            setattr(outcome, name, (getattr(outcome, name) or 0) + figures[name])
    if figures.get("refunded_orders"):
        outcome.refunded_orders = 1
    return outcome


def _number_key(number: str) -> int:
    if _ROUNDED.fullmatch(number):
        raise InputError("files.outcomes.rounded_order")
    number = re.sub(r"[.,]0{1,2}$|[#'., ]", "", normalised("NFKC", number))
    if not re.fullmatch(r"[\w-]*\d[\w-]*", number):
        raise InputError("files.outcomes.bad_order")
    return _hash(number)


def _totals(outcome: Outcome, figures: dict[str, float], row: Row, source: Source) -> Outcome:
    """Rows of one subject and period, such as PC and mobile, add up."""
    outcome = _shared(outcome, source, _is_total(row))
    if not outcome.first_day:
        source.note("files.outcomes.undated")
    source.seen[cells := _hash(*row.cells)] += 1
    # Two purchases can look alike; two rows of counts that are alike in every cell were pasted twice.
    if source.seen[cells] > 1 and figures.keys() - {"revenue", "refunds"}:
        source.note("files.outcomes.repeats")
        return outcome
    for name, value in figures.items():
        setattr(outcome, name, (getattr(outcome, name) or 0) + value)
    return outcome


def _shared(outcome: Outcome, source: Source, *identity: object) -> Outcome:
    """The one record of all the rows with this subject, period and identity, which each of them adds to."""
    subject = outcome.blog_id, outcome.log_no, outcome.tag, outcome.coupon, outcome.campaign
    outcome.outcome_id = f"{_hash(*subject, outcome.first_day, outcome.last_day, *identity):016x}"
    held: Any = source.seen
    return held.setdefault(outcome.outcome_id, outcome)


def _hash(*parts: object) -> int:
    return xxhash.xxh3_64_intdigest("\x1f".join(map(str, parts)).encode(errors="replace")) >> 1


OUTCOMES = Kind(SCHEMA, read_outcome)
