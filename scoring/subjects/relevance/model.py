"""Two logistic regressions: one reads a post by itself, and one beside the product's other search hits."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit

from scoring.subjects.relevance.peers import beside_peers
from scoring.subjects.vectors import from_bytes

WEIGHTS = Path(__file__).parents[1] / "weights" / "relevance.json"
INTERCEPT, UNSEARCHED = "1", "unsearched"


class Weights(NamedTuple):
    """By term: a column of the evidence, or columns multiplied, as in `meaning*title_all`."""

    alone: dict[str, float]
    with_peers: dict[str, float]


class Leads(NamedTuple):
    """The posts that may be on each product."""

    pairs: pd.DataFrame
    """post, product and their evidence, in order of product and post."""
    vectors: np.ndarray
    """Every post's meaning, as bytes."""


@cache
def shipped_weights() -> Weights:
    return Weights(**json.loads(WEIGHTS.read_text()))


def term_values(evidence: pd.DataFrame, terms: list[str]) -> np.ndarray:
    """Rows by `terms`."""
    factors = [term.split("*") for term in terms]
    columns = {INTERCEPT: np.ones(len(evidence)), UNSEARCHED: 1 - evidence["is_hit"].to_numpy(float)}
    columns |= {name: evidence[name].to_numpy(float) for name in set().union(*factors) - set(columns)}
    return np.column_stack([np.prod([columns[name] for name in names], axis=0) for names in factors])


def log_odds(evidence: pd.DataFrame, weights: dict[str, float]) -> np.ndarray:
    return (term_values(evidence, list(weights)) * list(weights.values())).sum(axis=1)


def with_peers(
    leads: pd.DataFrame, vectors: np.ndarray, bloggers: np.ndarray, weights: Weights
) -> pd.DataFrame:
    """One product's leads, with what its search hits add. `vectors` and `bloggers` are by post."""
    posts, chances = leads["post"].to_numpy(), expit(log_odds(leads, weights.alone))
    return leads.join(beside_peers(leads, chances, from_bytes(vectors[posts]), bloggers[posts]))


def relevance(leads: pd.DataFrame, vectors: np.ndarray, bloggers: np.ndarray, weights: Weights) -> np.ndarray:
    """From 0 to 1 for each of one product's leads. Rounded, so that machines agree."""
    odds = log_odds(with_peers(leads, vectors, bloggers, weights), weights.with_peers)
    return expit(odds).round(4) * ~leads["is_excluded"].to_numpy()
