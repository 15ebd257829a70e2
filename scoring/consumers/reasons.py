"""Why each result is listed."""

from collections.abc import Sequence

import numpy as np

from scoring.consumers.matrices import strongest_terms
from scoring.consumers.recommendations.blend import Lists, weights_of
from scoring.consumers.recommendations.needs import ASPECTS, Needs
from scoring.consumers.recommendations.recommender import Ranker
from scoring.notes import Note

# The reason that each signal gives. Signals that a reader would not tell apart share one.
_REASONS = {
    "popularity": "consumers.reason.popular",
    "freshness": "consumers.reason.lately",
    "follows": "consumers.reason.together",
    "follows the latest": "consumers.reason.together",
    "follows a product": "consumers.reason.together",
    "item_cf": "consumers.reason.together",
    "follows a category": "consumers.reason.after_category",
    "same brand": "consumers.reason.same_brand",
    "same category": "consumers.reason.same_category",
    "user_cf": "consumers.reason.alike",
    "two steps": "consumers.reason.alike",
    "taste": "consumers.reason.alike",
    "rules": "consumers.reason.rule",
    "rating": "consumers.reason.rating",
    "sentiment": "consumers.reason.sentiment",
    "needs": "consumers.reason.needs",
    "emotion": "consumers.reason.emotion",
    "colour": "consumers.reason.colour",
    "pitf": "consumers.reason.praised",
    "compatibility": "consumers.reason.compatible",
    "compatibility alone": "consumers.reason.compatible",
}


def tag_reason(liked: Sequence[str], disliked: Sequence[str]) -> Note:
    if liked and disliked:
        return Note("consumers.reason.mixed", liked=liked, disliked=disliked)
    if liked:
        return Note("consumers.reason.liked", tags=liked)
    return Note("consumers.reason.disliked", tags=disliked) if disliked else Note("consumers.reason.unclear")


def observed_reason(text_count: int, stars: float) -> Note:
    if np.isnan(stars):
        return Note("consumers.reason.wrote", count=text_count)
    return Note("consumers.reason.rated", count=text_count, stars=round(stars, 1))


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
        code = _REASONS[signal.name]
        if signal.source:
            sources = strongest_terms(signal.left, signal.right, users[own], items[own])
            reasons[own] = [Note(code, name=name) for name in names[signal.source][sources]]
        elif signal.name == "needs":
            above = needs.met[items[own]] - needs.met.mean(axis=0)
            aspects = np.array(list(ASPECTS))[(needs.emphasis[users[own]] * above).argmax(axis=1)]
            reasons[own] = [Note(f"{code}.{aspect}") for aspect in aspects]
        elif signal.name == "popularity":
            counts = ranker.history.firsts(ranker.kind).popularity[items[own]]
            reasons[own] = [Note(code, count=int(count)) for count in counts]
        else:
            reasons[own] = Note(code)
    return reasons
