import csv
import io

import openpyxl
import pytest

from ipsomun.analysis.corrections import rule_on_blogger
from ipsomun.operations.nightly import run_nightly
from ipsomun.ranking.product_list import best_of_each_size, ranking_rows
from ipsomun.warehouse.tables.blog_views import comments, posts
from tests.ranking import world
from tests.refusals import TERMINAL_TALK, assert_korean
from tests.web.hosting import Browser, parsed, text_of
from tests.web.sample import BLOGGERS, FORMULA, HIDDEN_COUNTER, PRODUCT


@pytest.fixture
def browser(ranked):
    return Browser(ranked)


def listed(browser, **query):
    reply = browser.get("/ranking", product=PRODUCT, **query)
    return [box.attributes["value"] for box in parsed(reply).css("#ranking [name=id]")]


def test_the_page_lists_what_the_command_does(browser, ranked):
    expected = [row["blog_id"] for row in ranking_rows(ranked, PRODUCT, top=None)]
    assert listed(browser) == expected and len(expected) == len(BLOGGERS)
    assert "data up to 2025-06-01" in text_of(browser.get("/"), ".age")


def test_sorting_and_filters(browser):
    counted = [blog_id for blog_id in BLOGGERS if blog_id != HIDDEN_COUNTER]
    assert listed(browser, sort="-daily_visitors") == [*counted[::-1], HIDDEN_COUNTER]
    assert parsed(browser.get("/", sort="blog_id")).css_first("[aria-sort]").text() == "Blogger"
    assert set(listed(browser, min_visitors="1,100", max_visitors="")) == set(BLOGGERS[10:])
    assert set(listed(browser, min_visitors=1100, unknown_visitors=True)) == {*BLOGGERS[10:], HIDDEN_COUNTER}
    assert set(listed(browser, basis="predicted")) == set(BLOGGERS[8:])
    assert set(listed(browser, most_paid=0)) == set(BLOGGERS[::3])


def test_downloads_follow_the_filters_and_keep_text_as_text(browser):
    query = {"product": PRODUCT, "basis": "observed", "sort": "blog_id"}
    sheet = openpyxl.load_workbook(io.BytesIO(browser.get("/ranking.xlsx", **query).content)).active
    assert [cell.value for cell in sheet["C"]] == ["Blog id", *BLOGGERS[:8]]
    assert sheet["D2"].value.startswith(FORMULA) and sheet["D2"].data_type == "s"
    rows = list(csv.DictReader(io.StringIO(browser.get("/ranking.csv", **query).content.decode("utf-8-sig"))))
    assert len(rows) == 8 and rows[0]["Nickname"].startswith(f"'{FORMULA}")


def test_the_page_and_the_workbook_offer_the_best_of_each_size(browser, ranked):
    best = [row["blog_id"] for row in best_of_each_size(ranked, PRODUCT)]
    links = parsed(browser.get("/ranking", product=PRODUCT)).css("#sizes a")
    assert [link.attributes["href"].split("id=")[1][:8] for link in links] == best
    workbook = openpyxl.load_workbook(io.BytesIO(browser.get("/ranking.xlsx", product=PRODUCT).content))
    assert [cell.value for cell in workbook["The best of each size"]["C"]] == ["Blog id", *best]
    assert len(best) > 3 and HIDDEN_COUNTER not in best


def test_comments_that_were_not_read_are_not_called_real(browser, ranked):
    unread = ["unread1", "unread2"]
    world.publish(ranked, [record for blog_id in unread for record in world.post(blog_id, 1, "우산")])
    for page in (
        browser.get("/blogger", id=unread[0], product=PRODUCT),
        browser.get("/compare", id=unread[:2], product=PRODUCT),
    ):
        assert "comments (not read)" in text_of(page) and "real comments" not in text_of(page)


def test_comparing_needs_two_to_five(browser):
    assert (
        len(parsed(browser.get("/compare", product=PRODUCT, id=BLOGGERS[7:10])).css("tr:first-child td")) == 3
    )
    browser.post("/blogger/rule", id=BLOGGERS[0], ruling="ban")
    assert "Banned" in text_of(browser.get("/compare", product=PRODUCT, id=BLOGGERS[:2]))
    assert "Tick 2 to 5" in text_of(browser.get("/compare", 400, product=PRODUCT, id=BLOGGERS[0]))


