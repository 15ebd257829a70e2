"""The plain model that ours are measured beside."""

from collections.abc import Mapping

import numpy as np

from scoring.classifiers.recipe import Examples


def ngram_regression(train: Examples, tests: Mapping[str, Examples]) -> dict[str, np.ndarray]:
    """Logistic regression on TF-IDF of character 1- to 3-grams: its probabilities for each test set."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    model = make_pipeline(
        TfidfVectorizer(analyzer="char", ngram_range=(1, 3), min_df=2, sublinear_tf=True, dtype=np.float32),
        LogisticRegression(C=4, solver="liblinear", random_state=0),
    ).fit(train.texts, train.labels)
    return {name: model.predict_proba(test.texts)[:, 1] for name, test in tests.items()}
