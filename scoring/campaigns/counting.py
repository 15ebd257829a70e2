"""Totals from reports that overlap, with nothing counted twice."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any

Report = Mapping[str, Any]
Figures = dict[str, Any]

COUNTS = ("clicks", "would_buy_votes", "views", "likes", "comments")
SALES = ("orders", "revenue", "refunds")


def settle(reports: Sequence[Report]) -> Figures:
    """One subject's figures, net of refunds. None is unknown.

    A link's totals, a coupon's totals, an agency's figures and a list of orders may all describe the same
    orders, and only order numbers could tell. So each is added up alone, and the greatest stands.
    """
    accounts: dict[tuple[Any, ...], list[Report]] = defaultdict(list)
    for report in reports:
        if report["order_key"] is None:
            kind = bool(report["log_no"]), bool(report["tag"]), bool(report["coupon"]) and not report["tag"]
            accounts[report["campaign"], *kind].append(report)
    figures: Figures = {
        name: max(
            (sum_ for rows in accounts.values() if (sum_ := _total(rows, name)) is not None), default=None
        )
        for name in COUNTS
    }
    sales = [_sales_of_totals(rows) for rows in accounts.values()]
    if orders := [report for report in reports if report["order_key"] is not None]:
        sales.append(_sales_of_orders(orders))
    return figures | _net(sales)


def added(figures: Iterable[Mapping[str, Any]], name: str) -> Any:
    """The sum of what is known; None where nothing is."""
    known = [each[name] for each in figures if each[name] is not None]
    return sum(known) if known else None


def _net(sales: list[Figures]) -> Figures:
    # An export that is silent on refunds must not bring back what another one took off.
    most = {
        name: max((each[name] for each in sales if each[name] is not None), default=None)
        for name in (*SALES, "refunded_orders")
    }
    orders, revenue = most["orders"], most["revenue"]
    return {
        "orders": None if orders is None else max(orders - (most["refunded_orders"] or 0), 0),
        "revenue": None if revenue is None else max(revenue - (most["refunds"] or 0), 0),
        "refunds": most["refunds"],
    }


def _sales_of_totals(reports: list[Report]) -> Figures:
    return {name: _total(reports, name) for name in (*SALES, "refunded_orders")}


def _sales_of_orders(orders: list[Report]) -> Figures:
    refunded, refunds = 0, 0.0
    for order in orders:
        paid = order["revenue"] or 0
        back = min(order["refunds"] or (paid if order["refunded_orders"] else 0), paid)
        refunded += back == paid if paid else bool(order["refunded_orders"] or order["refunds"])
        refunds += back
    revenue = added(orders, "revenue")
    return {"orders": len(orders), "refunded_orders": refunded, "revenue": revenue, "refunds": refunds}


def _total(reports: list[Report], name: str) -> Any:
    periods = defaultdict(list)
    for report in reports:
        if report[name] is not None:
            period = report["last_day"] or date.max, report["first_day"] or date.min, report[name]
            periods[report["log_no"], report["tag"], report["coupon"]].append(period)
    return sum(map(_greatest_without_overlap, periods.values())) if periods else None


def _greatest_without_overlap(periods: list[tuple[date, date, Any]]) -> Any:
    """Weighted interval scheduling: days, weeks and totals to date are never added to one another."""
    periods = sorted(periods)
    ends, best = [last for last, _, _ in periods], [0]
    for _, first, value in periods:
        best.append(max(best[-1], best[bisect_left(ends, first)] + value))
    return best[-1]
