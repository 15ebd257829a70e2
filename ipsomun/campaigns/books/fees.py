"""Agreeing fees."""

from collections.abc import Mapping

from crawlers.errors import InputError
from crawlers.money import Money, parse_fee
from ipsomun.campaigns.choosing.applicants import applicant_ids, named_applicant, unagreed_fee
from ipsomun.campaigns.choosing.sheets import read_asked
from ipsomun.campaigns.store import find_campaign
from ipsomun.errors import UserError
from ipsomun.workspace import Workspace
from scoring.campaigns.events import FeeAgreed
from scoring.notes import Note


def set_fees(workspace: Workspace, name: str, fees: Mapping[str, str]) -> list[Note]:
    """Agree each blogger's fee as it was typed, all or none, and say what now stands.

    It outlasts later sheets. A blank goes back to what was asked or offered.
    """
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        known, asked = applicant_ids(connection, campaign), read_asked(connection, campaign.code)
        cost_before, notes = campaign.cost(connection), []
        for address, typed in fees.items():
            blog_id = named_applicant(campaign, address, known)
            standing, fee = campaign.standing(connection, blog_id), _parsed(blog_id, typed)
            unagreed = unagreed_fee(campaign, asked.get(blog_id), standing)
            if fee and (before := standing.agreed or standing.terms or unagreed):
                fee = fee.on_terms(before.tax)
            counted = fee or unagreed
            # Whoever is on the list has one fee, which no later sheet may change.
            if standing.role in ("hired", "reserve", "dropped") and not (fee := counted):
                raise UserError("campaigns.member.fee_needed", blog_id=blog_id)
            if fee and fee.won < standing.paid:
                raise UserError("campaigns.member.fee_under_paid", blog_id=blog_id, paid=standing.paid)
            agreed = FeeAgreed(*fee) if fee else FeeAgreed(None)
            if agreed != (standing.agreed or FeeAgreed(None)):
                campaign.record(connection, blog_id, agreed)
            code = "campaigns.member.fee_set" if counted else "campaigns.member.fee_open"
            notes.append(Note(code, blog_id=blog_id, fee=counted and counted.won))
        cost, budget = campaign.cost(connection), campaign.brief.budget
        if cost > max(budget, cost_before):
            raise UserError("campaigns.member.over_budget", cost=cost, budget=budget)
        if cost != cost_before:
            notes.append(Note("campaigns.member.new_cost", cost=cost, before=cost_before, budget=budget))
        return notes


def _parsed(blog_id: str, typed: str) -> Money | None:
    try:
        return parse_fee(typed)
    except InputError as error:
        raise UserError("files.about", subject=blog_id, cause=error.note) from None
