"""How a post compares with the others that searches for the product found."""

import numpy as np
import pandas as pd

from scoring.subjects.vectors import unit

# With this many other bloggers surely on the product, the comparison has half its weight.
HALF_TRUSTED = 6
USUAL_LIKENESS, USUAL_COHESION, USUAL_NAMED_SHARE = 0.6, 0.7, 0.7
LEAST_SPREAD, STANDINGS = 0.03, (-4, 2)
# An untitled post that says the name this often names it about two thirds as plainly as a title does.
PLAIN_USES = 4
PEER_COLUMNS = ("likeness", "standing", "cohesion", "contrast", "named_share", "title_lead")


def beside_peers(
    leads: pd.DataFrame, chances: np.ndarray, vectors: np.ndarray, bloggers: np.ndarray
) -> pd.DataFrame:
    """For one product's leads, from each one's chance by itself. All is zero where there are no peers.

    `likeness` is to the centre of the sure hits, `cohesion` is their own, and `standing` compares the two.
    Where few hits name the product (`named_share`), that centre is the search's nearest other subject. So
    `contrast` says whether a post is more like the hits that name it or like the doubtful rest.
    """
    is_peer = (leads["is_hit"] & ~leads["is_excluded"]).to_numpy()
    if len(np.unique(bloggers[is_peer])) < 2:
        return pd.DataFrame(0.0, leads.index, PEER_COLUMNS)
    # A blog counts once, or one shop's hundred posts would define the product.
    owners = np.unique(bloggers, return_inverse=True)[1]
    shares = is_peer / np.bincount(owners, is_peer).clip(1)[owners]
    titled = leads["title_all"].to_numpy()
    named = np.where(leads["untitled"], -np.expm1(-np.expm1(leads["said_least"]) / PLAIN_USES), titled**2)
    sure, naming = shares * chances**2, shares * chances * named**2
    doubtful = shares * (1 - chances) * (1 - named)

    likeness = _likeness(vectors, sure)
    cohesion = _mean(likeness, sure)
    spread = np.sqrt(_mean((likeness - cohesion) ** 2, sure)) + LEAST_SPREAD
    contrast = _likeness(vectors, naming) - _likeness(vectors, doubtful)
    both_known = _trust(naming, HALF_TRUSTED / 2) * _trust(doubtful, HALF_TRUSTED / 2)
    columns = {
        "likeness": (likeness - USUAL_LIKENESS) * _trust(sure),
        "standing": ((likeness - cohesion) / spread).clip(*STANDINGS) * _trust(sure),
        "cohesion": max(cohesion - USUAL_COHESION, 0) * _trust(sure),
        "contrast": (contrast - _mean(contrast, naming)) * both_known,
        "named_share": (_mean(named, shares) - USUAL_NAMED_SHARE) * _trust(shares),
        "title_lead": (titled - _mean(titled, sure)) * _trust(sure),
    }
    return pd.DataFrame(columns, leads.index)


def _likeness(vectors: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Each post's cosine with the centre of the others."""
    weights = weights.astype(np.float32)
    return (vectors * unit(weights @ vectors - weights[:, None] * vectors)).sum(axis=1)


def _mean(values: np.ndarray, weights: np.ndarray) -> float:
    return float(weights @ values / max(weights.sum(), 1e-9))


def _trust(weights: np.ndarray, half: float = HALF_TRUSTED) -> np.ndarray:
    others = weights.sum() - weights
    return others / (others + half)
