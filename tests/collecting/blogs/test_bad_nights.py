"""A site that changes or turns us away loses nothing stored, and raises an alarm that ends with the fault."""

import re
from datetime import timedelta

import pytest

from crawlers.naver_blog import site as naver
from crawlers.naver_blog.blog import parse_visitors
from crawlers.naver_blog.post_page import parse_post
from crawlers.records.crawl import CrawlReport, Outcome
from ipsomun.collecting.source_health import source_health
from ipsomun.demo.site.practice import BAR_ALL, CAPTCHA
from ipsomun.demo.site.server import Response, json_response
from ipsomun.errors import UserError
from ipsomun.operations import freshness, notices
from ipsomun.operations.doctor.examination import examine
from ipsomun.operations.nightly import check_blog_sources, collect, run_nightly
from ipsomun.operations.status import status_rows
from ipsomun.products.watch_list import set_watched
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.blog import fact_bloggers, fact_visitors
from ipsomun.warehouse.tables.market.positions import fact_search_readings
from tests.collecting.blogs.rig import BLOG, POST_PAGE, PRODUCT, reply
from tests.refusals import english, korean

DENIAL = json_response({"isSuccess": False, "error": {"code": "forbidden"}}, 403)


def without_paragraphs(page):
    return re.sub(r'<p class="se[-_]text.*?</p>|<div><font>.*?</div>', "", page, flags=re.DOTALL)


def without_any_words(page):
    return re.sub(r'<meta property="og:description".*?">', "", without_paragraphs(page), flags=re.DOTALL)


FAULTS = {
    "no paragraphs": {"pattern": POST_PAGE, "rewrite": without_paragraphs},
    "no paragraphs or summary": {"pattern": POST_PAGE, "rewrite": without_any_words},
    "every post missing": {"pattern": POST_PAGE, "response": Response("", 404)},
    "403 to everything": {"pattern": "", "response": Response("", 403)},
    "503 to everything": {"pattern": "", "response": Response("", 503)},
    "a captcha for everything": {"pattern": "", "response": CAPTCHA},
    "robots.txt turns against us": {"pattern": "robots.txt", "response": Response(BAR_ALL)},
    "searches give only a first page": {"pattern": "api/search", "response": json_response({"v2": {}})},
    "searches find nothing": {"pattern": "api/search", "response": json_response({"result": {"list": []}})},
}


def alarms(rig):
    return [row.item for row in status_rows(rig.workspace) if row.is_alarm]


def kept(rig):
    return {key: (post["text"], post["state"], post["image_count"]) for key, post in rig.posts().items()}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_loses_nothing_and_its_alarm_ends_with_it(rig, fault):
    rig = rig(bloggers=4).watch().set(retries=0, search_routes=["mobile"])
    for blog_id in list(rig.site.blogs)[:3]:
        rig.site.add_post(blog_id, product=PRODUCT)
    rig.night()
    before = kept(rig)
    assert alarms(rig) == []
    rig.site.add_fault(**FAULTS[fault])
    rig.site.advance_day(), rig.site.advance_day()
    rig.night()
    assert kept(rig) == before
    with pytest.raises(UserError):
        check_blog_sources(rig.workspace)
    rig.site.faults.clear()
    rig.site.advance_day(), rig.site.advance_day()
    rig.night()
    assert alarms(rig) == []


@pytest.mark.parametrize("status", [403, 503])
def test_a_first_night_that_is_refused_is_an_alarm(rig, cli, status):
    rig = rig().watch().set(retries=0, search_routes=["mobile"])
    rig.site.add_fault("", Response("", status))
    rig.night()
    assert cli("status", "--check").code == 1
    assert len(rig.site.requests) <= 2


def test_of_several_products_those_whose_search_fell_silent_are_named(workspace):
    def night(hours_ago, **records):
        common = {"source": naver.MOBILE_SEARCH, "ended_at": now() - timedelta(hours=hours_ago)}
        reports = [
            CrawlReport(**common, target=name, outcome=Outcome.FINISHED, record_count=count)
            for name, count in records.items()
        ]
        store_records(workspace.warehouse, reports)

    night(24, 우산=9, 오르골=9, 텀블러=9)
    night(0, 우산=0, 오르골=12, 텀블러=0)
    [health] = source_health(workspace)
    assert "used to give data for 우산, 텀블러, and now gives none" in english(health["detail"])


def test_photos_that_the_parser_stops_finding_stay(rig):
    rig = rig(bloggers=1).watch()
    post = rig.site.add_post(next(iter(rig.site.blogs)), product=PRODUCT)
    rig.night()
    before = rig.posts()[post.blog_id, post.log_no]
    rig.site.add_fault(POST_PAGE, rewrite=lambda page: re.sub("<(img|span class=._img)", "<photo", page))
    rig.site.advance_day(), rig.site.advance_day()
    rig.night()
    after = rig.posts()[post.blog_id, post.log_no]
    assert after["page_read_at"] > before["page_read_at"]
    assert after["image_count"] == before["image_count"] > 0
    assert after["images"] == before["images"]


def test_one_blog_that_denies_us_is_closed_and_the_crawl_goes_on(rig):
    rig = rig().watch()
    rig.site.add_post(BLOG, product=PRODUCT)
    rig.site.add_fault(BLOG, DENIAL)
    rig.night()
    states = {row["blog_id"]: row["state"] for row in rig.rows(fact_bloggers)}
    assert states.pop(BLOG) == "private"
    assert set(states.values()) == {"live"}
    assert alarms(rig) == []


