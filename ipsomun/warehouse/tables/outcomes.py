"""What posts and bloggers brought in, as users' files report it."""

import sqlalchemy as sa

from ipsomun.warehouse.schema import BOOKKEEPING, column, fact_table, key, view

fact_outcomes = fact_table(
    "fact_outcomes",
    "One order, or the totals of a post, blogger, link or coupon over a period. "
    "Rows can overlap, so do not add them up: a campaign's report counts each order once.",
    key("outcome_id", sa.Text, "A hash of the order's number, or of the subject and period."),
    column("blog_id", sa.Text, "The blogger; null where the row names only a coupon or another's link."),
    column("log_no", sa.Text, "The post; empty for a whole blogger."),
    column("tag", sa.Text, "The link's nt_detail or utm_content; failing that, its source and medium."),
    column("coupon", sa.Text, "The coupon's code, in upper case."),
    column("campaign", sa.Text, "The campaign's code, name or product, where the file or the user gave it."),
    column("order_key", sa.BigInteger, "A hash of the order's number; null for totals."),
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
    record="Outcome",
    followers={"blog_id": "tag"},
)

outcomes = view(
    "outcomes",
    fact_outcomes.info["doc"],
    sa.select(*(part for part in fact_outcomes.c if part.name not in BOOKKEEPING)),
    ("outcome_id",),
)
