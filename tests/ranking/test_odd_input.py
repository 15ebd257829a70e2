"""Thin, flat and lopsided data, and the same data by another road."""

import pytest

from ipsomun.ranking.explain import explain
from ipsomun.ranking.product_list import ranking_notes
from ipsomun.ranking.publish import publish_rankings
from ipsomun.warehouse.tables.rankings import blogger_summaries
from ipsomun.workspace import Workspace
from tests.ranking.world import blogger, codes, crowd, evaluated, everyone, listed, post, publish, review
from tests.refusals import refusal

UNKNOWN = dict.fromkeys(("title", "posted_at", "like_count", "comment_count", "image_count"))
EQUAL = [one for name in "dbca" for one in blogger(name) + post(name, 1, "우산", text=review("우산", 0))]
WORLDS = {
    "one blogger": post("only", 1, "우산"),
    "all equal": EQUAL,
    "only text": post("a", 1, "우산", **UNKNOWN) + post("b", 1, "우산", **UNKNOWN),
    "no words": post("a", 1, "우산", text="!!!") + post("b", 1, "우산", text=None),
    "a thousand times the reach": crowd(4) + blogger("giant", 500_000) + post("giant", 1, "우산", 20_000),
}


@pytest.mark.parametrize("method", ["improved", "paper"])
@pytest.mark.parametrize("world", WORLDS)
def test_scores_are_finite_and_in_a_stable_order(workspace, world, method):
    assert publish(workspace, WORLDS[world], method) == publish_rankings(workspace, method)
    rows = list(everyone(workspace, method=method).values())
    assert all(0 <= row["score_low"] <= row["pcr_score"] <= row["score_high"] <= 1 for row in rows)
    assert rows == sorted(rows, key=lambda row: (-row["pcr_score"], row["blog_id"]))
    assert bool(listed(workspace, method=method)) == ((world, method) != ("no words", "improved"))
    found = explain(workspace, rows[0]["blog_id"], "우산", method)
    assert sum(part["value"] for part in found["parts"]) == pytest.approx(rows[0]["pcr_score"], abs=1e-6)


def test_ties_break_on_the_blog_id_and_a_short_list_says_so(workspace):
    publish(workspace, EQUAL)
    assert listed(workspace) == list("abcd")
    assert {"few_qualify", "no_comment_texts", "unearned_neighbours"} <= set(
        codes(ranking_notes(workspace, "우산"))
    )


def test_a_lists_notes_count_the_gaps_of_its_own_posts(database, workspace):
    rain = [record for name in "abcd" for record in post(name, 1, "우산")]
    keys = [record for name in "efg" for record in post(name, 1, "키보드", like_count=None)]
    publish(workspace, [*rain, *keys, *post("h", 1, "키보드")])
    assert "missing_likes" not in codes(ranking_notes(workspace, "우산"))
    assert {"code": "missing_likes", "share": 0.75} in ranking_notes(workspace, "키보드")


def test_posts_without_any_product_still_give_summaries(workspace):
    publish(workspace, post("foodie", 1, "맛집"))
    assert workspace.warehouse.scalar(blogger_summaries.select()) == "foodie"


def test_an_empty_warehouse_names_the_remedy(workspace):
    with refusal("import posts"):
        publish_rankings(workspace)


def test_neither_order_nor_database_changes_a_row(workspace, database, tmp_path, monkeypatch):
    monkeypatch.delenv("IPSOMUN_WAREHOUSE_URL", raising=False)
    other = Workspace.open(tmp_path / "other")
    for method in ("improved", "paper"):
        assert publish(workspace, crowd(5), method) == publish(other, reversed(crowd(5)), method)
    other.warehouse.engine.dispose()


def test_evaluation_says_where_there_is_too_little_to_measure(workspace):
    publish(workspace, WORLDS["one blogger"])
    assert {(row["value"], row["note"]) for row in evaluated(workspace)} == {(None, "too few cases")}
