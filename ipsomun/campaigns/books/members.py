"""The frozen list, and the changes that a person makes to it."""

import re

import sqlalchemy as sa

from crawlers.naver_blog.addresses import parse_address
from crawlers.records.outcome import tracking_tag
from ipsomun.campaigns.choosing.applicants import read_applicant_rows
from ipsomun.campaigns.choosing.shortlists import read_shortlist
from ipsomun.campaigns.posts.reading import member_findings, read_posts
from ipsomun.campaigns.posts.snapshots import record_check
from ipsomun.campaigns.rows import DisclosureRuling, Member, ShortlistLine
from ipsomun.campaigns.store import Campaign, find_campaign
from ipsomun.errors import UserError
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.campaigns import (
    campaign_applicants,
    campaign_checks,
    campaign_members,
    campaigns,
)
from ipsomun.workspace import Workspace
from scoring.campaigns.links import coupon_code, tracking_link
from scoring.campaigns.mission import state_of
from scoring.notes import Note
from scoring.text.normalise import content_key

_member = campaign_members.c


def freeze(workspace: Workspace, name: str) -> None:
    """Keep the shortlist with its scores, and issue the links. Freezing again changes nothing."""
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        if campaign.frozen_at:
            return
        drawn = read_shortlist(connection, campaign)
        if drawn.problem:
            raise UserError("common.sentences", notes=[drawn.problem])
        if waiting := len(campaign.applicants(connection, vetted_at=None, choice=None)):
            raise UserError("campaigns.shortlist.unvetted", count=waiting)
        if not drawn.chosen_count:
            raise UserError("campaigns.shortlist.empty")
        members = [
            _member_row(campaign, row, "hired" if row["decision"] == "chosen" else "reserve", place)
            for place, row in enumerate(drawn.rows, 1)
            if row["decision"] != "left_out"
        ]
        insert_rows(connection, campaign_members, members)
        for row in drawn.rows:
            campaign.update(connection, campaign_applicants, row["blog_id"], why=row["why_note"])
        connection.execute(campaigns.update().filter_by(code=campaign.code).values(frozen_at=now()))
        issue_links(connection, campaign)


def unfreeze(workspace: Workspace, name: str) -> None:
    """Go back to the shortlist. Whoever is hired again gets the same link."""
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        if campaign.rows(connection, campaign_members, _member.log_no.is_not(None)):
            raise UserError("campaigns.shortlist.posts_are_up")
        for dropped in campaign.members(connection, role="dropped"):
            campaign.update(connection, campaign_applicants, dropped["blog_id"], choice="ban")
        for table in (campaign_checks, campaign_members):
            connection.execute(table.delete().filter_by(code=campaign.code))
        connection.execute(campaigns.update().filter_by(code=campaign.code).values(frozen_at=None))


def drop_out(workspace: Workspace, name: str, blog_id: str, replacement: str | None = None) -> str | None:
    """Give one place to `replacement`, or to the first reserve whom the budget allows. Nobody else moves."""
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        leaving = _hired(connection, campaign, blog_id)
        campaign.update(connection, campaign_members, leaving["blog_id"], role="dropped")
        if replacement:
            return _hire(connection, campaign, replacement, leaving["place"])
        open_ = {
            row["blog_id"]
            for row in read_applicant_rows(connection, campaign)
            if row["is_eligible"] and row["choice"] != "ban"
        }
        money, _ = _left(connection, campaign)
        for reserve in sorted(
            campaign.members(connection, role="reserve"),
            key=lambda row: row["place"],
        ):
            if reserve["cost"] <= money and reserve["blog_id"] in open_:
                return _hire(connection, campaign, reserve["blog_id"], leaving["place"])
        return None


def hire(workspace: Workspace, name: str, blog_id: str) -> str:
    """Add an applicant to a frozen list that has a place and the money."""
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        campaign.require_frozen()
        last = max((row["place"] for row in campaign.members(connection)), default=0)
        return _hire(connection, campaign, blog_id, last + 1)


def give_post(workspace: Workspace, name: str, url: str) -> None:
    """Name a hired blogger's post for the next check. The blog's own address has it looked for again."""
    blog_id, log_no = parse_address(url)
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        is_same = _hired(connection, campaign, blog_id)["log_no"] == log_no
        unchecked = {} if is_same else dict.fromkeys(("state", "findings", "checked_at", "disclosure_ruling"))
        campaign.update(
            connection, campaign_members, blog_id, log_no=log_no, is_post_given=bool(log_no), **unchecked
        )


