"""Refitting on outcomes, and the evaluation."""

import random

import numpy as np
import pytest

from crawlers.records.outcome import Outcome
from ipsomun.ranking.explain import explain
from ipsomun.ranking.product_list import ranking_notes
from ipsomun.ranking.publish import current_ranking
from scoring.influencers.evaluation.hidden_cells import hide_one_each, without_cells
from scoring.influencers.outcomes import trial_of
from tests.ranking.world import TODAY, blogger, codes, crowd, evaluated, everyone, post, publish
from tests.refusals import refusal


def campaign(clicks_of, size=40):
    """Bloggers whose visitors and likes are unrelated, each with an earlier post and a hired one."""
    pick, records = random.Random(0), []
    for number in range(size):
        blog_id, visitors, likes = (
            f"b{number:02}",
            int(10 ** pick.uniform(2, 4)),
            int(10 ** pick.uniform(0.5, 2.5)),
        )
        records += blogger(blog_id, visitors) + post(blog_id, 1, "우산", likes, days_ago=60)
        clicks = int(clicks_of(visitors, likes) * pick.uniform(0.8, 1.25))
        outcome = {"blog_id": blog_id, "log_no": "2", "clicks": clicks, "orders": clicks // 20}
        records += [
            *post(blog_id, 2, "우산", likes),
            Outcome(outcome_id=blog_id, observed_at=TODAY, **outcome),
        ]
    return records


def test_weights_move_toward_what_brings_clicks(workspace):
    publish(workspace, campaign(lambda visitors, likes: visitors))
    assert "weights_refitted" in codes(ranking_notes(workspace, "우산"))
    assert 0.5 < explain(workspace, "b00", "우산")["weights"]["reach_parts"]["visitors"] < 1
    rows = everyone(workspace).values()
    assert np.mean([row["clicks_low"] <= row["daily_visitors"] <= row["clicks_high"] for row in rows]) > 0.7
    for row in rows:
        assert row["clicks_low"] < row["expected_clicks"] < row["clicks_high"]
        assert row["conversion_low"] < 0.05 < row["conversion_high"]


def test_a_refit_that_does_not_win_is_not_adopted(workspace):
    publish(workspace, campaign(lambda visitors, likes: 100))
    assert "weights_kept" in codes(ranking_notes(workspace, "우산"))
    assert explain(workspace, "b00", "우산")["weights"]["reach_parts"]["visitors"] == 0.35


def test_a_few_outcomes_change_nothing(workspace):
    publish(workspace, campaign(lambda visitors, likes: visitors, size=8))
    assert "too_few_outcomes" in codes(ranking_notes(workspace, "우산"))
    assert everyone(workspace)["b00"]["expected_clicks"] is None


def test_a_hired_posts_own_reactions_do_not_predict_its_clicks(workspace):
    records = [Outcome(outcome_id=name, blog_id=name, log_no="2", clicks=9) for name in ("hit", "flop")]
    for name, likes in (("hit", 900), ("flop", 0)):
        records += post(name, 1, "우산", 10, days_ago=60) + post(name, 2, "우산", likes)
    publish(workspace, records)
    ranking = current_ranking(workspace)
    features = trial_of(ranking.facts, ranking.parts, ranking.audience, ranking.method, "clicks").features
    assert features["likes"][0] == pytest.approx(features["likes"][1])


def test_a_hidden_cells_posts_are_gone(workspace):
    publish(workspace, crowd())
    ranking = current_ranking(workspace)
    hidden = hide_one_each(ranking.observed)
    rest = without_cells(ranking, hidden)
    assert len(hidden) == len(ranking.facts.posts) - len(rest.facts.posts) == 8
    assert rest.observed.merge(hidden, on=["product", "blogger"]).empty


def test_evaluation_gives_baselines_and_intervals(workspace, tmp_path):
    publish(workspace, crowd() + campaign(lambda visitors, likes: visitors))
    rows = [row for row in evaluated(workspace) if row["value"] is not None]
    assert {"paper's fill", "most popular products", "visitors", "paper"} <= {row["model"] for row in rows}
    assert all(row["low"] <= row["high"] for row in rows)
    errors = {row["model"]: row["value"] for row in rows if row["measure"] == "RMSE"}
    assert errors["improved"] < errors["global mean"]
    with refusal("not the research corpus"):
        evaluated(workspace, tmp_path)


@pytest.mark.corpus
def test_the_fill_halves_the_papers_error_on_its_authors_matrix(workspace, corpus):
    rows = {(row["model"], row["measure"]): row["value"] for row in evaluated(workspace, corpus)}
    assert rows["paper's fill", "RMSE"] == pytest.approx(0.092, abs=0.003)
    assert rows["improved over paper's fill", "squared error ratio"] < 0.5
