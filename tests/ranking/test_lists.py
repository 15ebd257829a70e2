"""Who is listed for a product, and who is not."""

from datetime import timedelta

import pytest

from crawlers.records.blog import Comment
from ipsomun.analysis.corrections import rule_on_blogger
from ipsomun.analysis.new_texts import analyse
from ipsomun.products.watch_list import add_product
from ipsomun.ranking.product_list import ranking_notes, ranking_rows
from ipsomun.ranking.score_applicants import score_bloggers
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.tables.rankings import matrix, rankings
from tests.ranking.world import TODAY, blogger, codes, crowd, everyone, listed, post, publish, review
from tests.screening.blogs import shop

DISCLOSURE = "이 글은 업체로부터 원고료를 받아 작성되었습니다."


def with_cells(workspace, product="우산"):
    return {
        row["blog_id"] for row in workspace.warehouse.rows(matrix.select().where(matrix.c.product == product))
    }


def test_reach_alone_does_not_top_a_list(workspace):
    publish(workspace, crowd() + blogger("giant", 2_000_000) + post("giant", 1, "맛집", 50_000))
    rows = everyone(workspace)
    assert listed(workspace)[0] in ("rain11", "rain10", "rain09", "sun09")
    assert rows["giant"]["rank"] > 12
    assert rows["giant"]["expected_score"] == max(row["expected_score"] for row in rows.values())
    assert rows["sun11"]["basis"] == "similar_products"
    assert rows["sun11"]["pcr_score"] > rows["keys11"]["pcr_score"]


def test_other_senses_and_passing_mentions_make_no_cell(workspace):
    diner = post("diner", 1, "맛집", 300, extra="우산식당 " * 5, title="우산식당 맛집", found_by="우산")
    typist = post("typist", 1, "키보드", 300, extra="오는 길에 우산을 잃어버렸어요.", found_by="우산")
    history = post("quiet", 1, "맛집", title=None, text=review("우산", 0))
    publish(workspace, crowd() + diner + typist + history)
    assert with_cells(workspace) & {"diner", "typist", "quiet"} == {"quiet"}
    publish(workspace, method="paper")
    assert with_cells(workspace) >= {"diner", "typist"}


def test_two_senses_are_reported_and_one_can_be_excluded(workspace):
    golf = "우산 골프 필드 캐디 라운딩 그린 버디 홀컵 제품 사용 후기. " * 8
    golfers = [
        one for n in range(9) for one in post(f"golf{n}", 1, "우산", text=golf + str(n), title="골프 우산")
    ]
    publish(workspace, crowd() + golfers)
    [senses] = [note["senses"] for note in ranking_notes(workspace, "우산") if "senses" in note]
    assert senses[1]["words"] == ["골프"]
    assert "several_senses" not in codes(ranking_notes(workspace, "키보드"))
    assert "golf0" in with_cells(workspace)
    add_product(workspace, "우산", excluded_words=["골프"])
    publish(workspace)
    assert "golf0" not in with_cells(workspace)
    assert "several_senses" not in codes(ranking_notes(workspace, "우산"))


def test_a_paid_post_on_the_product_is_cited(workspace):
    publish(workspace, crowd() + post("hired", 1, "우산", extra=DISCLOSURE))
    hired = everyone(workspace)["hired"]
    assert hired["is_eligible"]
    assert [cited["log_no"] for cited in hired["competitor_posts"]] == ["1"]


def test_rulings_act_at_once_and_outlast_runs(workspace, database):
    publish(workspace, crowd() + blogger("shop", 9000) + shop("shop", 900))
    first, second = listed(workspace, top=2)
    rule_on_blogger(workspace, first, False, "late")
    stored = rankings.select().where(rankings.c.product == "우산", rankings.c.rank == 1)
    assert listed(workspace)[0] == workspace.warehouse.rows(stored)[0]["blog_id"] == second
    rule_on_blogger(workspace, "shop", True, "a hobbyist")
    assert listed(workspace)[0] == "shop"
    publish(workspace)
    assert listed(workspace)[0] == "shop"
    assert codes(everyone(workspace)[first]["bars"]) == ["banned"]
    rule_on_blogger(workspace, "shop", None)
    rule_on_blogger(workspace, first, None)
    assert listed(workspace, top=2) == [first, second]


