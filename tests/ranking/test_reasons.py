"""What a line says of the person, and how a list is dated and faded."""

from dataclasses import replace
from datetime import timedelta

import numpy as np
import pytest

from crawlers.records.blog import Comment
from ipsomun.products.watch_list import add_product
from ipsomun.ranking.list_lines import reasons_of
from ipsomun.ranking.product_list import ranking_rows
from ipsomun.ranking.publish import current_ranking
from ipsomun.ranking.score_applicants import score_bloggers
from ipsomun.warehouse.tables.rankings import rankings
from tests.ranking.world import TODAY, blogger, codes, crowd, everyone, post, publish
from tests.refusals import english, korean


def keen():
    records = blogger("keen", 400)
    for log_no, (likes, days_ago) in enumerate([(60, 500), (300, 200), (70, 10)]):
        title = "장마철 우산 {0} 비교" if likes == 300 else "우산 후기"
        records += post("keen", log_no, "우산", likes, days_ago=days_ago, title=title)
    return records


def test_reasons_tell_of_the_person_in_every_place(workspace, database):
    publish(workspace, crowd() + keen())
    row = everyone(workspace)["keen"]
    assert codes(row["reason_notes"]) == ["wrote_between", "best_post", "niche", "above_size"]
    assert "우산" in row["niche"] and row["reactions_for_size"] > 3
    said = reasons_of(row, english)
    assert said.startswith(
        "Wrote 3 posts about this product, from 2023-01 to 2024-05. Best post: “장마철 우산 {0} 비교”."
    )
    assert reasons_of(row, korean).startswith(
        "이 제품에 관한 글을 2023년 1월부터 2024년 5월까지 3건 썼습니다."
    )
    [shown] = workspace.warehouse.rows(
        rankings.select().where(rankings.c.product == "우산", rankings.c.blog_id == "keen")
    )
    [vetted] = score_bloggers(workspace, "우산", ["keen"])
    assert shown["reasons"] == reasons_of(vetted, english) == said
    assert everyone(workspace)["rain01"]["niche"] is None


def test_a_large_blog_with_few_reactions_and_an_undated_post(workspace):
    quiet = blogger("quiet", 9000) + post("quiet", 1, "우산", 2) + post("quiet", 2, "우산", 2, posted_at=None)
    publish(workspace, crowd() + quiet)
    reasons = codes(everyone(workspace)["quiet"]["reason_notes"])
    assert (reasons[0], reasons[-1]) == ("wrote_once_in", "below_size")


def test_posts_that_read_like_ads_are_told_beside_the_sponsored_share(workspace):
    publish(workspace, crowd() + keen())
    ranking = current_ranking(workspace)
    posts = ranking.facts.posts
    is_ad = (posts["blog_id"] == "keen") & (posts["log_no"] != "0")
    facts = replace(ranking.facts, posts=posts.assign(ad_likeness=np.where(is_ad, 0.97, 0.1)))
    summaries = replace(ranking, facts=facts).summaries.set_index("blog_id")
    assert summaries.loc["keen", ["sponsored_share", "ad_like_share"]].tolist() == [0, pytest.approx(2 / 3)]
    assert summaries["warnings"].dropna().to_dict() == {
        "keen": [{"code": "reads_like_ads", "count": 2, "total": 3, "log_nos": ["2", "1"]}]
    }


@pytest.mark.parametrize("method", ["improved", "paper"])
def test_only_comments_that_were_read_are_called_real(workspace, cli, method):
    said = Comment(blog_id="rain11", log_no="1", text="이 우산 어디서 사셨어요?")
    publish(workspace, [*crowd(), said], method)
    options = ("--product", "우산", "--method", method)
    assert "real comments" in cli("explain", "rain11", *options).out
    assert "real" not in cli("explain", "rain10", *options).out
    exported = cli("export", "rankings", "--method", method, "--format", "jsonl").rows
    assert {row["blog_id"] for row in exported if "real" in row["reasons"]} <= {"rain11"}


def test_the_best_of_each_size(workspace, cli):
    publish(workspace, crowd() + blogger("huge", 8000) + post("huge", 1, "우산") + post("hidden", 1, "우산"))
    whole = cli("rank", "우산", "--top", 100, "--format", "jsonl").rows
    best = cli("rank", "우산", "--by-size", "--top", 2, "--format", "jsonl").rows
    bands = [[row for row in whole if row["size_band"] == band][:2] for band in ("micro", "mid", "macro")]
    assert best == [row for band in bands for row in band] and len(best) == 5
    assert "--by-size" in cli("rank", "우산").err


def test_a_subject_left_years_ago_fades_however_much_was_written(workspace):
    records = blogger("lately") + post("lately", 1, "키보드") + blogger("once")
    for log_no in range(6):
        records += post("once", log_no, "키보드", days_ago=1800 + log_no)
    publish(workspace, crowd() + records)
    add_product(workspace, "손목 받침대", description="키보드 앞 책상에 두면 타건이 편합니다")
    fits = []
    for product in ("키보드", "손목 받침대", "손목 받침대"):
        rows = everyone(workspace, product)
        assert rows["once"]["pcr_score"] < 0.85 * rows["lately"]["pcr_score"]
        fits.append(rows["once"]["subject_fit"])
        if len(fits) == 2:
            publish(workspace)
    assert fits[1] == pytest.approx(fits[2], abs=0.1)


def test_a_list_is_dated_and_faded_by_its_own_products_data(workspace, database):
    publish(workspace, crowd())
    before, later = everyone(workspace)["rain01"]["subject_fit"], TODAY + timedelta(days=2000)
    newer = post("typist", 1, "키보드", days_ago=-1990)
    publish(workspace, [replace(record, observed_at=later) for record in newer])
    add_product(workspace, "비옷", description="장마 소나기 빗물 방수")
    dates = {name: ranking_rows(workspace, name)[0]["as_of"] for name in ("우산", "키보드", "비옷")}
    assert dates == {"우산": TODAY, "키보드": later, "비옷": TODAY}
    viewed = {row["product"]: row["as_of"] for row in workspace.warehouse.rows(rankings.select())}
    assert viewed == {"우산": TODAY, "양산": TODAY, "키보드": later}
    assert score_bloggers(workspace, "우산", ["rain01"])[0]["as_of"] == TODAY
    assert everyone(workspace)["rain01"]["subject_fit"] == pytest.approx(before, abs=0.02)
