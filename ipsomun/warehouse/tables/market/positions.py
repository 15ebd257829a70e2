"""The order of search results, day by day."""

from typing import Any

import sqlalchemy as sa

from ipsomun.warehouse.schema import Moment, column, fact_table, key, table, view


def _search_key() -> tuple[sa.Column[Any], ...]:
    return (
        key("phrase", sa.Text, "What was searched for, in lower case."),
        key("route", sa.Text, "search page, mobile search or search API. Each has an order of its own."),
        key("day", sa.Date, "The day, in Korean time."),
    )


fact_search_readings = fact_table(
    "fact_search_readings",
    "A phrase's results were read on a day. On a day without a row, every position is unknown.",
    *_search_key(),
    column("result_count", sa.Integer, "How many places were read, from the first."),
    column("has_top", sa.Boolean, "They hold the top 10, or all the results that there were."),
    record="SearchReading",
)

fact_search_positions = fact_table(
    "fact_search_positions",
    "The post at one place of a search's results.",
    *_search_key(),
    key("position", sa.Integer, "From 1. Advertisements and other platforms' posts take no place."),
    column("blog_id", sa.Text, "The blog.", nullable=False),
    column("log_no", sa.Text, "The post's number.", nullable=False),
    sa.Index(None, "blog_id", "log_no"),
    record="SearchPosition",
)

_place, _reading = fact_search_positions.c, fact_search_readings.c

search_positions = view(
    "search_positions",
    "Each day's search results for products' phrases and campaigns' keywords. A day's last reading counts.",
    sa.select(*_place["phrase", "route", "day", "position", "blog_id", "log_no"]).join_from(
        fact_search_positions,
        fact_search_readings,
        sa.and_(
            *(_place[name] == _reading[name] for name in ("phrase", "route", "day", "observed_at")),
            _place.position <= _reading.result_count,
        ),
    ),
    ("phrase", "route", "day", "position"),
)

market_notices = table(
    "market_notices",
    "A notice on the market that has gone out, so that a task which is tried again does not repeat it.",
    key("subject", sa.Text, "A week's digest, or a hash of a post's fall."),
    column("sent_at", Moment, "When it went out.", nullable=False),
)
