"""The set of bloggers with the greatest total score under a budget, a head count and quotas."""

import ctypes
import heapq
import math
import os
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, linprog, milp

from scoring.errors import ScoringError
from scoring.notes import Note

# Whole points make "best" exact: the solver's tolerances are far below one.
POINTS = 10_000
SOLVER_SECONDS = 60
FIRST_REACH = 50
_INFEASIBLE = 2
_STDOUT_LOCK = threading.Lock()


@dataclass(frozen=True)
class Candidate:
    blog_id: str
    score: float
    cost: int
    groups: frozenset[int] = frozenset()

    @property
    def points(self) -> int:
        return round(self.score * POINTS)

    @property
    def merit(self) -> tuple[int, int, str]:
        """Sorts the best first."""
        return -self.points, self.cost, self.blog_id


class Quota(NamedTuple):
    """At least, or at most, so many of a group."""

    group: int
    is_floor: bool
    size: int
    name: Note

    def room(self, taken: Sequence[Candidate]) -> int:
        """Below zero, they break it."""
        count = sum(self.group in each.groups for each in taken)
        return count - self.size if self.is_floor else self.size - count


class NoSuchSetError(Exception):
    """The floors cannot be met."""


def best_set(
    candidates: Sequence[Candidate], budget: int, places: int, quotas: Sequence[Quota] = ()
) -> list[Candidate]:
    """Best first. Of the sets with the greatest total, the cheapest."""
    affordable = [each for each in candidates if each.cost <= budget and each.points > 0]
    ranked = _undominated(sorted(affordable, key=lambda each: each.merit), places)
    top = ranked[:places]
    if sum(each.cost for each in top) <= budget and all(quota.room(top) >= 0 for quota in quotas):
        return top
    if not ranked:
        raise NoSuchSetError
    points, costs = np.array([each.points for each in ranked]), np.array([each.cost for each in ranked])
    unit = math.gcd(*costs.tolist()) or 1
    weights, ceilings = np.array([costs // unit, np.ones_like(costs)]), np.array([budget // unit, places])
    for quota in quotas:
        sign = -1 if quota.is_floor else 1
        weights = np.vstack([weights, [sign * (quota.group in each.groups) for each in ranked]])
        ceilings = np.append(ceilings, sign * quota.size)
    taken = _best_and_cheapest(points, weights, ceilings)
    return [each for each, is_taken in zip(ranked, taken, strict=True) if is_taken]


def _best_and_cheapest(points: np.ndarray, weights: np.ndarray, ceilings: np.ndarray) -> np.ndarray:
    """Only close calls go to the solver.

    At any prices for money, places and quotas, no set scores more than `bound`, less the gain of each
    candidate whom it takes or leaves against that gain's sign. So a gain beyond the best set's shortfall
    decides.
    """
    relaxed = linprog(-points, A_ub=weights, b_ub=ceilings, bounds=(0, 1))
    if relaxed.status == _INFEASIBLE:
        raise NoSuchSetError
    prices = (-relaxed.ineqlin.marginals).clip(0)
    gains = points - prices @ weights
    bound = prices @ ceilings + gains.clip(0).sum()
    reach = np.abs(gains).min() + FIRST_REACH
    while True:
        close, taken = np.abs(gains) <= reach, gains > reach
        left = ceilings - weights[:, taken].sum(axis=1)
        try:
            total = points[close][_minimise(-points[close], weights[:, close], left)].sum()
        except NoSuchSetError:
            if close.all():
                raise
            # A quota may need someone who is not a close call.
            reach *= 4
            continue
        shortfall = bound - points[taken].sum() - total + 1
        if shortfall <= reach:
            break
        reach = shortfall
    as_good = np.vstack([weights[:, close], -points[close]]), np.append(left, -total)
    taken[close] = _minimise(weights[0, close], *as_good)
    return taken


def _undominated(ranked: list[Candidate], places: int) -> list[Candidate]:
    """Nobody is needed who has `places` rivals no worse and no dearer: one is always free to swap in.

    Rivals are of the same groups. Among thousands of applicants this spares the solver seconds.
    """
    kept: list[Candidate] = []
    by_groups: dict[frozenset[int], list[int]] = defaultdict(list)
    for candidate in ranked if places else ():
        lowest_costs = by_groups[candidate.groups]
        if len(lowest_costs) < places:
            heapq.heappush(lowest_costs, -candidate.cost)
        elif candidate.cost < -lowest_costs[0]:
            heapq.heapreplace(lowest_costs, -candidate.cost)
        else:
            continue
        kept.append(candidate)
    return kept


def _minimise(objective: np.ndarray, weights: np.ndarray, ceilings: np.ndarray) -> np.ndarray:
    """Who is taken."""
    while True:
        with _printing_to_stderr():
            result = milp(
                objective,
                constraints=LinearConstraint(weights, ub=ceilings),
                integrality=1,
                bounds=Bounds(0, 1),
                options={"mip_rel_gap": 0, "time_limit": SOLVER_SECONDS, "presolve": False},
            )
        if result.status == _INFEASIBLE:
            raise NoSuchSetError
        if not result.success:
            raise ScoringError("campaigns.shortlist.unproved", seconds=SOLVER_SECONDS)
        picked = result.x > 0.5
        if (weights @ picked <= ceilings).all():
            return picked
        # 0.999999 of a large fee passes the solver's tolerance and not the budget: rule that set out.
        weights = np.vstack([weights, np.where(picked, 1, -1)])
        ceilings = np.append(ceilings, picked.sum() - 1)


@contextmanager
def _printing_to_stderr() -> Iterator[None]:
    """HiGHS sometimes prints a debugging line from C, whatever its options say, which would spoil a CSV."""
    with _STDOUT_LOCK:
        stdout = os.dup(1)
        os.dup2(2, 1)
        try:
            yield
        finally:
            ctypes.CDLL(None).fflush(None)
            os.dup2(stdout, 1)
            os.close(stdout)
