"""Where each blogger on a frozen list stands, and what to write to them."""

from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from crawlers.naver_blog.addresses import parse_address
from ipsomun.campaigns.choosing.unanswered import read_unanswered
from ipsomun.campaigns.letters import Letters
from ipsomun.campaigns.notes import as_note, finding_note, state_note
from ipsomun.campaigns.rows import EventLine, MemberLine, Snapshot
from ipsomun.campaigns.store import Campaign, find_campaign
from ipsomun.messages.wording import Message
from ipsomun.ranking.list_lines import post_url
from ipsomun.warehouse.bulk import rows_by_key
from ipsomun.warehouse.campaigns.log import read_entries, read_texts
from ipsomun.warehouse.tables.blog import fact_bloggers, fact_posts
from ipsomun.workspace import Workspace
from scoring.campaigns.events import Checked, Event
from scoring.campaigns.mission import disclosure_finding
from scoring.campaigns.standing import Standing
from scoring.notes import Note

_UNSEEN = (
    "no_disclosure",
    "disclosure_unread",
    "disclosure_unjudged",
    "disclosure_refused",
    "fee_undisclosed",
)


def member_rows(workspace: Workspace, name: str) -> list[MemberLine]:
    with workspace.warehouse.read() as connection:
        return read_member_rows(connection, find_campaign(connection, name))


def read_member_rows(
    connection: sa.Connection, campaign: Campaign, *, with_letters: bool = True
) -> list[MemberLine]:
    """The hired, the reserves in order, then those who left. Empty until the list is first frozen."""
    members, unanswered = campaign.members(connection), read_unanswered(connection, campaign)
    blogs = rows_by_key(connection, fact_bloggers, [(each.blog_id,) for each in members])
    posts = rows_by_key(
        connection, fact_posts, [(each.blog_id, each.log_no) for each in members if each.post]
    )
    return [
        _line(
            campaign,
            each,
            blogs.get((each.blog_id,), {}).get("nickname"),
            posts.get((each.blog_id, each.log_no), {}),
            with_letters=with_letters,
            is_unanswered=each.blog_id in unanswered,
        )
        for each in members
    ]


def snapshots(workspace: Workspace, name: str, blog_id: str) -> list[Snapshot]:
    """Each state that the blogger's post was seen in, oldest first."""
    with workspace.warehouse.read() as connection:
        campaign = find_campaign(connection, name)
        blog_id = campaign.member(connection, blog_id).blog_id
        entries = read_entries(connection, campaign.code, blog_id)
        texts = read_texts(connection, campaign.code, blog_id)
    return [
        Snapshot(
            checked_at=entry.at,
            state=check.state,
            state_text=state_note(check.state),
            post_url=check.log_no and post_url(blog_id, check.log_no),
            title=check.title,
            text=texts.get(entry.number),
            findings=[finding_note(finding, check.disclosure_code) for finding in check.findings],
            disclosure_evidence=as_note(check.disclosure_evidence),
        )
        for entry in entries
        if isinstance(check := entry.event, Checked)
    ]


def event_rows(workspace: Workspace, name: str, blogger: str | None = None) -> list[EventLine]:
    """In the order in which they were recorded."""
    with workspace.warehouse.read() as connection:
        code = find_campaign(connection, name).code
        entries = read_entries(connection, code, blogger and parse_address(blogger).blog_id)
    return [
        EventLine(
            at=entry.at,
            blog_id=entry.blog_id,
            event=entry.event.name(),
            event_text=_event_note(entry.event),
            detail=vars(entry.event),
        )
        for entry in entries
    ]


def _event_note(event: Event) -> Note:
    values = vars(event) | ({"state": state_note(event.state)} if isinstance(event, Checked) else {})
    # An event that names no fee, or rules against, has a wording of its own.
    is_without = values.get("fee", 0) is None or False in (values.get("is_adequate"), values.get("is_right"))
    return Note(f"campaigns.event.{event.name()}{'_not' if is_without else ''}", **values)


def _line(
    campaign: Campaign,
    member: Standing,
    nickname: str | None,
    post: Mapping[str, Any],
    *,
    with_letters: bool,
    is_unanswered: bool,
) -> MemberLine:
    assert member.terms
    blog_id, check = member.blog_id, member.check or Checked("not_checked", [])
    has_letters = with_letters and member.role == "hired" and not is_unanswered
    url, link = member.log_no and post_url(blog_id, member.log_no), campaign.link(member)
    letters = Letters(campaign.brief, nickname or blog_id, link, member.fee > 0, member.coupon)
    findings = [finding_note(finding, check.disclosure_code) for finding in check.findings]
    is_shortened = any(finding["code"] == "shortened_link" for finding in check.findings)
    return {
        "blog_id": blog_id,
        "role": str(member.role),
        "place": member.terms.place,
        "score": member.terms.score,
        "daily_visitors": member.terms.daily_visitors,
        "fee": member.fee,
        "cost": member.price if member.role == "reserve" else member.cost,
        "paid": member.paid,
        "due": 0 if is_unanswered else member.due,
        "is_unanswered": is_unanswered,
        "shipped_at": member.shipped_at,
        "link": link,
        "coupon": member.coupon,
        "earlier_coupons": [each.coupon for each in member.coupons[:-1]],
        "has_short_link": is_shortened or bool(member.link_ruling),
        "nickname": nickname,
        "role_text": Note(f"campaigns.role.{member.role}"),
        "state": check.state,
        "state_text": state_note(check.state),
        "checked_at": member.checked_at,
        "post_url": url,
        "title": post.get("title"),
        "posted_at": post.get("posted_at"),
        "like_count": post.get("like_count"),
        "comment_count": post.get("comment_count"),
        "findings": [Note("campaigns.note.unanswered")] if is_unanswered else findings,
        "disclosure_text": _disclosure_note(check.findings, check.disclosure_code) if check.log_no else None,
        "disclosure_evidence": as_note(check.disclosure_evidence),
        "request": letters.correction_request(check.findings, url) if has_letters else None,
        "invitation": letters.invitation(member.fee, member.terms.tax) if has_letters else None,
    }


def _disclosure_note(findings: Sequence[Message], disclosure_code: str | None) -> Note:
    codes = [finding["code"] for finding in findings]
    ours = disclosure_finding(disclosure_code) if disclosure_code else None
    code = next((code for code in codes if code in _UNSEEN), None)
    code = code or (ours if ours in ("disclosure_fine", *codes) else None) or "disclosure_approved"
    return finding_note(Note(code), disclosure_code)
