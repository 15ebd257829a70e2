"""Rates of praise and complaint: by topic, brand, period, skin type and kind of writer."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np

from ipsomun.market.topics.markets import TopicMarket
from ipsomun.market.topics.scopes import Scope, text_counts
from scoring.market.rates import Rate
from scoring.market.topic_differences import BrandCounts, Difference
from scoring.market.topic_tally import POLARITIES, STARS, Tally

MOST_PERIODS = 12
# A period is lengthened until the usual one holds this many texts.
TEXTS_A_PERIOD = 30


class Verdicts(NamedTuple):
    """Of the texts in one scope, those that praise a topic and those that complain of it."""

    scope: Scope
    topic: str
    praise: Rate
    complaints: Rate

    def rate(self, polarity: str) -> Rate:
        return self.praise if polarity == "positive" else self.complaints


class BrandLine(NamedTuple):
    scope: Scope
    text_count: int
    low_stars: Rate
    """Of its rated texts."""
    topics: dict[str, Verdicts]


@dataclass(frozen=True)
class Overview:
    scope: Scope
    counts: BrandCounts
    topics: list[Verdicts]
    """Those that anyone speaks of, the most discussed first."""
    standouts: list[Difference]
    rivals: list[Difference]
    """Each rival against our brands."""
    ours: list[str]

    @property
    def brands(self) -> list[str]:
        """Ours, then the most written about, and last the empty name of texts with no brand."""
        sizes = dict(zip(self.counts.brands, self.counts.totals.sum(axis=1).tolist(), strict=True))
        present = (brand for brand, size in sizes.items() if size)
        return sorted(present, key=lambda brand: (not brand, brand not in self.ours, -sizes[brand], brand))

    def leading(self, polarity: str) -> list[Difference]:
        """Where a brand has more than the others, the weightiest first.

        A complaint weighs most where it cost stars. Each topic's first comes before any second.
        """
        higher = [each for each in self.standouts if each.polarity == polarity and each.is_higher]
        higher.sort(key=lambda each: (polarity == "negative" and each.stars == "high", -each.excess))
        firsts = {each.topic: each for each in reversed(higher)}
        return sorted(higher, key=lambda each: firsts[each.topic] is not each)

    def line(self, brand: str) -> BrandLine:
        place, scope = self.counts.brands.index(brand), self.scope.of_brand(brand)
        totals, hits = self.counts.totals[place].tolist(), self.counts.hits[place].sum(axis=0).tolist()
        topics = {
            topic: _verdicts(scope, topic, own, sum(totals))
            for topic, own in zip(self.counts.topics, hits, strict=True)
        }
        rated = sum(totals) - totals[STARS.index("unrated")]
        return BrandLine(scope, sum(totals), Rate(totals[STARS.index("low")], rated), topics)


def overview(market: TopicMarket, scope: Scope) -> Overview:
    """Of every brand, whichever `scope` names."""
    scope = scope._replace(brand="", among="")
    tally = scope.of(market)
    counts = BrandCounts.of(tally)
    hits = counts.hits.sum(axis=(0, 1)).tolist()
    topics = [
        _verdicts(scope, *pair, len(tally)) for pair in zip(tally.topics, hits, strict=True) if any(pair[1])
    ]
    topics.sort(key=lambda line: -line.praise.hits - line.complaints.hits)
    return Overview(scope, counts, topics, counts.standouts(), counts.against(market.ours), market.ours)


def verdicts(market: TopicMarket, scope: Scope, topic: str) -> Verdicts:
    tally = scope.of(market)
    return _verdicts(scope, topic, [int(tally.says(topic, side).sum()) for side in POLARITIES], len(tally))


def by_brand(market: TopicMarket, scope: Scope, topic: str, polarity: str) -> list[Verdicts]:
    """Of every brand, whichever `scope` names. Ours first, then by the least that the rate can be."""
    tally = scope._replace(brand="", among="").of(market)
    lines = _grouped(tally, tally.brand, list(map(scope.of_brand, tally.brands)), topic)
    return sorted(
        lines, key=lambda line: (line.scope.brand not in market.ours, -(line.rate(polarity).low or 0))
    )


def by_writers(market: TopicMarket, scope: Scope, topic: str) -> list[Verdicts]:
    """Whatever their stars, which posts lack."""
    kinds = [writers for writers, count in text_counts(market).items() if count]
    return _present([verdicts(market, scope._replace(writers=kind, stars=""), topic) for kind in kinds])


def by_stars(market: TopicMarket, scope: Scope, topic: str) -> list[Verdicts]:
    tally = scope._replace(stars="").of(market)
    return _grouped(tally, tally.stars, [scope._replace(stars=stars) for stars in STARS], topic)


def by_skin(market: TopicMarket, scope: Scope, topic: str) -> list[Verdicts]:
    """The commonest first. Those who state none are left out."""
    tally = scope.of(market)
    lines = _grouped(tally, tally.skin, [scope._replace(skin=skin) for skin in tally.skins], topic)
    return sorted((line for line in lines if line.scope.skin), key=lambda line: -line.praise.total)


def by_period(market: TopicMarket, scope: Scope, topic: str) -> list[Verdicts]:
    """The last months, quarters or years that have a dated text, the oldest first."""
    tally = scope.of(market)
    tally = tally.take(tally.days > 0)
    days, places = np.unique(tally.days, return_inverse=True)
    months = np.array([day.year * 12 + day.month - 1 for day in map(date.fromordinal, days.tolist())], int)
    for length in (1, 3, 12):
        firsts, period = np.unique(months // length * length, return_inverse=True)
        sizes = np.bincount(period[places])[-MOST_PERIODS:]
        if len(sizes) <= 3 or np.median(sizes) >= TEXTS_A_PERIOD:
            break
    scopes = [
        scope._replace(
            since=max(_first_day(first), scope.since or date.min),
            until=min(_first_day(first + length) - timedelta(days=1), scope.until or date.max),
        )
        for first in firsts.tolist()
    ]
    return _grouped(tally, period[places], scopes, topic)[-MOST_PERIODS:]


def _first_day(month: int) -> date:
    return date(month // 12, month % 12 + 1, 1)


def _grouped(tally: Tally, groups: np.ndarray, scopes: list[Scope], topic: str) -> list[Verdicts]:
    chosen = [*(groups[tally.says(topic, side)] for side in POLARITIES), groups]
    counts = zip(*(np.bincount(each, minlength=len(scopes)).tolist() for each in chosen), strict=True)
    return _present(
        [_verdicts(scope, topic, hits, total) for scope, (*hits, total) in zip(scopes, counts, strict=True)]
    )


def _present(lines: list[Verdicts]) -> list[Verdicts]:
    return [line for line in lines if line.praise.total]


def _verdicts(scope: Scope, topic: str, hits: list[int], total: int) -> Verdicts:
    return Verdicts(scope, topic, Rate(hits[0], total), Rate(hits[1], total))
