import ctypes
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import milp

from ipsomun.campaigns.notes import as_message
from scoring.campaigns.selection import Candidate, best_set
from scoring.campaigns.shortlist import Applicant, draw_up
from tests.refusals import assert_korean, english, korean_page

fees = st.one_of(st.integers(0, 8).map(lambda n: n * 25_000), st.integers(0, 3_000_000))
people = st.lists(
    st.tuples(st.integers(0, 1000), fees, st.sampled_from([None] * 6 + ["pin", "ban"])), max_size=9
)


def applicant(blog_id, score, cost, **changes):
    usual = {"state": "accepted", "choice": None, "daily_visitors": 500, "is_eligible": True}
    return Applicant(blog_id, score=score, cost=cost, **usual | changes)


def whys(drawn):
    return {blog_id: (each.decision, each.why["code"]) for blog_id, each in drawn.decisions.items()}


@settings(max_examples=200)
@given(people, st.floats(0, 1), st.integers(1, 6))
def test_the_shortlist_equals_brute_force(people, share, places):
    applicants = [
        applicant(f"b{n}", points / 1000, cost, choice=choice)
        for n, (points, cost, choice) in enumerate(people)
    ]
    budget = int(share * sum(each.cost for each in applicants))
    pins = {each.blog_id for each in applicants if each.choice == "pin"}

    def worth(group):
        return sum(round(each.score * 1000) for each in group), -sum(each.cost for each in group)

    allowed = [
        worth(group)
        for size in range(places + 1)
        for group in combinations([each for each in applicants if each.choice != "ban"], size)
        if -worth(group)[1] <= budget and pins <= {each.blog_id for each in group}
    ]
    drawn = draw_up(applicants, budget, places)

    assert len(drawn.decisions) == len(applicants)
    for each in drawn.decisions.values():
        assert_korean(korean_page(as_message(each.why)))
    assert bool(drawn.problem) == (not allowed)
    if allowed:
        chosen = [each for each in applicants if drawn.decisions[each.blog_id].decision == "chosen"]
        assert worth(chosen) == max(allowed)
        assert len(chosen) <= places
        assert draw_up(applicants[::-1], budget, places).decisions == drawn.decisions


@pytest.mark.parametrize("seed", range(4))
def test_a_long_list_equals_dynamic_programming(seed):
    dice = np.random.default_rng(seed)
    points = dice.integers(1, 9_000, 150)
    costs = (points * dice.uniform(0.9, 1.1, 150) / 30).astype(int) + 5
    budget, places = 700 + 300 * seed, 8
    best = np.zeros((places + 1, budget + 1), int)
    for worth, cost in zip(points, costs, strict=True):
        best[1:, cost:] = np.maximum(best[1:, cost:], best[:-1, :-cost] + worth)
    pairs = zip((points / 10_000).tolist(), costs.tolist(), strict=True)
    chosen = best_set([Candidate(f"b{n}", *pair) for n, pair in enumerate(pairs)], budget, places)
    assert sum(each.points for each in chosen) == best[-1, -1]
    assert sum(each.cost for each in chosen) == best[-1].argmax()


def test_what_the_solver_prints_stays_out_of_the_results(capfd, monkeypatch):
    def talkative(*arguments, **options):
        ctypes.CDLL(None).puts(b"solver chatter")
        return milp(*arguments, **options)

    monkeypatch.setattr("scoring.campaigns.selection.milp", talkative)
    best_set([Candidate("a", 0.9, 7), Candidate("b", 0.8, 5)], 10, 2)
    printed = capfd.readouterr()
    assert (printed.out, "solver chatter" in printed.err) == ("", True)


def test_one_won_over_a_large_budget_is_over():
    candidates = [Candidate("a", 0.9, 500_000_001), Candidate("b", 0.9, 500_000_000), Candidate("c", 0.1, 7)]
    assert [each.blog_id for each in best_set(candidates, 10**9, 2)] == ["b", "c"]


def test_everyone_left_out_is_told_why():
    applicants = [
        applicant("star", 0.9, 95_000),
        applicant("good", 0.6, 50_000),
        applicant("fair", 0.5, 50_000),
        applicant("weak", 0.2, 10_000),
        applicant("dear", 0.9, 500_000),
        applicant("small", 0.8, 0, daily_visitors=20),
        applicant("hidden", 0.8, 0, daily_visitors=None),
        applicant("seller", 0.8, 0, is_eligible=False),
        applicant("banned", 0.8, 0, choice="ban"),
        applicant("vague", 0.8, None),
        applicant("gone", None, 0, state="missing"),
    ]
    drawn = draw_up(applicants, 100_000, 2, min_visitors=100, extra=45_000)
    assert whys(drawn) == {
        "good": ("chosen", "best_set"),
        "fair": ("chosen", "best_set"),
        "weak": ("reserve", "outscored"),
        "star": ("left_out", "too_costly"),
        "dear": ("left_out", "over_budget"),
        "small": ("left_out", "below_floor"),
        "hidden": ("left_out", "visitors_unknown"),
        "seller": ("left_out", "ineligible"),
        "banned": ("left_out", "banned"),
        "vague": ("left_out", "fee_unclear"),
        "gone": ("left_out", "state.missing"),
    }
    assert (
        english(as_message(drawn.more))
        == "Another ₩45,000 would bring in star for fair, and add 0.400 to the total score."
    )


def test_with_no_fees_the_places_are_the_limit_and_reserves_follow_the_score():
    drawn = draw_up([applicant(f"b{n}", n / 10, 0) for n in range(1, 6)], 0, 2, extra=300_000)
    order = {blog_id: (each.decision, each.place) for blog_id, each in drawn.decisions.items()}
    assert [order[f"b{n}"] for n in (5, 4, 3, 2)] == [
        ("chosen", 1),
        ("chosen", 2),
        ("reserve", 1),
        ("reserve", 2),
    ]
    assert drawn.more["code"] == "more_buys_nothing_full"


def test_a_pin_overrules_the_floor_but_not_the_budget():
    pinned = applicant("small", 0.1, 60_000, choice="pin", daily_visitors=3, is_eligible=False)
    assert whys(draw_up([pinned], 60_000, 1, min_visitors=100)) == {"small": ("chosen", "pinned")}
    assert "₩10,000 more than the budget" in english(as_message(draw_up([pinned], 50_000, 1).problem))
