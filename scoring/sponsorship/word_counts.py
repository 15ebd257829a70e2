"""Counts of words."""

import numpy as np

from scoring.text.morphemes import Tokens


def noun_and_josa_counts(tokens: Tokens) -> np.ndarray:
    nouns = tokens.count_in_each_text(lambda morpheme: morpheme.tag.startswith("N"))
    return np.stack([nouns, tokens.count_in_each_text(lambda morpheme: morpheme.tag.startswith("J"))])
