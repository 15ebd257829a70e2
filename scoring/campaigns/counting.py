"""Totals from reports that overlap, with nothing counted twice."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Final, Literal, TypedDict, cast

Figure = Literal[
    "clicks",
    "would_buy_votes",
    "views",
    "likes",
    "comments",
    "orders",
    "revenue",
    "refunds",
    "refunded_orders",
]
COUNTS: Final = ("clicks", "would_buy_votes", "views", "likes", "comments")
SALES: Final = ("orders", "revenue", "refunds", "refunded_orders")
_Sums = dict[str, float | None]


class Figures(TypedDict):
    """None is unknown."""

    clicks: float | None
    would_buy_votes: float | None
    views: float | None
    likes: float | None
    comments: float | None
    orders: float | None
    revenue: float | None
    refunds: float | None


class Report(Figures):
    """A subject's figures for a period: an imported row of totals, or the sum of some listed orders."""

    is_listed: bool
    """It is of orders with numbers, each of which stands in no other such sum."""
    labels: tuple[str, ...]
    """The campaigns that it was imported into or names."""
    blog_id: str | None
    log_no: str | None
    tag: str | None
    coupon: str | None
    first_day: date | None
    last_day: date | None
    refunded_orders: float | None


def settle(reports: Sequence[Report]) -> Figures:
    """One subject's figures, net of refunds.

    A link's totals, a coupon's totals, an agency's figures and a list of orders may all describe the same
    orders, and only order numbers could tell. So where their days overlap each is added up alone, and the
    greatest stands.
    """
    if len(reports) == 1:
        found = cast(_Sums, reports[0])
    else:
        found = _over_time([each for each in reports if not each["is_listed"]], COUNTS) | _over_time(
            reports, SALES
        )
    orders, revenue = found["orders"], found["revenue"]
    net = {
        "orders": None if orders is None else max(orders - (found["refunded_orders"] or 0), 0),
        "revenue": None if revenue is None else max(revenue - (found["refunds"] or 0), 0),
        "refunds": found["refunds"],
    }
    return cast(Figures, {name: found[name] for name in COUNTS} | net)


def added(figures: Iterable[float | None]) -> float | None:
    """The sum of what is known; None where nothing is."""
    known = [each for each in figures if each is not None]
    return sum(known) if known else None


def greatest(figures: Iterable[float | None]) -> float | None:
    return max((each for each in figures if each is not None), default=None)


def _over_time(reports: Sequence[Report], names: Sequence[Figure]) -> _Sums:
    """The sum over stretches of days that share no period."""
    stretches: list[list[Report]] = []
    end = None
    for report in sorted(reports, key=lambda each: each["first_day"] or date.min):
        if any(report[name] is not None for name in names):
            first, last = report["first_day"] or date.min, report["last_day"] or date.max
            if end is None or first > end:
                stretches.append([])
            stretches[-1].append(report)
            end = max(end or last, last)
    sums = [_greatest_account(stretch, names) for stretch in stretches]
    return {name: added(each[name] for each in sums) for name in names}


def _greatest_account(reports: list[Report], names: Sequence[Figure]) -> _Sums:
    """Figure by figure, so that an export that is silent on refunds brings back nothing that one took off."""
    accounts: dict[tuple[object, ...], list[Report]] = defaultdict(list)
    for report in reports:
        if not report["is_listed"]:
            kind = bool(report["log_no"]), bool(report["tag"]), bool(report["coupon"]) and not report["tag"]
            accounts[report["labels"], *kind].append(report)
    listed = [report for report in reports if report["is_listed"]]
    return {
        name: greatest(
            [added(each[name] for each in listed), *(_total(rows, name) for rows in accounts.values())]
        )
        for name in names
    }


def _total(reports: list[Report], name: Figure) -> float | None:
    periods = defaultdict(list)
    for report in reports:
        if (figure := report[name]) is not None:
            period = report["last_day"] or date.max, report["first_day"] or date.min, figure
            periods[report["log_no"], report["tag"], report["coupon"]].append(period)
    return sum(map(_greatest_without_overlap, periods.values())) if periods else None


def _greatest_without_overlap(periods: list[tuple[date, date, float]]) -> float:
    """Weighted interval scheduling: days, weeks and totals to date are never added to one another."""
    periods = sorted(periods)
    ends = [last for last, _, _ in periods]
    best: list[float] = [0]
    for _, first, value in periods:
        best.append(max(best[-1], best[bisect_left(ends, first)] + value))
    return best[-1]
