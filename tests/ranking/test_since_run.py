"""A correction or a product's edit shows in its list before any run."""

import pytest

from crawlers.records.blog import Comment
from ipsomun.analysis.corrections import correct_comment, correct_post, correct_topic
from ipsomun.products.renaming import merge_products
from ipsomun.products.watch_list import add_product
from ipsomun.ranking.explain import explain
from ipsomun.ranking.product_list import ranking_rows
from ipsomun.warehouse.tables.blog_views import comments
from tests.ranking.world import crowd, listed, publish
from tests.ranking.written_posts import GOLF, LASER, SNEAKERS, power_bank_search, written
from tests.web.hosting import Browser

PRODUCT, LOG_NO = "보조배터리", "223000000001"
BY_THE_MODEL = {"phone", "bare", "unfound"}


@pytest.fixture
def ranked(workspace):
    publish(workspace, power_bank_search())
    return workspace


def lines(workspace, product=PRODUCT, **limits):
    return {line["blog_id"]: line for line in ranking_rows(workspace, product, top=None, **limits)}


def test_a_topic_moves_its_writer_out_or_in(database, ranked):
    correct_topic(ranked, "phone", LOG_NO, PRODUCT, False)
    correct_topic(ranked, "cook", LOG_NO, PRODUCT, True)
    shown = lines(ranked)
    assert set(shown) == set(lines(ranked, is_observed=True)) == {"bare", "unfound", "cook"}
    assert (shown["cook"]["basis"], shown["cook"]["post_count"]) == ("observed", 1)
    assert [post["log_no"] for post in shown["cook"]["evidence"]] == [LOG_NO]
    assert explain(ranked, "cook", PRODUCT)["posts"][0]["relevance"] == 1
    publish(ranked)
    assert set(lines(ranked)) == set(shown)


def test_a_correction_that_a_run_saw_is_taken_back(ranked):
    before = lines(ranked)
    correct_topic(ranked, "phone", LOG_NO, PRODUCT, False)
    correct_topic(ranked, "cook", LOG_NO, PRODUCT, True)
    publish(ranked)
    for blog_id in ("phone", "cook"):
        correct_topic(ranked, blog_id, LOG_NO, PRODUCT, None)
    after = lines(ranked)
    assert set(after) == BY_THE_MODEL
    assert after["phone"]["evidence"] == before["phone"]["evidence"]


def test_the_stored_top_ten_gives_way(workspace):
    publish(workspace, crowd(14))
    first = ranking_rows(workspace, "우산")[0]
    for post in explain(workspace, first["blog_id"], "우산")["posts"]:
        correct_topic(workspace, first["blog_id"], post["log_no"], "우산", False)
    assert first["blog_id"] not in listed(workspace)
    assert len(ranking_rows(workspace, "우산")) == 10


def test_on_the_page(ranked):
    browser = Browser(ranked)
    assert "id=phone" in browser.get("/ranking", product=PRODUCT).text
    browser.post("/blogger/topic", id="phone", log_no=LOG_NO, product=PRODUCT, topic="off")
    assert "id=phone" not in browser.get("/ranking", product=PRODUCT).text


def test_an_excluded_word_drops_posts_unless_a_person_kept_them(database, workspace):
    name = "거리 측정기"
    golfers = [
        written(blog_id, "골프 거리 측정기 후기", GOLF + blog_id, name) for blog_id in ("eagle", "par")
    ]
    publish(workspace, [*golfers[0], *golfers[1], *written("mover", "레이저 거리 측정기", LASER, name)])
    correct_topic(workspace, "par", LOG_NO, name, True)
    publish(workspace)
    add_product(workspace, name, excluded_words=["골프"])
    assert set(lines(workspace, name)) == {"mover", "par"}


def test_a_merged_products_writers_come_along(ranked):
    publish(ranked, written("walker", "흰색 스니커즈 후기", SNEAKERS, "스니커즈"))
    merge_products(ranked, ["스니커즈"], PRODUCT)
    shown = lines(ranked)
    assert set(shown) == BY_THE_MODEL | {"walker"}
    assert shown["walker"]["basis"] == "observed"


def test_a_verdict_moves_the_share_its_limit_and_the_competitors_posts(database, ranked):
    correct_post(ranked, "phone", LOG_NO, "sponsored")
    line = lines(ranked)["phone"]
    assert (line["sponsored_share"], len(line["competitor_posts"])) == (1, 1)
    assert "phone" not in lines(ranked, max_sponsored_share=0.5)
    publish(ranked)
    correct_post(ranked, "phone", LOG_NO, None)
    line = lines(ranked, max_sponsored_share=0.5)["phone"]
    assert not line["sponsored_share"] and not line["competitor_posts"]


def test_a_comments_label_moves_the_real_share(database, workspace):
    said = [Comment(blog_id="phone", log_no=LOG_NO, text=text) for text in ("용량은요?", "잘 보고 갑니다")]
    publish(workspace, [*power_bank_search(), *said])
    first, second = workspace.warehouse.rows(comments.select())
    for is_real, share in ((True, 1), (False, 0.5)):
        correct_comment(workspace, first["comment_id"], is_real=True)
        correct_comment(workspace, second["comment_id"], is_real=is_real)
        assert lines(workspace)["phone"]["real_comment_share"] == share
