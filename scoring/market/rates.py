"""Rates, their intervals, and which of many differences are more than chance."""

from typing import NamedTuple

import numpy as np
from scipy import special

Z_95 = 1.96
FALSE_DISCOVERY_RATE = 0.05
FEWEST_TEXTS = 10
FEWEST_MENTIONS = 5
LEAST_RATIO = 1.5


class Rate(NamedTuple):
    hits: int
    total: int

    @property
    def share(self) -> float | None:
        return self.hits / self.total if self.total else None

    @property
    def low(self) -> float | None:
        return self._bound(-1)

    @property
    def high(self) -> float | None:
        return self._bound(1)

    def lead_over(self, other: "Rate") -> float:
        """The difference in standard errors."""
        both = (self.hits + other.hits) / (self.total + other.total)
        error = (both * (1 - both) * (1 / self.total + 1 / other.total)) ** 0.5
        return (self.hits / self.total - other.hits / other.total) / error if error else 0.0

    def _bound(self, side: int) -> float | None:
        """Wilson's 95% interval."""
        if not self.total:
            return None
        spread = Z_95 * (self.hits * (1 - self.hits / self.total) + Z_95**2 / 4) ** 0.5
        return min(max((self.hits + Z_95**2 / 2 + side * spread) / (self.total + Z_95**2), 0.0), 1.0)


def real_differences(
    hits: np.ndarray,
    totals: np.ndarray,
    other_hits: np.ndarray,
    other_totals: np.ndarray,
    fewest_texts: int = FEWEST_TEXTS,
) -> np.ndarray:
    """For each pair of rates, the p-value of their difference; NaN unless it is both large and real.

    Fisher's exact test, on both sides. All pairs with enough texts are one family, in which Benjamini and
    Hochberg's rule keeps the share of false findings to `FALSE_DISCOVERY_RATE`.
    """
    a, n, b, m = np.broadcast_arrays(hits, totals, other_hits, other_totals)
    is_tested = (np.minimum(n, m) >= fewest_texts) & (a + b >= FEWEST_MENTIONS)
    is_large = is_tested & (np.maximum(a * m, b * n) >= LEAST_RATIO * np.minimum(a * m, b * n))
    is_higher = a * m > b * n
    sides = [np.where(is_higher, own, other)[is_large] for own, other in ((a, b), (n, m), (b, a), (m, n))]
    chances = np.full(a.shape, np.nan)
    chances[is_large] = np.minimum(2 * _upper_tail(*sides), 1)
    ordered = np.sort(chances[is_large])
    passed = ordered[ordered * is_tested.sum() <= FALSE_DISCOVERY_RATE * np.arange(1, len(ordered) + 1)]
    return np.where(chances <= passed.max(initial=-1), chances, np.nan)


def _upper_tail(a: np.ndarray, n: np.ndarray, b: np.ndarray, m: np.ndarray) -> np.ndarray:
    """The hypergeometric chance of `a` or more, where a/n is the higher rate, so terms only shrink."""
    term = np.exp(_log_ways(n, a) + _log_ways(m, b) - _log_ways(n + m, a + b))
    tail, step = term.copy(), 0
    while (term > 1e-9 * tail).any():
        term = term * (n - a - step) * (b - step) / ((a + step + 1) * (m - b + step + 1))
        tail, step = tail + term, step + 1
    return tail


def _log_ways(total: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    return -np.log1p(total) - special.betaln(total - chosen + 1, chosen + 1)
