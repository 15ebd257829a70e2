"""The statistics behind praise and complaints, on made-up tallies."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from scoring.market.product_kinds import product_kinds
from scoring.market.rates import Rate, real_differences
from scoring.market.topic_differences import BrandCounts
from scoring.market.topic_tally import CountedText, Tally

TOPICS = [f"topic{number}" for number in range(20)]


def counts_of(reviews):
    """Each review is a brand, its stars and the topics that it complains of."""
    texts = {
        key: CountedText("review", key, brand, None, False, stars)
        for key, (brand, stars, _) in enumerate(reviews)
    }
    opinions = [(key, topic, "negative") for key, (*_, topics) in enumerate(reviews) for topic in topics]
    return BrandCounts.of(Tally.unpack(Tally.of(texts, TOPICS, opinions).pack()))


@given(st.integers(1, 500), st.floats(0, 1))
def test_the_interval_is_wilsons(total, share):
    rate = Rate(round(total * share), total)
    interval = stats.binomtest(*rate).proportion_ci(method="wilson")
    assert (rate.low, rate.high) == pytest.approx(tuple(interval), abs=1e-4)


def test_no_texts_give_no_rate():
    assert (Rate(0, 0).share, Rate(0, 0).low) == (None, None)


@pytest.mark.parametrize(
    "pair", [(29, 140, 2, 123), (0, 80, 14, 90), (900, 5_000, 4_000, 90_000), (10, 10, 3, 40)]
)
def test_the_chance_is_fishers(pair):
    a, n, b, m = pair
    table = [[a, n - a], [b, m - b]]
    expected = 2 * min(stats.fisher_exact(table, side).pvalue for side in ("less", "greater"))
    assert real_differences(*np.array([pair]).T)[0] == pytest.approx(expected, rel=1e-5)


def test_a_sure_but_slight_difference_is_not_reported():
    assert np.isnan(real_differences(*np.array([[11_000, 100_000, 10_000, 100_000]]).T)).all()


def test_brands_that_are_alike_seldom_differ_however_many_are_compared():
    dice, false_alarms = np.random.default_rng(0), 0
    for _ in range(100):
        hits = dice.binomial(80, 0.1, (40, 1, len(TOPICS), 2))
        hits = np.pad(hits, [(0, 0), (0, 3), (0, 0), (0, 0)])
        counts = BrandCounts(TOPICS, list(map(str, range(40))), hits, np.array([[80, 0, 0, 0]] * 40))
        false_alarms += bool(counts.standouts())
    assert false_alarms <= 5


def test_a_file_that_took_more_low_stars_of_one_brand_makes_no_difference():
    def brand(name, low, high):
        return [(name, 1, TOPICS[: number % 2]) for number in range(low)] + [(name, 5, [])] * high

    counts = counts_of(brand("quota", 200, 100) + brand("natural", 20, 400))
    assert counts.standouts() == counts.against(["quota"]) == []


def test_a_planted_complaint_stands_out_in_its_band_of_stars():
    reviews = [
        (brand, 1, TOPICS[:1] if number < complaints else [])
        for brand, complaints in (("harsh", 25), ("mild", 2), ("plain", 6))
        for number in range(120)
    ]
    counts = counts_of(reviews + [("harsh", 5, [])] * 900 + [(None, 1, TOPICS[:1])] * 50)
    first = counts.standouts()[0]
    assert first[:6] == ("topic0", "negative", "low", "harsh", (25, 120), (8, 240))
    assert counts.opposite(first) == ("mild", (2, 120))
    assert [(each.brand, each.favours_brand) for each in counts.against(["mild"])] == [("harsh", False)]


def test_kinds_come_from_the_ends_of_rivals_names():
    kinds = product_kinds(
        {
            "[1+1] 물빛 수분 선크림 50ml 기획": "물빛",
            "풀잎 선크림 (+토너 20ml)": "풀잎",
            "달결 선 크림 플러스": "달결",
            "물빛 토너 (+선크림 증정)": "물빛",
            "풀잎 진정 토너, 2개": "풀잎",
            "달결 우산": "달결",
        }
    )
    assert list(kinds.values()) == ["선크림"] * 3 + ["토너"] * 2
