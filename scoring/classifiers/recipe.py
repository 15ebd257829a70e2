"""What a trainable model supplies, so that `label`, `train`, `evaluate` and rollback work for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol, Self

import numpy as np

from scoring.classifiers.storage import Arrays
from scoring.text.normalise import content_key, squeezed

Measure = Literal["accuracy", "macro_f1", "auc"]


@dataclass(frozen=True)
class Examples:
    """Texts, and for each whether it has the model's first label."""

    texts: list[str]
    labels: np.ndarray

    def __len__(self) -> int:
        return len(self.texts)

    def __add__(self, other: Self) -> Self:
        return type(self)(self.texts + other.texts, np.concatenate([self.labels, other.labels]))

    def where(self, chosen: np.ndarray | Sequence[bool]) -> Self:
        rows = np.flatnonzero(chosen)
        return type(self)([self.texts[row] for row in rows], self.labels[rows])


class Classifier(Protocol):
    @property
    def version(self) -> str: ...

    def probabilities(self, texts: Sequence[str]) -> np.ndarray:
        """Of the first label, for each text."""


@dataclass(frozen=True)
class Recipe:
    weights: Path
    """The shipped model, as `storage.pack` writes it."""
    measure: Measure
    load: Callable[[Arrays, str], Classifier]
    """The model that has these arrays and this version."""
    adapt: Callable[[Arrays, Examples], Arrays]
    """A model fine-tuned on a user's examples."""


def text_key(text: str) -> int:
    """Texts that differ only in spacing or letter case are one text."""
    return content_key(squeezed(text))
