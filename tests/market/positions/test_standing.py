"""Hired posts by day, their falls, bloggers' records, and what these do to a campaign's advice."""

import io

import pytest
from openpyxl import load_workbook

from crawlers.naver_blog.site import API_SEARCH
from ipsomun.campaigns.choosing.vetting import vet_applicants
from ipsomun.campaigns.sales.reports import report
from ipsomun.market.positions.alerts import notify_falls
from ipsomun.operations.forget import forget
from ipsomun.products.watch_list import add_product
from ipsomun.workspace import Workspace
from tests.market.searches import CAMPAIGN, PRODUCT, ago, hire, read
from tests.refusals import english
from tests.web.hosting import Browser, parsed, text_of

UNREAD, ABSENT = "unread", None


def read_days(workspace, positions):
    for days_ago, position in enumerate(reversed(positions)):
        if position != UNREAD:
            read(workspace, days_ago, **({"alpha": position} if position else {}))


@pytest.mark.parametrize(
    ("positions", "falls"),
    [
        ([3, 11], 1),
        ([3, ABSENT], 1),
        ([3, UNREAD, UNREAD], 0),
        ([3, UNREAD, 4], 0),
        ([3, UNREAD, 25], 1),
        ([3, 25, 9], 0),
        ([15, 30], 0),
        ([15, ABSENT], 1),
        ([15, ABSENT, 17], 0),
        ([39, ABSENT], 0),
        ([3, *[20] * 9], 0),
    ],
)
def test_what_counts_as_a_fall(webhook, workspace, positions, falls):
    hire(workspace)
    read_days(workspace, positions)
    assert notify_falls(workspace) == falls == len(webhook)


def test_a_short_reading_or_another_route_is_no_fall(webhook, workspace):
    hire(workspace)
    read(workspace, 2, alpha=8)
    read(workspace, 1, route=API_SEARCH)
    read(workspace, 0, depth=5)
    assert notify_falls(workspace) == 0
    read(workspace, 0, depth=5, is_whole=True)
    assert notify_falls(workspace) == 1


def test_a_fall_is_told_once_with_its_route_and_waits_for_a_channel(request, workspace):
    hire(workspace, keywords=["장마 준비물"])
    read(workspace, 2, phrase="장마 준비물", route=API_SEARCH, alpha=2)
    read(workspace, 1, phrase="장마 준비물", route=API_SEARCH, alpha=14)
    assert notify_falls(workspace) == 0
    webhook = request.getfixturevalue("webhook")
    workspace = Workspace.open()
    assert [notify_falls(workspace), notify_falls(workspace)] == [1, 0]
    read(workspace, 0, phrase="장마 준비물", route=API_SEARCH, alpha=19)
    assert notify_falls(workspace) == 0
    [text] = webhook
    assert f'"장마 준비물" (search API): position 2 on {ago(2).date()}, then position 14' in text


def test_the_command_counts_places_and_leaves_unread_days_out(database, workspace, cli):
    hire(workspace, posted_ago=3)
    read(workspace, 4)
    read(workspace, 3, alpha=1, beta=2)
    read(workspace, 1, alpha=4)
    read(workspace, 1, route=API_SEARCH, beta=9)

    def rows(part, *options):
        return cli("market", "positions", PRODUCT, "--show", part, "--format", "jsonl", *options).rows

    by_day = [(row["blog_id"], row["position"]) for row in rows("hired", "--route", "mobile")]
    assert by_day == [("alpha", 1), ("alpha", 4), ("beta", 2), ("beta", None)]
    ours = [(r["route"], r["places"], r["all_places"]) for r in rows("share") if r["side"] == "ours"]
    assert ours == [("mobile search", 3, 30), ("search API", 1, 10)]
    assert len(rows("top", "--until", ago(2).date())) == 20
    assert "not that of the search page" in cli("market", "positions", PRODUCT, "--route", "api").err
    assert "No such search" in cli("market", "positions", PRODUCT, "--route", "browser").err
    forget(workspace, "alpha")
    assert "alpha" not in str(rows("top") + rows("hired"))


def test_a_product_with_no_reading_says_why(workspace, cli):
    add_product(workspace, PRODUCT)
    ran = cli("market", "positions", PRODUCT)
    assert (ran.code, ran.out) == (0, "")
    assert "No results have been read" in ran.err
    assert "No results have been read" in text_of(Browser(workspace).get("/market/positions"))


def test_our_share_is_unknown_while_nothing_is_known_to_be_ours(workspace):
    add_product(workspace, PRODUCT)
    read(workspace, 0)
    page = Browser(workspace).get("/market/positions")
    assert text_of(page, "#searches tbody td:last-child") == "–"
    assert "Our share is unknown" in text_of(page)
    assert "texts of 10 posts in the top 10 have not been collected" in text_of(page)


def test_the_page_and_its_workbook(workspace):
    hire(workspace)
    read_days(workspace, [3, UNREAD, 12, ABSENT])
    browser = Browser(workspace)
    reply = browser.get("/market/positions", holder="ours")
    page = parsed(reply)
    assert [cell.text() for cell in page.css("[data-blog=alpha] .spot")] == ["3", "?", "12", "×"]
    assert "1 / 30" in text_of(reply, "#shares .chosen")
    assert "id=alpha" in page.css_first("#behind-share a").attributes["href"]
    assert not page.css("blink")
    sheet = load_workbook(io.BytesIO(browser.get("/market/positions.xlsx").content))["Hired posts"]
    assert [cell.value for cell in sheet[2]][-5:-1] == ["mobile blog search", 3, None, 12]


def test_a_bloggers_record_is_by_route_on_their_page_and_in_vetting(workspace):
    hire(workspace)
    read_days(workspace, [3, 5, 12])
    read(workspace, 0, route=API_SEARCH, alpha=30)
    vet_applicants(workspace, CAMPAIGN, crawl=False)
    browser = Browser(workspace)
    for said in (
        text_of(browser.get("/blogger", id="alpha"), "#in-search"),
        text_of(browser.get("/campaign/applicants", name=CAMPAIGN)),
    ):
        assert "Top 10 by the mobile blog search: 1 of 1" in said
        assert "Never in the top 10 by the search API" in said
    assert "says nothing of other searches" in text_of(browser.get("/blogger", id="beta"), "#in-search")


def test_the_report_counts_days_in_a_top_that_was_contested(workspace):
    hire(workspace, keywords=["우리만 쓰는 말"])
    for days_ago in range(4):
        read(workspace, days_ago, alpha=2)
        read(workspace, days_ago, phrase="우리만 쓰는 말", depth=6, is_whole=True, beta=1)
    reasons = {row["blog_id"]: english(row["advice_reason"]) for row in report(workspace, CAMPAIGN).rows}
    assert "(mobile blog search) on 4 of the 4 days read" in reasons["alpha"]
    assert "top 10" not in reasons["beta"]
