from dataclasses import replace
from datetime import timedelta

from crawlers.engine.hosts import Hosts
from crawlers.engine.process import Job
from crawlers.settings import CrawlSettings
from crawlers.shops.addresses import parse_shop_address
from crawlers.shops.saved import SHOPS
from ipsomun.collecting.crawl_reviews import check_shop
from ipsomun.demo.site import practice_site
from ipsomun.demo.site.server import Response
from ipsomun.operations import notices
from ipsomun.products.watch_list import add_product
from ipsomun.warehouse.schema import now
from tests.collecting.shops.shopping import Shopping
from tests.refusals import english, refusal

DENIED = Response("<html><head><title>Access Denied</title></head></html>", 403)
CAPTCHA = Response('<html><form action="/errors/validateCaptcha"></form></html>')


def test_every_shop_gives_its_product_and_reviews(shopping, cli):
    for listing in shopping.stock.listings:
        cli("product", "add", listing.product, "--shop-url", listing.url)
    reports = cli("crawl", "reviews", "--format", "jsonl").rows
    assert [report["outcome"] for report in reports] == ["finished"] * 10
    for listing in shopping.stock.listings:
        stored = shopping.stored(listing)
        assert len(stored) == len(listing.reviews) == 70
        for review in listing.reviews:
            row = stored[review.number]
            assert (row["rating"], row["text"], row["is_sponsored"]) == (
                review.stars,
                review.text,
                review.is_trial,
            )
            assert row["written_at"].date() == review.written_at.date()
            assert (row["product"], row["brand"], row["price"]) == (
                listing.name,
                listing.brand,
                listing.price,
            )
            assert row["category"] == f"연습>{listing.product}"
    everything = cli("export", "reviews", "--format", "jsonl").out
    assert "@example.com" not in everything and "2025005" not in everything


def test_a_quiet_night_makes_a_tenth_of_the_requests_and_finds_what_is_new(shopping):
    listing = shopping.stock.add_listing("smartstore", 600)
    shopping.crawl(listing)
    first_night = len(shopping.site.requests)
    assert shopping.crawl(listing).outcome == "finished"
    assert len(shopping.site.requests) <= first_night / 10
    del listing.reviews[0]
    for _ in range(25):
        shopping.stock.add_review(listing)
    assert shopping.crawl(listing).request_count == 2
    assert shopping.has_all_of(listing)


def test_a_star_filter_holds_whether_or_not_the_shop_has_one(shopping):
    listings = shopping.coupang, shopping.oliveyoung
    assert [report.outcome for report in shopping.crawl(*listings, stars=[1, 5])] == ["finished"] * 2
    for listing in listings:
        assert set(shopping.stored(listing)) == {r.number for r in listing.reviews if r.stars in (1, 5)}


def test_under_the_real_rules_only_amazons_product_pages_are_read(monkeypatch):
    with practice_site(bloggers=1, robots="real") as site:
        shopping = Shopping(site, monkeypatch)
        other = shopping.stock.add_listing("amazon")
        reports = shopping.crawl(shopping.coupang, shopping.oliveyoung, shopping.amazon, other)
    assert [report.outcome for report in reports] == ["disallowed"] * 2 + ["sign_in_wanted"] * 2
    assert {request.path for request in site.requests if "amazon" not in request.host} == {"/robots.txt"}
    assert len(shopping.stored(shopping.amazon)) == len(shopping.stored(other)) == 8
    check_shop(shopping.workspace, "amazon")


def test_a_block_in_mid_run_stops_one_shop_and_the_next_crawl_goes_on(shopping):
    listing = shopping.stock.add_listing("coupang", 300)
    shopping.site.add_fault("next-api", DENIED, after=6, times=1)
    shopping.site.add_fault("product-reviews", CAPTCHA, after=2)
    reports = shopping.crawl(listing, shopping.amazon, shopping.smartstore)
    assert [report.outcome for report in reports] == ["blocked", "blocked", "finished"]
    assert (len(shopping.stored(listing)), len(shopping.stored(shopping.amazon))) == (180, 20)
    assert len(shopping.site.requests_to("next-api|product-reviews|/drawn")) == 7 + 3
    with refusal("Access Denied"):
        check_shop(shopping.workspace, "coupang")
    shopping.stock.add_review(listing)
    assert shopping.crawl(listing).outcome == "finished"
    assert [request.query["page"] for request in shopping.site.requests_to("next-api")][:2] == ["1", "6"]
    assert shopping.has_all_of(listing)


def test_a_silent_cap_is_reported_and_other_orders_reach_more(shopping):
    listings = shopping.coupang, shopping.oliveyoung
    for listing in listings:
        listing.shown_reviews = 40
    for report in shopping.crawl(*listings):
        assert (report.outcome, english(report.detail)) == (
            "capped",
            "The shop's pages end after 40 of its 70 reviews.",
        )
    assert len(shopping.stored(shopping.coupang)) == 40 < len(shopping.stored(shopping.oliveyoung))
    again = shopping.crawl(shopping.oliveyoung)
    assert (again.outcome, again.request_count) == ("capped", 3)


def test_olive_youngs_sign_in_ends_one_order_and_the_others_are_read_once(shopping):
    listing = shopping.stock.add_listing("oliveyoung", 300)
    listing.signed_out_reviews = 100
    report = shopping.crawl(listing)
    assert (report.outcome, "sign-in" in english(report.detail)) == ("capped", True)
    assert len(shopping.site.requests_to("cursor")) == 4 * 2
    assert len(shopping.stored(listing)) > 200
    check_shop(shopping.workspace, "oliveyoung")
    new = shopping.stock.add_review(listing)
    assert shopping.crawl(listing).request_count == 3
    assert new.number in shopping.stored(listing)


