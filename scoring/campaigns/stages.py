"""How far a blogger has come in a campaign, and what the marketer owes them today."""

from datetime import date, timedelta
from typing import Literal, NamedTuple, get_args

from scoring.campaigns.standing import DELIVERED, Standing
from scoring.notes import Note

Stage = Literal["offered", "agreed", "shipped", "posted", "to_fix", "paid", "left"]
STAGES: tuple[Stage, ...] = get_args(Stage)
ANSWER_WITHIN = timedelta(days=3)
REMIND_BEFORE = timedelta(days=2)
_FAULTS = {"needs_fix": "ask_fix", "removed": "ask_restore", "needs_review": "look", "not_found": "look"}


class Task(NamedTuple):
    day: date
    """When it falls due."""
    note: Note


def is_unanswered(standing: Standing, choice: str | None, has_applied: bool) -> bool:
    """Invited, and has said neither yes nor no. Taking the product or a payment, or posting, is a yes."""
    has_answered = standing.agreed or choice or has_applied
    has_acted = standing.shipped_at or standing.post or standing.paid
    return bool(standing.offer) and not (has_answered or has_acted)


def stage_of(standing: Standing, choice: str | None, has_applied: bool) -> Stage | None:
    """None for an applicant who was neither invited nor hired."""
    is_invited = bool(standing.offer)
    has_agreed = bool(standing.agreed) or choice == "pin"
    if standing.role != "hired":
        if standing.role == "dropped" or (is_invited and choice == "ban"):
            return "left"
        return None if not is_invited else "agreed" if has_agreed else "offered"
    if standing.state in _FAULTS:
        return "to_fix"
    if standing.post:
        is_settled = not standing.due and (standing.paid or standing.state in DELIVERED)
        return "paid" if is_settled else "posted"
    if standing.shipped_at:
        return "shipped"
    # Freezing a list can take someone who has not answered yet.
    return "offered" if is_unanswered(standing, choice, has_applied) else "agreed"


def next_task(
    standing: Standing, stage: Stage, offered_on: date | None, deadline: date | None, today: date
) -> Task | None:
    if stage == "offered" and offered_on:
        return Task(offered_on + ANSWER_WITHIN, Note("follow_up", day=offered_on.isoformat()))
    if stage == "agreed":
        return Task(today, Note("ship" if standing.role == "hired" else "put_on_list"))
    if stage == "shipped" and deadline:
        if today > deadline:
            return Task(deadline, Note("chase", days=(today - deadline).days))
        return Task(deadline - REMIND_BEFORE, Note("remind", day=deadline.isoformat()))
    if stage == "to_fix":
        return Task(today, Note(_FAULTS[str(standing.state)]))
    if stage == "posted":
        return Task(today, Note("pay", won=standing.due) if standing.state in DELIVERED else Note("check"))
    return None
