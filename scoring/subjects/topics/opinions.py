"""What a text says, clause by clause, and how that is stored. Importing this loads no model."""

import json
from typing import Literal, NamedTuple

Polarity = Literal["positive", "negative"]
COMMON_TOPICS = (
    *("price", "delivery", "packaging", "service", "quality", "effect", "ease", "design"),
    *("size", "scent", "taste", "texture", "irritation", "moisture", "noise"),
)


class Subject(NamedTuple):
    """A word that could name a category's own topic."""

    word: str
    role: Literal["named", "judged", "said"]
    """A noun in passing; a noun that something is said of; or a predicate, spelt as a noun (밀려요: 밀림)."""
    head: str = ""
    """The noun that `word` begins with, where it joins one to its predicate (눈이 시려요: 눈시림, 눈)."""


class Opinion(NamedTuple):
    topic: str
    polarity: Polarity
    chance: int
    """Of both together, in percent."""


class Clause(NamedTuple):
    start: int
    end: int
    """Characters of `morphemes.as_parsed(text)`."""
    polarity: Polarity
    chance: int
    """That it holds an opinion of this polarity, in percent."""
    topics: tuple[Opinion, ...]
    """The common ones."""
    subjects: tuple[Subject, ...]


Reading = tuple[Clause, ...]
"""The clauses of one text that praise or complain. Plain ones are left out."""


def pack_reading(reading: Reading) -> bytes:
    return json.dumps(reading, ensure_ascii=False, separators=(",", ":")).encode()


def unpack_reading(packed: bytes) -> Reading:
    return tuple(
        Clause._make((*whole, tuple(map(Opinion._make, topics)), tuple(map(Subject._make, subjects))))
        for *whole, topics, subjects in json.loads(packed)
    )
