"""Keeping the result of a check."""

from datetime import datetime

import sqlalchemy as sa

from ipsomun.campaigns.store import Campaign
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.tables.campaigns import campaign_checks, campaign_members
from scoring.campaigns.mission import Post
from scoring.notes import Note

_OF_POST = ("log_no", "title", "text", "disclosure_code", "disclosure_evidence")


def record_check(
    connection: sa.Connection,
    campaign: Campaign,
    blog_id: str,
    state: str,
    findings: list[Note],
    post: Post | None,
    checked_at: datetime | None,
) -> None:
    """A snapshot is added only where something differs from the last."""
    found = {"state": state, "findings": findings}
    named = {"log_no": post.log_no} if post else {}
    campaign.update(connection, campaign_members, blog_id, checked_at=checked_at, **found, **named)
    snapshot = found | {name: post and getattr(post, name) for name in _OF_POST}
    earlier = campaign.rows(connection, campaign_checks, blog_id=blog_id)
    if not earlier or any(earlier[-1][name] != value for name, value in snapshot.items()):
        key = {
            "code": campaign.code,
            "blog_id": blog_id,
            "number": len(earlier) + 1,
            "checked_at": checked_at,
        }
        insert_rows(connection, campaign_checks, [key | snapshot])
