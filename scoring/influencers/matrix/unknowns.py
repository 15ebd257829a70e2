"""Figures that are not known earn nothing, and what they might earn widens the interval."""

from dataclasses import dataclass

import numpy as np

from scoring.influencers.arithmetic import known_mean
from scoring.influencers.matrix.rows import Rows

# A part of reach at the middle of its curve.
AVERAGE_PART = 0.5


@dataclass(frozen=True)
class Unknowns:
    withheld: np.ndarray
    """By blogger: the weight of the parts of reach that are unknown of them. NaN with no scored post."""
    gaps: np.ndarray
    """By blogger: what their cells would gain if their posts' missing counts proved the highest."""
    cell_gaps: Rows
    """Products by bloggers: the same for each cell, where it is not zero."""

    def withheld_of(self, bloggers: np.ndarray, writers: np.ndarray) -> np.ndarray:
        """One with no scored post is taken to lack what the product's `writers` lack, or else what all do.

        Figures go missing by source, and a product's posts mostly share one.
        """
        own = self.withheld[bloggers]
        if not np.isnan(own).any():
            return own
        return np.nan_to_num(own, nan=known_mean(self.withheld[writers], known_mean(self.withheld, 0)))


def credit(withheld: np.ndarray) -> np.ndarray:
    """Lent to a blogger's cells while the fill is fitted, and taken back in full from each score.

    Otherwise damping would draw a blank toward the average, and a field with no counts would pass for a
    hard product whose bloggers are as good as any.
    """
    return AVERAGE_PART * withheld
