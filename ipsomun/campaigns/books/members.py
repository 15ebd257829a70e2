"""Freezing a list, and changing who is on it."""

from collections import Counter
from dataclasses import replace

import sqlalchemy as sa

from ipsomun.campaigns.choosing.applicants import (
    DECIDING,
    named_applicant,
    read_applicant_rows,
    stored_applicants,
)
from ipsomun.campaigns.choosing.shortlists import quotas_of, read_shortlist
from ipsomun.campaigns.rows import ApplicantLine
from ipsomun.campaigns.store import Campaign, find_campaign
from ipsomun.errors import UserError
from ipsomun.warehouse.campaigns.log import record_events
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.campaigns import campaigns
from ipsomun.workspace import Workspace
from scoring.campaigns.events import CouponIssued, Dropped, Event, Hired, Released, Reserved, Terms
from scoring.campaigns.links import coupon_code
from scoring.campaigns.standing import Standing
from scoring.notes import Note


def freeze(workspace: Workspace, name: str, shown: str | None = None) -> None:
    """Keep the shortlist with its scores, and issue the links. Freezing again changes nothing.

    `shown` is the mark of the list that the person was looking at.
    """
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        drawn = read_shortlist(connection, campaign, parts=DECIDING)
        if shown and shown != drawn.mark:
            raise UserError("campaigns.shortlist.changed")
        if campaign.frozen_at:
            return
        if drawn.problem:
            raise UserError("common.sentences", notes=[drawn.problem])
        applicants = stored_applicants(connection, campaign, parts=())
        if waiting := sum(not row["vetted_at"] and not row["choice"] for row in applicants):
            raise UserError("campaigns.shortlist.unvetted", count=waiting)
        if not drawn.chosen_count:
            raise UserError("campaigns.shortlist.empty")
        standings, events = campaign.standings(connection), list[tuple[str, Event]]()
        for place, row in enumerate(drawn.rows, 1):
            blog_id = row["blog_id"]
            if row["decision"] == "chosen":
                standing = standings.get(blog_id) or Standing(blog_id)
                events += [(blog_id, each) for each in _hiring(campaign, standing, _terms(Hired, row, place))]
            elif row["decision"] == "reserve":
                events.append((blog_id, _terms(Reserved, row, place)))
        record_events(connection, campaign.code, events)
        campaign.note_on_applicants(
            connection, {row["blog_id"]: {"why": row["why_note"]} for row in drawn.rows}
        )
        connection.execute(campaigns.update().filter_by(code=campaign.code).values(frozen_at=now()))


def unfreeze(workspace: Workspace, name: str) -> None:
    """Go back to the shortlist. Links and coupons stay with their bloggers, and so do their orders."""
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        if not campaign.frozen_at:
            return
        members = campaign.members(connection)
        if any(member.post for member in members):
            raise UserError("campaigns.shortlist.posts_are_up")
        if any(member.shipped_at or member.paid for member in members):
            raise UserError("campaigns.shortlist.money_is_out")
        dropped = [member.blog_id for member in members if member.role == "dropped"]
        campaign.note_on_applicants(connection, {blog_id: {"choice": "ban"} for blog_id in dropped})
        listed = [member.blog_id for member in members if member.role in ("hired", "reserve")]
        record_events(connection, campaign.code, [(blog_id, Released()) for blog_id in listed])
        connection.execute(campaigns.update().filter_by(code=campaign.code).values(frozen_at=None))


def drop_out(workspace: Workspace, name: str, blog_id: str, replacement: str | None = None) -> str | None:
    """Give one place to `replacement`, or to the first reserve whom the budget allows. Nobody else moves."""
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        if campaign.frozen_at and (member := campaign.member(connection, blog_id)).role == "dropped":
            raise UserError("campaigns.member.already_dropped", blog_id=member.blog_id)
        leaving = campaign.hired(connection, blog_id)
        assert leaving.terms
        campaign.record(connection, leaving.blog_id, Dropped())
        applicants = {row["blog_id"]: row for row in read_applicant_rows(connection, campaign, DECIDING)}
        if replacement:
            successor = applicants[named_applicant(campaign, replacement, applicants)]
            return _hire(connection, campaign, successor, leaving.terms.place)
        money = campaign.brief.budget - campaign.cost(connection)
        for reserve in _reserves_by_rule(connection, campaign, applicants):
            row = applicants[reserve.blog_id]
            is_held = row["choice"] == "ban" or (row["hold"] and row["choice"] != "pin")
            if reserve.price <= money and row["is_eligible"] and not is_held:
                return _hire(connection, campaign, row, leaving.terms.place)
        return None


def hire(workspace: Workspace, name: str, blog_id: str) -> str:
    """Add an applicant to a frozen list that has a place and the money."""
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        campaign.require_frozen()
        applicants = {row["blog_id"]: row for row in read_applicant_rows(connection, campaign, DECIDING)}
        last = max((each.terms.place for each in campaign.members(connection) if each.terms), default=0)
        return _hire(
            connection, campaign, applicants[named_applicant(campaign, blog_id, applicants)], last + 1
        )


def _reserves_by_rule(
    connection: sa.Connection, campaign: Campaign, applicants: dict[str, ApplicantLine]
) -> list[Standing]:
    """In order, but without those whom a quota has no room for, and with those whom one needs first."""
    met = {blog_id: set(row["rules_met"]) for blog_id, row in applicants.items()}
    hired = Counter(number for each in campaign.members(connection, "hired") for number in met[each.blog_id])
    quotas = quotas_of(campaign.brief)
    full = {each.group for each in quotas if not each.is_floor and hired[each.group] >= each.size}
    short = {each.group for each in quotas if each.is_floor and hired[each.group] < each.size}
    reserves = [each for each in campaign.members(connection, "reserve") if not met[each.blog_id] & full]
    return sorted(reserves, key=lambda each: -len(met[each.blog_id] & short))


def _terms(kind: type[Terms], row: ApplicantLine, place: int) -> Terms:
    fee, cost = row["fee"] or 0, row["cost"] or 0
    return kind(place, fee, cost - fee, row["tax"], row["score"], row["daily_visitors"])


def _hiring(campaign: Campaign, standing: Standing, terms: Terms) -> list[Event]:
    suggested = CouponIssued(coupon_code(campaign.tag(standing.blog_id)), is_suggested=True)
    return [terms] if standing.coupon else [terms, suggested]


def _hire(connection: sa.Connection, campaign: Campaign, applicant: ApplicantLine, place: int) -> str:
    blog_id = applicant["blog_id"]
    standing = campaign.standing(connection, blog_id)
    if standing.role == "hired":
        raise UserError("campaigns.member.already_hired", blog_id=blog_id)
    if standing.terms and standing.role in ("reserve", "dropped"):
        terms: Terms = Hired(**vars(replace(standing.terms, place=place)))
    elif applicant["cost"] is None:
        raise UserError("campaigns.member.fee_unclear", blog_id=blog_id)
    else:
        terms = _terms(Hired, applicant, place)
    if len(campaign.members(connection, "hired")) >= campaign.brief.places:
        raise UserError("campaigns.member.no_place")
    before = campaign.cost(connection)
    campaign.record(connection, blog_id, *_hiring(campaign, standing, terms))
    if (after := campaign.cost(connection)) > campaign.brief.budget:
        money = campaign.brief.budget - before
        raise UserError("campaigns.member.no_money", money=money, blog_id=blog_id, cost=after - before)
    campaign.note_on_applicants(connection, {blog_id: {"why": Note("hired_later")}})
    return blog_id
