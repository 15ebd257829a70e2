"""What a visitor chose stays chosen, and a wrong choice is explained where it was made."""

import pytest

from ipsomun.operations.nightly import run_nightly
from ipsomun.products.renaming import rename_product
from ipsomun.products.watch_list import remove_product
from tests.web.hosting import Browser, parsed, text_of
from tests.web.sample import BLOGGERS, OTHER_PRODUCT, PRODUCT


def chosen(reply):
    page = parsed(reply)
    menus = {option.parent.attributes["name"]: option for option in page.css(".filters [selected]")}
    boxes = {box.attributes["name"]: box for box in page.css(".filters input")}
    return {name: box.attributes.get("value") for name, box in (menus | boxes).items()}


def ranks(reply):
    rows = parsed(reply).css("#ranking tbody tr")
    return {row.css_first("[name=id]").attributes["value"]: row.css_first(".place").text() for row in rows}


def test_the_product_method_and_filters_outlast_other_pages(ranked):
    run_nightly(ranked, crawl=False, method="paper")
    browser, choices = Browser(ranked), {"product": OTHER_PRODUCT, "method": "paper", "min_visitors": "300"}
    browser.get("/ranking", **choices)
    assert chosen(browser.get("/matrix")) == {"product": OTHER_PRODUCT, "method": "paper"}
    assert chosen(browser.get("/words")) == {"product": OTHER_PRODUCT}
    after_a_ban = browser.post("/blogger/rule", id=BLOGGERS[9], ruling="ban", product=OTHER_PRODUCT)
    assert chosen(after_a_ban)["method"] == "paper"
    assert (
        parsed(browser.get("/campaigns/new")).css_first("[name=product]").attributes["value"] == OTHER_PRODUCT
    )
    link = parsed(browser.get("/campaigns")).css_first("nav a[href*=ranking]").attributes["href"]
    for reply in (browser.get("/"), browser.http.get(link)):
        assert choices.items() <= chosen(reply).items()

    assert not chosen(browser.get("/ranking", product=PRODUCT))["min_visitors"]
    browser.http.cookies["user"] = "colleague"
    assert chosen(browser.get("/ranking"))["method"] == "improved"


def test_a_remembered_product_may_be_renamed_or_removed(ranked):
    browser = Browser(ranked)
    browser.get("/ranking", product=OTHER_PRODUCT)
    rename_product(ranked, OTHER_PRODUCT, "트레킹화")
    assert chosen(browser.get("/ranking"))["product"] == "트레킹화"
    remove_product(ranked, "트레킹화")
    assert chosen(browser.get("/ranking"))["product"] == PRODUCT


def test_compare_shows_the_ranks_of_the_filtered_list(ranked):
    browser, query = Browser(ranked), {"product": PRODUCT, "max_visitors": 300}
    listed = ranks(browser.get("/ranking", **query))
    assert listed.items() - ranks(browser.get("/ranking", product=PRODUCT)).items()
    reply = browser.get("/compare", **query, id=[*listed, BLOGGERS[7]])
    assert [cell.text() for cell in parsed(reply).css(".rank")] == [*listed.values(), "Not in this list"]
    assert "max_visitors=300" in parsed(reply).css_first("#back").attributes["href"]


@pytest.mark.parametrize(
    ("path", "query", "words"),
    [
        ("/ranking", {"min_visitors": "많이"}, "whole number"),
        ("/ranking", {"min_visitors": "-1"}, "at least 0"),
        ("/ranking", {"most_paid": "150"}, "at most 100"),
        ("/ranking", {"min_visitors": "500", "max_visitors": "100"}, "lower limit, 500"),
        ("/search", {"q": PRODUCT, "min_visitors": "500", "max_visitors": "100"}, "lower limit, 500"),
        ("/search", {"q": PRODUCT, "since": "2025-13-01"}, "not applied"),
    ],
)
def test_a_wrong_filter_is_explained_beside_its_box(ranked, path, query, words):
    reply, box = Browser(ranked).get(path, 400, **query), list(query)[-1]
    assert words in text_of(reply, f"label:has([name={box}]) [role=alert]")
    assert query.items() <= chosen(reply).items()
    assert parsed(reply).css("tbody tr")
