import numpy as np
import pytest
from scipy.stats import spearmanr

from scoring.campaigns.returns import SUMS, advise, compare_with_visitors, rates, totals


def blogger(**figures):
    hired = {"role": "hired", "is_partial": False, "days_late": 0}
    return (
        dict.fromkeys((*SUMS, "score", "daily_visitors"))
        | {"cost": 50_000, "state": "live"}
        | hired
        | figures
    )


def test_one_order_from_three_clicks_is_not_a_sure_third():
    found = rates(blogger(clicks=3, orders=1, revenue=30_000))
    assert found["conversion_low"] < 0.07
    assert found["conversion_high"] > 0.75
    assert found["cost_per_order_low"] < found["cost_per_order"] == 50_000 < found["cost_per_order_high"]
    assert found["roas_low"] < found["roas"] == 0.6 < 1 < found["roas_high"]


def test_the_intervals_hold_the_truth_nine_times_in_ten():
    draws = np.random.default_rng(1).binomial(400, 0.03, 1000).tolist()
    found = [rates(blogger(clicks=400, orders=orders, revenue=orders * 10_000)) for orders in draws]
    for rate, truth in (("conversion", 0.03), ("roas", 2.4)):
        assert 0.86 < np.mean([row[f"{rate}_low"] <= truth <= row[f"{rate}_high"] for row in found]) < 0.94


@pytest.mark.parametrize("figures", [{}, {"cost": 0, "orders": 2, "revenue": 9}, {"clicks": 0, "orders": 3}])
def test_what_cannot_be_divided_is_unknown(figures):
    found = rates(blogger(**figures))
    assert (found["conversion"], found["roas"]) == (None, None)


def test_orders_with_no_visits_stay_out_of_the_campaigns_conversion():
    overall = totals([blogger(clicks=100, orders=2), blogger(orders=30)])
    assert (overall["orders"], overall["conversion"]) == (32, 0.02)


@pytest.mark.parametrize(
    ("figures", "advice"),
    [
        ({"orders": 12, "revenue": 240_000}, "rehire"),
        ({"orders": 12, "revenue": 240_000, "state": "removed"}, "no"),
        ({"orders": 1, "revenue": 90_000}, "promising"),
        ({"orders": 1, "revenue": 20_000}, "unproven"),
        ({"orders": 0, "revenue": 0, "cost": 200_000}, "no"),
        ({"orders": 25}, "rehire"),
        ({}, "unproven"),
    ],
)
def test_advice_follows_the_interval(figures, advice):
    row = blogger(**figures)
    assert advise(row | rates(row, 20_000), blogger(cost=500_000, orders=50, count=10))[0] == advice


@pytest.mark.parametrize(
    ("figures", "advice", "reason"),
    [
        ({"orders": 12, "revenue": 240_000, "days_late": 2}, "promising", "sells_but_late"),
        ({"orders": 0, "revenue": 0, "likes": 80, "comments": 20}, "unproven", "read_not_bought"),
        ({"orders": 0, "revenue": 0, "likes": 33}, "no", "loses_money"),
        ({"orders": 0, "revenue": 0, "state": "not_yet"}, "unproven", "not_posted_yet"),
        ({"likes": 100}, "promising", "strong_reactions"),
        ({"likes": 100, "state": "needs_fix"}, "unproven", "no_figures"),
        ({"likes": 20, "days_late": 6}, "unproven", "no_figures"),
        ({"likes": 20, "days_late": 7}, "no", "very_late"),
        ({"role": "dropped", "state": "late"}, "no", "post_not_kept"),
        ({"role": "dropped", "state": "not_yet"}, "unproven", "off_the_list"),
    ],
)
def test_advice_weighs_delivery_and_reactions(figures, advice, reason):
    row = blogger(**figures)
    given, why = advise(row | rates(row, 20_000), blogger(cost=500_000, count=10), usual=20)
    assert (given, why["code"]) == (advice, reason)


def test_the_score_is_compared_with_visitors():
    dice = np.random.default_rng(2)
    telling, idle = dice.random(40), dice.random(40)
    orders = dice.poisson(telling * 20)

    def compared(scores, visitors, count=40):
        triples = list(zip(orders, scores, visitors, strict=True))[:count]
        return compare_with_visitors([blogger(orders=o, score=s, daily_visitors=v) for o, s, v in triples])

    assert compared(telling, idle)["score_correlation"] == pytest.approx(spearmanr(orders, telling)[0])
    assert compared(telling, idle)["code"] == "score_better"
    assert compared(idle, telling)["code"] == "visitors_better"
    assert compared(telling, telling)["code"] == "no_clear_difference"
    assert compared(telling, idle, 4)["code"] == "too_few_to_compare"


@pytest.mark.parametrize(
    ("figures", "without", "with_top"),
    [
        ({}, "unproven", "promising"),
        ({"orders": 0, "revenue": 0, "cost": 200_000}, "no", "unproven"),
        ({"days_late": 9}, "no", "unproven"),
        ({"state": "needs_fix"}, "unproven", "unproven"),
        ({"state": "removed"}, "no", "no"),
        ({"orders": 12, "revenue": 240_000}, "rehire", "rehire"),
    ],
)
def test_days_at_the_top_of_search_add_a_step_and_unknown_days_do_nothing(figures, without, with_top):
    row, overall = blogger(**figures), blogger(cost=500_000, orders=50, count=10)
    found = [advise(row | rates(row, 20_000), overall, None, days)[0] for days in (None, 0, 2, 3)]
    assert found == [without, without, without, with_top]
