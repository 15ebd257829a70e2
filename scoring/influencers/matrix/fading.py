"""How posts on a subject become subject fit, and how it fades once a blogger has left the subject."""

from typing import Any

import numpy as np

FIRST_POST_FIT = 0.7
# Many goods are bought, and written about, only every year or two.
FRESH_DAYS = 730
HALF_LIFE_DAYS = 730
_HALF_FIT_EVIDENCE = 1 / FIRST_POST_FIT - 1
# A third of the posts that count with a relevance under 0.8 are off the subject, so they should not lead.
EVIDENCE_BY_RELEVANCE = (0, 0.5, 0.75, 0.9), (0, 0.1, 0.25, 1)


def evidence_of(relevance: Any) -> np.ndarray:
    return np.interp(relevance, *EVIDENCE_BY_RELEVANCE)


def fit_of(evidence: np.ndarray) -> np.ndarray:
    return evidence / (evidence + _HALF_FIT_EVIDENCE)


def faded(evidence: np.ndarray, ages: np.ndarray) -> np.ndarray:
    """The evidence whose fit is lower by the age of each writer's last post, however many came before it.

    `ages` are days, for the writers on one subject. An undated writer is taken for the oldest of them.
    """
    ages = np.nan_to_num(ages, nan=np.nanmax(ages, initial=0))
    fit = fit_of(evidence) * 0.5 ** ((ages - FRESH_DAYS).clip(0) / HALF_LIFE_DAYS)
    return _HALF_FIT_EVIDENCE * fit / (1 - fit)
