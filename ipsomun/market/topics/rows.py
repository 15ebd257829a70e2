"""The figures as flat rows, for commands and workbooks."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date, datetime
from typing import Any, TypedDict

from ipsomun.market.topics.evidence import Opinionated
from ipsomun.market.topics.figures import Overview, Verdicts
from ipsomun.messages.wording import Wording
from scoring.market.topic_differences import Difference
from scoring.market.topic_tally import POLARITIES

_TERMS = ("topic", "polarity", "writers", "stars")


class RateRow(TypedDict):
    brand: str | None
    topic: str
    polarity: str
    writers: str
    stars: str | None
    skin_type: str | None
    since: date | None
    until: date | None
    count: int
    text_count: int
    rate: float | None
    rate_low: float | None
    rate_high: float | None


class DifferenceRow(TypedDict):
    brand: str
    topic: str
    polarity: str
    stars: str
    count: int
    text_count: int
    rate: float | None
    other_count: int
    other_text_count: int
    other_rate: float | None
    favours_brand: bool
    p_value: float


class QuoteRow(TypedDict):
    brand: str | None
    topic: str
    polarity: str
    quote: str
    written_at: datetime | None
    rating: float | None
    skin_type: str | None
    title: str | None
    address: str | None


def rate_rows(lines: list[Verdicts]) -> list[RateRow]:
    return [
        RateRow(
            brand=line.scope.brand or None,
            topic=line.topic,
            polarity=polarity,
            writers=line.scope.writers.value,
            stars=line.scope.stars or None,
            skin_type=line.scope.skin or None,
            since=line.scope.since,
            until=line.scope.until,
            count=rate.hits,
            text_count=rate.total,
            rate=_rounded(rate.share),
            rate_low=_rounded(rate.low),
            rate_high=_rounded(rate.high),
        )
        for line in lines
        for polarity, rate in zip(POLARITIES, (line.praise, line.complaints), strict=True)
    ]


def brand_rates(found: Overview) -> list[Verdicts]:
    """Each brand by each topic that anyone speaks of."""
    return [line.topics[each.topic] for line in map(found.line, found.brands) for each in found.topics]


def difference_rows(differences: list[Difference]) -> list[DifferenceRow]:
    return [
        DifferenceRow(
            brand=each.brand,
            topic=each.topic,
            polarity=each.polarity,
            stars=each.stars,
            count=each.rate.hits,
            text_count=each.rate.total,
            rate=_rounded(each.rate.share),
            other_count=each.other.hits,
            other_text_count=each.other.total,
            other_rate=_rounded(each.other.share),
            favours_brand=each.favours_brand,
            p_value=float(f"{each.chance:.2g}"),
        )
        for each in differences
    ]


def quote_rows(texts: list[Opinionated], topic: str = "", polarity: str = "") -> list[QuoteRow]:
    return [
        QuoteRow(
            brand=text.brand,
            topic=each.topic,
            polarity=each.polarity,
            quote=each.quote,
            written_at=text.written_at,
            rating=text.rating,
            skin_type=text.skin_type,
            title=text.title,
            address=text.blog_id and f"https://blog.naver.com/{text.blog_id}/{text.log_no}",
        )
        for text in texts
        for each in text.said(topic, polarity)
    ]


def worded(rows: Iterable[Mapping[str, Any]], say: Wording) -> Iterator[dict[str, Any]]:
    for row in rows:
        terms = {name: say.term(f"topics.{name}", row[name]) for name in _TERMS if row.get(name)}
        if "favours_brand" in row:
            terms["favours_brand"] = say("topics.better" if row["favours_brand"] else "topics.worse")
        yield {**row, **terms}


def _rounded(share: float | None) -> float | None:
    return None if share is None else round(share, 4)
