"""Everyone whom a campaign is dealing with, by stage, and what is due."""

from datetime import date
from typing import TypedDict

from crawlers.money import Money
from ipsomun.campaigns.choosing.applicants import stored_applicants
from ipsomun.campaigns.notes import as_message, state_note
from ipsomun.campaigns.rows import StoredApplicant
from ipsomun.campaigns.store import find_campaign
from ipsomun.warehouse.bulk import rows_by_key
from ipsomun.warehouse.campaigns.log import read_entries
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.blog import fact_bloggers
from ipsomun.workspace import Workspace
from scoring.campaigns.events import Offered
from scoring.campaigns.stages import STAGES, Stage, next_task, stage_of
from scoring.campaigns.standing import Standing, standings_of
from scoring.notes import Note


class BoardLine(TypedDict):
    stage: Stage
    stage_text: Note
    blog_id: str
    nickname: str | None
    role: str | None
    fee: int | None
    """None until one is named."""
    paid: int
    state: str | None
    state_text: Note | None
    task: Note | None
    due_on: date | None
    is_due: bool


def fee_on_the_table(applicant: StoredApplicant, standing: Standing) -> Money | None:
    """None until one is named. A reserve may have been offered more than the frozen list holds for them."""
    offer, fee = standing.offer, applicant["fee"]
    if fee is None:
        return None
    if offer and not standing.agreed and standing.role != "hired":
        if offer.fee is None and not fee and applicant["row_number"] is None:
            return None
        if offer.fee and offer.fee > fee:
            return Money(offer.fee, offer.tax)
    return Money(fee, applicant["tax"])


def board_rows(workspace: Workspace, name: str, today: date | None = None) -> list[BoardLine]:
    """By stage, and in each the longest due first."""
    today = today or now().date()
    with workspace.warehouse.read() as connection:
        campaign = find_campaign(connection, name)
        entries = read_entries(connection, campaign.code)
        standings = standings_of(entries)
        applicants = [
            row for row in stored_applicants(connection, campaign, parts=()) if row["blog_id"] in standings
        ]
        blogs = rows_by_key(connection, fact_bloggers, [(row["blog_id"],) for row in applicants])
    offered_on = {each.blog_id: each.at.date() for each in entries if isinstance(each.event, Offered)}
    lines = []
    for row in applicants:
        standing, has_applied = standings[blog_id := row["blog_id"]], row["row_number"] is not None
        if not (stage := stage_of(standing, row["choice"], has_applied)):
            continue
        task = next_task(standing, stage, offered_on.get(blog_id), campaign.brief.deadline, today)
        fee = fee_on_the_table(row, standing)
        lines.append(
            BoardLine(
                stage=stage,
                stage_text=Note(f"campaigns.board.stage.{stage}"),
                blog_id=blog_id,
                nickname=blogs.get((blog_id,), {}).get("nickname"),
                role=standing.role,
                fee=fee.won if fee else None,
                paid=standing.paid,
                state=standing.state,
                state_text=state_note(standing.state) if standing.state else None,
                task=as_message(task.note, "campaigns.board.task") if task else None,
                due_on=task.day if task else None,
                is_due=bool(task and task.day <= today),
            )
        )
    return sorted(lines, key=lambda line: (STAGES.index(line["stage"]), line["due_on"] or date.max))
