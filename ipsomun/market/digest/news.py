"""What a digest is made of."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Literal, NamedTuple, Self, get_args

from ipsomun.market.positions.readings import Search
from ipsomun.market.topics.scopes import Scope
from scoring.notes import Note

Kind = Literal["wave", "negative_posts", "complaints", "search", "new_bloggers", "due"]
KINDS: tuple[Kind, ...] = get_args(Kind)
FRESH_WITHIN = timedelta(days=2)
"""Data that stops earlier than this before a week's end does not speak for the week."""


class Week(NamedTuple):
    """Both days count."""

    since: date
    until: date

    @classmethod
    def ending(cls, until: date) -> Self:
        return cls(until - timedelta(days=6), until)

    @classmethod
    def last_finished(cls, today: date) -> Self:
        """From Monday to Sunday."""
        return cls.ending(today - timedelta(days=today.isoweekday()))

    def is_covered_by(self, last_read: date) -> bool:
        return last_read >= self.until - FRESH_WITHIN


class Detail(NamedTuple):
    """One post, review or blogger behind a piece of news."""

    text: Note
    blog_id: str | None = None
    log_no: str | None = None


@dataclass(frozen=True)
class News:
    kind: Kind
    text: Note
    details: list[Detail]
    count: int | None = None
    """Where the details are only a sample."""
    scope: Scope | None = None
    search: Search | None = None
    brand: str | None = None
    period: tuple[date, date] | None = None
    topic: str | None = None
    campaign: str | None = None


@dataclass
class Findings:
    """What one source says of a week."""

    news: list[News] = field(default_factory=list)
    read: list[Note] = field(default_factory=list)
    """What is fresh enough to speak for the week."""
    gaps: list[Note] = field(default_factory=list)
    """What is followed, but is not that fresh."""
    hints: list[Note] = field(default_factory=list)
    """What is not followed."""
