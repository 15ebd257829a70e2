"""What only a browser shows: ticks, Back, and the layout on a phone. The pages run without Airflow."""

from urllib.parse import urlencode

import pytest

from ipsomun.products.choices import product_named
from ipsomun.products.renaming import rename_product
from ipsomun.products.watch_list import set_watched
from ipsomun.warehouse.tables.blog import fact_bloggers
from tests.web.chromium import chromium
from tests.web.hosting import served
from tests.web.marketer import Marketer
from tests.web.sample import BLOGGERS, OPEN_CAMPAIGN, PRODUCT

PHONE = {"width": 360, "height": 500, "deviceScaleFactor": 1, "mobile": False}
LONG_NAME = "노이즈캔슬링무선이어폰SMR190" * 6
# Whatever reaches past the screen, unless it is in a table that is meant to scroll sideways.
TOO_WIDE = """
const edge = document.documentElement.clientWidth;
return [...document.querySelectorAll("body *:not(option, .heat, .heat *, .compared, .compared *)")]
  .filter((each) => each.getBoundingClientRect().right > edge + 1)
  .map((each) => each.outerHTML.slice(0, 80))
  .concat(document.documentElement.scrollWidth > edge ? ["the page"] : []);
"""
IS_ON_TOP = """
const box = arguments[0].getBoundingClientRect();
return arguments[0].contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with chromium(tmp_path_factory.mktemp("downloads")) as started:
        yield started


@pytest.fixture
def visit(browser, ranked):
    with served(ranked) as address:

        def go_to(path, **query):
            browser.get(f"{address}{path}?{urlencode(query, doseq=True)}")
            return Marketer(browser, None)

        go_to("/")
        browser.add_cookie({"name": "user", "value": "admin"})
        yield go_to


def test_ticks_outlast_paging_a_filter_and_other_pages(visit, monkeypatch):
    monkeypatch.setattr("ipsomun.web.pages.ranking.product_list.ROWS_A_PAGE", 4)
    marketer = visit("/ranking", product=PRODUCT)
    marketer.see("#ranking [name=id]").click()
    marketer.see("#compare").click()
    assert "2~5명" in marketer.see("[role=alert]").text
    marketer.type(most_paid=101)
    marketer.go(".filters button", alerts=1)
    marketer.type(most_paid=100)
    marketer.go(".filters button")
    marketer.go("a.button[href*='page=2']")
    marketer.see("#ranking [name=id]").click()
    marketer.go("#ranking tbody a")
    marketer.go("nav a[href*=matrix]")
    marketer.go("nav a[href*=ranking]")
    assert marketer.read(".filters [name=most_paid]", "value") == ["100"]
    assert (len(marketer.read("#ranking :checked")), marketer.see(".ticks b").text) == (1, "2")
    marketer.go("#compare")
    assert marketer.read(".rank") == ["1", "5"]
    marketer.go("#back")
    marketer.see(".ticks button").click()
    assert marketer.read(":checked[name=id], [type=hidden][name=id]") == []


def test_a_refused_product_keeps_what_was_typed(visit):
    marketer = visit("/products")
    marketer.see("[action$=save] summary").click()
    marketer.type(name="우산", excluded_words="우산")
    marketer.go("#add-product", alerts=1)
    assert marketer.see("[name=excluded_words]").get_property("value") == "우산"


def test_an_edit_empties_values_warns_and_leaves_crawling_off(visit, ranked):
    set_watched(ranked, PRODUCT, False)
    marketer = visit("/product", name=PRODUCT)
    marketer.type(description="", excluded_words="좋았어요")
    marketer.see("[name=kind] option[value='']").click()
    marketer.go("#save")
    saved = product_named(ranked, PRODUCT)
    assert (saved["description"], saved["is_it"], saved["is_watched"]) == (None, None, False)
    assert "24개 중 24개가 빠져" in marketer.see("main .warn").text
    assert "제품 변경" in marketer.see("#behind").text
    marketer.see("[action$=remove] summary").click()
    marketer.go("[action$=remove] button", alerts=1)
    assert "캠페인" in marketer.see("[role=alert]").text


def test_on_a_phone(visit, browser, ranked, request):
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", PHONE)
    request.addfinalizer(lambda: browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {}))
    rename_product(ranked, PRODUCT, LONG_NAME)
    with ranked.warehouse.write() as connection:
        connection.execute(fact_bloggers.update().values(nickname=LONG_NAME))
    for path, query in {
        "/products": {},
        "/product": {"name": PRODUCT},
        "/blogger": {"id": BLOGGERS[1], "product": PRODUCT},
        "/compare": {"id": BLOGGERS[:2]},
        "/search": {"q": "원두"},
        "/campaigns": {},
        "/campaign/shortlist": {"name": OPEN_CAMPAIGN},
        "/matrix": {},
        "/ranking": {"sort": "-sponsored_share"},
    }.items():
        marketer = visit(path, **query)
        assert browser.execute_script(TOO_WIDE) == [], path
    assert "67%" in marketer.see("#ranking tbody tr").text

    frame = visit("/matrix").see(".framed-table")
    browser.execute_script("arguments[0].scrollIntoView(); arguments[0].scrollTo(999, 9999)", frame)
    assert frame.get_property("scrollTop") > 0
    for heading in ("thead th:last-child", "tbody tr:last-child th"):
        assert browser.execute_script(IS_ON_TOP, marketer.see(f".heat {heading}")), heading

    plot = visit("/words/report", product=PRODUCT).see(".plots img")
    assert plot.size["width"] > plot.get_property("naturalWidth") / 2


def test_similar_bloggers_follow_the_bloggers_page(visit, browser):
    marketer = visit("/blogger", id=next(iter(BLOGGERS)), product=PRODUCT)
    marketer.see("#similar tbody a")
    assert "whole" not in browser.current_url
