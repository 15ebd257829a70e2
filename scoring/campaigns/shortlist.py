"""A decision on every applicant, with its reason."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from scoring.campaigns.selection import Candidate, best_set
from scoring.campaigns.wording import Note

FEWEST_RESERVES = 5

Applicant = Mapping[str, Any]
"""blog_id, state, choice, score, cost, daily_visitors and is_eligible."""


class Decision(NamedTuple):
    decision: str
    """chosen, reserve or left_out."""
    place: int | None
    why: Note


@dataclass(frozen=True)
class Shortlist:
    decisions: dict[str, Decision]
    problem: Note | None
    """Why the pins cannot all be honoured. Nobody else is then chosen."""
    more: Note | None
    """What the extra money would change."""


def draw_up(
    applicants: Sequence[Applicant], budget: int, places: int, min_visitors: int = 0, extra: int = 0
) -> Shortlist:
    bars = {each["blog_id"]: bar for each in applicants if (bar := _bar(each, min_visitors))}
    open_ = [each for each in applicants if each["blog_id"] not in bars]
    pinned = [_candidate(each) for each in open_ if each["choice"] == "pin"]
    free = sorted(
        (_candidate(each) for each in open_ if each["choice"] != "pin"), key=lambda each: each.merit
    )
    money, room = budget - sum(each.cost for each in pinned), places - len(pinned)
    problem = _problem(applicants, bars, money, room)
    picked = [] if problem else best_set(free, money, room)
    spare = money - sum(each.cost for each in picked)

    decisions = {blog_id: Decision("left_out", None, bar) for blog_id, bar in bars.items()}
    chosen = sorted(pinned + picked, key=lambda each: each.merit)
    for place, each in enumerate(chosen, 1):
        decisions[each.blog_id] = Decision(
            "chosen", place, {"code": "pinned" if each in pinned else "best_set"}
        )
    # A reserve is someone whom the budget could pay after one drop-out.
    most_for_reserve, reserves = spare + max((each.cost for each in chosen), default=-1), 0
    lowest = min(picked, key=lambda each: each.points, default=None)
    for each in (each for each in free if each.blog_id not in decisions):
        why = problem or _why_not(each, lowest, money, spare, is_full=len(picked) == room)
        if each.cost <= most_for_reserve and reserves < max(FEWEST_RESERVES, places // 2) and not problem:
            reserves += 1
            decisions[each.blog_id] = Decision("reserve", reserves, why)
        else:
            decisions[each.blog_id] = Decision("left_out", None, why)
    more = _more(picked, best_set(free, money + extra, room), extra, room) if extra and not problem else None
    return Shortlist(decisions, problem, more)


def _candidate(applicant: Applicant) -> Candidate:
    return Candidate(applicant["blog_id"], applicant["score"] or 0, applicant["cost"])


def _bar(applicant: Applicant, min_visitors: int) -> Note | None:
    """A pin overrules everything but a fee that nobody knows."""
    if applicant["choice"] == "ban":
        return {"code": "banned"}
    if applicant["choice"] != "pin":
        if applicant["score"] is None:
            return {"code": f"state.{applicant['state']}"}
        if not applicant["is_eligible"]:
            return {"code": "ineligible"}
        if min_visitors and applicant["daily_visitors"] is None:
            return {"code": "visitors_unknown", "floor": min_visitors}
        if min_visitors and applicant["daily_visitors"] < min_visitors:
            return {"code": "below_floor", "floor": min_visitors, "visitors": applicant["daily_visitors"]}
    return {"code": "fee_unclear"} if applicant["cost"] is None else None


def _problem(applicants: Sequence[Applicant], bars: dict[str, Note], money: int, room: int) -> Note | None:
    if unpriced := [
        each["blog_id"] for each in applicants if each["choice"] == "pin" and each["blog_id"] in bars
    ]:
        return {"code": "pin_without_fee", "words": unpriced}
    if room < 0:
        return {"code": "too_many_pins", "count": -room}
    return {"code": "pins_over_budget", "won": -money} if money < 0 else None


def _why_not(
    candidate: Candidate, lowest: Candidate | None, money: int, spare: int, *, is_full: bool
) -> Note:
    if candidate.cost > money:
        return {"code": "over_budget", "cost": candidate.cost, "won": money}
    if candidate.points <= 0:
        return {"code": "no_score"}
    if lowest and candidate.points > lowest.points:
        return {"code": "too_costly", "cost": candidate.cost}
    if not is_full:
        return {"code": "budget_spent", "cost": candidate.cost, "won": spare}
    return (
        {"code": "outscored", "score": candidate.score, "lowest": lowest.score}
        if lowest
        else {"code": "all_pinned"}
    )


def _more(now: list[Candidate], then: list[Candidate], extra: int, room: int) -> Note:
    gain = sum(each.score for each in then) - sum(each.score for each in now)
    if sum(each.points for each in then) == sum(each.points for each in now):
        code = "more_buys_nothing_full" if len(now) == room else "more_buys_nothing"
        return {"code": code, "extra": extra, "added": [], "removed": [], "score_gain": 0.0}
    added, removed = (
        [each.blog_id for each in one if each not in other] for one, other in ((then, now), (now, then))
    )
    figures = {"extra": extra, "added": added, "removed": removed, "score_gain": gain}
    return {"code": "more_swaps" if removed else "more_adds"} | figures
