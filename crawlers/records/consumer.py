"""Records of brands, people's opinions and the user's own lexicon."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(slots=True, kw_only=True)
class Brand:
    brand: str
    tags: list[str] | None = None
    description: str | None = None
    observed_at: datetime | None = None


@dataclass(slots=True, kw_only=True)
class Opinion:
    """A tweet or other post."""

    user: str
    opinion_id: str
    text: str
    brand: str | None = None
    age: str | None = None
    gender: str | None = None
    written_at: datetime | None = None
    observed_at: datetime | None = None


@dataclass(slots=True, kw_only=True)
class PolarWord:
    word: str
    polarity: float
    observed_at: datetime | None = None


@dataclass(slots=True, kw_only=True)
class WordSense:
    """One line of HowNet's glossary."""

    word: str
    definition: str
    observed_at: datetime | None = None


@dataclass(slots=True, kw_only=True)
class Sememe:
    sememe_id: str
    name: str
    parent_id: str | None = None
    observed_at: datetime | None = None
