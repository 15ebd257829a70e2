"""The engine's rules, each against the practice site."""

import gzip
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from crawlers.naver_blog import site as naver
from ipsomun.collecting.crawl_blogs import crawl_bloggers
from ipsomun.demo.site.practice import BAR_ALL, CAPTCHA
from ipsomun.demo.site.server import Response, Server
from ipsomun.demo.site.writing import Block
from ipsomun.warehouse.tables.blog import fact_images
from ipsomun.warehouse.tables.crawls import crawl_reports, host_pauses
from tests.collecting.blogs.rig import BLOG, POST_PAGE
from tests.refusals import english


@pytest.fixture
def elsewhere():
    server = Server()
    with server.serving():
        yield server


def test_robots_refusals_are_obeyed_and_recorded_until_a_host_is_permitted(rig):
    crawl = rig().set(retries=0)
    crawl.site.robots |= {
        naver.APIS: BAR_ALL,
        naver.DESKTOP: BAR_ALL,
        naver.MOBILE: 403,
        "mblogthumb-phinf.pstatic.net": 503,
    }
    reports = crawl.blogger()
    for source in (naver.COMMENTS, naver.VISITORS, naver.IMAGES):
        assert reports[source].outcome == ("failed" if source == naver.IMAGES else "disallowed")
        assert "robots.txt" in english(reports[source].detail)
    assert {request.path for request in crawl.site.requests_to(r"^(apis|blog|mblogthumb)")} == {"/robots.txt"}
    assert crawl.texts() == crawl.true_texts()
    assert {request.headers["user-agent"] for request in crawl.site.requests} == {
        "Ipsomun/0.1 (automated crawler)"
    }
    assert sum(row["request_count"] for row in crawl.rows(crawl_reports)) == len(crawl.site.requests)

    reports = crawl.set(permitted_hosts=["https://apis.naver.com/", "pstatic.net"]).blogger()
    assert reports[naver.COMMENTS].outcome == reports[naver.IMAGES].outcome == "finished"
    assert reports[naver.VISITORS].outcome == "disallowed"
    assert not crawl.site.requests_to(POST_PAGE)


def test_the_desktop_site_serves_when_robots_bar_the_mobile_one(rig):
    crawl = rig()
    crawl.site.robots[naver.MOBILE] = BAR_ALL
    reports = crawl.blogger()
    assert crawl.texts() == crawl.true_texts()
    assert reports[naver.PROFILES].outcome == "disallowed"
    likes = {key[1]: row["like_count"] for key, row in crawl.posts().items()}
    assert likes == {post.log_no: post.likes for post in crawl.site.blogs[BLOG].posts.values()}


def test_a_short_retry_after_is_waited_for(rig):
    crawl = rig()
    crawl.site.add_fault("post-list", Response(status=429, headers={"Retry-After": "1"}), times=1)
    reports = crawl.blogger()
    refused, repeated = crawl.site.requests_to("post-list")
    assert repeated.at - refused.at >= 1
    assert reports[naver.POST_LISTS].outcome == "finished"
    assert crawl.texts() == crawl.true_texts()


def test_a_long_retry_after_holds_for_later_crawls_until_it_has_passed(rig):
    crawl = rig()
    crawl.site.add_fault("post-list", Response(status=429, headers={"Retry-After": "7200"}), times=1)
    assert crawl.blogger()[naver.POST_LISTS].outcome == "blocked"
    assert [row["host"] for row in crawl.rows(host_pauses)] == [naver.MOBILE]
    assert "left alone until" in english(crawl.blogger()[naver.POST_LISTS].detail)
    assert not crawl.site.requests_to(r"^m\.blog")
    crawl.site.advance_day()
    crawl.blogger()
    assert crawl.texts() == crawl.true_texts()


@pytest.mark.parametrize(
    ("refusal", "outcome"),
    [
        (Response("Forbidden", 403), "blocked"),
        (CAPTCHA, "blocked"),
        (
            Response(status=302, headers={"Location": "https://nid.naver.com/nidlogin.login"}),
            "sign_in_wanted",
        ),
    ],
)
def test_a_block_in_mid_run_stops_the_crawl_and_loses_nothing(rig, refusal, outcome):
    crawl = rig().set(delay_seconds=0.002)
    fault = crawl.site.add_fault(POST_PAGE, refusal, after=2)
    assert crawl.blogger()[naver.POSTS].outcome == outcome
    assert fault.matched == 3
    assert len(crawl.texts()) == 2
    assert crawl.health()[naver.POSTS]["state"] == outcome
    assert not crawl.site.requests_to("PostView")

    crawl.site.faults.clear()
    crawl.blogger()
    assert crawl.texts() == crawl.true_texts()
    assert len(crawl.site.requests_to(POST_PAGE)) == len(crawl.true_texts()) - 2
    assert {row["outcome"] for row in crawl.rows(fact_images)} == {"finished"}
    assert crawl.health()[naver.POSTS]["state"] == "ok"