def test_warnings_and_rings(workspace):
    records, friends = crowd(), ("amy", "bob", "cat")
    for number in range(1, 6):
        original = review("우산", number)
        records += post("author", number, "우산", text=original, days_ago=50)
        records += post("copier", number, "우산", text=original + " 좋아요", days_ago=5)
        records += post("same", number, "우산", text=review("우산", "same") + str(number))
        records += post("paid", number, "우산", extra=DISCLOSURE)
        for friend in friends:
            records += post(friend, number, "우산")
            records += [
                Comment(
                    blog_id=friend,
                    log_no=str(number),
                    text=f"잘 보고 갑니다{mark * (1 + friends.index(other))}",
                    author_id=other,
                )
                for other in friends
                for mark in "~!"
                if other != friend
            ]
    publish(workspace, records)
    rows = everyone(workspace)
    assert codes(rows["author"]["bars"] + rows["author"]["warnings"]) == []
    assert codes(rows["copier"]["bars"] + rows["copier"]["warnings"]) == ["copy_ring", "copied_posts"]
    assert codes(rows["same"]["warnings"]) == ["templated_posts"]
    assert "mostly_sponsored" in codes(rows["paid"]["warnings"])
    assert codes(rows["amy"]["bars"] + rows["amy"]["warnings"]) == ["comment_ring", "comment_circle"]


def test_only_a_fetched_post_list_shows_dormancy(workspace):
    records = crowd() + blogger("asleep", post_list_read_at=TODAY - timedelta(days=1)) + blogger("unread")
    for blog_id in ("asleep", "unread"):
        records += post(blog_id, 1, "우산", days_ago=700, text=review("우산", 0))
    publish(workspace, records)
    rows = everyone(workspace)
    assert rows["asleep"]["pcr_score"] == pytest.approx(rows["unread"]["pcr_score"] / 2, abs=1e-4)
    assert "dormant" in codes(rows["asleep"]["warnings"])
    assert "dormant" not in codes(rows["unread"]["warnings"])


def test_the_forecast_leaves_out_giveaways_and_tells_sponsored_from_organic(workspace):
    records = crowd()
    for number in range(1, 9):
        records += post("both", number, "우산", 20 if number % 2 else 80, extra=DISCLOSURE * (number % 2))
        records += post("giver", number, "우산", 10)
    records += post(
        "giver", 9, "우산", 5000, title="우산 나눔 이벤트", extra="추첨을 통해 드려요", days_ago=1
    )
    publish(workspace, records)
    rows = everyone(workspace)
    assert rows["giver"]["organic_likes"] < 13
    assert 20 < rows["both"]["sponsored_likes"] < 0.7 * rows["both"]["organic_likes"] < 80


def test_filters_search_beyond_the_stored_places(workspace):
    publish(workspace, crowd(90))
    stored = {
        row["blog_id"]
        for row in workspace.warehouse.rows(rankings.select().where(rankings.c.product == "우산"))
    }
    small = ranking_rows(workspace, "우산", top=100, min_visitors=300, max_visitors=1000)
    assert len(stored) == 100
    assert [row["rank"] for row in small] == list(range(1, 7))
    assert all(300 <= row["daily_visitors"] <= 1000 for row in small)
    assert {row["blog_id"] for row in small} - stored
    assert ranking_rows(workspace, "우산", top=100) == ranking_rows(workspace, "우산", top=None)[:100]
    assert "observed" not in {
        row["basis"] for row in ranking_rows(workspace, "우산", top=80, is_observed=False)
    }


@pytest.mark.parametrize("method", ["improved", "paper"])
def test_a_new_product_ranks_before_and_after_the_next_run(workspace, method):
    publish(workspace, crowd(), method)
    add_product(workspace, "손목 받침대", description="키보드 앞 책상에 두면 타건이 편합니다")
    note, basis, reason = {
        "improved": ("new_by_subject", "close_posts", {"code": "wrote_in", "count": 1}),
        "paper": ("new_product", "similar_products", {"code": "wrote_on_similar", "product": "키보드"}),
    }[method]
    assert note in codes(ranking_notes(workspace, "손목 받침대", method))
    for _ in range(2):
        rows = ranking_rows(workspace, "손목 받침대", top=3, method=method)
        assert {(row["blog_id"][:4], row["basis"]) for row in rows} == {("keys", basis)}
        assert rows[0]["reason_notes"][0].items() >= reason.items()
        publish(workspace, method=method)


def test_an_applicant_is_scored_as_the_next_run_will_score_them(workspace):
    run_id = publish(workspace, crowd())
    store_records(workspace.warehouse, post("fresh", 1, "우산", 60) + post("foodie", 1, "맛집", 60))
    analyse(workspace)
    vetted = score_bloggers(workspace, "우산", ["foodie", "fresh", "nobody"])
    assert [line["blog_id"] for line in vetted] == ["fresh", "foodie"]
    assert ranking_rows(workspace, "우산")[0]["run_id"] == run_id
    publish(workspace)
    for name in ("pcr_score", "reason_notes", "evidence"):
        assert [line[name] for line in vetted] == [
            everyone(workspace)[blog_id][name] for blog_id in ("fresh", "foodie")
        ]
