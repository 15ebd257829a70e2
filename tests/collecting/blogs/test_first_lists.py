"""A new product's list, while its first crawl goes on."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import pytest

from crawlers.records.crawl import CrawlProgress
from ipsomun.analysis.new_texts import analyse
from ipsomun.errors import UserError
from ipsomun.operations.attempts import begin_attempt, unpublished_attempts
from ipsomun.operations.first_lists import publishing_first_lists
from ipsomun.operations.freshness import published_runs
from ipsomun.operations.nightly import run_nightly
from ipsomun.products.watch_list import add_product
from ipsomun.ranking.product_list import ranking_notes, ranking_rows
from ipsomun.ranking.publish import publish_rankings
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.schema import now
from tests.collecting.blogs.rig import PRODUCT, wait_until
from tests.collecting.blogs.test_best_first import crowded
from tests.ranking import world
from tests.web.hosting import Browser, parsed, text_of

NEW = "키보드"


def progress(**changes):
    usual = CrawlProgress(
        product=NEW,
        state="running",
        is_first=True,
        has_first_list=True,
        request_count=150,
        requests_left=450,
        seconds_left=290,
        found_count=400,
        read_count=30,
        deep_searches={},
        observed_at=now(),
    )
    return replace(usual, **changes)


def stars(subject=NEW, count=30):
    """As a crawl's first bloggers are: far better read than the usual."""
    return [
        record
        for number in range(count)
        for record in world.blogger(f"star{number}", 50_000 + number)
        + world.post(f"star{number}", 1, subject, 900)
    ]


def umbrellas(workspace):
    world.publish(workspace, [each for each in world.crowd() if each.blog_id.startswith("rain")])


def scores(workspace):
    return {line["blog_id"]: line["pcr_score"] for line in ranking_rows(workspace, "우산")}


def is_listed(workspace):
    with suppress(UserError):
        return bool(ranking_rows(workspace, PRODUCT))
    return False


def test_a_run_publishes_a_list_in_mid_crawl_and_then_the_whole_one(rig):
    crawl = crowded(rig, delay_seconds=0.002, product_requests=300)
    # Images come after the first list, and are answered once it has been seen.
    held = crawl.site.add_fault(r"pstatic.*\.png", delay_seconds=1)
    with ThreadPoolExecutor() as pool:
        night = pool.submit(run_nightly, crawl.workspace)
        try:
            wait_until(lambda: is_listed(crawl.workspace))
            early = ranking_rows(crawl.workspace, PRODUCT)
        finally:
            held.delay_seconds = 0
    assert [line["is_provisional"] for line in early] == [True] * 10
    final = ranking_rows(crawl.workspace, PRODUCT)
    assert {(line["is_provisional"], line["run_id"]) for line in final} == {(False, night.result())}
    assert "partly_read" in world.codes(ranking_notes(crawl.workspace, PRODUCT))
    assert "of the 150" in text_of(Browser(crawl.workspace).get("/market/brands"), "#partly-read")


def test_it_is_marked_everywhere_and_leaves_other_lists_and_the_nights_trace(workspace, cli, database):
    umbrellas(workspace)
    before = scores(workspace)
    begin_attempt(workspace, None)
    store_records(workspace.warehouse, [*stars(), progress()])
    analyse(workspace)
    publish_rankings(workspace, early_for=[NEW])

    assert scores(workspace) == pytest.approx(before, abs=0.02)
    assert "improved" in unpublished_attempts(workspace)
    exported = cli("export", "rankings", "--format", "jsonl").rows
    assert {row["product"] for row in exported if row["is_provisional"]} == {NEW}
    ran = cli("rank", NEW)
    assert "Provisional" in ran.out and "provisional" in ran.err
    assert "provisional" not in cli("rank", "우산").err

    browser = Browser(workspace)
    page = browser.get("/ranking", product=NEW)
    assert "provisional" in text_of(page, "#provisional")
    assert "30 of the 400" in text_of(page, ".crawling") and "5 minutes" in text_of(page, ".crawling")
    download = browser.get("/ranking.csv", product=NEW).content.decode("utf-8-sig")
    assert {row["Provisional"].lower() for row in csv.DictReader(io.StringIO(download))} == {"yes"}
    assert not parsed(browser.get("/ranking", product="우산")).css("#provisional, .crawling")
    run_page = browser.post("/runs/nightly")
    assert "See the provisional list" in text_of(run_page, ".crawling")


def test_none_is_published_that_would_unsettle_another_products_list(workspace, caplog):
    caplog.set_level("INFO")
    umbrellas(workspace)
    run = published_runs(workspace)["improved"]
    store_records(workspace.warehouse, [*stars("우산"), *world.post("star0", 2, NEW), progress()])
    with publishing_first_lists(workspace, None) as follow:
        follow(progress())
        wait_until(lambda: "would have changed the list for 우산" in caplog.text)
    assert published_runs(workspace)["improved"] == run


def test_the_usual_checks_hold_for_it(workspace, monkeypatch):
    umbrellas(workspace)
    monkeypatch.setattr("ipsomun.warehouse.checks.ROUNDING", -1)
    with pytest.raises(UserError, match="out_of_range"):
        publish_rankings(workspace, early_for=[NEW])


def test_the_page_shows_a_crawl_before_any_list_and_forgets_one_that_was_killed(workspace):
    add_product(workspace, NEW)
    browser = Browser(workspace, language="ko")
    store_records(workspace.warehouse, [progress(found_count=None, has_first_list=False)])
    page = browser.get("/ranking", product=NEW)
    assert "약 5분" in text_of(page, ".crawling") and parsed(page).css_first("meta[http-equiv=refresh]")
    store_records(workspace.warehouse, [progress(observed_at=now() - timedelta(minutes=5))])
    assert not parsed(browser.get("/ranking", product=NEW)).css(".crawling")
