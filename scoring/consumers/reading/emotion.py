"""The two-axis emotion space, read from text: afraid to relaxed (calm), and angry or sad to happy (joy)."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa

from research.models.corpus import read_table
from scoring.classifiers.linear import NgramModel
from scoring.classifiers.storage import Arrays, unpack

WEIGHTS = Path(__file__).parents[1] / "weights" / "emotion.npz"
AXES = ("calm", "joy")
ORDERS = {"ko": {"character": (1, 2, 3)}, "en": {"character": (3, 4, 5)}}
NEUTRAL_INTENSITY = 0.15

# KOTE's labels at each end of each axis.
_KOTE_POLES = {
    "calm": ({"편안/쾌적", "안심/신뢰", "흐뭇함(귀여움/예쁨)"}, {"공포/무서움", "불안/걱정", "당황/난처"}),
    "joy": ({"행복", "기쁨", "즐거움/신남"}, {"화남/분노", "짜증", "슬픔"}),
}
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


def labelled_emotions(corpus: Path, language: str, *, is_test: bool) -> tuple[Sequence[str], np.ndarray]:
    """Texts and their two axes, from KOTE's and EmoBank's crowd raters."""
    if language == "ko":
        rows = read_table(corpus, "consumer/kote/comments.csv.gz", "text", "labels", "split")
        names = read_table(corpus, "consumer/kote/labels.csv.gz", "label", "name").set_index("label")["name"]
        named = dict(names.items())
        given = [{named.get(label) for label in labels.split(",")} for labels in rows["labels"]]
        counts = [[len(each & up) - len(each & down) for each in given] for up, down in _KOTE_POLES.values()]
        points = np.clip(np.array(counts) / 2, -1, 1)
    else:
        rows = read_table(corpus, "consumer/emobank/sentences.csv.gz", "text", "V", "A", "D", "split")
        pleasure, arousal, dominance = (rows[["V", "A", "D"]].astype(float).to_numpy() - 3).T
        # Mehrabian's relaxed is pleasant, unaroused and in control; anxious is the opposite.
        points = np.clip([(pleasure - arousal + dominance) / 2, pleasure], -1, 1)
    is_chosen = ((rows["split"] == "test") == is_test).to_numpy()
    return rows["text"][is_chosen].tolist(), points[:, is_chosen]


def train_emotion(corpus: Path) -> Arrays:
    arrays: Arrays = {}
    for language, orders in ORDERS.items():
        texts, points = labelled_emotions(corpus, language, is_test=False)
        blank = NgramModel.blank(orders, bits=18)
        features = blank.features(texts, None)
        for axis, values in zip(AXES, points, strict=True):
            model = blank.fitted(features, (values + 1) / 2, strength=8, bayes=0)
            arrays |= {f"{language}_{axis}_{name}": each for name, each in model.to_arrays().items()}
    return arrays
