"""Order lines as whole orders, added up by link, coupon or blogger.

Making orders whole takes seconds for a large shop, so the sums are stored with a stamp of all that they
depend on. They say nothing of who is hired: that is applied on reading.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple, cast

import sqlalchemy as sa

from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.campaigns.log import read_standings
from ipsomun.warehouse.database import Warehouse, read_rows
from ipsomun.warehouse.provenance.versions import first_source
from ipsomun.warehouse.tables.campaigns import campaigns
from ipsomun.warehouse.tables.outcomes import fact_outcomes, order_sums
from scoring.campaigns.counting import COUNTS, Report, added
from scoring.campaigns.links import shop_of
from scoring.campaigns.orders import Home, Homes, Line, Order, whole_orders
from scoring.text.normalise import content_key

_fact = fact_outcomes.c
_is_line = _fact.order_key.is_not(None)
_STORED = [column.name for column in order_sums.c if column.name not in ("number", "stamp")]


class _Inputs(NamedTuple):
    stamp: int | None
    """None where there is no order."""
    homes: Homes
    cuts: list[date]
    """The days on which a campaign or an imported period begins. No sum spans one."""


def read_order_sums(connection: sa.Connection) -> list[Report]:
    inputs = _inputs(connection)
    if _stored_stamp(connection) != inputs.stamp:
        return _summed(connection, inputs)
    rows = read_rows(connection, sa.select(*order_sums.c[tuple(_STORED)]).order_by(order_sums.c.number))
    return [_as_report(row) for row in rows]


def refresh_order_sums(warehouse: Warehouse) -> None:
    """Only makes reading quicker. It writes nothing while the stored sums are current."""
    with warehouse.read() as connection:
        inputs = _inputs(connection)
        if _stored_stamp(connection) == inputs.stamp:
            return
        sums: Sequence[Any] = _summed(connection, inputs)
    rows = [
        {"number": n, "stamp": inputs.stamp} | {name: row[name] for name in _STORED}
        for n, row in enumerate(sums)
    ]
    with warehouse.write() as connection:
        if _inputs(connection).stamp == inputs.stamp:
            connection.execute(order_sums.delete())
            insert_rows(connection, order_sums, rows)


def read_orders(connection: sa.Connection) -> Iterator[Order]:
    """Each whole order, worked out afresh."""
    return _orders(connection, _inputs(connection).homes)


def as_report(orders: Sequence[Order]) -> Report:
    """The sum of orders that have one claim."""
    firsts, lasts = [each.first_day for each in orders], [each.last_day for each in orders]
    sums = {
        "first_day": min(filter(None, firsts), default=None),
        "last_day": max(filter(None, lasts), default=None),
        "orders": len(orders),
        "refunded_orders": sum(each.is_refunded for each in orders),
        "revenue": added(each.revenue for each in orders),
        "refunds": float(sum(each.refunds for each in orders)),
    }
    return _as_report(orders[0].claim._asdict() | sums)


def _as_report(row: dict[str, Any]) -> Report:
    return cast(Report, {**dict.fromkeys(COUNTS), **row, "labels": tuple(row["labels"]), "is_listed": True})


def _stored_stamp(connection: sa.Connection) -> int | None:
    return connection.scalar(sa.select(order_sums.c.stamp).limit(1))


def _orders(connection: sa.Connection, homes: Homes) -> Iterator[Order]:
    query = sa.select(*_fact[("outcome_id", "import_id", "versions", *Line._fields[2:])]).where(_is_line)
    lines = [
        Line(outcome_id, first_source(latest, versions), *rest)
        for outcome_id, latest, versions, *rest in connection.execute(query)
    ]
    return whole_orders(sorted(lines), homes)


def _summed(connection: sa.Connection, inputs: _Inputs) -> list[Report]:
    groups: dict[tuple[object, ...], list[Order]] = {}
    for order in _orders(connection, inputs.homes):
        spans = (day and bisect_right(inputs.cuts, day) for day in (order.first_day, order.last_day))
        groups.setdefault((order.claim, *spans), []).append(order)
    return [as_report(orders) for orders in groups.values()]


def _inputs(connection: sa.Connection) -> _Inputs:
    """Only what the stored rows name counts, so that most changes to a campaign leave the stamp as it is."""
    sums = sa.func.count(), sa.func.sum(_fact.revision), sa.func.sum(_fact.import_id)
    days = sa.func.min(_fact.first_day), sa.func.max(_fact.last_day)
    *facts, first_day, last_day = connection.execute(sa.select(*sums, *days).where(_is_line)).one()
    if not facts[0]:
        return _Inputs(None, Homes({}, {}), [])
    by_code, by_coupon, cuts = dict[str, Home](), dict[str, Home](), set[date]()
    for code, brief in connection.execute(sa.select(*campaigns.c["code", "brief"])).all():
        home = Home(shop_of(brief["shop_url"]), True) if brief.get("shop_url") else Home(code, False)
        by_code[code] = home
        for standing in read_standings(connection, code).values():
            by_coupon |= {each.coupon: home for each in standing.coupons}
        cuts.add(date.fromisoformat(brief["starts_on"]))
    has_sales = _fact.orders.is_not(None) | _fact.revenue.is_not(None) | _fact.refunds.is_not(None)
    periods = sa.select(_fact.first_day, _fact.last_day).where(
        ~_is_line, has_sales, _fact.last_day.is_not(None)
    )
    for first, last in connection.execute(periods.distinct()):
        cuts |= {first, last + timedelta(days=1)}
    homes = Homes(_named(connection, _fact.campaign, by_code), _named(connection, _fact.coupon, by_coupon))
    kept = sorted(cut for cut in cuts if first_day and first_day < cut <= last_day)
    return _Inputs(content_key(repr(([int(each) for each in facts], homes, kept))), homes, kept)


def _named(connection: sa.Connection, column: sa.Column[str], homes: dict[str, Home]) -> dict[str, Home]:
    found = connection.scalars(sa.select(column).where(column.in_(homes)).distinct())
    return {name: homes[name] for name in sorted(found)}
