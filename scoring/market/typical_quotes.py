"""The few clauses that best stand for many."""

from collections import Counter
from collections.abc import Mapping
from math import sqrt
from statistics import median_low

from scoring.text.normalise import squeezed

TELLING_LENGTH = 25
"""A shorter clause is a scrap, and a longer one speaks of other things too."""


def typical_quotes(chances: Mapping[str, int], count: int) -> list[str]:
    """Of the surer half, those that share most of their wording with the others. A misreading is rare."""
    pairs = {quote: _letter_pairs(quote) for quote in chances}
    spread = Counter(pair for own in pairs.values() for pair in own)
    middle = median_low(chances.values()) if chances else 0

    def merit(quote: str) -> tuple[bool, float, int]:
        shared = sum(sqrt(spread[pair] - 1) for pair in pairs[quote])
        size = len(pairs[quote]) + abs(len(quote) - TELLING_LENGTH) + 1
        return chances[quote] >= middle, chances[quote] * (shared + 1) / size, chances[quote]

    return sorted(sorted(chances), key=merit, reverse=True)[:count]


def _letter_pairs(quote: str) -> set[str]:
    letters = squeezed(quote)
    return set(map(str.__add__, letters, letters[1:]))
