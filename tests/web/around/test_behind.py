"""Pages and `status` say when results are not the latest, and only an unexplained collapse is held back."""

import itertools

import pytest
import sqlalchemy as sa

from ipsomun.analysis.corrections import correct_post, rule_on_blogger
from ipsomun.operations.nightly import run_nightly
from ipsomun.ranking.publish import publish_rankings
from ipsomun.warehouse.tables.blog import fact_posts
from ipsomun.warehouse.tables.shop import fact_reviews
from tests.web.hosting import Browser, parsed, text_of
from tests.web.sample import BLOGGERS, OTHER_PRODUCT, PRODUCT

POSTS = f"url,제목,본문\nblog.naver.com/one/223000000001,{PRODUCT} 후기,{PRODUCT}가 맛있어요\n"


def behind(workspace, path="/ranking"):
    notice = parsed(Browser(workspace).get(path)).css_first("#behind span")
    return notice and notice.text().rpartition(": ")[2]


def ranking_state(cli):
    rows = cli("status", "--format", "jsonl").rows
    return next(row["state"] for row in rows if row["item"] == "ranking (improved)")


@pytest.fixture
def small_counts(monkeypatch):
    monkeypatch.setattr("ipsomun.warehouse.checks.FEWEST_TO_COMPARE", 5)


def test_each_kind_of_edit_is_named_until_a_run_has_seen_it(ranked, cli, tmp_path):
    publish_rankings(ranked)
    rule_on_blogger(ranked, BLOGGERS[0], False)
    cli("product", "unwatch", PRODUCT)
    assert (behind(ranked), ranking_state(cli)) == (None, "ok")

    (tmp_path / "posts.csv").write_text(POSTS)
    [imported] = cli("import", "posts", tmp_path / "posts.csv", "--product", "원두", "--format", "jsonl").rows
    assert (behind(ranked), ranking_state(cli)) == ("an import.", "behind")
    publish_rankings(ranked)
    assert behind(ranked) == "an import."  # Its posts were not analysed.
    run_nightly(ranked, crawl=False)
    cli("import", "posts", tmp_path / "posts.csv", "--product", "원두")
    assert behind(ranked) is None

    cli("imports", "undo", imported["import_id"])
    correct_post(ranked, BLOGGERS[0], "223000000000", "affiliate")
    cli("product", "add", PRODUCT, "--alias", "핸드 드립")
    assert behind(ranked, "/matrix") == "an undone import, a change to products, a correction."
    assert "The next run includes it" in text_of(Browser(ranked, "viewer").get("/ranking"), "#behind")
    browser = Browser(ranked)
    form = parsed(browser.get("/ranking")).css("#behind input:not([name=csrf_token])")
    browser.post("/runs/nightly", **{box.attributes["name"]: box.attributes["value"] for box in form})
    assert browser.host.started[0].params == {"products": [], "crawl": False, "method": "improved"}
    assert "under way" in text_of(browser.get("/ranking"), "#behind")


def test_consumer_pages_say_so_too(ranked):
    assert behind(ranked, "/consumers") is None
    with ranked.warehouse.write() as connection:
        connection.execute(fact_reviews.update().values(revision=2))
    assert "reviews or brands" in behind(ranked, "/consumers")


@pytest.mark.usefixtures("small_counts")
def test_deliberate_changes_publish_however_much_they_take_away(ranked, cli, monkeypatch):
    for blog_id in BLOGGERS:
        rule_on_blogger(ranked, blog_id, False)
    assert cli("run", "--no-crawl").code == 0
    cli("product", "remove", OTHER_PRODUCT)
    cli("product", "add", PRODUCT, "--exclude", "좋았어요")
    assert cli("run", "--no-crawl").code == 0
    assert cli("export", "post_scores", "--format", "jsonl").rows == []
    monkeypatch.setenv("IPSOMUN_RANKING__AS_OF", "2025-05-15")
    assert (cli("run", "--no-crawl").code, ranking_state(cli)) == (0, "ok")


@pytest.mark.usefixtures("small_counts")
def test_corrections_that_take_most_posts_off_a_product_publish(ranked, cli):
    for blog_id, age in itertools.product(BLOGGERS[:8], range(3)):
        cli("correct", "topic", f"blog.naver.com/{blog_id}/22300000000{age}", PRODUCT, "off")
    assert cli("run", "--no-crawl").code == 0
    assert {row["product"] for row in cli("export", "post_scores", "--format", "jsonl").rows} == {
        OTHER_PRODUCT
    }


@pytest.mark.usefixtures("small_counts")
def test_an_accident_is_held_back_in_spite_of_an_edit_until_a_person_accepts_it(ranked, cli):
    cli("product", "add", PRODUCT, "--exclude", "골프")
    with ranked.warehouse.write() as connection:
        connection.execute(sa.delete(fact_posts).where(fact_posts.c.blog_id > BLOGGERS[2]))
    assert "posts fell from 36 to 9" in cli("run", "--no-crawl").err
    assert (ranking_state(cli), cli("status", "--check").code) == ("failed", 1)
    browser = Browser(ranked)
    assert "The last run failed" in text_of(browser.get("/ranking"), ".age")
    health = browser.get("/health")
    assert "posts fell from 36 to 9" in text_of(health) and parsed(health).css("#accept-fall")
    browser.post("/runs/nightly", accept_fall="true")
    assert (cli("run", "--no-crawl").code, ranking_state(cli)) == (0, "ok")


@pytest.mark.parametrize(("fault", "state"), [(MemoryError, "failed"), (KeyboardInterrupt, "unfinished")])
def test_status_is_not_ok_after_a_night_that_crashed_or_was_stopped(ranked, cli, monkeypatch, fault, state):
    def stop(_workspace):
        raise fault("a secret")

    monkeypatch.setattr("ipsomun.analysis.new_texts.analyse", stop)
    with pytest.raises(fault):
        run_nightly(ranked, crawl=False)
    assert ranking_state(cli) == state and "secret" not in cli("status").out
