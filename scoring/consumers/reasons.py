"""The sentence beside each result."""

from collections.abc import Sequence

import numpy as np

from scoring.consumers.recommendations.blend import Lists, weights_of
from scoring.consumers.recommendations.needs import ASPECTS, Needs
from scoring.consumers.recommendations.products import strongest_terms
from scoring.consumers.recommendations.recommender import Ranker

_TOGETHER = "Often chosen by people who had {}"
_ALIKE = "Chosen by users with similar tastes"
_COMPATIBLE = "This user likes what the brand stands for"
_OF_SIGNALS = {
    "popularity": "Chosen by {} of the known users",
    "freshness": "Often chosen lately",
    "follows": _TOGETHER,
    "follows the latest": _TOGETHER,
    "follows a product": _TOGETHER,
    "item_cf": _TOGETHER,
    "follows a category": "Often chosen by people who buy {}",
    "same brand": "From {}, a brand that this user chose",
    "same category": "Popular in {}, which this user buys",
    "user_cf": _ALIKE,
    "two steps": _ALIKE,
    "taste": _ALIKE,
    "rules": "An association rule leads here from this user's choices",
    "rating": "Rated above the usual",
    "sentiment": "Its reviews are warmer than usual",
    "needs": "Reviewers praise its {}, which this user cares about",
    "emotion": "Its reviews are close to this user's mood",
    "colour": "Its colour suits this user's mood",
    "pitf": "Praised for what this user praises",
    "compatibility": _COMPATIBLE,
    "compatibility alone": _COMPATIBLE,
}


def tag_reason(liked: Sequence[str], disliked: Sequence[str]) -> str:
    parts = [
        f"{verb} {', '.join(tags)}"
        for verb, tags in (("positive on", liked), ("negative on", disliked))
        if tags
    ]
    sentence = "; ".join(parts) or "mentions its tags without a clear feeling"
    return sentence[0].upper() + sentence[1:]


def list_reasons(
    ranker: Ranker, needs: Needs, users: np.ndarray, lists: Lists, names: dict[str, np.ndarray]
) -> np.ndarray:
    """For each item of `lists`, row by row: the signal that raised it most above other candidates."""
    rows, places = np.nonzero(lists.items >= 0)
    users, items = users[rows], lists.items[rows, places]
    lifts = lists.lifts[:, rows, places] * (weights_of(ranker.signals, ranker.weights) > 0)[:, None]
    fallback = [signal.name for signal in ranker.signals].index("popularity")
    leading = np.where(lifts.max(axis=0) > 1e-6, lifts.argmax(axis=0), fallback)
    reasons = np.empty(len(items), object)
    for place, signal in enumerate(ranker.signals):
        own = np.flatnonzero(leading == place)
        if signal.source:
            details = names[signal.source][strongest_terms(signal.left, signal.right, users[own], items[own])]
        elif signal.name == "needs":
            above = needs.met[items[own]] - needs.met.mean(axis=0)
            details = np.array(list(ASPECTS))[(needs.emphasis[users[own]] * above).argmax(axis=1)]
        else:
            details = ranker.history.firsts(ranker.kind).popularity[items[own]].astype(int)
        reasons[own] = list(map(_OF_SIGNALS[signal.name].format, details.tolist()))
    return reasons
