"""What a blogger did in each campaign that hired them, and whether to hire them again.

It is worked out from the campaigns' own books, so it always agrees with their reports.
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from typing import TypedDict

import sqlalchemy as sa

from ipsomun.campaigns.choosing.unanswered import read_unanswered
from ipsomun.campaigns.memory.team_notes import TeamNote, read_notes, remembered_blogger
from ipsomun.campaigns.sales.reports import ResultLine, read_results
from ipsomun.campaigns.store import Campaign, all_campaigns
from ipsomun.warehouse.outcomes import credited_outcomes
from ipsomun.warehouse.tables.campaigns import campaign_log
from ipsomun.workspace import Workspace
from scoring.campaigns.events import Hired
from scoring.campaigns.returns import advise_drop_out, reactions_of
from scoring.campaigns.standing import Standing
from scoring.notes import Note

SUMMED_UP = 3


class Job(TypedDict):
    campaign: str
    product: str
    hired_at: datetime
    fee: int
    state_text: Note
    days_late: int
    reactions: float | None
    orders: float | None
    revenue: float | None
    advice: str
    advice_text: Note
    advice_reason: Note


@dataclass
class Past:
    """Both lists have the newest first."""

    jobs: list[Job] = field(default_factory=list)
    notes: list[TeamNote] = field(default_factory=list)

    @property
    def objection(self) -> Note | None:
        """The team's "no" stands until they say otherwise. A campaign's stands until a later one's advice."""
        said = next((note for note in self.notes if note.advice), None)
        if said and said.advice == "no":
            return Note("team_says_no", who=said.written_by, day=said.written_at.date().isoformat())
        job = next((job for job in self.jobs if job["advice"] != "unproven"), None)
        if job and job["advice"] == "no" and not (said and said.written_at >= job["hired_at"]):
            return Note("do_not_rehire", name=job["campaign"], reason=job["advice_reason"])
        return None

    @property
    def summary(self) -> list[Note]:
        notes = [
            Note("campaigns.past.note", text=note.text, who=note.written_by)
            for note in self.notes[:SUMMED_UP]
        ]
        return [*map(_job_note, self.jobs[:SUMMED_UP]), *notes]


def past_of(workspace: Workspace, blogger: str) -> Past:
    with workspace.warehouse.read() as connection:
        blog_id = remembered_blogger(connection, blogger)
        return read_pasts(connection, [blog_id]).get(blog_id) or Past()


def pasts_of(workspace: Workspace, blog_ids: Collection[str]) -> dict[str, Past]:
    with workspace.warehouse.read() as connection:
        return read_pasts(connection, blog_ids)


def read_pasts(
    connection: sa.Connection, blog_ids: Collection[str], but_for: Campaign | None = None
) -> dict[str, Past]:
    """Of those who have one."""
    wanted, log = set(blog_ids), campaign_log.c
    pasts = {key: Past(notes=notes) for key, notes in read_notes(connection).items() if key in wanted}
    hires = sa.select(log.code, log.blog_id, log.at).filter_by(event=Hired.name()).order_by(log.number)
    hires = hires.where(log.code != but_for.code) if but_for else hires
    hired_at = {(code, key): at for code, key, at in connection.execute(hires) if key in wanted}
    if not (codes := {code for code, _ in hired_at}):
        return pasts
    credits = credited_outcomes(connection)
    for campaign in (each for each in all_campaigns(connection) if each.code in codes):
        results = {row["blog_id"]: row for row in read_results(connection, campaign, credits).rows}
        unanswered = read_unanswered(connection, campaign, with_dropped=True)
        for member in campaign.members(connection, "hired", "dropped"):
            if member.blog_id not in unanswered and (at := hired_at.get((campaign.code, member.blog_id))):
                job = _job(campaign, member, at, results.get(member.blog_id))
                pasts.setdefault(member.blog_id, Past()).jobs.append(job)
    for past in pasts.values():
        past.jobs.sort(key=lambda job: job["hired_at"], reverse=True)
    return pasts


def _job(campaign: Campaign, member: Standing, hired_at: datetime, result: ResultLine | None) -> Job:
    """A drop-out who cost nothing and sold nothing has no result."""
    advice, reason = advise_drop_out(member.state)
    advice = result["advice"] if result else advice
    return Job(
        campaign=campaign.name,
        product=campaign.brief.product,
        hired_at=hired_at,
        fee=member.fee,
        state_text=result["state_text"] if result else Note("campaigns.role.dropped"),
        days_late=member.days_late,
        reactions=reactions_of(result) if result else None,
        orders=result["orders"] if result else None,
        revenue=result["revenue"] if result else None,
        advice=advice,
        advice_text=Note(f"campaigns.advice.{advice}"),
        advice_reason=result["advice_reason"] if result else Note(f"campaigns.note.{reason['code']}"),
    )


def _job_note(job: Job) -> Note:
    counts = {"late": job["days_late"] or None, "reactions": job["reactions"], "orders": job["orders"]}
    facts = [Note(f"campaigns.past.fact.{name}", count=n) for name, n in counts.items() if n is not None]
    return Note(
        "campaigns.past.job",
        name=job["campaign"],
        fee=job["fee"],
        facts=[job["state_text"], *facts],
        advice=job["advice_text"],
    )
