"""Where each blogger on a frozen list stands, and what to write to them."""

import sqlalchemy as sa

from ipsomun.campaigns.applicants import fee_of, state_words, worded
from ipsomun.campaigns.store import Campaign, Row, find_campaign
from ipsomun.messages.wording import Wording
from ipsomun.ranking.list_lines import post_url
from ipsomun.warehouse.bulk import rows_by_key
from ipsomun.warehouse.database import read_rows
from ipsomun.warehouse.tables.blog import fact_bloggers, fact_posts
from ipsomun.warehouse.tables.campaigns import campaign_applicants, campaign_checks, campaign_members
from ipsomun.workspace import Workspace
from scoring.campaigns.messages import correction_request, invitation
from scoring.campaigns.mission import disclosure_note
from scoring.campaigns.wording import say

_ROLES = ("hired", "reserve", "dropped")
_KEPT = ("place", "blog_id", "role", "score", "daily_visitors", "cost", "link", "coupon", "checked_at")
_DISCLOSURE_FINDINGS = ("no_disclosure", "disclosure_unread", "disclosure_refused")


def member_rows(workspace: Workspace, name: str, language: str = "en") -> list[Row]:
    with workspace.warehouse.read() as connection:
        return read_member_rows(connection, find_campaign(connection, name), language)


def read_member_rows(connection: sa.Connection, campaign: Campaign, language: str = "en") -> list[Row]:
    """The hired, then the reserves in order, then those who dropped out. Empty until the list is frozen."""
    members = sorted(
        campaign.rows(connection, campaign_members), key=lambda row: (_ROLES.index(row["role"]), row["place"])
    )
    blogs = rows_by_key(connection, fact_bloggers, [(row["blog_id"],) for row in members])
    posts = rows_by_key(
        connection, fact_posts, [(row["blog_id"], row["log_no"]) for row in members if row["log_no"]]
    )
    applicants = rows_by_key(
        connection, campaign_applicants, [(campaign.code, row["blog_id"]) for row in members]
    )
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
        terms = {
            "link": member["link"],
            "is_paid": bool(fee_of(applicants[campaign.code, blog_id], campaign)),
        }
        addressed = campaign.brief, nickname or blog_id
        rows.append(
            {name: member[name] for name in _KEPT}
            | state_words(member["state"] or "not_checked", language)
            | {
                "nickname": nickname,
                "role_text": say(f"role.{member['role']}", language),
                "post_url": url,
                "title": post.get("title"),
                "posted_at": post.get("posted_at"),
                "like_count": post.get("like_count"),
                "comment_count": post.get("comment_count"),
                "findings": worded(findings, language),
                "disclosure_text": _disclosure_text(member, seen, language),
                "disclosure_evidence": _evidence(seen, language),
                "request": correction_request(*addressed, findings, post_url=url, **terms)
                if is_hired
                else None,
                "invitation": invitation(*addressed, **terms) if is_hired else None,
            }
        )
    return rows


def snapshots(workspace: Workspace, name: str, blog_id: str, language: str = "en") -> list[Row]:
    """Each state that the blogger's post was seen in, oldest first."""
    with workspace.warehouse.read() as connection:
        campaign = find_campaign(connection, name)
        blog_id = campaign.person(connection, campaign_members, blog_id)["blog_id"]
        checks = campaign.rows(connection, campaign_checks, campaign_checks.c.blog_id == blog_id)
    return [
        {name: check[name] for name in ("checked_at", "title", "text")}
        | state_words(check["state"], language)
        | {
            "disclosure_evidence": _evidence(check, language),
            "findings": worded(check["findings"], language),
            "post_url": check["log_no"] and post_url(blog_id, check["log_no"]),
        }
        for check in checks
    ]


def _evidence(check: Row, language: str) -> str | None:
    evidence = check.get("disclosure_evidence")
    return evidence and Wording(language)(evidence)


def _disclosure_text(member: Row, check: Row, language: str) -> str | None:
    if not check.get("log_no"):
        return None
    codes = [finding["code"] for finding in member["findings"]]
    if missing := next((code for code in codes if code in _DISCLOSURE_FINDINGS), None):
        return say(missing, language)
    note = check["disclosure_code"] and disclosure_note(check["disclosure_code"])
    is_ours = note and (note["code"] == "disclosure_fine" or note["code"] in codes)
    return say(note if is_ours else "disclosure_approved", language)
