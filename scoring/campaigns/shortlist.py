"""A decision on every applicant, with its reason."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from scoring.campaigns.selection import Candidate, NoSuchSetError, Quota, best_set
from scoring.notes import Note

FEWEST_RESERVES = 5


class Applicant(NamedTuple):
    blog_id: str
    state: str
    choice: str | None
    score: float | None
    cost: int | None
    daily_visitors: float | None
    is_eligible: bool | None
    hold: Mapping[str, Any] | None = None
    rules_met: Sequence[int] = ()


class Decision(NamedTuple):
    decision: str
    """chosen, reserve or left_out."""
    place: int | None
    why: Note


@dataclass(frozen=True)
class Shortlist:
    decisions: dict[str, Decision]
    problem: Note | None
    """Why the pins or quotas cannot all be honoured. Nobody else is then chosen."""
    more: Note | None
    """What the extra money would change."""


def draw_up(
    applicants: Sequence[Applicant],
    budget: int,
    places: int,
    min_visitors: int = 0,
    extra: int = 0,
    quotas: Sequence[Quota] = (),
) -> Shortlist:
    bars = {each.blog_id: bar for each in applicants if (bar := _bar(each, min_visitors))}
    open_ = [each for each in applicants if each.blog_id not in bars]
    groups = frozenset(quota.group for quota in quotas)
    pinned = [_candidate(each, groups) for each in open_ if each.choice == "pin"]
    free = [_candidate(each, groups) for each in open_ if each.choice != "pin"]
    free.sort(key=lambda each: each.merit)
    # Pins count toward a quota, and may pass it.
    quotas = [
        quota._replace(size=max(quota.size - sum(quota.group in each.groups for each in pinned), 0))
        for quota in quotas
    ]
    money, room = budget - sum(each.cost for each in pinned), places - len(pinned)
    problem = _problem(applicants, bars, money, room)
    try:
        picked = [] if problem else best_set(free, money, room, quotas)
    except NoSuchSetError:
        picked, problem = [], _unmet(quotas, free)
    tight = [quota for quota in quotas if not quota.room(picked)]
    spare = money - sum(each.cost for each in picked)

    decisions = {blog_id: Decision("left_out", None, bar) for blog_id, bar in bars.items()}
    chosen = sorted(pinned + picked, key=lambda each: each.merit)
    for place, each in enumerate(chosen, 1):
        decisions[each.blog_id] = Decision("chosen", place, Note("pinned" if each in pinned else "best_set"))
    # A reserve is someone whom the budget could pay after one drop-out.
    most_for_reserve, reserves = spare + max((each.cost for each in chosen), default=-1), 0
    lowest = min(picked, key=lambda each: each.points, default=None)
    for each in (each for each in free if each.blog_id not in decisions):
        why = problem or _by_quota(each, lowest, tight, money)
        why = why or _why_not(each, lowest, money, spare, is_full=len(picked) == room)
        if each.cost <= most_for_reserve and reserves < max(FEWEST_RESERVES, places // 2) and not problem:
            reserves += 1
            decisions[each.blog_id] = Decision("reserve", reserves, why)
        else:
            decisions[each.blog_id] = Decision("left_out", None, why)
    more = None
    if extra and not problem:
        more = _more(picked, best_set(free, money + extra, room, quotas), extra, room)
    return Shortlist(decisions, problem, more)


def _candidate(applicant: Applicant, groups: frozenset[int]) -> Candidate:
    own = groups.intersection(applicant.rules_met)
    return Candidate(applicant.blog_id, applicant.score or 0, applicant.cost or 0, own)


def _unmet(quotas: Sequence[Quota], free: list[Candidate]) -> Note:
    for quota in quotas:
        if quota.is_floor and (room := quota.room(free)) < 0:
            return Note("quota_short", rule=quota.name, count=-room)
    return Note("quotas_unmet", rules=[quota.name for quota in quotas])


def _by_quota(candidate: Candidate, lowest: Candidate | None, tight: list[Quota], money: int) -> Note | None:
    """Where a quota that has no slack stands between them and the list."""
    if candidate.cost > money or candidate.points <= 0:
        return None
    for quota in tight:
        if quota.group in candidate.groups:
            if not quota.is_floor:
                return Note("quota_full", rule=quota.name)
        elif quota.is_floor and lowest and quota.group in lowest.groups and candidate.points > lowest.points:
            return Note("quota_kept", rule=quota.name)
    return None


def _bar(applicant: Applicant, min_visitors: int) -> Note | None:
    """A pin overrules everything but a fee that nobody knows."""
    if applicant.choice == "ban":
        return Note("banned")
    if applicant.choice != "pin":
        if applicant.score is None:
            return Note(f"state.{applicant.state}")
        if not applicant.is_eligible:
            return Note("ineligible")
        if hold := applicant.hold:
            return Note(hold["code"], **{name: value for name, value in hold.items() if name != "code"})
        if (visitors := applicant.daily_visitors) is None:
            if min_visitors:
                return Note("visitors_unknown", floor=min_visitors)
        elif visitors < min_visitors:
            return Note("below_floor", floor=min_visitors, visitors=visitors)
    return Note("fee_unclear") if applicant.cost is None else None


def _problem(applicants: Sequence[Applicant], bars: dict[str, Note], money: int, room: int) -> Note | None:
    if unpriced := [each.blog_id for each in applicants if each.choice == "pin" and each.blog_id in bars]:
        return Note("pin_without_fee", words=unpriced)
    if room < 0:
        return Note("too_many_pins", count=-room)
    return Note("pins_over_budget", won=-money) if money < 0 else None


def _why_not(
    candidate: Candidate, lowest: Candidate | None, money: int, spare: int, *, is_full: bool
) -> Note:
    if candidate.cost > money:
        return Note("over_budget", cost=candidate.cost, won=money)
    if candidate.points <= 0:
        return Note("no_score")
    if lowest and candidate.points > lowest.points:
        return Note("too_costly", cost=candidate.cost)
    if not is_full:
        return Note("budget_spent", cost=candidate.cost, won=spare)
    return Note("outscored", score=candidate.score, lowest=lowest.score) if lowest else Note("all_pinned")


def _more(now: list[Candidate], then: list[Candidate], extra: int, room: int) -> Note:
    if sum(each.points for each in then) == sum(each.points for each in now):
        return Note("more_buys_nothing_full" if len(now) == room else "more_buys_nothing", extra=extra)
    gain = sum(each.score for each in then) - sum(each.score for each in now)
    kept = set(now) & set(then)
    added = [each.blog_id for each in then if each not in kept]
    removed = [each.blog_id for each in now if each not in kept]
    code = "more_swaps" if removed else "more_adds"
    return Note(code, extra=extra, added=added, removed=removed, score_gain=gain)
