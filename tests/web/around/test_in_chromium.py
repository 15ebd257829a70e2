"""What only a browser shows: ticks, Back, and the layout on a phone. The pages run without Airflow."""

from urllib.parse import urlencode

import pytest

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
    marketer.go("[data-back]")
    assert marketer.see("[name=excluded_words]").get_property("value") == "우산"