def test_slow_broken_and_oversized_replies_cost_only_themselves(rig):
    crawl = rig().set(timeout_seconds=1.5, retries=0, largest_reply_mb=0.2)
    blog = crawl.site.add_blogger("faulty", posts=6)
    slow, broken, large, packed, *_ = blog.posts
    crawl.site.add_fault(f"{slow}$", delay_seconds=60)
    crawl.site.add_fault(f"{broken}$", Response(status=500))
    crawl.site.add_fault(f"{large}$", Response("x" * 300_000))
    crawl.site.add_fault(
        f"{packed}$", Response(gzip.compress(b"x" * 5_000_000), headers={"Content-Encoding": "gzip"})
    )
    report = crawl.blogger("faulty")[naver.POSTS]
    assert (report.outcome, report.record_count) == ("failed", 2)
    assert english(report.detail).startswith("4 of 6 failed")
    assert all(row["state"] != "gone" for row in crawl.posts().values())

    crawl.site.faults.clear()
    crawl.site.add_fault(f"{broken}$", Response(status=502), times=1)
    assert crawl.set(retries=1, timeout_seconds=30).blogger("faulty")[naver.POSTS].outcome == "finished"
    assert crawl.texts() == crawl.true_texts("faulty")


def test_redirects_and_images_off_the_allowed_hosts_get_no_request(rig, elsewhere):
    crawl = rig()
    blog = crawl.site.add_blogger("leaky", posts=0)
    moved, pictured, renamed = (crawl.site.add_post("leaky", text=f"글 {n}", photos=1) for n in range(3))
    pictured.blocks.append(Block("outside_image", f"{elsewhere.url}/banner.png"))
    away = Response(status=302, headers={"Location": f"{elsewhere.url}/there"})
    crawl.site.add_fault(f"{moved.log_no}$", away)
    crawl.site.add_fault(f"pstatic.*{pictured.log_no}", away)
    crawl.site.add_fault(r"^blog\.naver\.com/robots", away)
    inside = f"/PostView.naver?blogId={blog.blog_id}&logNo={renamed.log_no}"
    crawl.site.add_fault(f"/{renamed.log_no}$", Response(status=301, headers={"Location": inside}))
    reports = crawl.blogger("leaky")
    assert elsewhere.requests == []
    assert {reports[source].outcome for source in (naver.POSTS, naver.IMAGES, naver.VISITORS)} == {
        "disallowed"
    }
    assert sorted(crawl.texts().values()) == ["글 1", "글 2"]
    assert crawl.posts()["leaky", pictured.log_no]["images"][-1]["url"] == f"{elsewhere.url}/banner.png"


def test_the_budget_caps_a_crawl_and_the_next_goes_on(rig):
    crawl = rig().watch().set(request_budget=20)
    assert "capped" in {report.outcome for report in crawl.night().values()}
    assert len(crawl.site.requests) == 20
    crawl.set(request_budget=5000).night()
    assert {(post.blog_id, post.log_no) for post in crawl.site.search("선크림")} <= crawl.texts().keys()


def test_a_host_is_paced_across_crawls_that_start_together(rig):
    crawl = rig().set(delay_seconds=0.05)
    crawl.site.robots[naver.DESKTOP] = "User-agent: *\nCrawl-delay: 0.3\n"
    with ThreadPoolExecutor() as pool:
        list(
            pool.map(lambda blog: crawl_bloggers(crawl.workspace, [blog], max_posts=1), [BLOG, "madeup_002"])
        )
    mobile, desktop = crawl.site.requests_to(r"^m\.blog"), crawl.site.requests_to(r"^blog\.")
    assert len(mobile) == 8
    assert min(later.at - earlier.at for earlier, later in pairwise(mobile)) >= 0.05
    assert desktop[1].at - desktop[0].at >= 0.3
