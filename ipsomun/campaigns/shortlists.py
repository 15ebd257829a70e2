"""A campaign's shortlist: worked out afresh until it is frozen."""

import sqlalchemy as sa

from ipsomun.campaigns.applicants import read_applicant_rows
from ipsomun.campaigns.store import Campaign, Row, find_campaign
from ipsomun.errors import UserError
from ipsomun.warehouse.tables.campaigns import campaign_applicants, campaign_members
from ipsomun.workspace import Workspace
from scoring.campaigns.brief import MOST_WON
from scoring.campaigns.shortlist import Decision, Shortlist, draw_up
from scoring.campaigns.wording import say

EXTRA_WON = 300_000
_ORDER = ("chosen", "reserve", "left_out")


def shortlist(workspace: Workspace, name: str, language: str = "en", extra: int = EXTRA_WON) -> Row:
    """Every applicant with a decision and its reason: the chosen, the reserves in order, then the rest."""
    if not 0 <= extra <= MOST_WON:
        raise UserError(f"The extra money must be from 0 to {MOST_WON:,} won.")
    with workspace.warehouse.read() as connection:
        return read_shortlist(connection, find_campaign(connection, name), language, extra)


def read_shortlist(
    connection: sa.Connection, campaign: Campaign, language: str = "en", extra: int = 0
) -> Row:
    brief, applicants = campaign.brief, read_applicant_rows(connection, campaign, language)
    if campaign.frozen_at:
        drawn = _frozen(connection, campaign, applicants)
    else:
        drawn = draw_up(applicants, brief.budget, brief.places, brief.min_visitors, extra)
    rows = []
    for applicant in applicants:
        decision, place, why = drawn.decisions[applicant["blog_id"]]
        said = {"decision_text": say(f"decision.{decision}", language), "why_text": say(why, language)}
        rows.append(
            {"decision": decision, "place": place, "why": why["code"], "why_note": why} | said | applicant
        )
    rows.sort(key=lambda row: (_ORDER.index(row["decision"]), row["place"] or 0))
    chosen = [row for row in rows if row["decision"] == "chosen"]
    return {
        "rows": rows,
        "chosen_count": len(chosen),
        "cost": sum(row["cost"] for row in chosen),
        "budget": brief.budget,
        "total_score": sum(row["score"] or 0 for row in chosen),
        "problem": drawn.problem and say(drawn.problem, language),
        "more": drawn.more and drawn.more | {"text": say(drawn.more, language)},
    }


def _frozen(connection: sa.Connection, campaign: Campaign, applicants: list[Row]) -> Shortlist:
    """Also gives the members among `applicants` the score and cost that were approved."""
    members, by_id = campaign.rows(connection, campaign_members), {row["blog_id"]: row for row in applicants}
    reasons = sa.select(*campaign_applicants.c["blog_id", "why"]).filter_by(code=campaign.code)
    whys = {blog_id: why or {"code": "applied_late"} for blog_id, why in connection.execute(reasons)}
    decisions = {blog_id: Decision("left_out", None, why) for blog_id, why in whys.items()}
    for role, decision in (("hired", "chosen"), ("reserve", "reserve")):
        listed = sorted(
            (member for member in members if member["role"] == role), key=lambda member: member["place"]
        )
        for place, member in enumerate(listed, 1):
            decisions[member["blog_id"]] = Decision(decision, place, whys[member["blog_id"]])
    for member in members:
        by_id[member["blog_id"]].update(score=member["score"], cost=member["cost"])
        if member["role"] == "dropped":
            decisions[member["blog_id"]] = Decision("left_out", None, {"code": "role.dropped"})
    return Shortlist(decisions, None, None)
