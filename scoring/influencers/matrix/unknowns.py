"""Figures that are not known earn nothing, and what they might earn widens the interval."""

from dataclasses import dataclass

import numpy as np

from scoring.influencers.matrix.rows import Rows

# A part of reach at the middle of its curve.
AVERAGE_PART = 0.5


@dataclass(frozen=True)
class Unknowns:
    withheld: np.ndarray
    """By blogger: the weight of the parts of reach that are unknown of them."""
    gaps: np.ndarray
    """By blogger: what their cells would gain if their posts' missing counts proved the highest."""
    cell_gaps: Rows
    """Products by bloggers: the same for each cell, where it is not zero."""

    @property
    def credit(self) -> np.ndarray:
        """Lent to a blogger's cells while the fill is fitted, and taken back in full from each score.

        Otherwise damping would draw a blank toward the average, and a field with no counts would pass for a
        hard product whose bloggers are as good as any.
        """
        return AVERAGE_PART * self.withheld
