"""A campaign's shortlist: worked out afresh until it is frozen."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from ipsomun.campaigns.choosing.applicants import read_applicant_rows
from ipsomun.campaigns.notes import as_message, rule_note
from ipsomun.campaigns.rows import ApplicantLine, ShortlistLine
from ipsomun.campaigns.store import Campaign, find_campaign
from ipsomun.errors import UserError
from ipsomun.warehouse.tables.campaigns import campaign_vettings
from ipsomun.workspace import Workspace
from scoring.campaigns.brief import MOST_WON, Brief
from scoring.campaigns.selection import Quota
from scoring.campaigns.shortlist import Applicant, Decision, Shortlist, draw_up
from scoring.notes import Note
from scoring.text.normalise import content_key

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
    rules: list[Note]

    @property
    def mark(self) -> str:
        """Of the chosen and their costs, so that a page can say which list it showed."""
        chosen = sorted((row["blog_id"], row["cost"]) for row in self.rows if row["decision"] == "chosen")
        return f"{content_key(repr(chosen)):x}"


def shortlist(
    workspace: Workspace, name: str, extra: int = EXTRA_WON, parts: Sequence[str] | None = None
) -> Drawn:
    """Every applicant with a decision and its reason: the chosen, the reserves in order, then the rest."""
    if not 0 <= extra <= MOST_WON:
        raise UserError("campaigns.shortlist.bad_extra", most=MOST_WON)
    with workspace.warehouse.read() as connection:
        return read_shortlist(connection, find_campaign(connection, name), extra, parts)


def read_shortlist(
    connection: sa.Connection, campaign: Campaign, extra: int = 0, parts: Sequence[str] | None = None
) -> Drawn:
    brief, applicants = campaign.brief, read_applicant_rows(connection, campaign, parts)
    if campaign.frozen_at:
        drawn = _frozen(connection, campaign, applicants)
    else:
        entrants = [Applicant._make(map(row.get, Applicant._fields)) for row in applicants]
        drawn = draw_up(entrants, brief.budget, brief.places, brief.min_visitors, extra, quotas_of(brief))
    rows = [_decided(row, drawn.decisions[row["blog_id"]]) for row in applicants]
    rows.sort(key=lambda row: (_ORDER.index(row["decision"]), row["place"] or 0))
    chosen = [row for row in rows if row["decision"] == "chosen"]
    return Drawn(
        rows=rows,
        chosen_count=len(chosen),
        cost=campaign.cost(connection) if campaign.frozen_at else sum(row["cost"] or 0 for row in chosen),
        budget=brief.budget,
        total_score=sum(row["score"] or 0 for row in chosen),
        problem=as_message(drawn.problem) if drawn.problem else None,
        more=as_message(drawn.more) if drawn.more else None,
        rules=_rule_notes(brief, chosen if campaign.frozen_at else None),
    )


def _rule_notes(brief: Brief, hired: list[ShortlistLine] | None) -> list[Note]:
    """A drop-out can leave a frozen list short of a quota."""
    notes = list(map(rule_note, brief.rules))
    for quota in quotas_of(brief) if hired is not None else ():
        count = sum(quota.group in row["rules_met"] for row in hired or ())
        if quota.is_floor and count < quota.size:
            notes[quota.group] = Note("campaigns.rules.short", rule=notes[quota.group], count=count)
    return notes


def quotas_of(brief: Brief) -> list[Quota]:
    return [
        Quota(number, rule.kind == "at_least", rule.count, rule_note(rule))
        for number, rule in enumerate(brief.rules)
        if rule.count
    ]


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
    """Also gives the members among `applicants` the score that was approved."""
    reasons = sa.select(*campaign_vettings.c["blog_id", "why"]).filter_by(code=campaign.code)
    whys = {blog_id: why for blog_id, why in connection.execute(reasons) if why}
    by_id = {row["blog_id"]: row for row in applicants}
    decisions = {key: Decision("left_out", None, whys.get(key) or Note("applied_late")) for key in by_id}
    places: Counter[str | None] = Counter()
    for member in campaign.members(connection, "hired", "reserve", "dropped"):
        blog_id = member.blog_id
        by_id[blog_id]["score"] = member.terms.score if member.terms else None
        places[member.role] += 1
        if member.role == "dropped":
            decisions[blog_id] = Decision("left_out", None, Note(f"role.{member.role}"))
        else:
            decision = "chosen" if member.role == "hired" else "reserve"
            decisions[blog_id] = Decision(decision, places[member.role], decisions[blog_id].why)
    return Shortlist(decisions, None, None)
