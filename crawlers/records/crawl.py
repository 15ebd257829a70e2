"""What a crawl says about itself."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Literal

from crawlers.notes import Note


class Outcome(StrEnum):
    """Why a crawl of one thing ended."""

    FINISHED = "finished"
    CAPPED = "capped"
    DISALLOWED = "disallowed"
    BLOCKED = "blocked"
    SIGN_IN_WANTED = "sign_in_wanted"
    NOT_UNDERSTOOD = "not_understood"
    HIDDEN = "hidden"
    GONE = "gone"
    FAILED = "failed"


MANY_WITH_NO_ANSWER = 3
"""This many things gone or empty, and none read, point to the site rather than to their owners."""

WORST_FIRST = (
    Outcome.BLOCKED,
    Outcome.SIGN_IN_WANTED,
    Outcome.NOT_UNDERSTOOD,
    Outcome.FAILED,
    Outcome.DISALLOWED,
    Outcome.CAPPED,
    # These two are answers, not faults: they are the outcome only where nothing else was read.
    Outcome.FINISHED,
    Outcome.HIDDEN,
    Outcome.GONE,
)


@dataclass(slots=True, kw_only=True)
class CrawlReport:
    """How reading one source ended for one target (a product, a blogger or a shop page)."""

    source: str
    target: str
    ended_at: datetime
    outcome: Outcome
    detail: Note | None = None
    request_count: int = 0
    record_count: int = 0
    fill_rates: dict[str, float] = field(default_factory=dict)
    endings: dict[str, int] = field(default_factory=dict)
    """How many readings, such as of one post, had each outcome."""


@dataclass(slots=True, kw_only=True)
class CrawlProgress:
    """How far the latest crawl for a product has come. The table `crawl_progress` explains the fields."""

    product: str
    state: Literal["running", "finished", "cut_short"]
    is_first: bool
    has_first_list: bool
    request_count: int
    requests_left: int
    seconds_left: int
    found_count: int | None
    read_count: int | None
    deep_searches: dict[str, str]
    observed_at: datetime


@dataclass(slots=True, kw_only=True)
class KeptPage:
    """A reply that no parser understood, kept so that a later parser can try again."""

    url: str
    source: str
    target: str
    content: bytes
    reason: Note
    observed_at: datetime


@dataclass(slots=True, kw_only=True)
class HostPause:
    """A host asked, with Retry-After, to be left alone."""

    host: str
    resume_at: datetime
    observed_at: datetime
