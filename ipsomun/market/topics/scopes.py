"""Which of a product's texts a figure is about. A figure and its list share one scope, and so one count."""

from datetime import date
from typing import Literal, NamedTuple

import numpy as np

from ipsomun.errors import UserError
from ipsomun.market.topics.markets import TopicMarket
from scoring.market.topic_tally import STARS, Tally, Writers

Stars = Literal["", "low", "middle", "high", "unrated"]
Among = Literal["", "ours", "others", "unnamed"]


class Scope(NamedTuple):
    writers: Writers
    stars: str = ""
    brand: str = ""
    among: str = ""
    """`ours`; `others`, which is every known brand but `brand`; or `unnamed`, the texts with none."""
    skin: str = ""
    since: date | None = None
    until: date | None = None

    def of(self, market: TopicMarket) -> Tally:
        tally = market.tally
        is_kept = (tally.writers == list(Writers).index(self.writers)) & tally.is_within(
            self.since, self.until
        )
        if self.stars:
            is_kept &= tally.stars == STARS.index(self.stars)
        if self.skin:
            is_kept &= tally.skin == (tally.skins.index(self.skin) if self.skin in tally.skins else -1)
        if self.among == "others":
            is_kept &= ~tally.is_of([self.brand, ""])
        elif self.among or self.brand:
            is_kept &= tally.is_of({"ours": market.ours, "unnamed": [""]}.get(self.among, [self.brand]))
        return tally.take(is_kept)

    def of_brand(self, brand: str) -> "Scope":
        return self._replace(brand=brand, among="" if brand else "unnamed")


def check_period(since: date | None, until: date | None) -> None:
    if since and until and since > until:
        raise UserError("topics.backward_period", since=since.isoformat(), until=until.isoformat())


def text_counts(market: TopicMarket) -> dict[Writers, int]:
    return dict(zip(Writers, np.bincount(market.tally.writers, minlength=len(Writers)).tolist(), strict=True))


def usual_writers(market: TopicMarket) -> Writers:
    """Buyers, or else the first kind of writer that it has."""
    return next((writers for writers, count in text_counts(market).items() if count), Writers.BOUGHT)
