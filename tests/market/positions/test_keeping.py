"""Positions come from crawls and from saved search pages, and leave with an undo or a forgotten person."""

from datetime import date

import pytest

from crawlers.naver_blog import site as naver
from ipsomun.campaigns.briefs import create_campaign
from ipsomun.collecting.imports import import_files
from ipsomun.collecting.undo import undo_import
from ipsomun.demo.site.search_routes import KEY, KEY_ID, _card
from ipsomun.operations.forget import forget
from ipsomun.warehouse.tables.blog import fact_search_hits
from ipsomun.warehouse.tables.market.positions import search_positions
from tests.collecting.blogs.rig import BLOG, PRODUCT


def order(workspace, **where):
    rows = workspace.warehouse.rows(search_positions.select().filter_by(**where).order_by("day", "position"))
    return [(row["position"], row["blog_id"], row["log_no"]) for row in rows]


def true_order(site, phrase):
    return [(place, post.blog_id, post.log_no) for place, post in enumerate(site.search(phrase), 1)]


def test_each_night_keeps_its_own_order_and_route(rig):
    crawl = rig().watch().set(first_posts=0)
    crawl.night()
    first_day, first = crawl.site.now.date(), true_order(crawl.site, PRODUCT)
    crawl.site.advance_day()
    crawl.site.delete_post(*first[0][1:])
    crawl.set(naver_hub_key_id=KEY_ID, naver_hub_key=KEY).night()
    assert order(crawl.workspace, day=first_day, route=naver.MOBILE_SEARCH) == first
    assert order(crawl.workspace, route=naver.API_SEARCH) == true_order(crawl.site, PRODUCT) != first

    # A second reading of the day replaces the first, even where it is shorter.
    crawl.site.delete_post(*first[1][1:])
    crawl.night()
    assert order(crawl.workspace, route=naver.API_SEARCH) == true_order(crawl.site, PRODUCT)


def test_a_campaigns_keyword_is_searched_by_the_night_and_gives_its_product_no_hits(rig):
    crawl = rig().watch().set(first_posts=0)
    for number in range(12):
        crawl.site.add_post(BLOG, title=f"텀블러 {number}", text="물병", photos=0).comments = []
    create_campaign(crawl.workspace, "봄", product=PRODUCT, budget=1, places=1, keywords=["텀블러", PRODUCT])
    assert not crawl.site.requests
    crawl.night()
    found = true_order(crawl.site, "텀블러")
    assert order(crawl.workspace, phrase="텀블러") == found
    assert [place[1:] in crawl.texts() for place in found] == [True] * 10 + [False] * 2
    assert len(crawl.rows(fact_search_hits)) == len(crawl.site.search(PRODUCT))


def saved_search(folder, name, sort="관련도순"):
    cards = "".join(
        _card(f"https://blog.naver.com/blog{n}/{n}", "우산", "", "2024.01.01.") for n in (1, 2, 3)
    )
    page = f'<html><input id="nx_query" value="장마  우산"><a aria-selected="true">{sort}</a>{cards}</html>'
    (folder / name).write_text(page, encoding="utf-8")
    return folder / name


def test_a_saved_search_page_gives_its_days_positions_until_undone(workspace, tmp_path):
    [report] = import_files(workspace, "posts", [saved_search(tmp_path, "2024-03-05.html")], product="우산")
    where = {"phrase": "장마 우산", "route": naver.BROWSER_SEARCH, "day": date(2024, 3, 5)}
    assert order(workspace, **where) == [(1, "blog1", "1"), (2, "blog2", "2"), (3, "blog3", "3")]
    forget(workspace, "blog2")
    assert order(workspace) == [(1, "blog1", "1"), (3, "blog3", "3")]
    undo_import(workspace, report.import_id)
    assert order(workspace) == []


@pytest.mark.parametrize(
    ("name", "sort", "why"), [("검색.html", "관련도순", "undated"), ("2024-03-05.html", "최신순", "by_date")]
)
def test_a_saved_page_of_no_known_day_or_another_order_gives_none(workspace, tmp_path, name, sort, why):
    [report] = import_files(workspace, "posts", [saved_search(tmp_path, name, sort)])
    assert order(workspace) == []
    assert f"positions.import.{why}" in [note["code"] for note in report.notes]


def test_the_top_is_read_however_few_requests_its_product_has(rig):
    crawl = rig(bloggers=40).watch().set(product_requests=20)
    crawl.night()
    assert {place[1:] for place in true_order(crawl.site, PRODUCT)[:10]} <= crawl.texts().keys()
