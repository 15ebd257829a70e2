"""Keeping the result of a check."""

from datetime import datetime

import sqlalchemy as sa

from ipsomun.campaigns.store import Campaign
from ipsomun.warehouse.campaigns.log import confirm_check, read_texts, record_events
from scoring.campaigns.events import Checked
from scoring.campaigns.mission import Post
from scoring.campaigns.standing import Standing
from scoring.notes import Note


def record_check(
    connection: sa.Connection,
    campaign: Campaign,
    member: Standing,
    state: str,
    findings: list[Note],
    post: Post | None,
    checked_at: datetime | None,
) -> None:
    """An event is added only where something differs from the last check."""
    seen = (post.log_no, post.title, post.disclosure_code, post.disclosure_evidence) if post else ()
    check, text, number = Checked(state, findings, *seen), post.text if post else None, member.check_number
    if number and (member.check, read_texts(connection, campaign.code, member.blog_id).get(number)) == (
        check,
        text,
    ):
        confirm_check(connection, campaign.code, number, checked_at)
    else:
        record_events(connection, campaign.code, [(member.blog_id, check)], checked_at, text)
