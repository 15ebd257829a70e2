"""Training the ad-likeness model, and measuring it beside its baselines."""

import logging
from itertools import chain
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from research.models.baselines import ngram_regression
from research.models.corpus import read_table
from research.sponsorship.corpus import FOLDS, TEST_FOLD, ad_likeness_posts, split
from research.sponsorship.word_meanings import WordMeanings
from scoring.classifiers.linear import NgramModel
from scoring.classifiers.recipe import Examples
from scoring.classifiers.storage import Arrays
from scoring.notes import Note
from scoring.sponsorship.ad_likeness import token_batches, without_telling_words

log = logging.getLogger(__name__)

TEST_SET = "agency banner against self-payment, unseen products and bloggers"
_IMPORTANCE = {"agency": 1.0, "disclosed": 0.3, "own": 2.0, "bought": 0.4}
_STRENGTH = 200
# A rarer n-gram is most likely a name or a number.
_FEWEST_POSTS = 5


def train(corpus: Path) -> Arrays:
    posts = ad_likeness_posts(corpus)
    posts = posts[split(posts, TEST_FOLD)[0]]
    log.info(Note("models.corpus.reading_posts", count=len(posts)))
    blank = NgramModel.blank({"morpheme": (1, 2)})
    batches = [without_telling_words(tokens) for tokens in token_batches(list(posts.text))]
    features = sparse.vstack([blank.features(None, tokens) for tokens in batches], format="csr")
    other_fields = token_batches(list(read_table(corpus, "blog/wide_posts.csv.gz", "text").text))
    meanings = WordMeanings.of(chain(batches, other_fields), blank.bits)
    labels, importance = posts.is_paid.to_numpy(), posts.source.map(_IMPORTANCE).to_numpy()

    def fitted(rows: np.ndarray) -> NgramModel:
        model = blank.fitted(
            features[rows],
            labels[rows],
            importance=importance[rows],
            strength=_STRENGTH,
            fewest_texts=_FEWEST_POSTS,
        )
        return meanings.added_to(model, features[rows], labels[rows], importance[rows])

    # Calibrated on products that it has not seen, with both kinds of post equally likely.
    logits, truths = [], []
    for fold in sorted(set(range(FOLDS)) - {TEST_FOLD}):
        is_training, is_held_out = split(posts, fold)
        model = fitted(is_training)
        logits.append(features[is_held_out] @ model.weights + model.bias)
        truths.append(labels[is_held_out])
        log.info(Note("models.corpus.fold", fold=fold, auc=float(roc_auc_score(truths[-1], logits[-1]))))
    scale = LogisticRegression(class_weight="balanced")
    scale.fit(np.concatenate(logits)[:, None], np.concatenate(truths))
    model = fitted(np.ones(len(posts), bool))
    return model.scaled(float(scale.coef_[0, 0]), float(scale.intercept_[0])).to_arrays()


def test_sets(corpus: Path) -> dict[str, Examples]:
    posts = ad_likeness_posts(corpus)
    posts = posts[split(posts, TEST_FOLD)[1]]
    return {TEST_SET: Examples(list(posts.text), posts.is_paid.to_numpy())}


def baselines(corpus: Path) -> dict[str, dict[str, np.ndarray]]:
    posts = ad_likeness_posts(corpus)
    posts = posts[split(posts, TEST_FOLD)[0] & posts.source.isin(("agency", "own"))]
    test = test_sets(corpus)[TEST_SET]
    training = Examples(_untelling_texts(list(posts.text)), posts.is_paid.to_numpy())
    regression = ngram_regression(training, {TEST_SET: Examples(_untelling_texts(test.texts), test.labels)})
    return {TEST_SET: {"noun/josa": _josa_shares(test.texts), "n-gram regression": regression[TEST_SET]}}


def _untelling_texts(texts: list[str]) -> list[str]:
    """The posts as our model sees them, written out again."""
    return [
        "".join(morpheme.gap + morpheme.surface for morpheme in tokens.morphemes(text))
        for tokens in map(without_telling_words, token_batches(texts))
        for text in range(len(tokens))
    ]


def _josa_shares(texts: list[str]) -> np.ndarray:
    """The paper takes many nouns to a josa as the mark of a direct review."""
    counts = [tokens.noun_and_josa_counts() for tokens in token_batches(texts)]
    nouns, josa = np.concatenate(counts, axis=1)
    return josa / np.maximum(nouns + josa, 1)
