"""HowNet's published similarities, Chinese sentiment, and emotion against people's labels."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from research.consumers.emotion_training import ORDERS, labelled_emotions
from research.models.chinese_sentiment import test_sets
from research.models.corpus import read_table
from scoring.classifiers.measures import score
from scoring.classifiers.storage import unpack
from scoring.consumers import chinese_sentiment
from scoring.consumers.preference.hownet import HowNet
from scoring.consumers.preference.lexicon import given_polarities
from scoring.consumers.reading import emotion
from scoring.consumers.recommendations.metrics import Trial, trials_of

TOLERANCE = 0.01
POLAR_WORD_STRIDE = 8


def corpus_hownet(corpus: Path) -> HowNet:
    sememes = read_table(corpus, "consumer/hownet/sememes.csv.gz", "id", "sememe", "parent_id")
    senses = read_table(corpus, "consumer/hownet/glossary.csv.gz", "word", "definition").drop_duplicates()
    return HowNet(sememes.itertuples(index=False), senses.itertuples(index=False))


def hownet_trials(corpus: Path) -> list[Trial]:
    """Liu and Li used one sense of each word, and mostly do not say which."""
    hownet = corpus_hownet(corpus)
    pairs = read_table(corpus, "consumer/hownet/liu_li_2002_reference.csv.gz", "word1", "word2", "similarity")
    some, closest = 0, 0
    for one, other, published in pairs.itertuples(index=False):
        values = [hownet.concept_similarity(a, b) for a in hownet.senses[one] for b in hownet.senses[other]]
        some += any(abs(value - float(published)) <= TOLERANCE for value in values)
        closest += abs(max(values) - float(published)) <= TOLERANCE
    counts = {"some pair of senses": some, "the closest senses": closest}
    trials = [
        Trial("HowNet similarities", name, "equal to 0.01", count, len(pairs))
        for name, count in counts.items()
    ]

    listed = read_table(corpus, "consumer/hownet/sentiment_words.csv.gz", "word", "polarity")
    listed = listed[(listed["polarity"] != "0") & listed["word"].isin(hownet.senses)].drop_duplicates(
        "word", keep=False
    )
    listed = listed[::POLAR_WORD_STRIDE]
    grown = given_polarities(listed["word"].to_numpy(), np.ones(len(listed)), {}, hownet)
    is_right = (grown == listed["polarity"].astype(int))[grown != 0]
    measures = {"accuracy": is_right.mean(), "share given a polarity": np.mean(grown != 0)}
    return trials + trials_of("HowNet polar words", "grown from 20 seeds", measures, len(listed))


def chinese_trials(corpus: Path) -> list[Trial]:
    model = chinese_sentiment.ChineseSentiment.from_arrays(
        unpack(chinese_sentiment.RECIPE.weights.read_bytes())
    )
    test = test_sets(corpus)["shopping"]
    accuracy = score("accuracy", test.labels, model.probabilities(test.texts))
    return trials_of("Chinese shopping sentiment", "shipped model", {"accuracy": accuracy}, len(test))


def emotion_trials(corpus: Path) -> list[Trial]:
    trials = []
    for language in ORDERS:
        texts, given = labelled_emotions(corpus, language, is_test=True)
        read = emotion.read_emotions(pa.array(texts), np.full(len(texts), language), np.zeros(len(texts)))
        measures = {
            f"{axis} correlation": np.corrcoef(given[n], read[n])[0, 1] for n, axis in enumerate(emotion.AXES)
        }
        trials += trials_of(f"emotion ({language})", "shipped model", measures, len(texts))
    return trials
