from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from research.consumers.purchase_sets import corpus_baskets
from scoring.consumers.matrices import chosen_products
from scoring.consumers.recommendations import ratings
from scoring.consumers.recommendations.apriori import TooManyRulesError, mine_rules
from scoring.consumers.recommendations.collaborative import neighbours
from scoring.consumers.recommendations.history import History
from scoring.consumers.recommendations.metrics import list_measures
from scoring.consumers.recommendations.needs import Needs, text_signals, warmth
from scoring.consumers.recommendations.recommender import METHODS, fit_ranker
from scoring.consumers.settings import ConsumerSettings
from scoring.top_products import top_products
from tests.refusals import refusal

seeds = st.integers(0, 10_000)


def history_of(rows, columns=("user", "step", "product")):
    return History.of(pd.DataFrame(rows, columns=list(columns)))


@given(seeds)
def test_partial_products_agree_with_the_whole(seed):
    random = np.random.default_rng(seed)
    left, right = (random.normal(size=shape) * (random.random(shape) < 0.5) for shape in ((4, 5), (5, 7)))
    whole, columns = left @ right, random.integers(0, 7, (4, 3))
    factors = sparse.csr_array(left), sparse.csr_array(right)
    best = np.sort(top_products(*factors, 2).toarray())[:, -2:]
    assert best == pytest.approx(np.sort(whole.clip(0))[:, -2:], abs=1e-5)
    assert chosen_products(*factors, columns) == pytest.approx(
        np.take_along_axis(whole, columns, 1), abs=1e-5
    )


def test_the_three_similarities():
    stars = sparse.csr_array([[5.0, 1, 3, 0], [4, 2, 0, 0], [5, 2, 0, 5]])
    found = {name: neighbours(stars, name)[0, 2] for name in ("cosine", "pearson", "adjusted_cosine")}
    expected = {
        "cosine": 27 / (35 * 54) ** 0.5,
        "pearson": 6 / (8 * 5) ** 0.5,
        "adjusted_cosine": 6 / (8 * 6) ** 0.5,
    }
    assert found == pytest.approx(expected, abs=1e-3)


@given(seeds, st.sampled_from([0.1, 0.25, 0.5]), st.sampled_from([0.1, 0.5, 1]))
def test_rules_equal_those_of_brute_force(seed, support, confidence):
    held = np.random.default_rng(seed).random((20, 6)) < 0.5

    def count(items):
        return held[:, list(items)].all(axis=1).sum()

    expected = {
        (left, right, count((*left, right)))
        for size in range(1, 6)
        for left in combinations(range(6), size)
        for right in set(range(6)) - set(left)
        if count((*left, right)) >= max(support * 20, confidence * count(left))
    }
    assert {rule[:3] for rule in mine_rules(sparse.csr_array(held), support, confidence)} == expected


def test_rules_that_explode_are_refused_unless_their_length_is_limited():
    baskets = sparse.csr_array(np.ones((3, 60)))
    with refusal("Raise the support", TooManyRulesError):
        mine_rules(baskets, 0.5, 0.5)
    assert len(mine_rules(baskets, 0.5, 0.5, longest=2)) == 60 * 59


@pytest.mark.corpus
@pytest.mark.parametrize(
    ("support", "confidence", "count"), [(0.01, 0.5, 15), (0.006, 0.25, 463), (0.001, 0.5, 5668)]
)
def test_the_known_grocery_rules(corpus, support, confidence, count):
    assert len(mine_rules(corpus_baskets(corpus, "groceries")[0], support, confidence)) == count


def test_hiding_the_last_brand_hides_all_that_came_after():
    rows = [("a", step, f"p{step}", brand) for step, brand in enumerate("xyzxz")] + [("b", 0, "p0", "x")]
    known, hidden = history_of(rows, ("user", "step", "product", "brand")).hide_last("brand")
    assert list(hidden["step"]) == [2] and list(known.events["step"]) == [0, 1, 0]


def test_the_blend_learns_what_comes_next():
    history = history_of(
        [(user, step, (user + step) % 40) for user in range(200) for step in range(3 + user % 3)]
    )
    known, hidden = history.hide_last("product")
    top = fit_ranker(known, "product", ConsumerSettings()).top(hidden["user"].to_numpy(), 1)
    assert (top[:, 0] == hidden["product"]).mean() > 0.95


@given(seeds, st.sampled_from(["blend", *METHODS]))
def test_a_list_is_full_and_holds_nothing_twice_or_already_had(seed, method):
    random = np.random.default_rng(seed)
    history = history_of(random.integers(0, (6, 4, 14), (random.integers(1, 40), 3)))
    owned = history.firsts("product").owned
    top = fit_ranker(history, "product", ConsumerSettings()).only(method).top(np.arange(owned.shape[0]))
    for user, row in enumerate(top):
        shown, had = set(row[row >= 0]), set(owned[[user]].indices)
        assert not shown & had
        assert len(shown) == (row >= 0).sum() == min(10, owned.shape[1] - len(had))


def test_a_disliked_product_does_not_steer():
    pairs = [(f"u{n}", step, name, 1.0) for n in range(40) for step, name in enumerate(("ab", "cd")[n % 2])]
    rows = [*pairs, ("me", 0, "a", 1.0), ("me", 1, "c", 0.0)]
    history = history_of(rows, ("user", "step", "product", "liking"))
    top = fit_ranker(history, "product", ConsumerSettings()).top(np.array([0]), 1)
    assert history.names["product"][top[0, 0]] == "b"


@pytest.mark.parametrize("method", ratings.METHODS)
def test_every_rating_method_tells_good_from_bad(method):
    rows = [
        (u, 0, p, (5, 4, 1)[p] - (u % 2) * (p < 2))
        for u in range(40)
        for p in range(3)
        if (u, p) not in ((0, 0), (0, 2))
    ]
    model = ratings.fit_ratings(history_of(rows, ("user", "step", "product", "rating")), method)
    good, bad = model.predict(np.array([0]), np.array([[0, 2]]))[0]
    assert good > 4 and bad < 2


def test_a_silent_user_takes_the_needs_of_their_group():
    rows = [
        (f"{group}{n}", 0, group, group, *felt)
        for group, felt in (("20s", (None, 0.9)), ("50s", (0.9, None)))
        for n in range(20)
    ]
    history = history_of(
        [*rows, ("z", 0, "20s", "50s", None, None)], ("user", "step", "product", "group", "price", "look")
    )
    assert Needs.of(history, "product").emphasis[-1][0] > 0.8


def test_warm_colours_for_the_happy_and_cool_for_the_sad():
    rows = [
        ("glad", 0, "coat", warmth("Coral coat"), 0.2, 0.8),
        ("sad", 0, "hat", warmth("네이비 모자"), -0.2, -0.8),
    ]
    signals = text_signals(history_of(rows, ("user", "step", "product", "warmth", "calm", "joy")), "product")
    assert signals[-1].values(np.arange(2), np.array([[0, 1], [0, 1]])).tolist() == [[1, -1], [-1, 1]]


def test_list_measures():
    owned = sparse.csr_array([[1.0, 1, 0, 0], [0, 0, 1, 0]])
    measures = list_measures(np.array([[2, 3], [0, 1]]), np.array([3, 3]), owned)
    expected = {
        "hit rate@2": 0.5,
        "NDCG@2": 0.5 / np.log2(3),
        "satisfaction": 0.25,
        "coverage": 1,
        "diversity": 0.5,
        "novelty": 1,
    }
    assert measures == pytest.approx(expected)
