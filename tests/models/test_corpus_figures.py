"""The shipped models keep the figures that docs/evaluation.md reports."""

import pytest
from scipy.stats import bootstrap

from ipsomun.models.versions import active_model
from research.models.corpus import blog_comments, read_table
from research.models.corpus_runs import STUDIES
from research.models.sentiment_data import FILMS, SHOPPING, review_splits
from scoring.classifiers.catalogue import find_entry
from scoring.classifiers.measures import calibration_error, score
from scoring.classifiers.product_kind import suggest_is_it

pytestmark = pytest.mark.corpus


@pytest.mark.parametrize(
    ("name", "floors"),
    [
        ("comment", {"random blog comments": 0.87}),
        ("objectivity", {"random blog sentences": 0.855}),
        pytest.param("sentiment", {FILMS: 0.885, SHOPPING: 0.915}, marks=pytest.mark.trial),
    ],
)
def test_held_out_scores_and_calibration(workspace, corpus, name, floors):
    recipe = find_entry(name).recipe
    tests = STUDIES[name, "ko"].test_sets(corpus)
    for test_set, floor in floors.items():
        test = tests[test_set]
        probabilities = active_model(workspace, name).probabilities(test.texts)
        assert score(recipe.measure, test.labels, probabilities) >= floor
        assert calibration_error(test.labels, probabilities) < 0.05


def test_the_comment_model_is_within_noise_of_ngrams_on_the_same_labels(workspace, corpus):
    study, name = STUDIES["comment", "ko"], "random blog comments"
    test = study.test_sets(corpus)[name]
    ours = active_model(workspace, "comment").probabilities(test.texts)
    ngrams = study.baselines(corpus)[name]["n-gram regression on our labels"]

    def lead(labels, ours, ngrams):
        return score("macro_f1", labels, ours) - score("macro_f1", labels, ngrams)

    resampled = bootstrap((test.labels, ours, ngrams), lead, paired=True, n_resamples=1_000, rng=0)
    assert resampled.confidence_interval == pytest.approx((-0.015, 0.039), abs=0.005)


def test_no_test_text_is_trained_on(corpus):
    assert not blog_comments(corpus, is_test=True).keys() & blog_comments(corpus, is_test=False).keys()
    splits = review_splits(corpus).values()
    tested = {text for split in splits for text in split.test.texts}
    assert not any(tested.intersection(split.train.texts + split.validation.texts) for split in splits)


def test_suggestions_match_the_papers_list_of_it_products(corpus):
    products = read_table(corpus, "blog/it_products.csv", "keyword", "is_it")
    agreed = [suggest_is_it(name).is_it == (is_it == "1") for name, is_it in products.to_numpy()]
    assert sum(agreed) >= 20
