"""What has gone out to a blogger: the product, and the fee. Recording either twice records it once."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from crawlers.money import parse_fee
from crawlers.values import parse_moment
from ipsomun.campaigns.store import find_campaign
from ipsomun.errors import UserError
from ipsomun.warehouse.schema import now
from ipsomun.workspace import Workspace
from scoring.campaigns.events import Paid, ShipmentWithdrawn, Shipped
from scoring.campaigns.standing import Standing


def mark_shipped(
    workspace: Workspace, name: str, bloggers: Sequence[str], day: str = "", *, undo: bool = False
) -> None:
    at = _moment(day)
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        campaign.require_frozen()
        for blogger in bloggers:
            member = _hired_or_dropped(campaign.member(connection, blogger), campaign.name)
            if undo == bool(member.shipped_at):
                campaign.record(connection, member.blog_id, ShipmentWithdrawn() if undo else Shipped(), at=at)


def mark_paid(
    workspace: Workspace,
    name: str,
    bloggers: Sequence[str],
    total: str = "",
    day: str = "",
    *,
    shown_fees: Mapping[str, int] | None = None,
    shown_paid: int | None = None,
) -> dict[str, int]:
    """Record that each has now had `total` in all, by default their whole fee, and return those sums."""
    at, typed, paid = _moment(day), parse_fee(total), {}
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        campaign.require_frozen()
        for blogger in bloggers:
            member = _hired_or_dropped(campaign.member(connection, blogger), campaign.name)
            if shown_fees and shown_fees[blogger] != member.fee:
                raise UserError("papers.payout.fee_changed", blog_id=member.blog_id, fee=member.fee)
            paid[member.blog_id] = won = typed.won if typed else member.fee
            if shown_paid is not None and member.paid not in (shown_paid, won):
                raise UserError("papers.payout.paid_changed", blog_id=member.blog_id, paid=member.paid)
            if shown_fees and not typed and member.role == "dropped" and won != member.paid:
                raise UserError("papers.payout.has_dropped", blog_id=member.blog_id)
            if won > member.fee:
                raise UserError("campaigns.member.over_fee", blog_id=member.blog_id, fee=member.fee)
            if won != member.paid:
                campaign.record(connection, member.blog_id, Paid(won - member.paid), at=at)
    return paid


def _hired_or_dropped(member: Standing, name: str) -> Standing:
    """A drop-out may have had the product, or a part of the fee."""
    if member.role not in ("hired", "dropped"):
        raise UserError("campaigns.member.not_hired", blog_id=member.blog_id, name=name)
    return member


def _moment(day: str) -> datetime | None:
    if (at := parse_moment(day, now())) and at > now():
        raise UserError("campaigns.member.future_day")
    return at
