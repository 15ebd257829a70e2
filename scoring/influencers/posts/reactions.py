"""Readers' reactions: real comments, giveaways, and the forecast of a blogger's next post."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from scoring.influencers.arithmetic import (
    INTERVAL_WIDTH,
    fair_weights,
    group_means,
    known_mean,
    places_in_groups,
    ratio,
)
from scoring.influencers.facts import Facts
from scoring.influencers.screening.cues import GIVEAWAY, GIVEAWAY_TITLE
from scoring.text.phrases import phrase_key

# Each prior is worth this many observations.
PRIOR_COMMENTS = 10
PRIOR_POSTS = 0.25
PRIOR_SPONSORED_POSTS = 4
# A post counts half when it is this much older than the blogger's newest, or this many posts back.
HALF_LIFE_DAYS, HALF_LIFE_POSTS = 270, 5
USUAL_SPREAD = 0.6
# Fewer bloggers do not show what is usual for a size.
FEWEST_COMPARED = 10


def real_comments(facts: Facts, *, is_shrunk: bool) -> np.ndarray:
    """Each post's real comments. Those that were counted but not read get the blogger's real share."""
    posts = facts.posts
    labelled, real = posts["labelled_comments"].to_numpy(), posts["real_comments"].to_numpy()
    overall = real.sum() / labelled.sum() if labelled.sum() else 1.0
    prior = PRIOR_COMMENTS if is_shrunk else 0
    shares = ratio(facts.by_blogger(real) + prior * overall, facts.by_blogger(labelled) + prior, overall)
    seen = posts["seen_comments"].to_numpy()
    counted = np.fmax(posts["comment_count"].to_numpy(), np.where(seen > 0, seen, np.nan))
    return real + (counted - labelled) * shares[posts["blogger"]]


def cues_found(facts: Facts, cues: dict[str, int]) -> sparse.csr_array:
    """Posts by cues: whether each stands in the post."""
    return sparse.csr_array(facts.phrases.of_phrases([phrase_key(cue) for cue in cues]) > 0)


def cue_points(facts: Facts, cues: dict[str, int]) -> np.ndarray:
    return cues_found(facts, cues) @ np.fromiter(cues.values(), float)


def giveaways(facts: Facts) -> np.ndarray:
    """Posts whose comments and likes are entries for a prize."""
    in_title = facts.posts["title"].str.contains(GIVEAWAY_TITLE).to_numpy(bool)
    return cue_points(facts, GIVEAWAY) + 2 * in_title >= 3


@dataclass(frozen=True)
class Forecast:
    """Each blogger's next post, as log(1 + count). NaN where no post of anybody has the count."""

    organic: np.ndarray
    sponsored: np.ndarray
    spread: np.ndarray

    def sponsored_interval(self) -> tuple[np.ndarray, np.ndarray]:
        reach = INTERVAL_WIDTH * self.spread
        return as_count(self.sponsored - reach), as_count(self.sponsored + reach)


def as_count(logarithm: np.ndarray) -> np.ndarray:
    return np.maximum(np.expm1(logarithm), 0)


def recency_weights(facts: Facts, is_counted: np.ndarray) -> np.ndarray:
    """1 for a blogger's newest counted post. Undated posts go by their numbers, which rise with time."""
    posts = facts.posts[["blogger", "age", "number"]][is_counted]
    order = np.lexsort((-posts["number"], posts["age"].fillna(np.inf), posts["blogger"]))
    newer_posts = np.empty(len(posts))
    newer_posts[order] = places_in_groups(posts["blogger"].to_numpy()[order])
    days_older = (posts["age"] - posts.groupby("blogger")["age"].transform("min")).fillna(0).to_numpy()
    weights = np.zeros(len(is_counted))
    weights[is_counted] = 0.5 ** (newer_posts / HALF_LIFE_POSTS) / (1 + days_older / HALF_LIFE_DAYS)
    return weights


