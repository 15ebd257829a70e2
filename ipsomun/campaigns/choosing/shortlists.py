"""A campaign's shortlist: worked out afresh until it is frozen."""

from typing import NamedTuple

import sqlalchemy as sa

from ipsomun.campaigns.choosing.applicants import read_applicant_rows
from ipsomun.campaigns.notes import as_message
from ipsomun.campaigns.rows import ApplicantLine, ShortlistLine
from ipsomun.campaigns.store import Campaign, find_campaign
from ipsomun.errors import UserError
from ipsomun.warehouse.tables.campaigns import campaign_applicants
from ipsomun.workspace import Workspace
from scoring.campaigns.brief import MOST_WON
from scoring.campaigns.shortlist import Applicant, Decision, Shortlist, draw_up
from scoring.notes import Note

EXTRA_WON = 300_000
_ORDER = ("chosen", "reserve", "left_out")


class Drawn(NamedTuple):
    rows: list[ShortlistLine]
    chosen_count: int
    cost: int
    budget: int
    total_score: float
    problem: Note | None
    more: Note | None


def shortlist(workspace: Workspace, name: str, extra: int = EXTRA_WON) -> Drawn:
    """Every applicant with a decision and its reason: the chosen, the reserves in order, then the rest."""
    if not 0 <= extra <= MOST_WON:
        raise UserError("campaigns.shortlist.bad_extra", most=MOST_WON)
    with workspace.warehouse.read() as connection:
        return read_shortlist(connection, find_campaign(connection, name), extra)


def read_shortlist(connection: sa.Connection, campaign: Campaign, extra: int = 0) -> Drawn:
    brief, applicants = campaign.brief, read_applicant_rows(connection, campaign)
    if campaign.frozen_at:
        drawn = _frozen(connection, campaign, applicants)
    else:
        entrants = [Applicant._make(map(row.get, Applicant._fields)) for row in applicants]
        drawn = draw_up(entrants, brief.budget, brief.places, brief.min_visitors, extra)
    rows = [_decided(row, drawn.decisions[row["blog_id"]]) for row in applicants]
    rows.sort(key=lambda row: (_ORDER.index(row["decision"]), row["place"] or 0))
    chosen = [row for row in rows if row["decision"] == "chosen"]
    return Drawn(
        rows=rows,
        chosen_count=len(chosen),
        cost=sum(row["cost"] or 0 for row in chosen),
        budget=brief.budget,
        total_score=sum(row["score"] or 0 for row in chosen),
        problem=as_message(drawn.problem) if drawn.problem else None,
        more=as_message(drawn.more) if drawn.more else None,
    )


def _decided(applicant: ApplicantLine, decided: Decision) -> ShortlistLine:
    return {
        "decision": decided.decision,
        "place": decided.place,
        "why": decided.why["code"],
        "why_note": dict(decided.why),
        "decision_text": Note(f"campaigns.decision.{decided.decision}"),
        "why_text": as_message(decided.why),
        **applicant,
    }


def _frozen(connection: sa.Connection, campaign: Campaign, applicants: list[ApplicantLine]) -> Shortlist:
    """Also gives the members among `applicants` the score and cost that were approved."""
    members, by_id = campaign.members(connection), {row["blog_id"]: row for row in applicants}
    reasons = sa.select(*campaign_applicants.c["blog_id", "why"]).filter_by(code=campaign.code)
    whys = {blog_id: why or Note("applied_late") for blog_id, why in connection.execute(reasons)}
    decisions = {blog_id: Decision("left_out", None, why) for blog_id, why in whys.items()}
    for role, decision in (("hired", "chosen"), ("reserve", "reserve")):
        listed = sorted(
            (member for member in members if member["role"] == role), key=lambda member: member["place"]
        )
        for place, member in enumerate(listed, 1):
            decisions[member["blog_id"]] = Decision(decision, place, whys[member["blog_id"]])
    for member in members:
        by_id[member["blog_id"]].update({"score": member["score"], "cost": member["cost"]})
        if member["role"] == "dropped":
            decisions[member["blog_id"]] = Decision("left_out", None, Note(f"role.{member['role']}"))
    return Shortlist(decisions, None, None)
