"""A blogger's score, guessed from what has been seen of them. It decides what is read, never a rank.

The guess has the shape of the default ranking method: reach, less discounts for the subject and for silence.
Its constants were set on the corpus's searches, apart from those that benchmarks/first_crawl.py measures.
"""

import math
import re
from collections.abc import Iterable, Sequence
from datetime import timedelta
from statistics import NormalDist, fmean
from typing import NamedTuple

from crawlers.naver_blog.plan import KnownBlog, KnownPost


class Part(NamedTuple):
    """A part of reach, as the logarithm of a count."""

    weight: float
    usual: float
    usual_spread: float


PARTS = {
    "visitors": Part(0.25, 5.6, 1.6),
    "likes": Part(0.21, 2.3, 1.2),
    "comments": Part(0.17, 1.3, 1.1),
    "neighbours": Part(0.07, 6.5, 1.5),
}
AVERAGE_WRITING, STEEPNESS = 0.15, 1.3
RECENT_POSTS = 5
# A search's own norms count in full once it has shown many more bloggers than this.
PRIOR_BLOGGERS = 20
# How far one part of reach foretells another.
CORRELATION = 0.5
# The spread of what only analysis shows, such as the writing, and of a part of reach that is unknown.
UNSEEN_SPREAD, PART_SPREAD = 0.05, 0.18
# How much of a post on the product it is, if its title has all of a name's words, some or none.
NAMED, PARTLY_NAMED, UNNAMED = 0.95, 0.5, 0.2
HALF_FIT_EVIDENCE, STRANGER_SHARE, FRESH_YEARS = 0.43, 0.25, 2
DORMANT_AFTER, DORMANT_HALF_LIFE, LEAST_ACTIVITY = timedelta(days=90), timedelta(days=270), 0.5
# What silence is expected to cost a blog whose list is unread and whose hit is a year old.
RISK_OF_SILENCE = 0.08
TITLE_SHOWN = 40
_SYMBOL = re.compile(r"[^\w\s]")


class Estimate(NamedTuple):
    score: float
    spread: float


class Signs(NamedTuple):
    """All that an estimate rests on."""

    figures: dict[str, float]
    showing: float
    kept_share: float


def evidence_of(title: str | None, names: Iterable[str]) -> float:
    if not title:
        return PARTLY_NAMED
    letters = "".join(title.lower().split())
    named = [[word in letters for word in name.lower().split()] for name in names]
    return NAMED if any(map(all, named)) else PARTLY_NAMED if any(map(any, named)) else UNNAMED


def figures_of(blog: KnownBlog, hits: Sequence[KnownPost]) -> dict[str, float]:
    """Each known part of reach. Likes and comments are those of the hits and of the latest posts together."""
    latest = [blog.posts[number] for number in blog.latest(RECENT_POSTS)]
    counts: dict[str, list[list[float | None]]] = {
        "visitors": [[blog.daily_visitors]],
        "neighbours": [[blog.neighbor_count]],
        "likes": [[post.like_count for post in posts] for posts in (hits, latest)],
        "comments": [[post.comment_count for post in posts] for posts in (hits, latest)],
    }
    figures = {}
    for name, groups in counts.items():
        logs = [[math.log1p(max(count, 0)) for count in group if count is not None] for group in groups]
        if any(logs):
            figures[name] = fmean(fmean(group) for group in logs if group)
    return figures


def showing_of(titles: Sequence[str], best_position: int, years: float) -> float:
    """What results say of reach without any count, in standard deviations. Only differences mean anything.

    Well-read bloggers are found early, often and long after they wrote, and their titles fill the line that a
    search shows with plain words.
    """
    styles = [
        0.04 * min(len(title), TITLE_SHOWN)
        - 0.05 * min(len(title[TITLE_SHOWN:]), 10)
        - 0.35 * title.startswith("[")
        - 0.17 * min(len(_SYMBOL.findall(title)), 4)
        for title in titles
    ]
    return (
        fmean(styles) + 0.15 * math.log(len(titles) / best_position) + 0.2 * math.log(min(years, 1.5) + 0.1)
    )


def kept_share(blog: KnownBlog, evidence: float, years: float) -> float:
    """What the discounts leave. `years` is the age of their newest hit."""
    fit = evidence / (evidence + HALF_FIT_EVIDENCE) * 0.5 ** max(years / FRESH_YEARS - 1, 0)
    dates = [post.posted_at for post in blog.posts.values() if post.posted_at]
    if blog.visited_at and dates:
        overdue = max(blog.visited_at - max(dates) - DORMANT_AFTER, timedelta())
        activity = max(0.5 ** (overdue / DORMANT_HALF_LIFE), LEAST_ACTIVITY)
    else:
        activity = 1 - RISK_OF_SILENCE * min(years, 1)
    return float((STRANGER_SHARE + (1 - STRANGER_SHARE) * fit) * activity)


class Norms:
    """What is usual among the bloggers that a search found."""

    def __init__(self, bloggers: Sequence[Signs]) -> None:
        self._showing = fmean([signs.showing for signs in bloggers] or [0])
        self._curves = {}
        for name, part in PARTS.items():
            known = [signs.figures[name] for signs in bloggers if name in signs.figures]
            count = len(known) + PRIOR_BLOGGERS
            mean = (sum(known) + PRIOR_BLOGGERS * part.usual) / count
            squares = sum((value - mean) ** 2 for value in known) + PRIOR_BLOGGERS * part.usual_spread**2
            self._curves[name] = mean, math.sqrt(squares / count)

    def estimate(self, signs: Signs) -> Estimate:
        standing = {
            name: (signs.figures[name] - mean) / spread
            for name, (mean, spread) in self._curves.items()
            if name in signs.figures
        }
        shown, known = signs.showing - self._showing, len(standing)
        trust = CORRELATION / (1 + CORRELATION * (known - 1))
        foretold = shown + trust * (sum(standing.values()) - known * shown)
        score = AVERAGE_WRITING + sum(
            part.weight / (1 + math.exp(-STEEPNESS * standing.get(name, foretold)))
            for name, part in PARTS.items()
        )
        unknown = sum(part.weight for name, part in PARTS.items() if name not in standing)
        spread = math.hypot(UNSEEN_SPREAD, PART_SPREAD * unknown)
        return Estimate(score * signs.kept_share, spread * signs.kept_share)


def score_at_place(estimates: Sequence[Estimate], place: int) -> float:
    """The score that `place` bloggers are expected to exceed."""
    low, high, chance_below = 0.0, 1.0, NormalDist().cdf
    for _ in range(10):
        middle = (low + high) / 2
        above = sum(chance_below((score - middle) / spread) for score, spread in estimates)
        low, high = (middle, high) if above > place else (low, middle)
    return low
