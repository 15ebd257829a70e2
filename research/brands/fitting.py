"""Fitting a network so that a post's right names, or "no brand", take the greatest share."""

import numpy as np

from scoring.subjects.brands.network import Network, chances

STEPS, RATE, DECAY = 100, 0.03, 0.01


def fit(evidence: np.ndarray, posts: np.ndarray, is_right: np.ndarray, units: int, members: int) -> Network:
    """The mean of several small networks, as one."""
    mean, deviation = evidence.mean(axis=0), evidence.std(axis=0) + 0.05
    scaled = (evidence - mean) / deviation
    fitted = [_fit_one(scaled, posts, is_right, units, seed) for seed in range(members)]
    hidden = np.hstack([each.hidden for each in fitted]) / deviation[:, None]
    return Network(
        hidden,
        np.concatenate([each.bias for each in fitted]) - mean @ hidden,
        np.concatenate([each.output for each in fitted]) / members,
        np.mean([each.offset for each in fitted], axis=0),
    )


def _fit_one(evidence: np.ndarray, posts: np.ndarray, is_right: np.ndarray, units: int, seed: int) -> Network:
    """By Adam, on all rows at once."""
    random = np.random.default_rng(seed)
    drawn = random.normal(0, 0.1, (evidence.shape[1], units)), np.zeros(units), random.normal(0, 0.1, units)
    network = Network(*(part.astype(np.float32) for part in (*drawn, np.array([-3.0]))))
    means, squares = ([np.zeros_like(part) for part in network] for _ in range(2))
    post_count = len(np.unique(posts))
    for step in range(1, STEPS + 1):
        hidden = np.maximum(evidence @ network.hidden + network.bias, 0)
        shares = chances(hidden @ network.output + network.offset, posts)
        wanted = shares * is_right / np.bincount(posts, shares * is_right)[posts].clip(1e-30)
        error = ((shares - wanted) / post_count).astype(np.float32)
        inner = (hidden > 0) * network.output * error[:, None]
        gradients = (
            evidence.T @ inner + DECAY * network.hidden,
            inner.sum(axis=0),
            error @ hidden + DECAY * network.output,
            error.sum(keepdims=True),
        )
        rate = RATE * (1 - step / STEPS)
        for part, gradient, mean, square in zip(network, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            part -= rate * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
    return network
