"""Posts that are nearly the same as an earlier one."""

import numpy as np
import pandas as pd

from scoring.influencers.facts import Facts
from scoring.influencers.posts.signals import FINGERPRINT_SIZE

LEAST_OVERLAP = 0.6


def find_copies(facts: Facts) -> pd.DataFrame:
    """post, earlier, overlap. A post is compared with the oldest that shares a band of its fingerprint."""
    posts, prints = facts.posts, facts.fingerprints
    by_age = np.lexsort((posts["number"], -posts["age"].fillna(0)))
    by_age = by_age[prints[by_age].any(axis=1)]
    prints = prints[by_age]
    best, overlap = np.zeros(len(by_age), int), np.zeros(len(by_age))
    for band in prints.view(np.uint64).reshape(len(by_age), FINGERPRINT_SIZE // 2).T:
        _, firsts, groups = np.unique(band, return_index=True, return_inverse=True)
        later = np.flatnonzero(firsts[groups] != np.arange(len(band)))
        earlier = firsts[groups[later]]
        shares = (prints[later] == prints[earlier]).mean(axis=1)
        is_closer = shares > overlap[later]
        best[later[is_closer]], overlap[later[is_closer]] = earlier[is_closer], shares[is_closer]
    copies = pd.DataFrame({"post": by_age, "earlier": by_age[best], "overlap": overlap})
    return copies[overlap >= LEAST_OVERLAP].sort_values("post", ignore_index=True)
