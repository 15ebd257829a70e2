"""How good a model's probabilities are."""

from typing import TypedDict, get_args

import numpy as np

from scoring.classifiers.recipe import Measure

OURS = "ipsomun"
CALIBRATION_BINS = 10


class Figure(TypedDict):
    """A row that `evaluate` prints."""

    test_set: str
    model: str
    measure: str
    value: float | None
    count: int


def figure(test_set: str, model: str, measure: str, value: float | None, count: int) -> Figure:
    rounded = None if value is None else round(float(value), 4)
    return Figure(test_set=test_set, model=model, measure=measure, value=rounded, count=count)


def our_figures(test_set: str, labels: np.ndarray, probabilities: np.ndarray) -> list[Figure]:
    values = {measure: score(measure, labels, probabilities) for measure in get_args(Measure)}
    values["calibration_error"] = calibration_error(labels, probabilities)
    return [figure(test_set, OURS, measure, value, len(labels)) for measure, value in values.items()]


def score(measure: Measure, labels: np.ndarray, probabilities: np.ndarray) -> float | None:
    """None where the measure needs both labels and there is only one."""
    from sklearn.metrics import accuracy_score, f1_score, roc_auc_score

    if measure == "accuracy":
        return float(accuracy_score(labels, probabilities >= 0.5))
    if measure == "macro_f1":
        return float(f1_score(labels, probabilities >= 0.5, average="macro"))
    return float(roc_auc_score(labels, probabilities)) if 0 < labels.sum() < len(labels) else None


def calibration_error(labels: np.ndarray, probabilities: np.ndarray) -> float:
    """The expected gap between a probability and how often it comes true (ECE)."""
    gaps, _ = np.histogram(probabilities, CALIBRATION_BINS, (0, 1), weights=probabilities - labels)
    return float(np.abs(gaps).sum() / len(labels))
