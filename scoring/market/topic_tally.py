"""A product's texts as arrays, from which any rate is counted at once."""

import io
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from datetime import date, datetime
from enum import StrEnum
from typing import NamedTuple, Self

import numpy as np

POLARITIES = ("positive", "negative")
STARS = ("low", "middle", "high", "unrated")
"""One or two stars, three, four or five, and none."""
OF_THE_SHOP = ("delivery", "service")
"""Topics that say nothing of the product itself."""
_MOST_TOPICS = 64


class Writers(StrEnum):
    BOUGHT = "bought"
    TRIAL = "trial"
    UNPAID = "unpaid"
    PAID = "paid"


class CountedText(NamedTuple):
    source: str
    text_key: int
    brand: str | None
    written_at: datetime | None
    is_paid: bool
    rating: float | None = None
    skin_type: str | None = None
    shop: str | None = None
    review_id: str | None = None
    blog_id: str | None = None
    log_no: str | None = None


@dataclass(frozen=True)
class Tally:
    """Each array has an entry for each text, the newest first. An empty name is an unknown brand or skin."""

    topics: list[str]
    brands: list[str]
    skins: list[str]
    row_keys: np.ndarray
    writers: np.ndarray
    brand: np.ndarray
    skin: np.ndarray
    stars: np.ndarray
    days: np.ndarray
    opinions: np.ndarray
    """Texts by `POLARITIES`, with a bit for each topic."""

    @classmethod
    def of(
        cls, texts: dict[int, CountedText], topics: Sequence[str], opinions: Iterable[tuple[int, str, str]]
    ) -> Self:
        """`texts` by their row keys. An opinion is a text's key, a topic and a polarity."""
        bits = {topic: 1 << place for place, topic in enumerate(topics[:_MOST_TOPICS])}
        held: dict[str, dict[int, int]] = {polarity: {} for polarity in POLARITIES}
        for text_key, topic, polarity in opinions:
            held[polarity][text_key] = held[polarity].get(text_key, 0) | bits.get(topic, 0)
        rows = list(texts.values())
        brands, brand = _coded([text.brand for text in rows])
        skins, skin = _coded([text.skin_type for text in rows])
        ratings = np.array([text.rating for text in rows], float)
        days = np.array([text.written_at.toordinal() if text.written_at else 0 for text in rows], np.int32)
        tally = cls(
            list(bits),
            brands,
            skins,
            row_keys=np.array(list(texts), np.int64),
            writers=np.array([2 * (text.source == "post") + text.is_paid for text in rows], np.int8),
            brand=brand,
            skin=skin,
            stars=np.select([ratings < 2.5, ratings < 3.5, ratings >= 3.5], [0, 1, 2], 3).astype(np.int8),
            days=days,
            opinions=np.array(
                [[held[polarity].get(text.text_key, 0) for text in rows] for polarity in POLARITIES],
                np.uint64,
            ).T,
        )
        return tally.take(np.lexsort((tally.row_keys, -days)))

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        stream = io.BytesIO(packed)
        names = json.loads(stream.readline())
        return cls(*names, *(np.load(stream) for _ in _ARRAYS))

    def pack(self) -> bytes:
        stream = io.BytesIO()
        stream.write(json.dumps([self.topics, self.brands, self.skins]).encode() + b"\n")
        for name in _ARRAYS:
            np.save(stream, getattr(self, name))
        return stream.getvalue()

    def __len__(self) -> int:
        return len(self.row_keys)

    def take(self, chosen: np.ndarray) -> Self:
        places = np.flatnonzero(chosen) if chosen.dtype == bool else chosen
        return replace(self, **{name: getattr(self, name).take(places, axis=0) for name in _ARRAYS})

    def by(self, writers: Writers) -> Self:
        return self.take(self.writers == list(Writers).index(writers))

    def is_of(self, brands: Iterable[str]) -> np.ndarray:
        wanted = set(brands)
        return np.array([name in wanted for name in self.brands], bool)[self.brand]

    def is_within(self, since: date | None, until: date | None) -> np.ndarray:
        """Both days count. With any limit, an undated text is outside it."""
        if not (since or until):
            return np.ones(len(self), bool)
        return (self.days >= (since or date.min).toordinal()) & (self.days <= (until or date.max).toordinal())

    def says(self, topic: str, polarity: str | None = None) -> np.ndarray:
        if topic not in self.topics:
            return np.zeros(len(self), bool)
        praise, complaints = self.opinions.T
        said = {"positive": praise, "negative": complaints}.get(polarity or "", praise | complaints)
        return (said & np.uint64(1 << self.topics.index(topic))) != 0

    def counts(self, groups: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
        """Groups by topics by `POLARITIES`: the texts that say so. And each group's texts."""
        hits = np.zeros((size, len(self.topics), len(POLARITIES)), np.int64)
        for side in range(len(POLARITIES)):
            speaking = np.flatnonzero(self.opinions[:, side])
            said, own = self.opinions[speaking, side], groups[speaking]
            for place in range(len(self.topics)):
                hits[:, place, side] = np.bincount(own[(said & np.uint64(1 << place)) != 0], minlength=size)
        return hits, np.bincount(groups, minlength=size)


_ARRAYS = [field.name for field in fields(Tally)[3:]]


def _coded(values: Sequence[str | None]) -> tuple[list[str], np.ndarray]:
    places = {name: place for place, name in enumerate(sorted({value or "" for value in values}))}
    return list(places), np.array([places[value or ""] for value in values], np.int32)
