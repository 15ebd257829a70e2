"""How good a model's probabilities are."""

import numpy as np

from scoring.classifiers.recipe import Measure

CALIBRATION_BINS = 10


def score(measure: Measure, labels: np.ndarray, probabilities: np.ndarray) -> float | None:
    """None where the measure needs both labels and there is only one."""
    from sklearn.metrics import f1_score, roc_auc_score

    if measure == "accuracy":
        return float(np.mean((probabilities >= 0.5) == labels))
    if measure == "macro_f1":
        return float(f1_score(labels, probabilities >= 0.5, average="macro"))
    return float(roc_auc_score(labels, probabilities)) if 0 < labels.sum() < len(labels) else None


def calibration_error(labels: np.ndarray, probabilities: np.ndarray) -> float:
    """The expected gap between a probability and how often it comes true (ECE)."""
    bins = np.minimum((probabilities * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    return float(np.abs(np.bincount(bins, probabilities - labels)).sum() / len(labels))
