"""Whether a sentence says that its post was paid for: a regression on its letters and kinds of words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations, pairwise
from pathlib import Path
from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import expit
from xxhash import xxh32_intdigest

from scoring.classifiers.linear import NgramModel, joint_logits
from scoring.classifiers.storage import Arrays, unpack
from scoring.sponsorship.word_kinds import kinds_in, parts_of

WEIGHTS = Path(__file__).with_name("weights") / "wording.npz"
LABELS = ("unpaid", "sponsored", "affiliate")
BLANK = NgramModel.blank({"character": (1, 2, 3, 4)}, bits=18)

_NOT_LETTER = re.compile("[^가-힣a-z#]+")
_PAIR_REACH = 6
_NEGATION_REACH = 2
_KINDS_AGAINST_LETTERS = 2

Feature = tuple[str, ...]


@dataclass(frozen=True)
class WordingModel:
    payment: NgramModel
    commission: NgramModel
    """Given payment, whether it is a commission on sales."""

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(NgramModel.from_arrays(arrays, "payment"), NgramModel.from_arrays(arrays, "commission"))

    def to_arrays(self) -> Arrays:
        return self.payment.to_arrays("payment") | self.commission.to_arrays("commission")

    def probabilities(self, sentences: Sequence[str]) -> np.ndarray:
        """A row for each sentence: of payment, and of commission."""
        heads = (self.payment, self.commission)
        rows = [_kind_row(kinds_in(sentence)) for sentence in sentences]
        of_kinds = [[head.weights[columns] @ values for columns, values in rows] for head in heads]
        return expit(joint_logits(heads, _letters(sentences), None) + of_kinds).T


@cache
def shipped_model() -> WordingModel:
    return WordingModel.from_arrays(unpack(WEIGHTS.read_bytes()))


def sentence_features(sentences: Sequence[str]) -> sparse.csr_array:
    """Rows to fit on."""
    letters = BLANK.features(_letters(sentences), None)
    columns, values = zip(*(_kind_row(kinds_in(sentence)) for sentence in sentences), strict=True)
    starts = np.cumsum([0, *map(len, columns)])
    return letters + sparse.csr_array(
        (np.concatenate(values), np.concatenate(columns), starts), letters.shape
    )


def _letters(sentences: Sequence[str]) -> list[str]:
    return [_NOT_LETTER.sub("", sentence.lower()) for sentence in sentences]


@lru_cache(maxsize=4096)
def _kind_row(kinds: tuple[str, ...]) -> tuple[np.ndarray, np.ndarray]:
    sizes = {
        xxh32_intdigest(" ".join((name, *feature)).encode()) % len(BLANK.weights): size
        for name, size, features in _kind_features(kinds)
        for feature in features
    }
    values = np.fromiter(sizes.values(), np.float32)
    return np.fromiter(sizes, np.int32), values * _KINDS_AGAINST_LETTERS / np.sqrt(values @ values + 1)


def _kind_features(kinds: tuple[str, ...]) -> Iterator[tuple[str, float, Sequence[Feature]]]:
    """Each family's name, size and members. Pairs tell a discount for a post from a post on a discount."""
    parts = parts_of(kinds)
    for name, words, size in (("kind", kinds, 0.1), ("part", parts, 0.17)):
        ordered = [(first, later) for at, first in enumerate(words, 1) for later in words[at:][:_PAIR_REACH]]
        yield name, 0.3, [(word,) for word in words]
        yield f"{name} before", size, ordered
        yield f"{name} beside", size, list(pairwise(["^", *words, "$"]))
    yield (
        "real",
        0.3,
        [(part, str("unreal" in parts[at : at + _NEGATION_REACH])) for at, part in enumerate(parts, 1)],
    )
    yield "together", 0.1, list(combinations(sorted(set(parts)), 2))
    yield "run", 0.1, list(zip(parts, parts[1:], [*parts[2:], "$"], strict=False))
