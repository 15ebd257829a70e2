"""Learning from a user's own outcomes: the score's weights, expected clicks and conversion."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from scoring.influencers.arithmetic import INTERVAL_WIDTH, group_means, ratio, weighted_mean
from scoring.influencers.facts import Facts
from scoring.influencers.methods import Method, Weights
from scoring.influencers.posts.post_scores import Audience
from scoring.notes import Note

# In order of preference: the first with enough rows is what the weights are fitted to.
TARGETS = ("clicks", "orders", "revenue", "would_buy")
FEWEST_ROWS, FEWEST_BLOGGERS = 30, 10
FOLDS = 5
# The defaults count for this many bloggers' worth of evidence.
PRIOR_BLOGGERS = 15
LEAST_GAIN = 0.02
PROSPECTS = [
    "expected_clicks",
    "clicks_low",
    "clicks_high",
    "conversion_rate",
    "conversion_low",
    "conversion_high",
]


@dataclass(frozen=True)
class Refit:
    weights: Weights
    prospects: pd.DataFrame
    """`PROSPECTS` by blogger."""
    notes: list[Note] = field(default_factory=list)


@dataclass(frozen=True)
class Trial:
    """Outcomes, each beside what was known of its blogger before they were hired."""

    bloggers: np.ndarray
    features: pd.DataFrame
    logs: np.ndarray

    @property
    def is_enough(self) -> bool:
        return (
            len(self.logs) >= FEWEST_ROWS
            and len(set(self.bloggers)) >= FEWEST_BLOGGERS
            and np.ptp(self.logs) > 0
        )

    @property
    def shares(self) -> np.ndarray:
        """Each blogger counts once, however many posts they were hired for."""
        return 1 / np.bincount(self.bloggers)[self.bloggers]

    def only(self, rows: np.ndarray) -> "Trial":
        return Trial(self.bloggers[rows], self.features[rows], self.logs[rows])


def refit(facts: Facts, parts: pd.DataFrame, audience: Audience, method: Method, *, may_move: bool) -> Refit:
    prospects = pd.DataFrame(np.nan, facts.bloggers.index, PROSPECTS)
    if facts.outcomes.empty:
        return Refit(method.weights, prospects)
    defaults = shares = flattened(method.weights)
    trials = {name: trial_of(facts, parts, audience, method, name) for name in TARGETS}
    target = next((name for name, trial in trials.items() if trial.is_enough), None)
    note = Note("too_few_outcomes", rows=FEWEST_ROWS, bloggers=FEWEST_BLOGGERS)
    notes = [] if target else [note]
    if target and may_move:
        trial = trials[target]
        before, after = (correlation(trial, scores) for scores in cross_validated(trial, defaults))
        is_adopted = after >= before + LEAST_GAIN
        shares = fitted(trial, defaults) if is_adopted else defaults
        code = "weights_refitted" if is_adopted else "weights_kept"
        notes = [Note(code, count=len(trial.logs), before=round(before, 2), after=round(after, 2))]
    if trials["clicks"].is_enough:
        earned = parts if method.is_literal else parts.fillna(dict.fromkeys(method.weights.reach_parts, 0))
        everyone = {name: group_means(earned[name], parts["blogger"], len(prospects)) for name in shares}
        prospects[PROSPECTS[:3]] = _expected_clicks(trials["clicks"], shares, weighted_mean(everyone, shares))
    prospects[PROSPECTS[3:]] = _conversion(facts)
    return Refit(method.weights if shares is defaults else _nested(shares, method.weights), prospects, notes)


def flattened(weights: Weights) -> dict[str, float]:
    reach = {name: share * weights.scores["reach_score"] for name, share in weights.reach_parts.items()}
    return reach | {name: share for name, share in weights.scores.items() if name != "reach_score"}


def trial_of(facts: Facts, parts: pd.DataFrame, audience: Audience, method: Method, target: str) -> Trial:
    """A post's own likes, comments and text came after the hiring, so only earlier posts speak for it.

    Votes are the exception: voters read the post itself.
    """
    posts, outcomes = facts.posts, facts.outcomes[facts.outcomes[target].notna()]
    of_posts = parts.groupby("post")[["text_score", "tone_score"]].mean().reindex(posts.index)
    own = of_posts.assign(**{name: np.log1p(audience.counts[name].clip(0)) for name in ("likes", "comments")})
    in_time = own.iloc[np.lexsort((posts["number"], -posts["age"].fillna(np.inf)))]
    totals = in_time.fillna(0).groupby(posts["blogger"]).cumsum() - in_time.fillna(0)
    counts = in_time.notna().groupby(posts["blogger"]).cumsum() - in_time.notna()
    earlier = (totals / counts.where(counts > 0)).sort_index()
    if target == "would_buy":
        earlier[list(of_posts)] = of_posts
    post, blogger = outcomes["post"].to_numpy(), outcomes["blogger"].to_numpy()
    whole = own.groupby(posts["blogger"]).mean().reindex(blogger)
    features = pd.DataFrame(np.where((post >= 0)[:, None], earlier.reindex(post), whole), columns=own.columns)
    for name in ("likes", "comments"):
        # Scaled among all posts, as the score's own part is.
        pool = np.expm1(np.concatenate([features[name], own[name]]))
        features[name] = method.scale_reach(pool, np.zeros(len(pool), int))[: len(features)]
    for name in ("visitors", "neighbours"):
        features[name] = group_means(parts[name], parts["blogger"], len(facts.bloggers))[blogger]
    trial = Trial(blogger, features, np.log1p(outcomes[target].to_numpy().clip(0)))
    return trial.only(features.notna().any(axis=1).to_numpy())


def fitted(trial: Trial, defaults: dict[str, float]) -> dict[str, float]:
    """Ridge regression whose penalty pulls toward the default weights, with none below zero."""
    from scipy.optimize import nnls

    start, shares = np.fromiter(defaults.values(), float), trial.shares
    values = trial.features[list(defaults)].to_numpy()
    values = np.where(np.isnan(values), weighted_mean(trial.features, defaults)[:, None], values)
    values, logs = (part - np.average(part, axis=0, weights=shares) for part in (values, trial.logs))
    spread, outcome_spread = (np.sqrt(np.average(part**2, weights=shares)) for part in (values @ start, logs))
    if not spread or not outcome_spread:
        return defaults
    pull, rows = np.sqrt(PRIOR_BLOGGERS) * spread, np.sqrt(shares)
    found = nnls(
        np.vstack([values * rows[:, None], pull * np.eye(len(start))]),
        np.concatenate([logs * rows * spread / outcome_spread, pull * start]),
    )[0]
    # A little of each default stays, so that a post with only one part known still has a score.
    found += 0.01 * start
    return dict(zip(defaults, (found / found.sum()).round(4).tolist(), strict=True))


def cross_validated(trial: Trial, defaults: dict[str, float]) -> tuple[np.ndarray, np.ndarray]:
    """Each row's score by the defaults, and by weights fitted without its blogger."""
    folds = np.unique(trial.bloggers, return_inverse=True)[1] % FOLDS
    scores = np.empty(len(folds))
    for fold in np.unique(folds):
        shares = fitted(trial.only(folds != fold), defaults)
        scores[folds == fold] = weighted_mean(trial.features[folds == fold], shares)
    return weighted_mean(trial.features, defaults), scores


