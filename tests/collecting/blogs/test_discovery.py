"""The three routes to search results, and what a user is told when none is open."""

import logging
import shutil
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from crawlers.naver_blog import site as naver
from ipsomun.demo.site.search_routes import KEY, KEY_ID
from ipsomun.demo.site.server import Response, Server, json_response
from ipsomun.warehouse.tables.blog import fact_search_hits
from tests.collecting.blogs.rig import BLOG, PRODUCT, wait_until
from tests.refusals import english

needs_chromium = pytest.mark.skipif(not shutil.which("chromedriver"), reason="Chromium is not installed")


def searchable(crawl, count):
    """A product with `count` bare posts."""
    for number in range(count):
        crawl.site.add_post(BLOG, title=f"텀블러 {number}", text="물병", photos=0).comments = []
    return crawl.watch("텀블러").set(first_posts=0)


def hits(crawl):
    return [row["log_no"] for row in sorted(crawl.rows(fact_search_hits), key=lambda row: row["position"])]


def results(crawl):
    return [post.log_no for post in crawl.site.search("텀블러")]


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(
    ("host", "key"),
    [
        (naver.API_HUB, {"naver_hub_key_id": KEY_ID, "naver_hub_key": KEY}),
        (naver.DEVELOPER_CENTER, {"naver_client_id": KEY_ID, "naver_client_secret": KEY}),
    ],
)
def test_either_api_is_paged_and_its_key_goes_nowhere_else(rig, home, caplog, host, key):
    caplog.set_level(logging.DEBUG)
    crawl = searchable(rig(robots="real-search-barred"), 120).set(search_depth=110, request_budget=10, **key)
    assert crawl.night()[naver.API_SEARCH].outcome == "finished"
    assert hits(crawl) == results(crawl)[:110]
    assert {request.host for request in crawl.site.requests if KEY in request.headers.values()} == {host}
    assert KEY not in caplog.text
    assert not any(KEY.encode() in path.read_bytes() for path in home.rglob("*") if path.is_file())


def test_a_wrong_key_is_named_and_the_mobile_search_takes_over(rig):
    crawl = searchable(rig(), 35).set(naver_hub_key_id="wrong", naver_hub_key="wrong")
    reports = crawl.night()
    assert (reports[naver.API_SEARCH].outcome, reports[naver.MOBILE_SEARCH].outcome) == (
        "sign_in_wanted",
        "finished",
    )
    assert "Check the key" in english(crawl.health()[naver.API_SEARCH]["remedy"])
    assert hits(crawl) == results(crawl)


def test_a_search_that_repeats_its_page_is_ended(rig):
    crawl = searchable(rig(), 30)
    rows = [{"blogId": BLOG, "logNo": log_no, "title": "텀블러"} for log_no in results(crawl)]
    crawl.site.add_fault("api/search", json_response({"result": {"list": rows}}))
    report = crawl.night()[naver.MOBILE_SEARCH]
    assert (report.outcome, report.record_count) == ("capped", 30)
    assert len(crawl.site.requests_to("api/search")) == 2


def test_the_mobile_page_serves_when_its_json_is_barred(rig):
    crawl = searchable(rig(), 25)
    crawl.site.robots[naver.MOBILE] = "User-agent: *\nDisallow: /api/\n"
    assert crawl.set(search_routes=["mobile"]).night()[naver.MOBILE_SEARCH].outcome == "disallowed"
    assert hits(crawl) == results(crawl)[:20]
    assert not crawl.site.requests_to("/api/")


def test_with_no_key_under_the_real_rules_a_crawl_says_what_it_did_not_read(rig, cli):
    crawl = rig(robots="real").watch()
    ran = cli("crawl", "blogs", PRODUCT)
    assert ran.code == 0
    assert crawl.texts()
    assert "Not read in full: comment texts" in ran.err
    assert "import comments" in ran.err


def test_with_every_search_barred_a_crawl_stops_and_its_remedy_works(rig, cli):
    crawl = rig(robots="real-search-barred").watch()
    ran = cli("crawl", "blogs", PRODUCT)
    assert ran.code == 1
    assert all(remedy in ran.err for remedy in ("API key", "crawl blogger", "import posts"))
    assert {request.path for request in crawl.site.requests} == {"/robots.txt"}
    assert cli("crawl", "blogger", f"blog.naver.com/{BLOG}").code == 0
    assert crawl.texts() == crawl.true_texts()


def test_a_blog_that_does_not_exist_is_an_error_and_leaves_nothing(rig, cli):
    rig()
    ran = cli("crawl", "blogger", "blog.naver.com/nobody_here/123")
    assert ran.code == 1
    assert "no such blog" in ran.err
    assert cli("export", "bloggers", "--format", "jsonl").rows == []
    assert "not on Naver Blog" in cli("crawl", "blogger", "https://someone.tistory.com/1").err


@needs_chromium
def test_the_search_page_is_scrolled_in_a_browser_that_reaches_no_other_host(rig):
    crawl = searchable(rig(robots="real-search-barred"), 70).set(permitted_hosts=[naver.SEARCH])
    elsewhere = Server()
    with elsewhere.serving():
        extras = f'<script src="{elsewhere.url}/a.js"></script><img src="{elsewhere.url}/b.png"><main>'
        crawl.site.add_fault(
            r"^search\.naver\.com/search", rewrite=lambda page: page.replace("<main>", extras)
        )
        report = crawl.night()[naver.BROWSER_SEARCH]
    assert (report.outcome, report.request_count) == ("finished", 3), english(report.detail)
    assert hits(crawl) == results(crawl)
    assert elsewhere.requests == []
    assert crawl.site.requests_to(r"^search\.naver")[0].headers["user-agent"].startswith("Ipsomun")


@needs_chromium
def test_a_block_while_scrolling_stops_the_crawl(rig):
    crawl = searchable(rig(), 40).set(search_routes=["browser"])
    crawl.site.add_fault("/p/review", Response(status=403, headers={"Access-Control-Allow-Origin": "*"}))
    assert crawl.night()[naver.BROWSER_SEARCH].outcome == "blocked"
    assert hits(crawl) == results(crawl)[:30]
    assert not crawl.site.requests_to(r"^m\.blog")


@needs_chromium
def test_a_killed_crawl_leaves_no_browser(rig):
    crawl = rig().watch().set(search_routes=["browser"])
    crawl.site.add_fault(r"search\.naver\?", delay_seconds=600)
    with ThreadPoolExecutor() as pool:
        pool.submit(crawl.night)
        wait_until(lambda: crawl.site.requests_to(r"search\.naver\?"))
        (child,) = (each for each in psutil.Process().children() if "crawlers.engine.child" in each.cmdline())
        started = child.children(recursive=True)
        child.kill()
    assert len(started) > 3
    wait_until(lambda: not any(map(is_alive, started)))