def test_the_heat_map_tells_observed_from_predicted(browser):
    page = parsed(browser.get("/matrix", product=PRODUCT))
    observed = [cell.attributes["href"] for cell in page.css("td:nth-child(2) .observed")]
    assert sorted(href.split("id=")[1][:8] for href in observed) == BLOGGERS[:8]
    assert len(page.css("td:nth-child(2) .predicted")) == 4


def test_a_bloggers_parts_add_up_to_the_score(browser):
    reply = browser.get("/blogger", id=f"https://m.blog.naver.com/{BLOGGERS[1]}", product=PRODUCT)
    *parts, total = [float(cell.text()) for cell in parsed(reply).css(".parts .figure")]
    assert sum(parts) == pytest.approx(total, abs=0.003) and total > 0
    assert "제공받아" in text_of(reply, "blockquote")
    assert "Nothing is known of nobody" in text_of(browser.get("/blogger", 404, id="nobody"))


def test_corrections_and_a_ban_outlast_a_run(browser, ranked):
    post = {"id": BLOGGERS[0], "log_no": "223000000000"}
    comment = ranked.warehouse.rows(comments.select().filter_by(blog_id=post["id"], log_no=post["log_no"]))[0]
    label = "fake" if comment["is_real"] else "real"
    browser.post("/blogger/post", **post, sponsorship="affiliate")
    browser.post("/blogger/comment", **post, comment_id=comment["comment_id"], label=label)
    assert "Banned by admin" in text_of(
        browser.post("/blogger/rule", id=BLOGGERS[1], ruling="ban", reason="경쟁사")
    )
    assert BLOGGERS[1] not in listed(browser)

    run_nightly(ranked, crawl=False)
    [stored] = ranked.warehouse.rows(posts.select().filter_by(blog_id=post["id"], log_no=post["log_no"]))
    [after] = ranked.warehouse.rows(comments.select().filter_by(comment_id=comment["comment_id"]))
    assert (stored["sponsorship"], after["is_real"]) == ("affiliate", not comment["is_real"])
    assert BLOGGERS[1] not in listed(browser) and BLOGGERS[1] in listed(browser, ineligible="true")
    assert "경쟁사" in text_of(browser.get("/health"))
    assert "Since the run before" in text_of(browser.get("/blogger", id=BLOGGERS[0]))
    browser.post("/blogger/rule", id=BLOGGERS[1], ruling="undo")
    assert BLOGGERS[1] in listed(browser)


def test_the_word_report_is_sandboxed(browser):
    reply = browser.get("/words/report", product=PRODUCT)
    assert "원두" in reply.text and "sandbox" in reply.headers["content-security-policy"]


def test_the_papers_method_can_be_chosen_once_it_is_published(browser, ranked):
    assert not parsed(browser.get("/ranking")).css("select[name=method]")
    run_nightly(ranked, crawl=False, method="paper")
    query = {"product": PRODUCT, "method": "paper"}
    assert listed(browser, method="paper") == [
        row["blog_id"] for row in ranking_rows(ranked, top=None, **query)
    ]
    for path, blog_ids in (("/matrix", []), ("/compare", BLOGGERS[::4]), ("/blogger", BLOGGERS[-1])):
        assert "method=paper" in browser.get(path, **query, id=blog_ids).text


def test_korean_pages_have_no_english_and_name_no_command(ranked):
    browser = Browser(ranked, language="ko")
    rule_on_blogger(ranked, BLOGGERS[0], False, "경쟁사")
    refusals = [
        browser.get("/ranking.csv", 400, product=PRODUCT, min_visitors=9, max_visitors=1),
        browser.get("/compare", 400, product=PRODUCT, id=BLOGGERS[1]),
        browser.get("/compare", 404, product=PRODUCT, id=[BLOGGERS[1], "nobody"]),
        browser.get("/blogger", 404, id="nobody"),
    ]
    everyone = browser.get("/ranking", product=PRODUCT, ineligible=True)
    assert text_of(everyone, "#ranking .badge.bad") == "제외됨"
    pages = [
        everyone,
        browser.get("/matrix", product=PRODUCT),
        browser.get("/compare", product=PRODUCT, id=BLOGGERS[:3]),
        *(browser.get("/blogger", product=PRODUCT, id=blog_id) for blog_id in (BLOGGERS[0], BLOGGERS[-1])),
    ]
    for reply in refusals + pages:
        assert_korean(text_of(reply))
        assert not TERMINAL_TALK.search(text_of(reply))
