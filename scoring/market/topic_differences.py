"""Where a brand's praise and complaints really differ from other brands'.

A file often holds a quota of each star rating, so reviews are only ever compared within one band of stars.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from scoring.market.rates import FEWEST_TEXTS, Rate, real_differences
from scoring.market.topic_tally import POLARITIES, STARS, Tally


class Difference(NamedTuple):
    topic: str
    polarity: str
    stars: str
    brand: str
    rate: Rate
    """The brand's."""
    other: Rate
    """That of all other brands, or ours."""
    chance: float

    @property
    def is_higher(self) -> bool:
        return self.rate.hits * self.other.total > self.other.hits * self.rate.total

    @property
    def favours_brand(self) -> bool:
        return self.is_higher == (self.polarity == "positive")

    @property
    def excess(self) -> float:
        """How many more of the brand's texts say so than would at the other rate."""
        return self.rate.hits - self.rate.total * self.other.hits / self.other.total

    @property
    def ratio(self) -> float | None:
        """The higher rate over the lower; None where that is zero."""
        lower, higher = sorted((self.rate.hits * self.other.total, self.other.hits * self.rate.total))
        return higher / lower if lower else None


@dataclass(frozen=True)
class BrandCounts:
    topics: list[str]
    brands: list[str]
    hits: np.ndarray
    """Brands by `STARS` by topics by `POLARITIES`."""
    totals: np.ndarray
    """Brands by `STARS`."""

    @classmethod
    def of(cls, tally: Tally) -> Self:
        shape = len(tally.brands), len(STARS)
        hits, totals = tally.counts(tally.brand * len(STARS) + tally.stars, shape[0] * shape[1])
        return cls(tally.topics, tally.brands, hits.reshape(*shape, *hits.shape[1:]), totals.reshape(shape))

    def rate(self, brand: str, stars: str, topic: str, polarity: str) -> Rate:
        place = self.brands.index(brand), STARS.index(stars)
        hits = self.hits[(*place, self.topics.index(topic), POLARITIES.index(polarity))]
        return Rate(int(hits), int(self.totals[place]))

    def standouts(self) -> list[Difference]:
        """Each brand against all other known brands, the surest first."""
        known = self._places(filter(None, self.brands))
        hits, totals = self.hits[known], self.totals[known]
        return self._differences(known, hits.sum(axis=0) - hits, totals.sum(axis=0) - totals)

    def against(self, ours: Collection[str]) -> list[Difference]:
        """Each rival against our brands together, the surest first."""
        own = self._places(ours)
        rivals = self._places(brand for brand in self.brands if brand and brand not in ours)
        return self._differences(rivals, self.hits[own].sum(axis=0)[None], self.totals[own].sum(axis=0)[None])

    def opposite(self, found: Difference) -> tuple[str, Rate] | None:
        """Of three brands or more, the one that is most surely below it, if their intervals part."""
        rates = {
            brand: rate
            for brand in self.brands
            if brand
            and (rate := self.rate(brand, found.stars, found.topic, found.polarity)).total >= FEWEST_TEXTS
        }
        if len(rates) < 3:
            return None
        brand = max(rates, key=lambda name: found.rate.lead_over(rates[name]))
        return (brand, rates[brand]) if (rates[brand].high or 0) < (found.rate.low or 0) else None

    def _places(self, brands: Iterable[str]) -> np.ndarray:
        wanted = set(brands)
        return np.flatnonzero([brand in wanted for brand in self.brands])

    def _differences(self, brands: np.ndarray, hits: np.ndarray, totals: np.ndarray) -> list[Difference]:
        """One for a brand, topic and polarity: that of the band of stars in which it is surest."""
        sides = np.broadcast_arrays(
            self.hits[brands], self.totals[brands][..., None, None], hits, totals[..., None, None]
        )
        chances = np.nan_to_num(real_differences(sides[0], sides[1], sides[2], sides[3]), nan=np.inf)
        brand, topic, side = np.nonzero(np.isfinite(chances).any(axis=1))
        places = brand, chances.argmin(axis=1)[brand, topic, side], topic, side
        columns = (*places, *(each[places] for each in (*sides, chances)))
        names = [self.brands[place] for place in brands]
        found = [
            Difference(
                self.topics[topic],
                POLARITIES[side],
                STARS[stars],
                names[brand],
                Rate(*counts[:2]),
                Rate(*counts[2:]),
                chance,
            )
            for brand, stars, topic, side, *counts, chance in zip(
                *(each.tolist() for each in columns), strict=True
            )
        ]
        return sorted(found, key=lambda each: each.chance)