def set_coupon(workspace: Workspace, name: str, blog_id: str, coupon: str) -> None:
    """Replace the suggested code with the one that the shop issued."""
    coupon = " ".join(coupon.upper().split())
    if not re.fullmatch(r"[\w .-]{1,60}", coupon):
        raise UserError("campaigns.member.bad_coupon")
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        member = _hired(connection, campaign, blog_id)
        if coupon != member["coupon"] and connection.scalar(
            sa.select(_member.blog_id).filter_by(coupon=coupon)
        ):
            raise UserError("campaigns.member.coupon_taken", coupon=coupon)
        campaign.update(connection, campaign_members, member["blog_id"], coupon=coupon)


def rule_on_disclosure(workspace: Workspace, name: str, blog_id: str, is_adequate: bool) -> None:
    """A person's verdict, which stands until the post's text is edited."""
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        member = _hired(connection, campaign, blog_id)
        posts = read_posts(connection, member["blog_id"], [member["log_no"] or ""])
        if not posts or member["state"] not in ("live", "needs_fix", "needs_review"):
            raise UserError("campaigns.member.no_post", blog_id=member["blog_id"])
        ruling = DisclosureRuling(is_adequate=is_adequate, text_key=content_key(posts[0].text))
        campaign.update(connection, campaign_members, member["blog_id"], disclosure_ruling=ruling)
        findings = member_findings(campaign, {**member, "disclosure_ruling": ruling}, posts[0])
        state = state_of(findings)
        record_check(connection, campaign, member["blog_id"], state, findings, posts[0], member["checked_at"])


def issue_links(connection: sa.Connection, campaign: Campaign) -> None:
    shop_url = campaign.brief.shop_url
    for member in campaign.members(connection, role="hired"):
        tag = tracking_tag(campaign.code, member["blog_id"])
        link = shop_url and tracking_link(shop_url, campaign.code, tag)
        campaign.update(
            connection,
            campaign_members,
            member["blog_id"],
            link=link,
            coupon=member["coupon"] or coupon_code(tag),
        )


def _member_row(campaign: Campaign, applicant: ShortlistLine, role: str, place: int) -> dict[str, object]:
    kept = {name: applicant[name] for name in ("blog_id", "score", "daily_visitors", "cost")}
    return {"code": campaign.code, "role": role, "place": place, **kept}


def _hired(connection: sa.Connection, campaign: Campaign, blog_id: str) -> Member:
    campaign.require_frozen()
    member = campaign.member(connection, blog_id)
    if member["role"] != "hired":
        raise UserError("campaigns.member.not_hired", blog_id=member["blog_id"], name=campaign.name)
    return member


def _left(connection: sa.Connection, campaign: Campaign) -> tuple[int, int]:
    """Money and places."""
    hired = campaign.members(connection, role="hired")
    return campaign.brief.budget - sum(member["cost"] for member in hired), campaign.brief.places - len(hired)


def _hire(connection: sa.Connection, campaign: Campaign, address: str, place: int) -> str:
    blog_id = campaign.applicant(connection, address)["blog_id"]
    applicant = next(row for row in read_shortlist(connection, campaign).rows if row["blog_id"] == blog_id)
    money, places = _left(connection, campaign)
    if applicant["decision"] == "chosen":
        raise UserError("campaigns.member.already_hired", blog_id=blog_id)
    if applicant["cost"] is None:
        raise UserError("campaigns.member.fee_unclear", blog_id=blog_id)
    if places < 1:
        raise UserError("campaigns.member.no_place")
    if applicant["cost"] > money:
        raise UserError("campaigns.member.no_money", money=money, blog_id=blog_id, cost=applicant["cost"])
    insert_rows(connection, campaign_members, [_member_row(campaign, applicant, "hired", place)], "ignore")
    campaign.update(connection, campaign_members, blog_id, role="hired", place=place)
    campaign.update(connection, campaign_applicants, blog_id, why=Note("hired_later"))
    issue_links(connection, campaign)
    return blog_id
