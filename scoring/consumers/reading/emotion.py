"""The two-axis emotion space, read from text: afraid to relaxed (calm), and angry or sad to happy (joy)."""

import re
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa

from scoring.classifiers.linear import NgramModel
from scoring.classifiers.storage import unpack

WEIGHTS = Path(__file__).parents[1] / "weights" / "emotion.npz"
AXES = ("calm", "joy")
NEUTRAL_INTENSITY = 0.15

# No Chinese text with emotion labels is at hand, so calm goes by these words and joy by sentiment.
_RELAXED = re.compile("(?<![不没])(?:放心|安心|舒服|舒适|轻松|踏实|省心|安全)")
_AFRAID = re.compile("(?<![不没用])(?:担心|害怕|恐怖|吓|不敢|危险|紧张|不放心|不安全)")


def read_emotions(texts: pa.Array, languages: np.ndarray, sentiments: np.ndarray) -> np.ndarray:
    """Calm and joy, each from -1 to 1, of every text."""
    points = np.zeros((2, len(texts)))
    for language in np.unique(languages):
        rows = np.flatnonzero(languages == language)
        own = texts.take(rows).to_pylist()
        if language == "zh":
            cues = [len(_RELAXED.findall(text)) - len(_AFRAID.findall(text)) for text in own]
            points[:, rows] = np.tanh(np.array(cues) / 2), 2 * sentiments[rows] - 1
        else:
            points[:, rows] = [np.tanh(_model(language, axis).logits(own, None) / 2) for axis in AXES]
    return points


def polar(calm: np.ndarray, joy: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Intensity, angle in degrees, and the nearest of the four basic emotions."""
    intensity, angle = np.hypot(calm, joy), np.degrees(np.arctan2(joy, calm))
    quarter = np.rint(np.nan_to_num(angle) / 90).astype(int) % 4
    moods = np.array(["relaxed", "happy", "afraid", "angry"], object)[quarter]
    moods[intensity < NEUTRAL_INTENSITY] = "neutral"
    moods[np.isnan(intensity)] = None
    return intensity, angle, moods


@cache
def _model(language: str, axis: str) -> NgramModel:
    prefix, arrays = f"{language}_{axis}_", unpack(WEIGHTS.read_bytes())
    return NgramModel.from_arrays({name.removeprefix(prefix): values for name, values in arrays.items()})
