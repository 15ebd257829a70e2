"""The set of bloggers with the greatest total score under a budget and a head count."""

import heapq
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp

from scoring.errors import ScoringError

# Whole points make "best" exact: the solver's tolerances are far below one.
POINTS = 10_000
SOLVER_SECONDS = 60


@dataclass(frozen=True)
class Candidate:
    blog_id: str
    score: float
    cost: int

    @property
    def points(self) -> int:
        return round(self.score * POINTS)

    @property
    def merit(self) -> tuple[int, int, str]:
        """Sorts the best first."""
        return -self.points, self.cost, self.blog_id


def best_set(candidates: Sequence[Candidate], budget: int, places: int) -> list[Candidate]:
    """Best first. Of the sets with the greatest total, the cheapest."""
    affordable = [each for each in candidates if each.cost <= budget and each.points > 0]
    ranked = _undominated(sorted(affordable, key=lambda each: each.merit), places)
    if sum(each.cost for each in ranked[:places]) <= budget:
        return ranked[:places]
    points, costs = np.array([each.points for each in ranked]), np.array([each.cost for each in ranked])
    unit = math.gcd(*costs.tolist())
    costs = costs // unit
    limits = [(costs, budget // unit), (np.ones_like(costs), places)]
    best = _minimise(-points, limits)
    cheapest = _minimise(costs, [*limits, (-points, -points[best].sum())])
    return [each for each, is_taken in zip(ranked, cheapest, strict=True) if is_taken]


def _undominated(ranked: list[Candidate], places: int) -> list[Candidate]:
    """Nobody is needed who has `places` rivals no worse and no dearer: one is always free to swap in."""
    kept: list[Candidate] = []
    lowest_costs: list[int] = []
    for candidate in ranked if places else ():
        if len(lowest_costs) < places:
            heapq.heappush(lowest_costs, -candidate.cost)
        elif candidate.cost < -lowest_costs[0]:
            heapq.heapreplace(lowest_costs, -candidate.cost)
        else:
            continue
        kept.append(candidate)
    return kept


def _minimise(objective: np.ndarray, limits: list[tuple[np.ndarray, int]]) -> np.ndarray:
    while True:
        weights, ceilings = np.array([row for row, _ in limits]), np.array([most for _, most in limits])
        result = milp(
            objective,
            constraints=LinearConstraint(weights, ub=ceilings),
            integrality=np.ones_like(objective),
            bounds=Bounds(0, 1),
            options={"mip_rel_gap": 0, "time_limit": SOLVER_SECONDS, "presolve": False},
        )
        if not result.success:
            raise ScoringError(f"No list was proved best in {SOLVER_SECONDS} s. Round the fees, or pin some.")
        taken = result.x > 0.5
        if (weights @ taken <= ceilings).all():
            return taken
        # 0.999999 of a large fee passes the solver's tolerance and not the budget: rule that set out.
        limits = [*limits, (np.where(taken, 1, -1), int(taken.sum()) - 1)]
