"""Where each blogger on a frozen list stands, and what to write to them."""

from typing import cast

import sqlalchemy as sa

from ipsomun.campaigns.choosing.applicants import fee_of
from ipsomun.campaigns.letters import Letters
from ipsomun.campaigns.notes import as_note, finding_note, state_note
from ipsomun.campaigns.rows import MemberLine, Snapshot, Terms
from ipsomun.campaigns.store import Campaign, find_campaign
from ipsomun.messages.wording import Message
from ipsomun.ranking.list_lines import post_url
from ipsomun.warehouse.bulk import rows_by_key
from ipsomun.warehouse.database import read_rows
from ipsomun.warehouse.tables.blog import fact_bloggers, fact_posts
from ipsomun.warehouse.tables.campaigns import campaign_applicants, campaign_checks
from ipsomun.workspace import Workspace
from scoring.campaigns.mission import disclosure_finding
from scoring.notes import Note

_ROLES = ("hired", "reserve", "dropped")
_UNSEEN = ("no_disclosure", "disclosure_unread", "disclosure_unjudged", "disclosure_refused")


def member_rows(workspace: Workspace, name: str) -> list[MemberLine]:
    with workspace.warehouse.read() as connection:
        return read_member_rows(connection, find_campaign(connection, name))


def read_member_rows(connection: sa.Connection, campaign: Campaign) -> list[MemberLine]:
    """The hired, then the reserves in order, then those who dropped out. Empty until the list is frozen."""
    members = sorted(campaign.members(connection), key=lambda row: (_ROLES.index(row["role"]), row["place"]))
    blog_ids = [row["blog_id"] for row in members]
    blogs = rows_by_key(connection, fact_bloggers, [(blog_id,) for blog_id in blog_ids])
    posts = rows_by_key(
        connection, fact_posts, [(row["blog_id"], row["log_no"]) for row in members if row["log_no"]]
    )
    applicants = campaign.rows(connection, campaign_applicants, campaign_applicants.c.blog_id.in_(blog_ids))
    fees = {row["blog_id"]: fee_of(row, campaign) for row in applicants}
    check = campaign_checks.c
    checks = sa.select(*check["blog_id", "log_no", "disclosure_code", "disclosure_evidence"]).filter_by(
        code=campaign.code
    )
    latest = {row["blog_id"]: row for row in read_rows(connection, checks.order_by(check.number))}
    rows = []
    for member in members:
        blog_id, findings, is_hired = member["blog_id"], member["findings"] or [], member["role"] == "hired"
        post, nickname = posts.get((blog_id, member["log_no"]), {}), blogs.get((blog_id,), {}).get("nickname")
        url = member["log_no"] and post_url(blog_id, member["log_no"])
        seen = latest.get(blog_id, {}) if member["state"] else {}
        state, disclosure_code = member["state"] or "not_checked", seen.get("disclosure_code")
        letters = Letters(campaign.brief, nickname or blog_id, member["link"], has_fee=bool(fees[blog_id]))
        line: MemberLine = {
            **cast(Terms, {name: member.get(name) for name in Terms.__annotations__}),
            "nickname": nickname,
            "role_text": Note(f"campaigns.role.{member['role']}"),
            "state": state,
            "state_text": state_note(state),
            "checked_at": member["checked_at"],
            "post_url": url,
            "title": post.get("title"),
            "posted_at": post.get("posted_at"),
            "like_count": post.get("like_count"),
            "comment_count": post.get("comment_count"),
            "findings": [finding_note(finding, disclosure_code) for finding in findings],
            "disclosure_text": _disclosure_note(findings, disclosure_code) if seen.get("log_no") else None,
            "disclosure_evidence": as_note(seen.get("disclosure_evidence")),
            "request": letters.correction_request(findings, url) if is_hired else None,
            "invitation": letters.invitation() if is_hired else None,
        }
        rows.append(line)
    return rows


def snapshots(workspace: Workspace, name: str, blog_id: str) -> list[Snapshot]:
    """Each state that the blogger's post was seen in, oldest first."""
    with workspace.warehouse.read() as connection:
        campaign = find_campaign(connection, name)
        blog_id = campaign.member(connection, blog_id)["blog_id"]
        checks = campaign.rows(connection, campaign_checks, blog_id=blog_id)
    return [
        Snapshot(
            checked_at=check["checked_at"],
            state=check["state"],
            state_text=state_note(check["state"]),
            post_url=check["log_no"] and post_url(blog_id, check["log_no"]),
            title=check["title"],
            text=check["text"],
            findings=[finding_note(finding, check["disclosure_code"]) for finding in check["findings"]],
            disclosure_evidence=as_note(check["disclosure_evidence"]),
        )
        for check in checks
    ]


def _disclosure_note(findings: list[Message], disclosure_code: str | None) -> Note:
    codes = [finding["code"] for finding in findings]
    ours = disclosure_finding(disclosure_code) if disclosure_code else None
    code = next((code for code in codes if code in _UNSEEN), None)
    code = code or (ours if ours in ("disclosure_fine", *codes) else None) or "disclosure_approved"
    return finding_note(Note(code), disclosure_code)
