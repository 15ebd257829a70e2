"""Whether a post, or a blog's name, reads like a business's and not a private person's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import expit

from scoring.classifiers.linear import NgramModel
from scoring.classifiers.storage import WEIGHTS, Arrays, dequantised, quantised, unpack
from scoring.influencers.facts import Counts
from scoring.influencers.screening.evidence import PARTS, mark_features, parts_of

VOICE_WEIGHTS = WEIGHTS / "business_voice.npz"
# The first stands for any other trade, and for one that is not clear.
KINDS = ("business", "seller", "group_buy", "academy", "organisation", "media")
TERM_BUCKETS = 1 << 16
_ENOUGH_KOREAN = re.compile("(?:[^가-힣]*+[가-힣]){50}")


@dataclass(frozen=True)
class VoiceModels:
    parts: dict[str, NgramModel]
    """For each of `PARTS`. Their log odds add up."""
    marks: np.ndarray
    """What each of `mark_features` adds to them."""
    names: NgramModel
    kinds_of_terms: np.ndarray
    """From `term_features` to the logits of `KINDS`. The last row is the bias."""
    kinds_of_names: np.ndarray
    """Likewise from the features of `names`."""

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(
            {part: NgramModel.from_arrays(arrays, part) for part in PARTS},
            arrays["marks"],
            NgramModel.from_arrays(arrays, "names"),
            dequantised(arrays, "kinds_of_terms"),
            dequantised(arrays, "kinds_of_names"),
        )

    def to_arrays(self) -> Arrays:
        return (
            dict(item for part, model in self.parts.items() for item in model.to_arrays(part).items())
            | {"marks": self.marks}
            | self.names.to_arrays("names")
            | quantised("kinds_of_terms", self.kinds_of_terms)
            | quantised("kinds_of_names", self.kinds_of_names)
        )

    def voices(self, texts: Sequence[str]) -> list[float | None]:
        """From 0 to 1, or None where there is too little Korean to tell. `texts` are spaced `spellings`."""
        parts = parts_of(texts)
        odds = mark_features(texts, parts, self.names) @ self.marks
        odds += sum(model.logits(parts[part], None) for part, model in self.parts.items())
        # Rounded, so that the last digits of a sum cannot differ between batches or machines.
        voices = np.round(expit(odds), 3).tolist()
        pairs = zip(voices, parts["ends"], strict=True)
        return [voice if _ENOUGH_KOREAN.match(ends) else None for voice, ends in pairs]


@cache
def shipped_models() -> VoiceModels:
    return VoiceModels.from_arrays(unpack(VOICE_WEIGHTS.read_bytes()))


def business_voices(texts: Sequence[str]) -> list[float | None]:
    return shipped_models().voices(texts)


def term_features(terms: Counts) -> sparse.csr_array:
    """Rows of length one, of the words that each post has."""
    counts, lengths = terms.matrix, np.diff(terms.matrix.indptr)
    values = np.repeat(np.maximum(lengths, 1) ** -0.5, lengths)
    buckets = (terms.ids[counts.indices] % TERM_BUCKETS).astype(np.int32)
    return sparse.csr_array((values, buckets, counts.indptr), (len(lengths), TERM_BUCKETS))
