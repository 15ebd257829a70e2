"""Why each result is listed."""

from collections.abc import Sequence

import numpy as np

from scoring.consumers.matrices import strongest_terms, values_at
from scoring.consumers.recommendations.blend import Lists, weights_of
from scoring.consumers.recommendations.history import History
from scoring.consumers.recommendations.needs import ASPECTS, Needs
from scoring.consumers.recommendations.recommender import Ranker
from scoring.notes import Note

FEWEST_REVIEWERS = 3
# These speak of an item's reviews as a whole.
_OF_REVIEWS = frozenset(["rating", "sentiment", "needs", "emotion", "pitf"])
# Each has a wording for one person, and one that says how many.
_COUNTED = {
    "consumers.reason.together": "consumers.reason.together_count",
    "consumers.reason.after_category": "consumers.reason.after_category_count",
    "consumers.reason.lately": "consumers.reason.lately_count",
}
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
    """For each item of `lists`, row by row: the signal that raised it most above other candidates.

    A signal is passed over where the item's own reviews would not bear out its wording.
    """
    rows, places = np.nonzero(lists.items >= 0)
    users, items = users[rows], lists.items[rows, places]
    lifts = lists.lifts[:, rows, places] * (weights_of(ranker.signals, ranker.weights) > 0)[:, None]
    history, firsts = ranker.history, ranker.history.firsts(ranker.kind)
    is_latest = (firsts.ages == 0) & np.isfinite(history.column("step")[firsts.events])
    latest = np.bincount(firsts.items[is_latest], minlength=firsts.shape[1])[items]
    for place, signal in enumerate(ranker.signals):
        if signal.name in _OF_REVIEWS:
            is_above_usual = signal.values(users, items[:, None])[:, 0] > 0
            lifts[place] *= is_above_usual & (firsts.popularity[items] >= FEWEST_REVIEWERS)
        elif signal.name == "freshness":
            lifts[place] *= latest > 0
    fallback = [signal.name for signal in ranker.signals].index("popularity")
    leading = np.where(lifts.max(axis=0) > 1e-6, lifts.argmax(axis=0), fallback)
    reasons = np.empty(len(items), object)
    for place, signal in enumerate(ranker.signals):
        own = np.flatnonzero(leading == place)
        code = _REASONS[signal.name]
        if signal.source:
            sources = strongest_terms(signal.left, signal.right, users[own], items[own])
            named = names[signal.source][sources]
            if code in _COUNTED:
                counts = _shared_users(history, signal.source, sources, ranker.kind, items[own])
                reasons[own] = [_counted(code, n, name=name) for name, n in zip(named, counts, strict=True)]
            else:
                reasons[own] = [Note(code, name=name) for name in named]
        elif signal.name == "freshness":
            reasons[own] = [_counted(code, count) for count in latest[own]]
        elif signal.name == "needs":
            above = needs.met[items[own]] - needs.met.mean(axis=0)
            aspects = np.array(list(ASPECTS))[(needs.emphasis[users[own]] * above).argmax(axis=1)]
            reasons[own] = [Note(f"{code}.{aspect}") for aspect in aspects]
        elif signal.name == "popularity":
            counts = firsts.popularity[items[own]]
            reasons[own] = [Note(code, count=int(count)) for count in counts]
        else:
            reasons[own] = Note(code)
    return reasons


def _counted(code: str, count: int, **values: str) -> Note:
    return Note(_COUNTED[code], count=int(count), **values) if count > 1 else Note(code, **values)


def _shared_users(
    history: History, source: str, sources: np.ndarray, kind: str, items: np.ndarray
) -> np.ndarray:
    """For each pair of a source and an item, how many users had both."""
    distinct, rows = np.unique(sources.astype(int), return_inverse=True)
    holders = history.firsts(source).owned.T.tocsr()[distinct]
    return values_at(holders @ history.firsts(kind).owned, rows, items)
