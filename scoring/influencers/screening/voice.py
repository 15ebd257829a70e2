"""Whether a post reads like a business's, school's, institution's or outlet's, and not a private person's."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy.special import expit

from scoring.classifiers.linear import NgramModel
from scoring.classifiers.storage import WEIGHTS, unpack

VOICE_WEIGHTS = WEIGHTS / "business_voice.npz"
# Writers say who they are in the greeting and the sign-off. The middle is about the product.
END_LENGTH = 400
_ENOUGH_KOREAN = re.compile("(?:[^가-힣]*+[가-힣]){50}")


def ends_of(text: str) -> str:
    """The opening and the ending of a text whose white space is single spaces."""
    return text if len(text) <= 2 * END_LENGTH else f"{text[:END_LENGTH]} {text[-END_LENGTH:]}"


def business_voices(ends: Sequence[str]) -> list[float | None]:
    """From 0 to 1 for each of `ends_of`, or None where there is too little Korean to tell."""
    # Rounded, so that the last digits of a sum cannot differ between batches or machines.
    voices = np.round(expit(_model().logits(ends, None)), 3).tolist()
    return [voice if _ENOUGH_KOREAN.match(text) else None for voice, text in zip(voices, ends, strict=True)]


@cache
def _model() -> NgramModel:
    return NgramModel.from_arrays(unpack(VOICE_WEIGHTS.read_bytes()))
