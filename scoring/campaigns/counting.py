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
_Sales = dict[str, float | None]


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
    """One imported row: a subject's figures for a period, or an order."""

    outcome_id: int
    campaign: str | None
    blog_id: str | None
    log_no: str | None
    tag: str | None
    coupon: str | None
    order_key: int | None
    first_day: date | None
    last_day: date | None
    refunded_orders: float | None


def settle(reports: Sequence[Report]) -> Figures:
    """One subject's figures, net of refunds.

    A link's totals, a coupon's totals, an agency's figures and a list of orders may all describe the same
    orders, and only order numbers could tell. So each is added up alone, and the greatest stands.
    """
    accounts: dict[tuple[object, ...], list[Report]] = defaultdict(list)
    for report in reports:
        if report["order_key"] is None:
            kind = bool(report["log_no"]), bool(report["tag"]), bool(report["coupon"]) and not report["tag"]
            accounts[report["campaign"], *kind].append(report)
    counts = {name: greatest(_total(rows, name) for rows in accounts.values()) for name in COUNTS}
    sales: list[_Sales] = [{name: _total(rows, name) for name in SALES} for rows in accounts.values()]
    if orders := [report for report in reports if report["order_key"] is not None]:
        sales.append(_sales_of_orders(orders))
    return cast(Figures, counts | _net(sales))


def added(figures: Iterable[float | None]) -> float | None:
    """The sum of what is known; None where nothing is."""
    known = [each for each in figures if each is not None]
    return sum(known) if known else None


def greatest(figures: Iterable[float | None]) -> float | None:
    return max((each for each in figures if each is not None), default=None)


def _net(sales: list[_Sales]) -> _Sales:
    # An export that is silent on refunds must not bring back what another one took off.
    most = {name: greatest(each[name] for each in sales) for name in SALES}
    orders, revenue = most["orders"], most["revenue"]
    return {
        "orders": None if orders is None else max(orders - (most["refunded_orders"] or 0), 0),
        "revenue": None if revenue is None else max(revenue - (most["refunds"] or 0), 0),
        "refunds": most["refunds"],
    }


def _sales_of_orders(orders: list[Report]) -> _Sales:
    refunded, refunds = 0, 0.0
    for order in orders:
        paid = order["revenue"] or 0
        back = min(order["refunds"] or (paid if order["refunded_orders"] else 0), paid)
        refunded += back == paid if paid else bool(order["refunded_orders"] or order["refunds"])
        refunds += back
    revenue = added(order["revenue"] for order in orders)
    return {"orders": len(orders), "refunded_orders": refunded, "revenue": revenue, "refunds": refunds}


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
