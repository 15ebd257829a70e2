"""Which of the posts close to a product are on its subject, and how surely."""

from collections.abc import Sequence

import numpy as np

from scoring.subjects.description import Description

# At this closeness a post is as likely on the subject as not, and below the least it is never taken.
ON_SUBJECT, DOUBT, LEAST_CLOSENESS = 0.52, 0.06, 0.46
LEAST_COVER = 0.15
# A logistic regression on the development products' judgements: the odds of relevance, and closeness.
BY_RELEVANCE, BY_CLOSENESS, CONSTANT = 0.67, 2.94, -1.49
# A wrong place costs a marketer more than an empty one.
LEAST_CERTAINTY = 0.6
# No post says all of a long description, so each doubling of its ideas past a few is forgiven this much.
FEW_IDEAS, LEEWAY = 3, 0.05
# Where many write on the very thing, a post must come this near to the best few bloggers'.
LEADERS, SHARE_OF_LEADERS = 5, 0.93
ENOUGH_BLOGGERS = 12


def leeway(description: Description) -> float:
    return LEEWAY * float(np.log2(max(len(description.ideas) / FEW_IDEAS, 1)))


def least_on_subject(bloggers_best: Sequence[float]) -> float:
    """From the certainty of each blogger's surest post. Where few write on it, the wider subject will do."""
    best = sorted(bloggers_best, reverse=True)
    if len(best) < ENOUGH_BLOGGERS:
        return 0
    return min(SHARE_OF_LEADERS * sum(best[:LEADERS]) / LEADERS, best[ENOUGH_BLOGGERS - 1])


def certainty(closeness: float, relevance: float | None = None) -> float:
    """The chance that a post is on the subject. One that only a description found has no relevance."""
    if relevance is None:
        log_odds = (closeness - ON_SUBJECT) / DOUBT
    else:
        relevance = float(np.clip(relevance, 1e-4, 1 - 1e-4))
        log_odds = BY_RELEVANCE * np.log(relevance / (1 - relevance)) + BY_CLOSENESS * closeness + CONSTANT
    return round(float(1 / (1 + np.exp(-log_odds))), 4)
