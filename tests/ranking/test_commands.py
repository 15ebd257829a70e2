"""`rank` and `explain`, and what pages read."""

import pytest

from ipsomun.operations.forget import forget
from ipsomun.ranking.explain import explain
from ipsomun.ranking.matrix import heat_map, similar_bloggers
from tests.ranking.world import codes, crowd, everyone, listed, post, publish
from tests.refusals import assert_korean, korean


def test_rank(workspace, cli):
    assert "ipsomun run" in cli("rank", "우산").err
    publish(workspace, crowd())
    rows = cli("rank", "우산", "--format", "jsonl").rows
    assert [row["rank"] for row in rows] == list(range(1, 11))
    assert rows[0]["evidence"][0].startswith(f"https://blog.naver.com/{rows[0]['blog_id']}/")
    assert rows[0]["blog_id"] in cli("rank", "우산").out
    assert len(cli("rank", "우산", "--all", "--format", "jsonl").rows) == 36
    assert "Only 2 bloggers" in cli("rank", "우산", "--max-visitors", 200).err
    assert "키보드" in cli("rank", "키보두").err
    assert "Swap" in cli("rank", "우산", "--min-visitors", 9, "--max-visitors", 1).err
    assert "--method paper" in cli("rank", "우산", "--method", "paper").err


def test_explain_says_why_the_rank_moved(workspace, cli):
    publish(workspace, crowd())
    before = explain(workspace, "https://m.blog.naver.com/sun11", "우산")
    assert before["movement"] is None
    assert [cited["product"] for cited in before["posts"]] == ["양산"]
    publish(workspace, post("sun11", 5, "우산", 60, days_ago=1))
    after = explain(workspace, "sun11", "우산")
    moved = after["movement"]
    assert (moved["rank_before"], after["rank"]) == (before["rank"], listed(workspace).index("sun11") + 1)
    assert codes(moved["notes"]) == ["rose", "posts_changed", "part_changed"]
    assert moved["changes"][0]["part"] == "subject_distance"
    gain = after["pcr_score"] - before["pcr_score"]
    assert sum(change["value"] for change in moved["changes"]) == pytest.approx(gain, abs=1e-5)
    for note in (*after["reason_notes"], *after["unknown"], *moved["notes"]):
        assert_korean(korean.term("ranking.note", note))
    assert f"Rose from {before['rank']}" in cli("explain", "sun11", "--product", "우산").out
    assert cli("explain", "sun11", "--product", "우산", "--format", "jsonl").rows[0]["rank"] == after["rank"]
    assert "sun11" in cli("explain", "sun11x", "--product", "우산").err.replace("sun11x", "")


def test_the_heat_map_agrees_with_the_lists(workspace):
    publish(workspace, crowd())
    cells = heat_map(workspace, ["rain03", "nobody", "keys01"])
    assert len(cells) == 6
    for cell in cells:
        assert cell.items() <= everyone(workspace, cell["product"])[cell["blog_id"]].items()
    alike = similar_bloggers(workspace, "keys03")
    assert {row["blog_id"][:4] for row in alike} == {"keys"}
    assert len({row["similarity"] for row in alike}) == 5


def test_a_forgotten_blogger_leaves_no_gap(workspace):
    publish(workspace, crowd())
    first, second = listed(workspace, top=2)
    forget(workspace, first)
    assert listed(workspace)[0] == second
    assert [row["rank"] for row in everyone(workspace).values()] == list(range(1, 36))
