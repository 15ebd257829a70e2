"""Trying every method on held-out reviews, so that the default is what wins on the user's own data."""

from collections.abc import Callable, Sequence

import numpy as np

from scoring.consumers.recommendations import ratings
from scoring.consumers.recommendations.blend import Signal
from scoring.consumers.recommendations.history import History
from scoring.consumers.recommendations.metrics import Trial, list_measures, rating_trials, trials_of
from scoring.consumers.recommendations.recommender import fit_ranker
from scoring.consumers.settings import ConsumerSettings

FEWEST_CASES = 30
WITHOUT_TEXT = "blend without text"
RIVALS = {
    "product": ("blend", WITHOUT_TEXT, "user_cf", "item_cf", "rules", "emotion", "popularity"),
    "brand": ("blend", "pitf", "popularity"),
}


def list_trials(
    history: History,
    kind: str,
    settings: ConsumerSettings,
    more_signals: Callable[[History], Sequence[Signal]] = lambda history: (),
    most_users: int | None = 5_000,
) -> list[Trial]:
    """Hide the last new item of users with three or more, and rank all that they do not have."""
    known, hidden = history.hide_last(kind, 3, most_users)
    if len(hidden) < FEWEST_CASES:
        return []
    users, chosen = hidden["user"].to_numpy(), hidden[kind].to_numpy()
    blend = fit_ranker(known, kind, settings, users=users, more_signals=more_signals)
    names = {signal.name for signal in blend.signals}
    needed = {"emotion": "emotion", WITHOUT_TEXT: "emotion", "pitf": "pitf"}
    rankers = {
        name: fit_ranker(known, kind, settings, users=users, reads_text=False)
        if name == WITHOUT_TEXT
        else blend.only(name)
        for name in RIVALS[kind]
        if needed.get(name, "popularity") in names
    }
    owned = known.firsts(kind).owned
    return [
        trial
        for name, ranker in rankers.items()
        for trial in trials_of(
            f"next {kind}", name, list_measures(ranker.top(users), chosen, owned), len(users)
        )
    ]


def star_trials(history: History) -> list[Trial]:
    """Predict a random fifth of the ratings from the other reviews."""
    firsts = history.firsts("product")
    rated = firsts.events[~np.isnan(history.column("rating")[firsts.events])]
    hidden = np.random.default_rng(0).permutation(rated)[: len(rated) // 5]
    if len(hidden) < FEWEST_CASES:
        return []
    pairs = history.events.groupby(["user", "product"]).ngroup().to_numpy()
    known, cases = history.where(~np.isin(pairs, pairs[hidden])), history.events.iloc[hidden]
    users, items, actual = (
        cases["user"].to_numpy(),
        cases[["product"]].to_numpy(),
        cases["rating"].to_numpy(float),
    )
    return [
        trial
        for method in ratings.METHODS
        for trial in rating_trials(
            "stars", method, actual, ratings.fit_ratings(known, method).predict(users, items)[:, 0]
        )
    ]
