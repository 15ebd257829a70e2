"""Whole orders from the lines of exports that overlap. A number is unique only within its shop."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import chain
from typing import NamedTuple

from scoring.campaigns.counting import added, greatest

# One export dates an order by when it was placed, and another by when its transfer came.
SAME_ORDER_WITHIN = timedelta(days=7)


class Line(NamedTuple):
    """One stored row of an order list."""

    outcome_id: str
    import_id: int
    """The first that held it."""
    order_key: int
    line_key: int | None
    item_key: int | None
    is_order_total: bool | None
    shop: str | None
    campaign: str | None
    blog_id: str | None
    log_no: str | None
    tag: str | None
    coupon: str | None
    first_day: date | None
    last_day: date | None
    revenue: float | None
    refunds: float | None
    refunded_orders: int | None


class Claim(NamedTuple):
    """What says whose an order is."""

    blog_id: str | None
    log_no: str | None
    tag: str | None
    coupon: str | None
    labels: tuple[str, ...]
    """The campaigns that it was imported into or names, the first first."""


class Order(NamedTuple):
    claim: Claim
    first_day: date | None
    last_day: date | None
    revenue: float | None
    refunds: float
    is_refunded: bool
    lines: Sequence[Line]


class Home(NamedTuple):
    """Where a campaign sells: its shop or, failing an address, the campaign itself."""

    name: str
    is_shop: bool


@dataclass(frozen=True)
class Homes:
    by_code: Mapping[str, Home]
    by_coupon: Mapping[str, Home]

    def of_claim(self, line: Line) -> Home | None:
        by_link = self.by_code.get(line.campaign or "") if line.tag and line.blog_id else None
        return by_link or self.by_coupon.get(line.coupon or "")


class _Sighting(NamedTuple):
    """The lines of one number that say the same of whose it is, and when."""

    lines: list[Line]
    home: Home | None


def whole_orders(lines: Sequence[Line], homes: Homes) -> Iterator[Order]:
    file_homes = _file_homes(lines, homes)

    def home_of(line: Line) -> Home | None:
        return (
            homes.of_claim(line) or file_homes.get(line.import_id) or homes.by_code.get(line.campaign or "")
        )

    numbered: dict[int, list[Line]] = defaultdict(list)
    owners: dict[int, list[Line]] = defaultdict(list)
    for line in lines:
        if line.line_key not in (None, line.order_key):
            owners[line.line_key or 0].append(line)
    for line in lines:
        # A file with line numbers only gives them as order numbers, as did every import before numbering.
        if line.order_key in owners and (line.line_key == line.order_key or not line.import_id):
            own = _Sighting([as_line := line._replace(line_key=line.order_key)], home_of(line))
            fitting = (
                each for each in owners[line.order_key] if _is_same(own, _Sighting([each], home_of(each)))
            )
            if owner := next(fitting, None):
                numbered[owner.order_key].append(as_line)
                continue
        numbered[line.order_key].append(line)
    for same_number in numbered.values():
        if len(same_number) == 1:
            yield _order_of_one(same_number[0])
            continue
        sightings: dict[tuple[object, ...], list[Line]] = defaultdict(list)
        for line in same_number:
            sightings[home_of(line), line.shop, line.campaign, _whose_and_when(line)].append(line)
        if len(sightings) == 1:
            yield _order(same_number, homes)
        else:
            for together in _told_apart(_Sighting(each, home_of(each[0])) for each in sightings.values()):
                yield _order([line for each in together for line in each.lines], homes)


def _whose_and_when(line: Line) -> tuple[object, ...]:
    return line.blog_id, line.log_no, line.tag, line.coupon, line.first_day, line.last_day


def _file_homes(lines: Iterable[Line], homes: Homes) -> dict[int, Home]:
    """A row with no link or coupon is of the shop whose links and coupons stand in its file."""
    found: dict[int, set[Home]] = defaultdict(set)
    for line in lines:
        if line.import_id and (home := homes.of_claim(line)):
            found[line.import_id].add(home)
    return {number: next(iter(each)) for number, each in found.items() if len(each) == 1}


def _told_apart(sightings: Iterable[_Sighting]) -> list[list[_Sighting]]:
    orders: list[list[_Sighting]] = []
    for new in sorted(sightings, key=lambda each: (not _is_claimed(each.lines[0]), each.lines[0].import_id)):
        if fitting := [order for order in orders if all(_is_same(new, other) for other in order)]:
            max(fitting, key=lambda order: _likeness(new, order)).append(new)
        else:
            orders.append([new])
    return orders


def _likeness(new: _Sighting, order: list[_Sighting]) -> tuple[bool, bool]:
    return any(new.home == each.home for each in order), any(_agree(new, each) for each in order)


def _is_same(one: _Sighting, other: _Sighting) -> bool:
    first, second = one.lines[0], other.lines[0]
    if _differ(first.shop, second.shop) or _are_far_apart(one, other):
        return False
    links_differ = _differ(first.tag, second.tag) or _differ(first.blog_id, second.blog_id)
    if (links_differ or _differ(first.coupon, second.coupon)) and not _agree(one, other):
        return False
    if _is_claimed(first) and _whose_and_when(first) == _whose_and_when(second) and _agree(one, other):
        # One list that was imported into two campaigns.
        return True
    if not (one.home and other.home):
        return not any(_differ(*pair) for pair in _shared_amounts(one, other))
    if one.home == other.home:
        return True
    return not (one.home.is_shop and other.home.is_shop) and not links_differ and _agree(one, other)


def _differ(one: object, other: object) -> bool:
    return one is not None and other is not None and one != other


def _are_far_apart(one: _Sighting, other: _Sighting) -> bool:
    """A refund can come at any time, so only payments are compared."""
    lines = [*one.lines, *other.lines]
    if any(line.refunds or line.refunded_orders for line in lines):
        return False
    firsts, lasts = (
        [day for line in lines if (day := getattr(line, end))] for end in ("first_day", "last_day")
    )
    return bool(firsts) and max(firsts) - min(lasts) > SAME_ORDER_WITHIN


def _shared_amounts(one: _Sighting, other: _Sighting) -> list[tuple[float | None, float | None]]:
    amounts = {_part(line): line.revenue for line in one.lines}
    return [(amounts[_part(line)], line.revenue) for line in other.lines if _part(line) in amounts]


def _agree(one: _Sighting, other: _Sighting) -> bool:
    """On the amount of the order, or of a line that both have."""
    is_line_same = any(mine == theirs for mine, theirs in _shared_amounts(one, other))
    return is_line_same or not _differ(_amounts(one.lines)[0], _amounts(other.lines)[0])


def _is_claimed(line: Line) -> bool:
    return bool(line.tag or line.coupon or line.blog_id)


def _part(line: Line) -> tuple[str, int | None]:
    """Exports cut an order up in one of three ways, whose amounts are never added to one another."""
    key = line.line_key or line.item_key
    return "whole" if line.is_order_total or not key else "line" if line.line_key else "item", key


def _order_of_one(line: Line) -> Order:
    """As `_order`, several times quicker. Most orders are one line of one export."""
    paid = line.revenue or 0
    refunds = min(line.refunds or (paid if line.refunded_orders else 0), paid)
    is_refunded = refunds == paid if paid else bool(line.refunds or line.refunded_orders)
    claim = Claim(line.blog_id, line.log_no, line.tag, line.coupon, (line.campaign,) if line.campaign else ())
    return Order(claim, line.first_day, line.last_day, line.revenue, refunds, is_refunded, [line])


def _order(lines: list[Line], homes: Homes) -> Order:
    lines = sorted(lines, key=lambda line: (line.import_id, line.outcome_id))
    named = min(lines, key=lambda line: (not (line.tag and line.blog_id), not line.blog_id, not line.tag))
    couponed = min(lines, key=lambda line: (line.coupon not in homes.by_coupon, not line.coupon))
    claimed = [line for line in lines if _is_claimed(line)] or lines
    labels = tuple(dict.fromkeys(line.campaign for line in claimed if line.campaign))
    dated = min(lines, key=lambda line: (not line.first_day, line.first_day != line.last_day, line.first_day))
    revenue, refunds, is_undone = _amounts(lines, {_part(line)[0] for line in claimed if line.revenue})
    refunds = min(refunds, revenue or 0)
    is_refunded = refunds == revenue if revenue else is_undone
    claim = Claim(named.blog_id, named.log_no, named.tag, couponed.coupon, labels)
    return Order(claim, dated.first_day, dated.last_day, revenue, refunds, is_refunded, lines)


def _amounts(lines: list[Line], trusted_ways: Iterable[str] = ()) -> tuple[float | None, float, bool]:
    """What was paid, what was given back, and whether anything was. Revenue is read in `trusted_ways`."""
    parts: dict[str, dict[int | None, list[Line]]] = defaultdict(lambda: defaultdict(list))
    for line in lines:
        way, key = _part(line)
        parts[way][key].append(line)
    paid, back, is_all_undone = {}, [0.0], False
    for way, by_key in parts.items():
        prices = [greatest(line.revenue for line in same) for same in by_key.values()]
        refunds = [greatest(line.refunds for line in same) for same in by_key.values()]
        undone = [any(line.refunded_orders for line in same) for same in by_key.values()]
        if way == "whole":
            paid[way] = greatest(prices)
            back.append(greatest(refunds) or 0)
            is_all_undone |= all(undone) and not any(refunds)
        else:
            paid[way] = added(prices)
            each = zip(refunds, prices, undone, strict=True)
            back.append(sum(refund or (is_undone and price) or 0 for refund, price, is_undone in each))
            is_all_undone |= all(undone) and not any(chain(refunds, prices))
    revenue = greatest(paid[way] for way in trusted_ways or paid)
    is_undone = any(line.refunds or line.refunded_orders for line in lines)
    return revenue, (revenue or 0) if is_all_undone else max(back), is_undone
