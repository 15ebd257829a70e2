"""What a post or blogger brought in, and the tag by which a shop's export names them."""

import re
from dataclasses import dataclass
from datetime import date, datetime

CODE_PREFIX = "ips"
CODE_DIGITS = 5
_TAG = re.compile(rf"(?<![a-z0-9])({CODE_PREFIX}[0-9a-f]{{{CODE_DIGITS}}})_([a-z0-9_-]{{1,50}})")


@dataclass(slots=True, kw_only=True)
class Outcome:
    """One line of an order, or the totals of one subject over one period."""

    outcome_id: str = ""
    blog_id: str | None = None
    log_no: str = ""
    tag: str | None = None
    coupon: str | None = None
    campaign: str | None = None
    order_key: int | None = None
    line_key: int | None = None
    item_key: int | None = None
    is_order_total: bool | None = None
    shop: str | None = None
    first_day: date | None = None
    last_day: date | None = None
    clicks: int | None = None
    orders: int | None = None
    refunded_orders: int | None = None
    revenue: float | None = None
    refunds: float | None = None
    would_buy_votes: float | None = None
    views: int | None = None
    likes: int | None = None
    comments: int | None = None
    observed_at: datetime | None = None


def tracking_tag(campaign_code: str, blog_id: str) -> str:
    """It names both, so that a marketer can read it in the shop's statistics and an import needs no key."""
    return f"{campaign_code}_{blog_id}"


def find_tag(text: str) -> tuple[str, str] | None:
    """The campaign's code and the blog's id, from a tag or from an address that holds one."""
    found = _TAG.search(text.lower())
    return (found[1], found[2]) if found else None