def correlation(trial: Trial, scores: np.ndarray) -> float:
    """Of ranks, with each blogger counting once."""
    spreads = np.cov(pd.Series(scores).rank(), pd.Series(trial.logs).rank(), aweights=trial.shares)
    return float(ratio(spreads[0, 1], np.sqrt(spreads[0, 0] * spreads[1, 1]), 0))


def _nested(shares: dict[str, float], like: Weights) -> Weights:
    reach = sum(shares[name] for name in like.reach_parts)
    scores = {name: shares.get(name, reach) for name in like.scores}
    return Weights({name: shares[name] / reach for name in like.reach_parts}, scores)


def _expected_clicks(trial: Trial, shares: dict[str, float], scores: np.ndarray) -> np.ndarray:
    """The median and an 80% interval of one post's clicks, from a line through log clicks."""
    seen, weights = weighted_mean(trial.features, shares), trial.shares
    centre, level = np.average(seen, weights=weights), np.average(trial.logs, weights=weights)
    breadth = (weights * (seen - centre) ** 2).sum() + 1e-9
    slope = max((weights * (seen - centre) * (trial.logs - level)).sum() / breadth, 0)
    noise = (weights * (trial.logs - level - slope * (seen - centre)) ** 2).sum() / (weights.sum() - 2)
    # The line is not followed beyond the scores that it was fitted to.
    apart = scores.clip(seen.min(), seen.max()) - centre
    reach = INTERVAL_WIDTH * np.sqrt(noise * (1 + 1 / weights.sum() + apart**2 / breadth))
    return np.expm1((level + slope * apart)[:, None] + reach[:, None] * [0, -1, 1]).clip(0).round(1)


def _conversion(facts: Facts) -> np.ndarray:
    """Orders over clicks: each blogger's own, drawn toward everyone's, with an 80% interval."""
    from scipy.special import betaincinv

    known = facts.outcomes.query("clicks > 0 and orders >= 0 and orders <= clicks")
    if known.empty:
        return np.full((len(facts.bloggers), 3), np.nan)
    clicks, orders = (
        np.bincount(known["blogger"], known[name], len(facts.bloggers)) for name in ("clicks", "orders")
    )
    overall = (orders.sum() + 0.5) / (clicks.sum() + 1)
    # Everyone's rate counts for the clicks that bring three orders, and never for more than were seen.
    prior = min(3 / overall, clicks.sum())
    bought, left = orders + prior * overall, clicks - orders + prior * (1 - overall)
    ends = [betaincinv(bought, left, share) for share in (0.1, 0.9)]
    rate = bought / (bought + left)
    return np.column_stack([rate, np.minimum(ends[0], rate), np.maximum(ends[1], rate)])
