"""The frozen list, and the changes that a person makes to it."""

import re

import sqlalchemy as sa

from crawlers.naver_blog.addresses import parse_address
from crawlers.records.outcome import tracking_tag
from ipsomun.campaigns.applicants import read_applicant_rows
from ipsomun.campaigns.posts import read_posts
from ipsomun.campaigns.shortlists import read_shortlist
from ipsomun.campaigns.snapshots import record_check
from ipsomun.campaigns.store import Campaign, Row, find_campaign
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
from scoring.campaigns.mission import check_post, state_of
from scoring.text.normalise import content_key

_member = campaign_members.c


def freeze(workspace: Workspace, name: str) -> None:
    """Keep the shortlist with its scores, and issue the links. Freezing again changes nothing."""
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        if campaign.frozen_at:
            return
        drawn = read_shortlist(connection, campaign)
        if drawn["problem"]:
            raise UserError(drawn["problem"])
        unvetted = campaign_applicants.c.vetted_at.is_(None), campaign_applicants.c.choice.is_(None)
        if waiting := len(campaign.rows(connection, campaign_applicants, *unvetted)):
            raise UserError(
                f"Applicants not vetted yet: {waiting}. Run `ipsomun campaign vet`, or pin or ban them."
            )
        if not drawn["chosen_count"]:
            raise UserError(
                "Nobody is on the shortlist. `ipsomun campaign shortlist` says why for each applicant."
            )
        members = [
            _member_row(campaign, row, "hired" if row["decision"] == "chosen" else "reserve", place)
            for place, row in enumerate(drawn["rows"], 1)
            if row["decision"] != "left_out"
        ]
        insert_rows(connection, campaign_members, members)
        for row in drawn["rows"]:
            campaign.update(connection, campaign_applicants, row["blog_id"], why=row["why_note"])
        connection.execute(campaigns.update().filter_by(code=campaign.code).values(frozen_at=now()))
        issue_links(connection, campaign)


def unfreeze(workspace: Workspace, name: str) -> None:
    """Go back to the shortlist. Whoever is hired again gets the same link."""
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        if campaign.rows(connection, campaign_members, _member.log_no.is_not(None)):
            raise UserError(
                "Posts are up, and unfreezing would lose their checks. "
                "`ipsomun campaign drop` replaces one blogger."
            )
        for dropped in campaign.rows(connection, campaign_members, _member.role == "dropped"):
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
            campaign.rows(connection, campaign_members, _member.role == "reserve"),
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
        last = max((row["place"] for row in campaign.rows(connection, campaign_members)), default=0)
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
        raise UserError("A coupon's code has 1 to 60 letters, digits, spaces, dots or hyphens.")
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        member = _hired(connection, campaign, blog_id)
        if coupon != member["coupon"] and connection.scalar(
            sa.select(_member.blog_id).filter_by(coupon=coupon)
        ):
            raise UserError(
                f"{coupon} is already issued, and its orders could not be told apart. Give another."
            )
        campaign.update(connection, campaign_members, member["blog_id"], coupon=coupon)


def rule_on_disclosure(workspace: Workspace, name: str, blog_id: str, is_adequate: bool) -> None:
    """A person's verdict, which stands until the post's text is edited."""
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        member = _hired(connection, campaign, blog_id)
        posts = read_posts(connection, member["blog_id"], [member["log_no"]])
        if not posts or member["state"] not in ("live", "needs_fix", "needs_review"):
            raise UserError(
                f"No post of {member['blog_id']} has been read. Run `ipsomun campaign check` first."
            )
        ruling = {"is_adequate": is_adequate, "text_key": content_key(posts[0].text)}
        campaign.update(connection, campaign_members, member["blog_id"], disclosure_ruling=ruling)
        tag = member["link"] and tracking_tag(campaign.code, member["blog_id"])
        findings = check_post(posts[0], campaign.brief, tag, is_adequate)
        record_check(
            connection,
            campaign,
            member["blog_id"],
            state_of(findings),
            findings,
            posts[0],
            member["checked_at"],
        )


def issue_links(connection: sa.Connection, campaign: Campaign) -> None:
    shop_url = campaign.brief.shop_url
    for member in campaign.rows(connection, campaign_members, _member.role == "hired"):
        tag = tracking_tag(campaign.code, member["blog_id"])
        link = shop_url and tracking_link(shop_url, campaign.code, tag)
        campaign.update(
            connection,
            campaign_members,
            member["blog_id"],
            link=link,
            coupon=member["coupon"] or coupon_code(tag),
        )


def _member_row(campaign: Campaign, applicant: Row, role: str, place: int) -> Row:
    kept = {name: applicant[name] for name in ("blog_id", "score", "daily_visitors", "cost")}
    return {"code": campaign.code, "role": role, "place": place} | kept


def _hired(connection: sa.Connection, campaign: Campaign, blog_id: str) -> Row:
    campaign.require_frozen()
    member = campaign.person(connection, campaign_members, blog_id)
    if member["role"] != "hired":
        raise UserError(
            f"{member['blog_id']} is not hired for {campaign.name}. `ipsomun campaign links` shows who is."
        )
    return member


def _left(connection: sa.Connection, campaign: Campaign) -> tuple[int, int]:
    """Money and places."""
    hired = campaign.rows(connection, campaign_members, _member.role == "hired")
    return campaign.brief.budget - sum(member["cost"] for member in hired), campaign.brief.places - len(hired)


def _hire(connection: sa.Connection, campaign: Campaign, address: str, place: int) -> str:
    blog_id = campaign.person(connection, campaign_applicants, address)["blog_id"]
    applicant = next(row for row in read_shortlist(connection, campaign)["rows"] if row["blog_id"] == blog_id)
    money, places = _left(connection, campaign)
    if applicant["decision"] == "chosen":
        raise UserError(f"{blog_id} is already hired. Name someone else.")
    if applicant["cost"] is None:
        raise UserError(f"The fee of {blog_id} is not clear. Set it with `ipsomun campaign fee`.")
    if places < 1 or applicant["cost"] > money:
        lack = "no place" if places < 1 else f"₩{money:,}, and {blog_id} costs ₩{applicant['cost']:,}"
        raise UserError(f"The campaign has {lack}. Raise the limit with `ipsomun campaign edit`.")
    insert_rows(connection, campaign_members, [_member_row(campaign, applicant, "hired", place)], "ignore")
    campaign.update(connection, campaign_members, blog_id, role="hired", place=place)
    campaign.update(connection, campaign_applicants, blog_id, why={"code": "hired_later"})
    issue_links(connection, campaign)
    return blog_id
