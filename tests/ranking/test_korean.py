"""With Korean chosen, the refusals and notes of `rank`, `explain` and `evaluate ranking` are Korean."""

import pytest

from ipsomun.analysis.corrections import rule_on_blogger
from ipsomun.ranking.product_list import ranking_rows
from ipsomun.ranking.publish import publish_rankings
from ipsomun.warehouse.tables.rankings import rankings
from tests.ranking.world import blogger, crowd, post, publish
from tests.refusals import assert_korean, refusal
from tests.screening.blogs import SHOP


@pytest.fixture(autouse=True)
def korean_chosen(monkeypatch, home):
    monkeypatch.setenv("IPSOMUN_LANGUAGE", "ko")


def assert_lines_korean(text):
    assert text.strip()
    for line in text.splitlines():
        assert_korean(line)


def test_refusals(workspace, cli, tmp_path):
    def refused(*arguments):
        ran = cli(*arguments)
        assert ran.code, arguments
        assert_lines_korean(ran.err)
        return ran.err

    assert "ipsomun run" in refused("rank", "우산")
    assert "ipsomun import posts" in refused("evaluate", "ranking")
    assert "--data" in refused("evaluate", "ranking", "--data", tmp_path)
    twins = blogger("twin1", nickname="쌍둥이") + blogger("twin2", nickname="쌍둥이")
    publish(workspace, crowd() + twins)
    assert "--method paper" in refused("rank", "우산", "--method", "paper")
    assert "키보드" in refused("rank", "키보두")
    assert "방문자" in refused("rank", "우산", "--min-visitors", 9, "--max-visitors", 1)
    assert "rain11" in refused("explain", "rain111x", "--product", "우산").replace("rain111x", "")
    assert "twin1, twin2" in refused("explain", "쌍둥이", "--product", "우산")
    assert "crawl blogger twin1" in refused("explain", "twin1", "--product", "우산")
    with refusal("at least one place"):
        ranking_rows(workspace, "우산", top=0)
    with refusal("Choose improved or paper"):
        publish_rankings(workspace, "best")


def test_notes_and_reasons(workspace, cli):
    publish(workspace, crowd() + post("shop", 1, "우산", text=SHOP))
    publish(workspace, post("sun11", 5, "우산", 60, days_ago=1))
    rule_on_blogger(workspace, "rain05", False, "경쟁사")
    few = cli("rank", "우산", "--max-visitors", 400)
    assert "명뿐입니다" in few.err
    assert_lines_korean(few.err)
    rows = {row["blog_id"]: row for row in cli("rank", "우산", "--all", "--format", "jsonl").rows}
    for row in rows.values():
        assert_korean(row["reasons"])
    assert "제외했습니다: 경쟁사" in rows["rain05"]["bars"][0]
    assert rows["sun11"]["basis"] == "observed"
    for blog_id, said in (("sun11", "올랐습니다"), ("shop", "판매자"), ("keys03", "가장 가까운 글")):
        printed = cli("explain", blog_id, "--product", "우산").out
        assert said in printed
        assert_korean("\n".join(line for line in printed.splitlines() if "ad_likeness" not in line))
    for figure in cli("evaluate", "ranking", "--format", "jsonl").rows:
        assert_korean(f"{figure['test']} {figure['model']} {figure['note']}")


def test_the_view_does_not_follow_the_language(workspace):
    publish(workspace, crowd())
    first = workspace.warehouse.rows(rankings.select().where(rankings.c.rank == 1))[0]
    assert first["reasons"].startswith("Wrote 1 post about this product, in 2024-05.")