def test_every_blog_denying_us_is_a_block(rig):
    rig = rig(bloggers=30).watch().set(delay_seconds=0.01)
    rig.site.add_fault("api/blogs", DENIAL)
    assert rig.night()["blog profiles"].outcome == "blocked"
    assert len(rig.site.requests_to("api/blogs")) == 5
    assert "private" not in {row["state"] for row in rig.rows(fact_bloggers)}


def test_a_blog_is_read_under_its_former_id(rig):
    rig = rig(hidden_counters=0)
    rig.site.former_ids["old_name"] = BLOG
    rig.blogger("old_name")
    assert sorted(rig.texts().values()) == sorted(rig.true_texts().values())
    assert {row["blog_id"] for row in rig.rows(fact_visitors)} == {"old_name"}
    assert alarms(rig) == []


def test_a_counter_of_zeros_is_unknown():
    days = "".join(f'<visitorcnt id="2026030{day}" cnt="0" />' for day in range(5, 10))
    assert parse_visitors(reply(f"<visitorcnts>{days}</visitorcnts>"), BLOG) == []


@pytest.mark.corpus
def test_a_real_post_page_gives_the_neighbours(corpus):
    page = (corpus / "pages/naver_blog/mobile/se4-heading-itinerary.html").read_bytes()
    assert parse_post(reply(page)).blogger.neighbor_count == 4517


def test_a_ranking_is_as_old_as_its_data_and_unwatching_ends_the_alarms(rig, monkeypatch):
    rig = rig().watch().set(retries=0, search_routes=["mobile"])
    collect(rig.workspace, [PRODUCT, "", " "])
    rig.site.add_fault("", Response("", 403))
    run_nightly(rig.workspace)
    later = rig.site.now + timedelta(days=3)
    monkeypatch.setattr(freshness, "now", lambda: later)
    monkeypatch.setattr("ipsomun.warehouse.publishing.now", lambda: later)
    run_nightly(rig.workspace, crawl=False)
    assert alarms(rig) == ["mobile search"]
    assert status_rows(rig.workspace)[0].state == "late"
    assert freshness.freshness(rig.workspace).is_late
    set_watched(rig.workspace, PRODUCT, False)
    assert alarms(rig) == []


@pytest.mark.parametrize("answer", [json_response({"v2": {}}), Response("", 404)])
def test_a_search_that_gives_only_its_first_page_says_so_and_is_not_whole(rig, cli, answer):
    rig = rig(bloggers=1).watch().set(search_routes=["mobile"])
    rig.site.add_post(next(iter(rig.site.blogs)), product=PRODUCT)
    rig.site.add_fault("api/search", answer)
    report = rig.night()[naver.MOBILE_SEARCH]
    assert (report.outcome, 0 < report.record_count < 10) == ("not_understood", True)
    assert "Only the first results" in english(report.detail)
    assert "Error" not in english(report.detail)
    assert [row["has_top"] for row in rig.rows(fact_search_readings)] == [False]
    checks = {check.item: check for check in examine(rig.workspace).checks}
    search = checks[naver.MOBILE_SEARCH]
    assert (search.state, search.weight) == ("not_understood", "limits")


# The reply breaks off before its promised end.
DROPPED = Response("", headers={"Content-Length": "9", "Connection": "close"})


def test_an_outage_then_a_block_is_one_alarm_each_and_the_recovery_is_told(rig, monkeypatch):
    sent = []
    monkeypatch.setattr(notices, "send_notice", lambda _settings, *notice: sent.append(notice) or True)
    rig = rig(robots="real").watch().set(retries=0)
    run_nightly(rig.workspace)
    for answer, state in ((DROPPED, "Failed"), (Response("", 403), "Blocked"), (None, "Alarm ended")):
        rig.site.faults.clear()
        if answer:
            rig.site.add_fault("", answer)
        for _ in range(5):
            rig.site.advance_day()
        sent.clear()
        rig.night()
        notices.notify_problems(rig.workspace)
        assert alarms(rig) == ([naver.MOBILE_SEARCH] if answer else [])
        assert status_rows(rig.workspace)[0].state == ("unfed" if answer else "ok")
        [(subject, text)] = sent
        assert state in english(subject)
        assert "Error" not in korean(text)
        assert ("API key" in english(text)) == (state == "Blocked")


def test_sources_that_one_outage_stopped_share_an_alarm_that_does_not_outlast_it(workspace):
    def crawl(hours_ago, outcome, *sources, records=0):
        common = {"target": "우산", "ended_at": now() - timedelta(hours=hours_ago), "record_count": records}
        store_records(
            workspace.warehouse, [CrawlReport(source=s, outcome=outcome, **common) for s in sources]
        )
        return [row["source"] for row in source_health(workspace) if row["is_alarm"]]

    assert crawl(4, Outcome.DISALLOWED, naver.LIKES) == []
    assert crawl(3, Outcome.FAILED, naver.LIKES) == []
    assert crawl(2, Outcome.FAILED, *naver.SOURCES) == [naver.MOBILE_SEARCH]
    assert crawl(1, Outcome.BLOCKED, naver.MOBILE_SEARCH) == [naver.MOBILE_SEARCH]
    assert crawl(0, Outcome.FINISHED, naver.MOBILE_SEARCH, records=9) == []
