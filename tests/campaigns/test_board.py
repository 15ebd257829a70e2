"""A blogger's way across the board, and what falls due on it."""

from datetime import date, datetime, timedelta

import pytest

from crawlers.korean_time import SEOUL
from crawlers.records.blog import Post
from ipsomun.campaigns.board import board_rows
from ipsomun.campaigns.books.answers import record_agreement, record_refusal
from ipsomun.campaigns.books.deliveries import mark_paid, mark_shipped
from ipsomun.campaigns.books.members import freeze
from ipsomun.campaigns.briefs import create_campaign, edit_campaign
from ipsomun.campaigns.choosing.invitations import invite_bloggers
from ipsomun.campaigns.choosing.sheets import load_applicants
from ipsomun.campaigns.posts.checking import check_campaigns
from ipsomun.campaigns.progress import event_rows
from ipsomun.errors import UserError
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.schema import now
from tests.campaigns.conftest import score
from tests.web.hosting import Browser, parsed, text_of

DAY = datetime(2025, 3, 5, tzinfo=SEOUL)
DISCLOSED = "[광고] 이 글은 업체에서 제품과 원고료를 제공받아 작성했습니다.\n칼림바 소리"


@pytest.fixture
def invited(workspace):
    dates = {"starts_on": "2025-03-01", "deadline": "2025-03-10"}
    mission = {"min_characters": 0, "body_keywords": 0}
    create_campaign(workspace, "봄", product="칼림바", budget=200_000, places=1, **dates, **mission)
    invite_bloggers(workspace, "봄", ["blog.naver.com/alpha"], "10만원 3.3% 공제 후")
    invite_bloggers(workspace, "봄", ["blog.naver.com/beta"])


def seen(workspace, today=None, blog_id="alpha"):
    [row] = [row for row in board_rows(workspace, "봄", today) if row["blog_id"] == blog_id]
    return row["stage"], row["task"]["code"].rpartition(".")[2] if row["is_due"] else None


def publish(workspace, day, photos):
    said = {"title": "칼림바 후기", "text": DISCLOSED, "posted_at": DAY, "state": "live", "links": []}
    observed = {"observed_at": DAY.replace(day=day), "image_count": photos, "images": []}
    store_records(workspace.warehouse, [Post(blog_id="alpha", log_no="1", **said, **observed)])
    check_campaigns(workspace, "봄", crawl=False, now=DAY)


def test_from_the_offer_to_the_payment(workspace, invited):
    assert seen(workspace) == ("offered", None)
    assert seen(workspace, now().date() + timedelta(3)) == ("offered", "follow_up")
    for _ in range(2):
        record_agreement(workspace, "봄", "alpha")
    agreed = [row["detail"] for row in event_rows(workspace, "봄") if row["event"] == "fee_agreed"]
    assert agreed == [{"fee": 103_410, "tax": "withheld"}]
    assert seen(workspace) == ("agreed", "put_on_list")
    record_refusal(workspace, "봄", "beta")
    assert seen(workspace, blog_id="beta") == ("left", None)
    freeze(workspace, "봄")
    assert seen(workspace) == ("agreed", "ship")
    mark_shipped(workspace, "봄", ["alpha"])
    due = [seen(workspace, date(2025, 3, day))[1] for day in (7, 8, 10, 11)]
    assert due == [None, "remind", "remind", "chase"]
    publish(workspace, 6, photos=15)
    assert seen(workspace) == ("posted", "pay")
    mark_paid(workspace, "봄", ["alpha"])
    assert seen(workspace) == ("paid", None)
    publish(workspace, 7, photos=2)
    assert seen(workspace) == ("to_fix", "ask_fix")


def test_paying_ahead_does_not_hide_a_post_that_is_owed(workspace, hire):
    hire("봄", deadline="2025-03-10")
    mark_shipped(workspace, "봄", ["alpha"])
    mark_paid(workspace, "봄", ["alpha"])
    assert seen(workspace) == ("shipped", "chase")
    assert [row["blog_id"] for row in board_rows(workspace, "봄")] == ["beta", "alpha"]


def test_an_open_fee_must_be_named_and_a_full_list_keeps_the_agreement(workspace, invited):
    with pytest.raises(UserError) as refused:
        record_agreement(workspace, "봄", "beta")
    assert refused.value.note["code"] == "campaigns.board.fee_needed"
    record_agreement(workspace, "봄", "alpha")
    record_refusal(workspace, "봄", "beta")
    freeze(workspace, "봄")
    with pytest.raises(UserError) as refused:
        record_agreement(workspace, "봄", "beta", "3만원")
    assert refused.value.note["cause"]["code"] == "campaigns.member.no_place"
    assert seen(workspace, blog_id="beta") == ("agreed", "put_on_list")
    record_refusal(workspace, "봄", "alpha")
    assert record_agreement(workspace, "봄", "beta")["fee"] == 30_000
    assert seen(workspace, blog_id="beta") == ("agreed", "ship")


def test_a_reserve_agrees_to_the_fee_that_was_offered(workspace, file):
    create_campaign(workspace, "봄", product="칼림바", budget=200_000, places=1)
    load_applicants(workspace, "봄", file("블로그,원고료\nalpha,30000\nbeta,20000\n"))
    score(workspace, "봄", alpha=0.9, beta=0.5)
    freeze(workspace, "봄")
    edit_campaign(workspace, "봄", places=2)
    invite_bloggers(workspace, "봄", ["blog.naver.com/beta"], "5만원")
    record_agreement(workspace, "봄", "beta")
    assert [(row["role"], row["fee"]) for row in board_rows(workspace, "봄")][1] == ("hired", 50_000)


def test_the_buttons_move_a_card_on(workspace, invited):
    browser = Browser(workspace, language="ko")

    def press(action, typed="", status=200, id="alpha", **more):
        return browser.post(
            "/campaign/board/move", status=status, name="봄", id=id, action=action, typed=typed, **more
        )

    refused = press("agree", "많이", 400)
    assert parsed(refused).css_first("[data-blog=alpha] [name=typed]").attributes["value"] == "많이"
    assert "₩80,000" in text_of(press("agree", "8만원"), "#agreed")
    assert text_of(press("decline", id="beta"), "#left").endswith("1")
    freeze(workspace, "봄")
    assert "alpha" in text_of(press("ship"), "#shipped")
    press("post", "blog.naver.com/beta/223000000001", 400)
    assert "alpha" in text_of(press("post", "blog.naver.com/alpha/223000000001"), "#posted")
    assert [run.params for run in browser.host.started] == [{"campaign": "봄"}]
    stale = parsed(browser.get("/campaign/board", name="봄")).css_first("#posted [name=shown_fee]")
    browser.post("/campaign/shortlist/save", name="봄", **{"fee:alpha": "9만원"})
    assert "90,000" in text_of(press("pay", status=400, shown_fee=stale.attributes["value"]), "[role=alert]")
    assert not any(row["paid"] for row in board_rows(workspace, "봄"))
    assert "alpha" in text_of(press("pay", shown_fee="90000"), "#paid")
    offers = browser.post("/campaign/board/invite", name="봄", bloggers="blog.naver.com/gamma", fee="2만원")
    assert "20,000" in text_of(offers, "#offer-gamma")
    assert "beta" in text_of(browser.get("/campaign/board", name="봄", only="left"))
    assert not parsed(Browser(workspace, "viewer").get("/campaign/board", name="봄")).css(".ticket button")