def forecast(facts: Facts, counts: np.ndarray, is_paid: np.ndarray) -> Forecast:
    """A recent-weighted mean of their own posts, drawn toward what blogs of their size get."""
    logs, bloggers = np.log1p(np.maximum(counts, 0)), facts.posts["blogger"].to_numpy()
    weights, mass, own = _recent_level(facts, logs)
    by_size = _typical_for_size(facts, own)
    usual = _drawn_to_size(own, mass, by_size)

    paid_share = ratio(facts.by_blogger(weights * is_paid), mass, 0)
    gap = _sponsored_gap(facts, logs, is_paid)
    post_counts = facts.by_blogger(~np.isnan(logs))
    squares = facts.by_blogger((logs - group_means(logs, bloggers, len(own))[bloggers]) ** 2)
    freedom = np.maximum(post_counts - 1, 0)
    pooled = (squares.sum() + 10 * USUAL_SPREAD**2) / (freedom.sum() + 10)
    within = (squares + 5 * pooled) / (freedom + 5)
    unsure = np.where(mass > 0, within / np.maximum(mass, 1), known_mean((own - by_size) ** 2, 1))
    return Forecast(usual - gap * paid_share, usual + gap * (1 - paid_share), np.sqrt(within + unsure))


def proven_by_size(facts: Facts, counts: np.ndarray) -> np.ndarray:
    """The level of blogs with as many visitors. Unknown visitors promise nothing."""
    by_size = _typical_for_size(facts, _recent_level(facts, np.log1p(counts))[2])
    return np.where(facts.bloggers["daily_visitors"].isna(), 0, by_size.clip(0))


def own_level(facts: Facts, counts: np.ndarray, by_size: np.ndarray) -> np.ndarray:
    """Each blogger's recent level, drawn toward `by_size`. NaN without a count of their own."""
    _, mass, own = _recent_level(facts, np.log1p(counts))
    return np.where(mass > 0, _drawn_to_size(own, mass, by_size), np.nan)


def reactions_for_size(facts: Facts, counts: np.ndarray) -> np.ndarray:
    """Each blogger's recent counts over those of blogs with as many visitors. NaN if either is unknown."""
    own = _recent_level(facts, np.log1p(np.maximum(counts, 0)))[2]
    is_known = ~np.isnan(own + facts.bloggers["daily_visitors"].to_numpy())
    is_compared = is_known & (is_known.sum() >= FEWEST_COMPARED)
    typical = np.maximum(as_count(_typical_for_size(facts, own)), 1)
    return np.where(is_compared, as_count(own) / typical, np.nan)


def _recent_level(facts: Facts, logs: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each post's weight, and each blogger's sum of weights and weighted mean."""
    weights = recency_weights(facts, ~np.isnan(logs))
    mass = facts.by_blogger(weights)
    return weights, mass, ratio(facts.by_blogger(weights * logs), mass)


def _drawn_to_size(own: np.ndarray, mass: np.ndarray, by_size: np.ndarray) -> np.ndarray:
    return (np.nan_to_num(own) * mass + by_size * PRIOR_POSTS) / (mass + PRIOR_POSTS)


def _typical_for_size(facts: Facts, own: np.ndarray) -> np.ndarray:
    sizes = np.log1p(facts.bloggers["daily_visitors"].to_numpy())
    overall = np.nan if np.isnan(own).all() else _mean(own, fair_weights(own, facts.weights))
    if not (weights := fair_weights(sizes + own, facts.weights)).any():
        return np.full(len(own), overall)
    apart, level = sizes - _mean(sizes, weights), _mean(own, weights)
    slope = np.nansum(weights * apart * (own - level)) / (np.nansum(weights * apart**2) + 5)
    return np.where(np.isnan(sizes), overall, level + max(slope, 0) * apart)


def _mean(values: np.ndarray, weights: np.ndarray) -> float:
    return float(np.average(np.nan_to_num(values), weights=weights))


def _sponsored_gap(facts: Facts, logs: np.ndarray, is_paid: np.ndarray) -> np.ndarray:
    """How much more each blogger's sponsored posts get than their others, drawn toward everyone's gap."""
    means, sizes = [], []
    for kind in (is_paid, ~is_paid):
        sizes.append(facts.by_blogger(kind & ~np.isnan(logs)))
        means.append(ratio(facts.by_blogger(logs * kind), sizes[-1], 0))
    evidence = ratio(sizes[0] * sizes[1], sizes[0] + sizes[1], 0)
    gaps = (means[0] - means[1]) * evidence
    pooled = gaps.sum() / (evidence.sum() + PRIOR_SPONSORED_POSTS)
    return (gaps + pooled * PRIOR_SPONSORED_POSTS) / (evidence + PRIOR_SPONSORED_POSTS)
