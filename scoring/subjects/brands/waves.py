"""Waves: more bloggers on one brand within days than its usual pace, and the product's, would bring."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

FEWEST_BLOGGERS = 4
# A window longer than its burst overstates the posts to expect, which hides a leading brand's wave.
WINDOW_DAYS = (2, 3, 4, 5, 6, 7, 10, 14)
# The product's pace is also taken over this many days on each side, as a few days can be quiet by chance.
AROUND_DAYS = 21
# So many of other brands' posts can fall in a window without making it a busy time for all.
CHANCE_POSTS = 2
# Whatever was collected, a brand's posts could have come at any time in so many days.
SHORTEST_SPAN = 90
# The chance allowed that a product with no wave shows one. As windows overlap, it is far less in fact.
FALSE_ALARM = 0.05
# A wave's first or last post is dropped if it stands this many days from the next.
LONGEST_LULL = 4


class DatedPost(NamedTuple):
    blog_id: str
    day: int
    brand: str | None


def find_waves(posts: Sequence[DatedPost]) -> list[list[int]]:
    """Among one product's posts: the places of each wave's, in order of day."""
    days, places = np.array([post.day for post in posts], np.int64), defaultdict(list)
    order = np.argsort(days, kind="stable")
    for place in order.tolist():
        places[posts[place].brand].append(place)
    ascending, turns = days[order], np.argsort(order)
    crowded = {
        brand: own
        for brand, own in places.items()
        if brand and len({posts[place].blog_id for place in own}) >= FEWEST_BLOGGERS
    }
    window_count = sum(len(own) - FEWEST_BLOGGERS + 1 for own in crowded.values())
    waves = []
    for own in crowded.values():
        others = np.delete(ascending, turns[own])
        starts = _first_in_a_while([posts[place] for place in own])
        span = max(np.ptp(np.concatenate([starts, others[:1], others[-1:]])) + 1, SHORTEST_SPAN)
        for first, last in _bursts(starts, others, span, FALSE_ALARM / window_count):
            wave = [place for place in own if first <= posts[place].day <= last]
            if len({posts[place].blog_id for place in wave}) >= FEWEST_BLOGGERS:
                waves.append(wave)
    return waves


def _first_in_a_while(posts: Sequence[DatedPost]) -> np.ndarray:
    """Their days, with a blogger's series of posts counted once."""
    latest: dict[str, int] = {}
    days = []
    for blog_id, day, _ in posts:
        if blog_id not in latest or day - latest[blog_id] >= max(WINDOW_DAYS):
            days.append(day)
            latest[blog_id] = day
    return np.array(days)


def _bursts(days: np.ndarray, others: np.ndarray, span: int, rarity: float) -> list[tuple[int, int]]:
    """The first and last day of each run of windows that are so rare under the binomial law."""
    from scipy.special import bdtrc

    # A row for each length of window, and a column for each day on which one opens.
    lengths, opens = np.array(WINDOW_DAYS)[:, None], np.unique(days)
    firsts, ends = np.searchsorted(days, opens), np.searchsorted(days, opens + lengths)
    within = _count(others, opens, opens + lengths)
    around = _count(others, opens - AROUND_DAYS, opens + lengths + AROUND_DAYS)
    near = around * lengths / (lengths + 2 * AROUND_DAYS)
    share = np.maximum(np.maximum(within - CHANCE_POSTS, near) / (len(others) + 1), lengths / span)
    counts = ends - firsts
    # A window opens at a post, so only the rest of its posts are a surprise.
    is_rare = (counts >= FEWEST_BLOGGERS) & (bdtrc(counts - 2, len(days) - 1, share) < rarity)
    windows = [_trimmed(days[firsts[day] : ends[length, day]]) for length, day in np.argwhere(is_rare)]
    runs: list[tuple[int, int]] = []
    for first, last in sorted(windows):
        if runs and first <= runs[-1][1] + 1:
            runs[-1] = runs[-1][0], max(last, runs[-1][1])
        else:
            runs.append((first, last))
    return runs


def _trimmed(days: np.ndarray) -> tuple[int, int]:
    while len(days) > FEWEST_BLOGGERS:
        before, after = days[1] - days[0], days[-1] - days[-2]
        if max(before, after) <= LONGEST_LULL:
            break
        days = days[1:] if before > after else days[:-1]
    return int(days[0]), int(days[-1])


def _count(days: np.ndarray, firsts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    return np.searchsorted(days, ends) - np.searchsorted(days, firsts)
