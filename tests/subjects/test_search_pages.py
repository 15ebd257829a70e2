import csv
import io
from datetime import timedelta

from python_calamine import CalamineWorkbook

from crawlers.records.blog import Blogger, SearchHit
from ipsomun.campaigns.briefs import create_campaign
from ipsomun.campaigns.choosing.invitations import offer_rows
from ipsomun.products.choices import product_named
from ipsomun.products.watch_list import add_product
from tests.ranking.world import listed, publish
from tests.subjects.village import TODAY, post, taipei_trips
from tests.web.hosting import PREFIX, Browser, parsed, text_of


def ticks(reply):
    return [box.attributes["value"] for box in parsed(reply).css("#found input[name=id]")]


def test_the_box_leads_to_hits_with_marked_passages(indexed):
    browser = Browser(indexed, language="ko")
    assert parsed(browser.get("/products")).css_first("form[role=search] input[name=q]")
    reply = browser.get("/search", q="강아지 간식", since="", min_visitors="", payment="paid")
    assert ticks(reply) == ["choco"]
    assert "간식" in {mark.text() for mark in parsed(reply).css("mark")}
    assert ticks(browser.get("/search", id="bori"))[0] == "choco"
    assert "맞는 결과가 없습니다" in text_of(browser.get("/search", q="굴삭기"))
    assert "500자" in text_of(browser.get("/search", 400, q="가" * 501))


def test_a_posts_text_stays_text(indexed):
    title = '=HYPERLINK("x") <script>우쿨렐레</script>'
    publish(indexed, [post("odd", 1, title, "<img src=x onerror=1> 우쿨렐레 연습")])
    browser = Browser(indexed, language="ko")
    assert not parsed(browser.get("/search", q="우쿨렐레")).css("main script, main img")
    book = CalamineWorkbook.from_filelike(io.BytesIO(browser.get("/search.xlsx", q="우쿨렐레").content))
    head, row = book.get_sheet_by_index(0).to_python()[:2]
    assert dict(zip(head, row, strict=True))["제목"] == title
    lines = io.StringIO(browser.get("/search.csv", q="우쿨렐레").content.decode("utf-8-sig"))
    assert not next(csv.DictReader(lines))["제목"].startswith("=")


def test_an_empty_list_leads_to_the_description(indexed):
    add_product(indexed, "퍼피츄")
    reply = Browser(indexed, language="ko").get("/ranking", product="퍼피츄")
    assert "/product?name=" in parsed(reply).css_first(".empty a.primary").attributes["href"]


def test_suggested_words_are_taken_on_the_products_page(indexed):
    publish(indexed, taipei_trips())
    add_product(indexed, "타이베이 여행")
    browser = Browser(indexed, language="ko")
    link = parsed(browser.get("/product", name="타이베이 여행")).css_first("#suggested a[data-later]")
    whole = parsed(browser.http.get(link.attributes["href"]))
    form = whole.css_first("form[action$='/products/edit']")
    assert form.css_first("[name=description]")
    assert form.css_first("#suggested [name=ticked_aliases][value='타이페이 여행']")
    typed = {"description": "대만 자유 여행", "aliases": "대북 여행"}
    browser.post("/products/edit", name="타이베이 여행", ticked_aliases=["타이페이 여행"], **typed)
    saved = product_named(indexed, "타이베이 여행")
    assert (saved["description"], saved["aliases"]) == ("대만 자유 여행", ["대북 여행", "타이페이 여행"])


def test_ticked_bloggers_are_invited_to_a_campaign(indexed):
    create_campaign(indexed, "봄", product="강아지 간식", budget=500_000, places=5)
    browser = Browser(indexed, language="ko")
    reply = browser.get("/search", q="강아지 간식")
    asking = parsed(reply).css_first("#to-campaign").attributes["formaction"].removeprefix(PREFIX)
    assert "봄" in text_of(browser.get(asking, id=ticks(reply)[:2]))
    browser.post("/campaign/invite", name="봄", id=ticks(reply)[:2])
    assert {row["blog_id"] for row in offer_rows(indexed, "봄")} == {"bori", "choco"}


def test_a_post_close_to_the_subject_says_so_is_counted_and_can_be_taken_out(indexed):
    add_product(indexed, "강아지 간식")
    browser, asked = Browser(indexed, language="ko"), {"id": "choco", "product": "강아지 간식"}
    lines = io.StringIO(browser.get("/ranking.csv", product="강아지 간식").content.decode("utf-8-sig"))
    assert {(row["이 제품의 글"], row["같은 주제의 글 수"]) for row in csv.DictReader(lines)} == {("0", "1")}
    reply = browser.get("/blogger", **asked)
    assert "강아지 간식과 같은 주제의 글로 반영됨" in text_of(reply, ".topic")
    assert parsed(reply).css_first(".topic button[value=off]")
    browser.post("/blogger/topic", log_no="1", topic="off", **asked)
    assert listed(indexed, "강아지 간식") == ["bori"]
    browser.post("/blogger/topic", log_no="1", topic="undo", **asked)
    assert set(listed(indexed, "강아지 간식")) == {"bori", "choco"}


def test_market_pages_give_the_products_own_date_or_none(indexed):
    add_product(indexed, "우산")
    old = post("rain", 1, "우산 후기", "우산이 가벼워요. " * 9, 400, observed_at=TODAY - timedelta(days=366))
    publish(indexed, [old, SearchHit(product="우산", blog_id="rain", log_no="1")])
    browser = Browser(indexed)
    for path in ("/ranking", "/market/brands", "/market/waves", "/words"):
        assert "data up to 2023-06-01" in text_of(browser.get(path, product="우산"), ".age")
    for path in ("/market/topics", "/market/positions", "/market/digest"):
        assert "data up to" not in text_of(browser.get(path, product="우산"), ".age")


def test_a_size_band_agrees_with_the_filtered_list_and_with_its_own_limit(indexed):
    publish(
        indexed, [Blogger(blog_id="bori", mean_daily_visitors=99.8, observed_at=TODAY + timedelta(days=1))]
    )
    add_product(indexed, "강아지 간식")
    reply = Browser(indexed).get("/ranking", product="강아지 간식", max_visitors=500, ineligible="true")
    sizes = text_of(reply, "#sizes")
    assert "pass your filters" in sizes and "no. 1 " in sizes
    assert "99.8 a day" in text_of(reply, ".sizes ul")


def test_an_address_finds_its_blog_alone_or_says_that_it_is_not_collected(indexed, database):
    publish(
        indexed, [post("quoter", 1, "blog.naver.com 주소", "https://blog.naver.com/other 참고하세요. " * 5)]
    )
    browser = Browser(indexed)
    for show in ("bloggers", "posts"):
        reply = browser.get("/search", q="blog.naver.com/nobody123", show=show)
        assert not ticks(reply) and "nobody123 has not been collected" in text_of(reply)
        assert ticks(browser.get("/search", q="https://m.blog.naver.com/bori/2", show=show)) == ["bori"]
    assert ticks(browser.get("/search", q="blog.naver.com/quoter")) == ["quoter"]
    assert not ticks(browser.get("/search", q="blog.naver.com/bori", min_visitors=1000))


def test_adding_a_product_leads_to_its_ranking(indexed):
    browser = Browser(indexed)
    link = parsed(browser.post("/products/save", name=" 강아지  간식")).css_first("#added a")
    assert "Whom to hire for 강아지 간식" in text_of(browser.http.get(link.attributes["href"]), "h1")
    assert not parsed(browser.get("/products", done="saved", added="없는 제품")).css("#added")
