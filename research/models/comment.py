"""Real or fake: whether a comment shows interest in the product or the thing made."""

from pathlib import Path

import numpy as np

from research.models.baselines import ngram_regression
from research.models.calibration import calibrated
from research.models.corpus import blog_comments, read_table, text_key
from research.models.labelled import FOLDER, labelled_examples
from scoring.classifiers.linear import NgramModel
from scoring.classifiers.model import TextModel, read
from scoring.classifiers.recipe import Examples
from scoring.classifiers.storage import Arrays

NGRAMS = {"character": (1, 2, 3), "stem": (1, 2), "grammar": (2,)}
LABEL_WEIGHT = 4  # Against a comment that the teachers labelled.


def train(corpus: Path) -> Arrays:
    from research.models.distilling import taught_examples
    from research.models.pretraining import pretrained
    from scoring.classifiers.lstm_training import Schedule, fit_lstm

    start, validation = pretrained(corpus), _examples(corpus, "validation")
    labelled = _examples(corpus, "train") + _short_comments()
    unlabelled = list(blog_comments(corpus, is_test=False).values())
    texts, targets, is_labelled = taught_examples(labelled, validation, unlabelled, start)
    texts, tokens = read(texts)
    importance = np.where(is_labelled, LABEL_WEIGHT, 1)
    ngrams = NgramModel.blank(NGRAMS, bits=19)
    ngrams = ngrams.fitted(ngrams.features(texts, tokens), targets, importance=importance, fewest_texts=3)
    schedule = Schedule(2, 128, 4e-3, dropout=0.2, moves_word_vectors=False)
    lstm = fit_lstm(start.lstm, tokens, targets, importance, schedule)
    return calibrated(TextModel(ngrams, lstm), validation).to_arrays()


def test_sets(corpus: Path) -> dict[str, Examples]:
    return {
        "random blog comments": _examples(corpus, "test"),
        "comments that the authors labelled": _examples(corpus, "authors_test"),
    }


def baselines(corpus: Path) -> dict[str, dict[str, np.ndarray]]:
    table = read_table(corpus, "labelled/comments.csv.gz", "text", "label")
    authors = dict(zip(map(text_key, table.text), table.label.astype(float), strict=True))
    texts = {key: text for key, text in blog_comments(corpus, is_test=False).items() if key in authors}
    by_authors = Examples(list(texts.values()), np.array([authors[key] == 1 for key in texts]))
    tests = test_sets(corpus)
    on_theirs, on_ours = (
        ngram_regression(by_authors, tests),
        ngram_regression(_examples(corpus, "train"), tests),
    )
    return {
        name: {
            "the authors' labels": np.array([authors.get(text_key(text), np.nan) for text in test.texts]),
            "n-gram regression on the authors' labels": on_theirs[name],
            "n-gram regression on our labels": on_ours[name],
        }
        for name, test in tests.items()
    }


def _examples(corpus: Path, use: str) -> Examples:
    texts = blog_comments(corpus, is_test=use.endswith("test"))
    return labelled_examples("comments.csv", "comment", "real", use, texts)


def _short_comments() -> Examples:
    """Made up, because the corpus has too few curt questions to teach which are about the product."""
    table = read_table(FOLDER, "short_comments.csv", "comment", "text")
    return Examples(table.text.tolist(), (table.comment == "real").to_numpy())
