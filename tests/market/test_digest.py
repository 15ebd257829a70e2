"""The weekly digest: what is news, when a week is quiet, and that its notice goes out once."""

from datetime import date, timedelta

import pytest
import time_machine

from crawlers.naver_blog.site import API_SEARCH
from crawlers.records.blog import Post, SearchHit
from ipsomun.demo.reviews import seed_reviews
from ipsomun.market import notices
from ipsomun.market.brands.ours import mark_ours
from ipsomun.market.brands.rulings import correct_post_brand
from ipsomun.market.digest.news import Week
from ipsomun.market.digest.sending import send_digest
from ipsomun.operations.nightly import run_nightly
from ipsomun.products.watch_list import add_product
from ipsomun.warehouse.publishing import publish
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.schema import now
from tests.market.searches import CAMPAIGN, PRODUCT, ago, hire, read
from tests.market.test_topics import DEAR, FAST, add_posts
from tests.refusals import assert_korean
from tests.web.hosting import Browser, parsed, text_of


def collect(workspace, days_ago):
    key = {"blog_id": "other1", "log_no": "1", "observed_at": ago(days_ago)}
    store_records(workspace.warehouse, [Post(**key, posted_at=ago(90)), SearchHit(**key, product=PRODUCT)])
    publish(
        workspace.warehouse,
        "improved",
        {},
        as_of=ago(days_ago),
        settings={},
        models={},
        summary={},
        keep_runs=1,
    )


def digest(cli, *arguments):
    return cli("digest", *arguments, "--format", "jsonl").rows


@pytest.mark.parametrize(
    ("collected", "searched", "kinds"),
    [
        (0, [8, 0], ["quiet"]),
        (0, [8, 5], ["partly_read", "gap"]),
        (0, [0], ["partly_read", "gap"]),
        (0, [40, 0], ["partly_read", "gap"]),
        (6, [8, 0], ["partly_read", "gap"]),
        (10, [11, 10], ["unread", "gap", "gap"]),
    ],
)
def test_only_a_week_that_was_read_is_quiet(database, workspace, cli, collected, searched, kinds):
    add_product(workspace, PRODUCT)
    collect(workspace, collected)
    for days_ago in searched:
        read(workspace, days_ago)
    assert [row["kind"] for row in digest(cli)] == kinds
    said = cli("digest").out.splitlines()
    assert ("quiet" in said[-1] and len(said) == 3) == (kinds == ["quiet"])


def test_moves_new_bloggers_and_what_is_due(workspace, cli):
    hire(workspace)
    collect(workspace, 0)
    read(workspace, 20, returning=1)
    read(workspace, 7, alpha=2, beta=15, steady=3, filler=4)
    read(workspace, 3, alpha=5, beta=12, steady=3, returning=4, newcomer=1)
    read(workspace, 0, alpha=25, beta=14, steady=3, returning=4, newcomer=6)
    read(workspace, 0, route=API_SEARCH, stranger=1)
    moves, new, due = digest(cli, PRODUCT)
    assert "(mobile blog search)" in moves["text"] and "Ours from 1 to 0" in moves["text"]
    assert moves["details"] == ["alpha dropped out: position 2, then position 25."]
    assert new["posts"] == ["https://blog.naver.com/newcomer/1"]
    assert (due["kind"], due["count"]) == ("due", 2) and CAMPAIGN in due["text"]
    earlier = digest(cli, PRODUCT, "--until", ago(14).date())
    assert "due" not in [row["kind"] for row in earlier]

    browser = Browser(workspace, language="ko")
    page = browser.get("/market/digest")
    assert [card.id for card in parsed(page).css("section.card")] == ["search", "new_bloggers", "due"]
    assert_korean(text_of(page))
    for link in parsed(page).css(".post p a"):
        assert browser.http.get(link.attributes["href"]).status_code == 200


def test_a_week_that_has_not_come_is_refused(workspace):
    add_product(workspace, PRODUCT)
    for until in (ago(-1).date(), date.min):
        assert "No week can end" in text_of(Browser(workspace).get("/market/digest", 400, until=until))


def test_the_finished_week_runs_from_monday_to_sunday():
    monday = date(2024, 3, 11)
    weeks = {Week.last_finished(monday + timedelta(days=days)) for days in range(7)}
    assert weeks == {(date(2024, 3, 4), date(2024, 3, 10))}


def test_the_notice_goes_out_once_a_week(webhook, workspace):
    assert not send_digest(workspace)
    add_product(workspace, PRODUCT)
    sent = []
    for day in (11, 11, 12, 17, 19, 20):
        with time_machine.travel(f"2024-03-{day} 09:00 +0900"):
            sent.append(send_digest(workspace))
    assert sent == [True, False, False, False, True, False]
    assert ["2024-03-04 to 2024-03-10" in text for text in webhook] == [True, False]
    assert "no fresh data" in webhook[0] and "quiet" not in webhook[0]


def test_a_notice_that_no_channel_took_is_tried_again_and_one_under_way_is_not(
    webhook, workspace, monkeypatch
):
    add_product(workspace, PRODUCT)
    with monkeypatch.context() as patch:
        patch.setattr(notices, "send_notice", lambda *_: False)
        assert not send_digest(workspace)
    send, retried = notices.send_notice, []
    monkeypatch.setattr(
        notices, "send_notice", lambda *parts: retried.append(send_digest(workspace)) or send(*parts)
    )
    assert send_digest(workspace)
    assert (retried, len(webhook)) == ([False], 1)


def test_a_negative_post_and_a_rising_complaint_open_what_they_rest_on(workspace, cli):
    product, ours = "캡슐 세제", "뽀송연구소"
    add_product(workspace, product, is_it=False)
    seed_reviews(workspace, now())
    add_posts(workspace, [f"{DEAR} 향이 너무 독해서 별로예요.", *[FAST] * 8])
    store_records(
        workspace.warehouse,
        [Post(blog_id="writer0", log_no="223000000001", posted_at=ago(1), observed_at=now())],
    )
    run_nightly(workspace, crawl=False)
    correct_post_brand(workspace, "writer0", "223000000001", ours)
    mark_ours(workspace, product, ours, True)
    browser = Browser(workspace)
    assert "not yet been read for praise" in text_of(browser.get("/market/digest"), "#verdict")
    negative, rising, *_ = digest(cli, product)
    assert negative["posts"] == ["https://blog.naver.com/writer0/223000000001"]
    assert rising["text"].startswith(f"{ours} (ours), Packaging: complaints in {rising['count']} of")
    link = parsed(browser.get("/market/digest")).css_first("#complaints a").attributes["href"]
    assert text_of(browser.http.get(link), "#count").startswith(f"{rising['count']} of")
    assert "reviews stop on" not in cli("digest", product).out
    with time_machine.travel(timedelta(days=10)):
        assert "reviews stop on" in cli("digest", product).out
