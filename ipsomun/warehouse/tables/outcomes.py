"""What posts and bloggers brought in, as users' files report it."""

import sqlalchemy as sa

from ipsomun.warehouse.schema import Json, column, fact_table, key, table, view

fact_outcomes = fact_table(
    "fact_outcomes",
    "One line of an order, or the totals of a post, blogger, link or coupon over a period.",
    key("outcome_id", sa.Text, "A hash of the subject and period, and of any order's number and line."),
    column("blog_id", sa.Text, "The blogger; null where the row names only a coupon or another's link."),
    column("log_no", sa.Text, "The post; empty for a whole blogger."),
    column("tag", sa.Text, "The link's nt_detail or utm_content; failing that, its source and medium."),
    column("coupon", sa.Text, "The coupon's code, in upper case.", index=True),
    column(
        "campaign",
        sa.Text,
        "The campaign's code, name or product, where the file or the user gave it.",
        index=True,
    ),
    column("order_key", sa.BigInteger, "A hash of the order's number; null for totals.", index=True),
    column("first_day", sa.Date, "The first day covered; null for totals to date."),
    column("last_day", sa.Date, "The last day covered."),
    column("clicks", sa.BigInteger, "Visits to the shop."),
    column("orders", sa.BigInteger, "Orders, refunded ones included."),
    column("refunded_orders", sa.BigInteger, "Orders that were cancelled or refunded."),
    column("revenue", sa.Float, "Won paid, before refunds."),
    column("refunds", sa.Float, "Won given back."),
    column("would_buy_votes", sa.Float, "Readers who said that they would buy."),
    column("views", sa.BigInteger, "Views of the post."),
    column("likes", sa.BigInteger, "Likes, as an agency reported them."),
    column("comments", sa.BigInteger, "Comments, as an agency reported them."),
    column("line_key", sa.BigInteger, "A hash of the line's number."),
    column("item_key", sa.BigInteger, "A hash of the line's product and option."),
    column("is_order_total", sa.Boolean, "The line repeats the amounts of its whole order."),
    column("shop", sa.Text, "The shop, where the file names it."),
    record="Outcome",
    followers={"blog_id": "tag"},
)

order_sums = table(
    "order_sums",
    "The whole orders of one link, coupon or blogger over some days. They follow from fact_outcomes.",
    key("number", sa.Integer, "From 0."),
    column("stamp", sa.BigInteger, "A hash of what the sums were made from.", nullable=False),
    *(column(name, sa.Text, "As in fact_outcomes.") for name in ("blog_id", "log_no", "tag", "coupon")),
    column("labels", Json, "The campaigns that they were imported into or name."),
    *(column(name, sa.Date, "As in fact_outcomes.") for name in ("first_day", "last_day")),
    *(column(name, sa.BigInteger, "As in fact_outcomes.") for name in ("orders", "refunded_orders")),
    *(column(name, sa.Float, "As in fact_outcomes.") for name in ("revenue", "refunds")),
)

_fact = fact_outcomes.c
_SUBJECT = ("blog_id", "log_no", "tag", "coupon", "campaign", "order_key", "first_day", "last_day")
_FIGURES = (
    *("clicks", "orders", "refunded_orders", "revenue", "refunds"),
    *("would_buy_votes", "views", "likes", "comments"),
)


def _of_lines(name: str) -> sa.ColumnElement[float]:
    greatest = sa.func.max(_fact[name])
    if name not in ("revenue", "refunds"):
        return greatest.label(name)
    return sa.case((_fact.is_order_total, greatest), else_=sa.func.sum(_fact[name])).label(name)


outcomes = view(
    "outcomes",
    "One order, or the totals of a post, blogger, link or coupon over a period. "
    "Rows can overlap, so do not add them up: a campaign's report counts each order once.",
    sa.select(
        sa.func.min(_fact.outcome_id).label("outcome_id"), *_fact[_SUBJECT], *map(_of_lines, _FIGURES)
    ).group_by(
        sa.case((_fact.order_key.is_(None), _fact.outcome_id)),
        *_fact[(*_SUBJECT, "shop", "is_order_total")],
        _fact.line_key.is_(None),
        sa.func.coalesce(_fact.line_key, _fact.item_key).is_(None),
    ),
    ("outcome_id",),
    None,
    **{name: str(_fact[name].doc) for name in ("outcome_id", *_FIGURES)},
)