def test_olive_young_is_asked_more_slowly_than_the_others():
    job = Job("", None, CrawlSettings(), now())
    delays = {
        name: Hosts(shop.site, job).of(f"https://{shop.site.hosts[0]}").delay for name, shop in SHOPS.items()
    }
    assert (delays["oliveyoung"], delays["coupang"]) == (2.5, 1)


def test_a_page_that_repeats_ends_the_paging(shopping):
    first = []
    shopping.site.add_fault("product-reviews", rewrite=lambda text: first.append(text) or first[0])
    report = shopping.crawl(shopping.amazon)
    assert (report.outcome, report.request_count) == ("capped", 2)
    assert "repeated" in english(report.detail)


def test_one_bad_product_spoils_no_other(shopping, cli):
    gone = parse_shop_address("smartstore.naver.com/madeup/products/1").url
    broken = shopping.stock.add_listing("smartstore")
    shopping.site.add_fault(broken.address.listing_id, Response("", 500))
    untrimmed = f" {shopping.smartstore.url}?NaPm=x\n"
    ran = cli("crawl", "reviews", gone, broken.url, "https://example.com/x", untrimmed, "--format", "jsonl")
    outcomes = {row["target"]: row["outcome"] for row in ran.rows if row["source"].endswith("reviews")}
    expected = {gone: "gone", broken.url: "failed", "https://example.com/x": "failed"}
    assert outcomes == expected | {shopping.smartstore.url: "finished"}
    assert shopping.has_all_of(shopping.smartstore)


def test_removing_a_failing_address_ends_its_alarm_and_its_notices(shopping, cli, monkeypatch):
    sent = []
    monkeypatch.setattr(notices, "send_notice", lambda _settings, *notice: sent.append(notice) or True)
    broken = shopping.stock.add_listing("smartstore")
    shopping.site.add_fault(broken.address.listing_id, Response("", 500))
    add_product(shopping.workspace, "선크림", shop_urls=[shopping.smartstore.url, broken.url])
    shopping.crawl(shopping.smartstore, broken, retries=0)
    with refusal("500"):
        check_shop(shopping.workspace, "smartstore")
    add_product(shopping.workspace, "선크림", shop_urls=[shopping.smartstore.url], replace=True)
    monkeypatch.setattr(notices, "REPEAT_AFTER", timedelta(0))
    check_shop(shopping.workspace, "smartstore")
    assert (cli("status", "--check").code, len(sent)) == (0, 2)
    assert sent[1][0]["code"] == "operations.notice.ended"


def test_olive_youngs_challenge_is_named_and_its_sign_in_is_no_finish(shopping):
    shopping.site.add_fault("goods/api", Response("<html><title>잠시만 기다려 주세요</title></html>", 403))
    wall = {'"loginRequired": false': '"loginRequired": true', '"hasNext": true': '"hasNext": false'}
    shopping.site.add_fault("cursor", rewrite=lambda text: _replaced(text, wall))
    report = shopping.crawl(shopping.oliveyoung)
    assert (report.outcome, len(shopping.stored(shopping.oliveyoung))) == ("capped", 70)
    assert (shopping.reports[0].outcome, "browser check" in english(shopping.reports[0].detail)) == (
        "blocked",
        True,
    )


def test_a_new_layout_is_kept_and_a_field_that_vanishes_raises_an_alarm(shopping, cli):
    shopping.crawl(shopping.smartstore)
    check_shop(shopping.workspace, "smartstore")
    fault = shopping.site.add_fault("query-pages", rewrite=lambda text: text.replace("createDate", "made"))
    assert shopping.crawl(shopping.brandstore).outcome == "finished"
    with refusal("date written 100% to 0%"):
        check_shop(shopping.workspace, "smartstore")
    shopping.site.faults = [replace(fault, rewrite=lambda text: text.replace('"contents"', '"list"'))]
    assert shopping.crawl(shopping.smartstore).outcome == "not_understood"
    assert [row["outcome"] for row in cli("parse", "--kept", "--format", "jsonl").rows] == ["not_understood"]


def test_chromium_reads_coupangs_page_when_its_service_has_moved(shopping):
    listing = shopping.stock.add_listing("coupang", 25)
    shopping.site.add_fault("next-api", Response("", 404))
    assert shopping.crawl(listing).outcome == "finished"
    found = {
        number: (row["rating"], row["text"], row["is_sponsored"])
        for number, row in shopping.stored(listing).items()
    }
    assert found == {
        review.number: (review.stars, review.text, review.is_trial) for review in listing.reviews
    }


def test_chromium_opens_a_smart_store_page_that_came_without_its_data(shopping):
    shopping.site.add_fault("/products/", Response("<html><div id='root'></div></html>"), times=1)
    assert shopping.crawl(shopping.brandstore).outcome == "finished"
    assert shopping.has_all_of(shopping.brandstore)


def test_an_address_that_is_no_product_page_is_refused_by_name(shopping, cli):
    assert (
        "coupang.com/np/search is not a product page" in cli("crawl", "reviews", "coupang.com/np/search").err
    )
    assert shopping.site.requests == []


def _replaced(text, changes):
    for old, new in changes.items():
        text = text.replace(old, new)
    return text
