"""What only a browser shows: ticks, Back, and the layout on a phone. The pages run without Airflow."""

from urllib.parse import urlencode

import pytest

from ipsomun.products.choices import product_named
from ipsomun.products.watch_list import set_watched
from tests.web.chromium import chromium
from tests.web.hosting import served
from tests.web.marketer import Marketer
from tests.web.sample import PRODUCT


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


def test_back_from_a_refusal_keeps_what_was_typed(visit):
    marketer = visit("/products")
    marketer.see("[action$=save] summary").click()
    marketer.type(name="우산", excluded_words="우산")
    marketer.go("#add-product", alerts=1)
    marketer.see("[data-back]").click()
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
