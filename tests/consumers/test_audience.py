import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from research.consumers.audience_sets import ENGLISH, synthetic_trials
from scoring.consumers.audience.brand_tags import described_tags, distinctive_tags
from scoring.consumers.audience.compatibility import match_texts, ranked_audience
from scoring.consumers.audience.nearest import nearest_brands

THREE_WAY = {
    "en": lambda texts: np.array(
        [1.0 if "love" in text else 0.0 if "hate" in text else 0.5 for text in texts]
    )
}


def test_the_index_is_the_mean_match_and_silence_is_neutral():
    texts = ["I love cars. I love speed", "I hate cars", "I love cars", "I hate cars", "Nice weather"]
    matches = match_texts(texts, np.array([0, 1, 2, 2, 3]), 5, ["car", "speed", "luxury"], THREE_WAY)
    index, mentions = matches.index([0, 1, 2])
    assert index == pytest.approx([5 / 6, 1 / 3, 0.5, 0.5, 0.5], abs=1e-4)
    assert list(mentions) == [2, 1, 2, 0, 0]


def test_each_tag_gets_the_sentiment_of_its_own_clause():
    matches = match_texts(
        ["I love the speed but the price is terrible"], np.array([0]), 1, ["speed", "price"], ENGLISH
    )
    assert matches.clear_tags(np.array([0]), [0, 1]) == [([0], [1])]


def test_customers_do_not_crowd_out_new_prospects():
    index, is_customer = np.array([0.9, 0.8, 0.7, 0.6, 0.5]), np.array([True, True, False, False, False])
    assert list(ranked_audience(index, np.array([1, 1, 1, 1, 0]), is_customer, 1)) == [0, 2]


@given(st.integers(0, 1000))
def test_the_nearest_neighbour_is_the_euclidean_one(seed):
    random = np.random.default_rng(seed)
    known, asked = (
        random.uniform(-0.5, 0.5, (rows, 6)) * (random.random((rows, 6)) < 0.6) for rows in (12, 5)
    )
    distances = np.linalg.norm(asked[:, None] - known, axis=2)
    found = nearest_brands(sparse.csr_array(known), np.arange(12), sparse.csr_array(asked), 1)
    assert distances[np.arange(5), found] == pytest.approx(distances.min(axis=1), abs=1e-3)


def test_the_majority_of_the_neighbours_decides():
    known = sparse.csr_array([[0.5], [0.4], [0.39], [-0.5]])
    assert list(nearest_brands(known, np.array([7, 8, 8, 7]), known[:1], 3)) == [8]
    assert list(nearest_brands(known[:1], np.array([7]), known, 6)) == [7] * 4


def test_tags_from_a_description_leave_out_the_name_and_stop_words():
    [tags] = described_tags(
        ["Zoom Boots"], ["Zoom makes running shoes. Our shoes are the best for the trail."]
    )
    assert tags[0] == "shoe" and "trail" in tags and not {"zoom", "the", "best"} & set(tags)


def test_tags_from_reviews_are_what_sets_a_brand_apart():
    praise = sparse.csr_array([[50.0, 30, 1, 2], [50, 1, 30, 0]])
    tags = distinctive_tags(["A", "B"], praise, np.array(["skin", "acne", "wrinkle", "rare"], object))
    assert [each[0] for each in tags] == ["acne", "wrinkle"] and "rare" not in tags[0]


def test_the_synthetic_audience_beats_the_paper():
    assert synthetic_trials(1)[0].value > 0.92
