"""Pairwise interaction tensor factorisation, trained by Bayesian personalised ranking (Rendle 2010).

The score of a target for a user and a context is `U[user] . TU[target] + C[context] . TC[target]`. To rank
tags, the context is a brand. That model gives every user the same brands for a tag, so to rank brands the
two change places.
"""

from dataclasses import dataclass
from typing import Self

import numba
import numpy as np
from scipy import sparse

from scoring.consumers.matrices import from_pairs, row_of_entry

WIDTH = 64
LEARNING_RATE = 0.05
PENALTY = 5e-3
EPOCHS = 60
MOST_STEPS = 5_000_000
# How often a positive target is set against a potential one, and a potential one against any other.
POSITIVE_OVER_POTENTIAL, POTENTIAL_OVER_OTHER = 0.3, 0.1


@dataclass(frozen=True)
class Pitf:
    users: np.ndarray
    contexts: np.ndarray
    targets: np.ndarray
    """`TU` and `TC`, side by side."""

    @classmethod
    def fit(
        cls,
        users: np.ndarray,
        contexts: np.ndarray,
        positive: sparse.csr_array,
        sizes: tuple[int, int],
        negative: sparse.csr_array | None = None,
        epochs: int = EPOCHS,
    ) -> Self:
        """From distinct pairs of user and context, and pairs by targets.

        It learns positive above potential above negative. A potential target is one that the user chose
        elsewhere or that others chose for the context. Any other is negative, and most of all those that
        the pair has in `negative`.
        """
        random = np.random.default_rng(0)
        shapes = (sizes[0], WIDTH), (sizes[1], WIDTH), (positive.shape[1], 2 * WIDTH)
        model = cls(*(random.normal(0, 0.01, shape).astype(np.float32) for shape in shapes))
        if positive.nnz:
            pairs = row_of_entry(positive)
            negative = sparse.csr_array(positive.shape) if negative is None else negative
            of_users, of_contexts = (
                from_pairs(side[pairs], positive.indices, 1, (size, positive.shape[1]))
                for side, size in zip((users, contexts), sizes, strict=True)
            )
            triples = np.column_stack([pairs, users[pairs], contexts[pairs], positive.indices]).astype(
                np.int32
            )
            lists = [
                (each.indptr.astype(np.int32), each.indices.astype(np.int32))
                for each in (positive, negative, of_users, of_contexts)
            ]
            steps = min(epochs * positive.nnz, MOST_STEPS)
            _train(model.users, model.contexts, model.targets, triples, *lists, steps)
        return model


Lists = tuple[np.ndarray, np.ndarray]


@numba.njit(cache=True, nogil=True)
def _drawn(lists: Lists, row: int, chance: float) -> int:
    starts, members = lists
    return members[starts[row] + int(chance * (starts[row + 1] - starts[row]))]


@numba.njit(cache=True, nogil=True)
def _holds(lists: Lists, row: int, member: int) -> bool:
    starts, members = lists
    found = False
    for place in range(starts[row], starts[row + 1]):
        found |= members[place] == member
    return found


@numba.njit(cache=True, nogil=True, fastmath=True)
def _train(
    users: np.ndarray,
    contexts: np.ndarray,
    targets: np.ndarray,
    triples: np.ndarray,
    positive: Lists,
    negative: Lists,
    of_users: Lists,
    of_contexts: Lists,
    steps: int,
) -> None:
    np.random.seed(0)
    kept = np.float32(1 - LEARNING_RATE * PENALTY)
    for _ in range(steps):
        triple = int(np.random.random() * len(triples))
        pair, user, context, better = (
            triples[triple, 0],
            triples[triple, 1],
            triples[triple, 2],
            triples[triple, 3],
        )
        kind, chance = np.random.random(), np.random.random()
        worse = int(np.random.random() * len(targets))
        if kind < POSITIVE_OVER_POTENTIAL + POTENTIAL_OVER_OTHER:
            is_own = np.random.random() < 0.5
            potential = _drawn(of_users, user, chance) if is_own else _drawn(of_contexts, context, chance)
            if kind < POSITIVE_OVER_POTENTIAL:
                worse = potential
            elif not _holds(negative, pair, potential):
                better = potential
        elif kind > 0.9 and negative[0][pair + 1] > negative[0][pair]:
            worse = _drawn(negative, pair, chance)
        if worse == better or _holds(positive, pair, worse):
            continue
        gap = np.float32(0)
        for k in range(WIDTH):
            gap += users[user, k] * (targets[better, k] - targets[worse, k])
            gap += contexts[context, k] * (targets[better, WIDTH + k] - targets[worse, WIDTH + k])
        rate = np.float32(LEARNING_RATE / (1 + np.exp(np.minimum(gap, 30))))
        _move(users[user], targets[better, :WIDTH], targets[worse, :WIDTH], rate, kept)
        _move(contexts[context], targets[better, WIDTH:], targets[worse, WIDTH:], rate, kept)


@numba.njit(cache=True, nogil=True, fastmath=True, inline="always")
def _move(side: np.ndarray, better: np.ndarray, worse: np.ndarray, rate: float, kept: float) -> None:
    for k in range(len(side)):
        old, up, down = side[k], better[k], worse[k]
        side[k] = kept * old + rate * (up - down)
        better[k] = kept * up + rate * old
        worse[k] = kept * down - rate * old
