from datetime import date, datetime

import pytest
from selectolax.lexbor import LexborHTMLParser

from crawlers.korean_time import SEOUL
from crawlers.records.blog import Post
from ipsomun.campaigns.briefs import create_campaign
from ipsomun.campaigns.papers.summaries import summarise
from ipsomun.campaigns.posts.checking import check_campaigns
from ipsomun.campaigns.sales.importing import import_sales
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.tables.campaigns import campaigns
from tests.web.hosting import Browser, parsed, text_of

DAY = datetime(2025, 3, 5, tzinfo=SEOUL)


@pytest.fixture
def code(workspace, hire):
    code = hire("봄", shop_url="shop.example/1")
    for blog_id, day, likes in (("alpha", 3, 30), ("beta", 4, 10)):
        said = {"title": f"칼림바 <b>{blog_id}", "text": "칼림바", "like_count": likes, "comment_count": 2}
        post = Post(blog_id=blog_id, log_no="1", posted_at=DAY.replace(day=day), observed_at=DAY, **said)
        store_records(workspace.warehouse, [post])
    check_campaigns(workspace, "봄", crawl=False, now=DAY)
    return code


def best(summary):
    return [post.member["blog_id"] for post in summary.best]


def test_the_best_posts_go_by_sales_once_there_are_any(workspace, code, file):
    before = summarise(workspace, "봄")
    assert (before.delivered_count, before.reactions, best(before)) == (2, 44, ["alpha", "beta"])
    assert before.posts_by_day == [(date(2025, 3, 3), 1), (date(2025, 3, 4), 2)]
    assert (before.daily_visitors, before.totals["revenue"], before.by_sales) == (None, None, [])
    rows = f"utm_content,클릭 수,주문 수,매출\n{code}_alpha,50,1,30000\n{code}_beta,40,9,270000\n"
    import_sales(workspace, "봄", [file(rows)])
    after = summarise(workspace, "봄")
    assert (best(after), after.by_sales) == (["beta", "alpha"], [("beta", 270_000), ("alpha", 30_000)])
    browser = Browser(workspace, language="ko")
    for path in ("/campaign/summary", "/campaign/report"):
        shown = text_of(browser.get(path, name="봄"), "#totals")
        assert "₩100,000" in shown and "₩300,000" in shown and "300%" in shown


def test_a_deleted_post_is_not_delivered(workspace, code):
    gone = Post(blog_id="alpha", log_no="1", state="gone", observed_at=DAY.replace(day=6))
    store_records(workspace.warehouse, [gone])
    check_campaigns(workspace, "봄", crawl=False, now=DAY)
    summary = summarise(workspace, "봄")
    assert (summary.hired_count, summary.delivered_count, best(summary)) == (2, 1, ["beta"])


def test_the_file_stands_alone_and_holds_what_the_page_does(workspace, code, cli, tmp_path):
    with workspace.warehouse.write() as connection:
        connection.execute(campaigns.update().values(versions={"comments": "d837e23c9e69"}))
    out = tmp_path / "보고서.html"
    assert cli("campaign", "summary", "봄", "--out", out).code == 0
    file = LexborHTMLParser(out.read_text())
    page = parsed(Browser(workspace, language="ko").get("/campaign/summary", name="봄"))
    assert file.css_first("#paper").html == page.css_first("#paper").html
    assert file.css("svg") and not file.css("link, script, img, #best b")
    words = file.css_first("#paper").text()
    for private in (code, "₩50,000", "d837e23c9e69"):
        assert private not in words


def test_refusals(workspace, cli, tmp_path):
    create_campaign(workspace, "여름", product="칼림바", budget=0, places=1)
    assert ".html" in cli("campaign", "summary", "여름", "--out", tmp_path / "a.pdf").err
    assert cli("campaign", "summary", "여름", "--out", tmp_path / "a.html").code == 1
    assert not list(tmp_path.glob("a.*"))
