"""Training the model of disclosure wording: `python -m research.sponsorship.wording_training CORPUS`."""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from research.sponsorship.made_up_sentences import patterned_sentences, written_sentences
from research.sponsorship.sentences import training_sentences
from scoring.classifiers.linear import NgramModel
from scoring.classifiers.storage import pack
from scoring.sponsorship.wording_model import BLANK, WEIGHTS, WordingModel, sentence_features

_IMPORTANCE = {"written": 8.0, "read": 2.0, "patterned": 0.5, "rules": 0.5}
# There are twenty thousand of these, and a few are disclosures that the rules miss.
_IMPORTANCE_OF_UNRULED = 0.1
_RUN_ON_SENTENCES, _RUN_ON_LETTERS = 2_000, 50
_STRENGTH = 30
# A rarer run of letters is most likely a name.
_FEWEST_SENTENCES = 5


def all_sentences(corpus: Path) -> pd.DataFrame:
    written = written_sentences("made_up_written.txt").assign(source="written")
    patterned = patterned_sentences().assign(source="patterned")
    real = training_sentences(corpus)
    return pd.concat([real, written, patterned, _run_on(real, patterned)], ignore_index=True)


def _run_on(real: pd.DataFrame, patterned: pd.DataFrame) -> pd.DataFrame:
    """Bloggers drop stops, so a sentence often comes with the end of the one before it."""
    later = patterned.sample(_RUN_ON_SENTENCES, random_state=0)
    earlier = real.text[real.label == "unpaid"].sample(_RUN_ON_SENTENCES, random_state=0)
    return later.assign(text=earlier.str[:_RUN_ON_LETTERS].to_numpy() + " " + later.text)


def train(sentences: pd.DataFrame) -> WordingModel:
    features = sentence_features(list(sentences.text))
    is_paid = (sentences.label != "unpaid").to_numpy()
    is_unruled = ~is_paid & (sentences.source == "rules")
    importance = np.where(is_unruled, _IMPORTANCE_OF_UNRULED, sentences.source.map(_IMPORTANCE))

    def fitted(rows: np.ndarray, targets: np.ndarray) -> NgramModel:
        return BLANK.fitted(
            features[rows],
            targets[rows],
            importance=importance[rows],
            strength=_STRENGTH,
            fewest_texts=_FEWEST_SENTENCES,
        )

    is_commission = (sentences.label == "affiliate").to_numpy()
    return WordingModel(fitted(np.ones_like(is_paid), is_paid), fitted(is_paid, is_commission))


if __name__ == "__main__":
    WEIGHTS.write_bytes(pack(train(all_sentences(Path(sys.argv[1]))).to_arrays()))
