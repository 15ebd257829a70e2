"""Blending signals into one ranking, with weights learned from what users chose next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from scoring.consumers.matrices import chosen_products, padded, pruned
from scoring.top_products import top_products

# How many choices the prior weights count for. With few users to learn from, the blend stays near them.
PRIOR_STRENGTH = 5.0
NEWTON_STEPS = 8
USERS_PER_DENSE_BLOCK = 256


@dataclass(frozen=True)
class Signal:
    """Scores, users by items, kept as their two factors: sparse ones, or dense and narrow."""

    name: str
    left: sparse.csr_array | np.ndarray
    right: sparse.csr_array | np.ndarray
    prior: float = 0.0
    """Its weight before anything is learned."""
    unit: float | None = None
    """Set for counts, whose worth grows as `log(1 + score / unit)`."""
    reach: float = 0.0
    """Its weight in finding the candidates that all signals then score."""
    source: str | None = None
    """What the columns of `left` are, where they can be named as a reason."""

    def values(self, users: np.ndarray, items: np.ndarray) -> np.ndarray:
        """For each of `users`, at its row of `items`."""
        if isinstance(self.left, np.ndarray):
            scores = np.einsum("uk,uik->ui", self.left[users], self.right.T.take(items, axis=0))
        else:
            scores = chosen_products(self.left[users], self.right, items)
        scores = scores.astype(np.float32, copy=False)
        return scores if self.unit is None else np.log1p(np.maximum(scores, 0) / np.float32(self.unit))


def for_everyone(name: str, values: np.ndarray, user_count: int, prior: float = 0.0) -> Signal:
    return Signal(name, np.ones((user_count, 1), np.float32), values[None].astype(np.float32), prior)


def candidates(
    signals: Sequence[Signal], popularity: np.ndarray, users: np.ndarray, owned: sparse.csr_array, count: int
) -> np.ndarray:
    """For each of `users`, the items that the signals reach best and that are not in their row of `owned`."""
    reaching = [signal for signal in signals if signal.reach]
    if reaching and isinstance(reaching[0].left, np.ndarray):
        return _dense_candidates(reaching[0], users, owned, count)
    found = sparse.csr_array(owned.shape, dtype=np.float32)
    if reaching:
        left = sparse.hstack([signal.left[users] * signal.reach for signal in reaching], format="csr")
        found = top_products(
            left, sparse.vstack([each.right for each in reaching], format="csr"), count, owned
        )
    items, found_counts = padded(found, count), np.diff(found.indptr)
    if len(short := np.flatnonzero(found_counts < count)):
        taken = owned[short] + found[short]
        popular = pruned(sparse.csr_array(popularity[None]), count + int(np.diff(taken.indptr).max()))
        fill = padded(top_products(sparse.csr_array(np.ones((len(short), 1))), popular, count, taken), count)
        is_empty = items[short] < 0
        items[items < 0] = fill[is_empty[:, ::-1]]
    return items


def _dense_candidates(signal: Signal, users: np.ndarray, owned: sparse.csr_array, count: int) -> np.ndarray:
    blocks = []
    for start in range(0, len(users), USERS_PER_DENSE_BLOCK):
        block = slice(start, start + USERS_PER_DENSE_BLOCK)
        scores = signal.left[users[block]] @ signal.right
        blocks.append(padded(pruned(sparse.csr_array(scores - scores.min() + 1), count, owned[block]), count))
    return np.concatenate(blocks)


def signal_values(signals: Sequence[Signal], users: np.ndarray, items: np.ndarray) -> np.ndarray:
    """Signals by users by candidates."""
    return np.stack([signal.values(users, items) for signal in signals])


def weights_of(signals: Sequence[Signal], learned: Mapping[str, float]) -> np.ndarray:
    return np.array([learned.get(signal.name, signal.prior) for signal in signals], np.float32)


def learn_weights(
    signals: Sequence[Signal], users: np.ndarray, items: np.ndarray, is_chosen: np.ndarray
) -> dict[str, float]:
    """A conditional logit of which of each user's candidate `items` were chosen, by Newton's method."""
    useful = is_chosen.any(axis=1)
    if not useful.any():
        return {}
    items, chosen = items[useful], is_chosen[useful].astype(np.float32)
    values = signal_values(signals, users[useful], items)
    flat, choices = values.reshape(len(signals), -1), chosen.sum(axis=1, keepdims=True)
    prior = weights_of(signals, {})

    def loss_and_shares(weights: np.ndarray) -> tuple[float, np.ndarray]:
        shares = shares_of(np.where(items >= 0, np.tensordot(weights, values, 1), -np.inf))
        loss = -np.log(shares[chosen > 0] + 1e-30).sum() + PRIOR_STRENGTH / 2 * ((weights - prior) ** 2).sum()
        return float(loss), shares

    weights = prior
    loss, shares = loss_and_shares(weights)
    for _ in range(NEWTON_STEPS):
        expected = shares * choices
        means = np.einsum("sui,ui->su", values, shares)
        slope = flat @ (expected - chosen).ravel() + PRIOR_STRENGTH * (weights - prior)
        curvature = (flat * expected.ravel()) @ flat.T - (means * choices.T) @ means.T
        move = np.linalg.solve(curvature + PRIOR_STRENGTH * np.eye(len(prior)), slope).astype(np.float32)
        while (tried := loss_and_shares(weights - move))[0] > loss and np.abs(move).max() > 1e-4:
            move /= 2
        gain, weights, (loss, shares) = loss - tried[0], weights - move, tried
        if gain < 1e-3 * loss:
            break
    return {signal.name: round(float(weight), 3) for signal, weight in zip(signals, weights, strict=True)}


def shares_of(scores: np.ndarray) -> np.ndarray:
    """The softmax of each row. A row of nothing but `-inf` gives zeros."""
    powers = np.exp(scores - scores.max(axis=1, keepdims=True, initial=np.float32(-1e30)))
    return powers / np.maximum(powers.sum(axis=1, keepdims=True), np.float32(1e-30))


@dataclass(frozen=True)
class Lists:
    """A ranked list for each user. Item -1 fills a short one."""

    items: np.ndarray
    shares: np.ndarray
    lifts: np.ndarray
    """Signals by users by places: what each signal added, beyond what it gives the user's usual candidate."""


def best_of(
    signals: Sequence[Signal], weights: np.ndarray, users: np.ndarray, items: np.ndarray, count: int
) -> Lists:
    """The `count` best of each user's candidate `items`."""
    values = signal_values(signals, users, items)
    scores = np.where(items >= 0, np.tensordot(weights, values, 1), -np.inf)
    best = np.argsort(-scores, axis=1, kind="stable")[:, :count]
    rows = np.arange(len(users))[:, None]
    lifts = (values[:, rows, best] - values.mean(axis=2, keepdims=True)) * weights[:, None, None]
    return Lists(items[rows, best], shares_of(scores[rows, best]), lifts)
