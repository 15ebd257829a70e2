"""Ranking products or brands for users, by one method or by the blend of all."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace

import numpy as np

from scoring.consumers.recommendations.behaviour import behaviour_signals
from scoring.consumers.recommendations.blend import (
    Lists,
    Signal,
    best_of,
    candidates,
    learn_weights,
    weights_of,
)
from scoring.consumers.recommendations.history import History
from scoring.consumers.recommendations.needs import rating_signal, text_signals
from scoring.consumers.settings import ConsumerSettings

CANDIDATES = {"product": 30, "brand": 80}
MOST_LEARNING_USERS = {"product": 4_000, "brand": 8_000}
USERS_PER_BLOCK = 4_096
THREADS = 2
# The signals of each method but the blend, which has all. The first finds the candidates.
METHODS = {
    "user_cf": ("user_cf",),
    "item_cf": ("item_cf",),
    "rules": ("rules",),
    "emotion": ("rules", "sentiment", "needs", "emotion", "colour"),
    "pitf": ("pitf",),
    "popularity": (),
}


@dataclass(frozen=True)
class Ranker:
    """One method's signals and weights over one history."""

    history: History
    kind: str
    signals: list[Signal]
    weights: Mapping[str, float] = field(default_factory=dict)

    def candidates(self, users: np.ndarray, count: int = 10) -> np.ndarray:
        firsts = self.history.firsts(self.kind)
        count = max(CANDIDATES[self.kind], 2 * count)
        return candidates(self.signals, firsts.popularity, users, firsts.owned[users], count)

    def lists(self, users: np.ndarray, count: int) -> Iterator[tuple[np.ndarray, Lists]]:
        """Blocks of `users`, each with its lists. No list holds what its user already has."""
        weights = weights_of(self.signals, self.weights)

        def rank(block: np.ndarray) -> tuple[np.ndarray, Lists]:
            return block, best_of(self.signals, weights, block, self.candidates(block, count), count)

        with ThreadPoolExecutor(THREADS) as pool:
            yield from pool.map(rank, np.split(users, range(USERS_PER_BLOCK, len(users), USERS_PER_BLOCK)))

    def top(self, users: np.ndarray, count: int = 10) -> np.ndarray:
        return np.concatenate([lists.items for _, lists in self.lists(users, count)])

    def only(self, method: str) -> "Ranker":
        """A method of `METHODS`, or this blend."""
        if method not in METHODS:
            return self
        named = {signal.name: signal for signal in self.signals}
        chosen = [named[name] for name in METHODS[method] if name in named]
        signals = [replace(signal, reach=float(signal is chosen[0])) for signal in chosen]
        weights = {signal.name: signal.prior or 1.0 for signal in chosen}
        # Popularity breaks ties, and fills a list that the method leaves short.
        weights["popularity"] = 1e-3 if chosen else 1.0
        return replace(self, signals=[*signals, named["popularity"]], weights=weights)


def fit_ranker(
    history: History,
    kind: str,
    settings: ConsumerSettings,
    *,
    users: np.ndarray | None = None,
    more_signals: Callable[[History], Sequence[Signal]] = lambda history: (),
    reads_text: bool = True,
) -> Ranker:
    """The blend, for `users` or for all. Its weights are those that best foretell users' latest choices."""

    def unweighted(known: History, asked: np.ndarray) -> Ranker:
        signals = [*behaviour_signals(known, kind, asked, settings), *more_signals(known)]
        if "rating" in known.events:
            signals.append(rating_signal(known, kind))
        if reads_text and "sentiment" in known.events:
            signals += text_signals(known, kind)
        return Ranker(known, kind, signals)

    def learn() -> dict[str, float]:
        earlier, hidden = history.hide_last(kind, 2, MOST_LEARNING_USERS[kind])
        if hidden.empty:
            return {}
        learners = hidden["user"].to_numpy()
        ranker = unweighted(earlier, learners)
        items = ranker.candidates(learners)
        return learn_weights(ranker.signals, learners, items, items == hidden[[kind]].to_numpy())

    history.firsts(kind)
    with ThreadPoolExecutor(1) as pool:
        weights = pool.submit(learn)
        ranker = unweighted(history, np.arange(history.size("user")) if users is None else users)
        return replace(ranker, weights=weights.result())
