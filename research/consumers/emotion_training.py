"""Training the shipped emotion model, on KOTE and EmoBank."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from research.models.corpus import read_table
from scoring.classifiers.linear import NgramModel
from scoring.classifiers.storage import Arrays
from scoring.consumers.reading.emotion import AXES

ORDERS = {"ko": {"character": (1, 2, 3)}, "en": {"character": (3, 4, 5)}}
# KOTE's labels at each end of each axis.
_KOTE_POLES = {
    "calm": ({"편안/쾌적", "안심/신뢰", "흐뭇함(귀여움/예쁨)"}, {"공포/무서움", "불안/걱정", "당황/난처"}),
    "joy": ({"행복", "기쁨", "즐거움/신남"}, {"화남/분노", "짜증", "슬픔"}),
}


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
