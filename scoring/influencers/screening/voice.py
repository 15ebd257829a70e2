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
from scoring.influencers.posts.vectors import unpack_counts
from scoring.influencers.screening.cues import VOICE_CUES
from scoring.text.phrases import PhraseCounter, phrase_key

VOICE_WEIGHTS = WEIGHTS / "business_voice.npz"
# The first stands for any other trade, and for one that is not clear.
KINDS = ("business", "seller", "group_buy", "academy", "organisation", "media")
# Writers say who they are in the greeting and the sign-off. A long post's middle is about the product.
OPENING, ENDING = 600, 900
TERM_BUCKETS = 1 << 16
_ENOUGH_KOREAN = re.compile("(?:[^가-힣]*+[가-힣]){50}")


@dataclass(frozen=True)
class VoiceModels:
    posts: NgramModel
    cues: np.ndarray
    """What each of `cue_features` adds to the log odds of `posts`."""
    names: NgramModel
    kinds_of_terms: np.ndarray
    """From `term_features` to the logits of `KINDS`. The last row is the bias."""
    kinds_of_names: np.ndarray
    """Likewise from the features of `names`."""

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(
            NgramModel.from_arrays(arrays, "posts"),
            arrays["cues"],
            NgramModel.from_arrays(arrays, "names"),
            dequantised(arrays, "kinds_of_terms"),
            dequantised(arrays, "kinds_of_names"),
        )

    def to_arrays(self) -> Arrays:
        return (
            self.posts.to_arrays("posts")
            | {"cues": self.cues}
            | self.names.to_arrays("names")
            | quantised("kinds_of_terms", self.kinds_of_terms)
            | quantised("kinds_of_names", self.kinds_of_names)
        )

    def voices(self, texts: Sequence[str]) -> list[float | None]:
        """From 0 to 1, or None where there is too little Korean to tell. `texts` are spaced `spellings`."""
        ends = [ends_of(text) for text in texts]
        odds = self.posts.logits(ends, None) + cue_features(texts) @ self.cues
        # Rounded, so that the last digits of a sum cannot differ between batches or machines.
        voices = np.round(expit(odds), 3).tolist()
        return [each if _ENOUGH_KOREAN.match(text) else None for each, text in zip(voices, ends, strict=True)]


@cache
def shipped_models() -> VoiceModels:
    return VoiceModels.from_arrays(unpack(VOICE_WEIGHTS.read_bytes()))


def ends_of(text: str) -> str:
    """The opening and the ending of a text whose white space is single spaces."""
    return text if len(text) <= OPENING + ENDING else f"{text[:OPENING]} {text[-ENDING:]}"


def business_voices(texts: Sequence[str]) -> list[float | None]:
    return shipped_models().voices(texts)


def cue_features(texts: Sequence[str]) -> np.ndarray:
    """For each group of `VOICE_CUES`, the logarithm of its points in the whole text. A phrase counts once."""
    counter = PhraseCounter(sorted({phrase_key(cue) for cues in VOICE_CUES for cue in cues}))
    counts = unpack_counts([[counter.count(text, text.replace(" ", "")) for text in texts]])
    points = [
        (counts.of_phrases([phrase_key(cue) for cue in cues]) > 0) @ np.fromiter(cues.values(), float)
        for cues in VOICE_CUES
    ]
    return np.log1p(points).T


def term_features(terms: Counts) -> sparse.csr_array:
    """Rows of length one, of the words that each post has."""
    counts, lengths = terms.matrix, np.diff(terms.matrix.indptr)
    values = np.repeat(np.maximum(lengths, 1) ** -0.5, lengths)
    buckets = (terms.ids[counts.indices] % TERM_BUCKETS).astype(np.int32)
    return sparse.csr_array((values, buckets, counts.indptr), (len(lengths), TERM_BUCKETS))
