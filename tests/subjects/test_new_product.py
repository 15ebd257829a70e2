from ipsomun.products.choices import product_named
from ipsomun.products.warnings import product_warnings
from ipsomun.products.watch_list import add_product
from ipsomun.ranking.product_list import ranking_notes
from ipsomun.subjects.suggestions import suggest_words
from tests.ranking.world import codes, listed, publish
from tests.subjects.village import taipei_trips
from tests.web.hosting import Browser, text_of

WRITERS = {
    "강아지 간식": {"bori", "choco"},
    "대만 여행": {"island"},
    "돼지국밥": {"soup"},
    "필라테스": {"core"},
}


def test_goods_places_restaurants_and_services_list_only_their_writers(indexed, database):
    for name, writers in WRITERS.items():
        add_product(indexed, name)
        assert set(listed(indexed, name)) == writers
        assert "few_fit" in codes(ranking_notes(indexed, name))
    publish(indexed)
    assert {name: set(listed(indexed, name)) for name in WRITERS} == WRITERS


def test_no_post_is_read_again(indexed, monkeypatch):
    from scoring.subjects import description

    description.describe.cache_clear()
    read, tokenise = [], description.tokenise
    monkeypatch.setattr(
        description, "tokenise", lambda texts, *more: read.extend(texts) or tokenise(texts, *more)
    )
    add_product(indexed, "돼지국밥")
    with indexed.warehouse.write() as connection:
        connection.exec_driver_sql("UPDATE fact_texts SET text = ''")
    assert listed(indexed, "돼지국밥") == ["soup"]
    assert set(read) == {"돼지국밥"}


def test_where_nobody_fits_it_asks_for_a_description_and_uses_it(indexed, cli):
    cli("product", "add", "퍼피츄")
    ran = cli("rank", "퍼피츄")
    assert (ran.code, ran.out) == (0, "")
    assert "--describe" in ran.err
    assert "Only 0" not in ran.err
    cli("product", "add", "퍼피츄", "--describe", "강아지에게 주는 간식")
    assert set(listed(indexed, "퍼피츄")) == {"bori", "choco"}


def test_an_excluded_word_keeps_a_post_out(indexed, cli):
    cli("product", "add", "강아지 간식", "--exclude", "연어")
    assert listed(indexed, "강아지 간식") == ["bori"]


def test_a_list_that_an_excluded_word_emptied_says_so_before_and_after_a_run(indexed):
    add_product(indexed, "돼지국밥")
    publish(indexed)
    add_product(indexed, "돼지국밥", excluded_words=["국물"])
    product = product_named(indexed, "돼지국밥")
    assert codes(product_warnings(indexed, product)) == ["products.warning.excluded"]
    publish(indexed)
    assert codes(product_warnings(indexed, product)) == ["products.warning.excluded"]
    assert listed(indexed, "돼지국밥") == []
    assert codes(ranking_notes(indexed, "돼지국밥")) == ["all_excluded"]
    page = text_of(Browser(indexed).get("/ranking", product="돼지국밥"))
    assert "The excluded words leave nobody" in page and "Describe the product" not in page


def test_an_empty_list_asks_for_no_description_that_it_has_and_has_no_other_notes(indexed):
    add_product(indexed, "퍼피츄", description="반도체 노광 장비")
    assert codes(ranking_notes(indexed, "퍼피츄")) == ["nobody_fits_description"]


def test_suggests_what_several_bloggers_call_it(indexed, cli):
    publish(indexed, taipei_trips())
    assert "타이페이 여행" in cli("product", "add", "타이베이 여행").err
    suggested = suggest_words(indexed, "타이베이 여행")
    assert "타이페이 여행" in suggested.aliases
    assert "대만" in suggested.search_phrases
    assert not {"야시장", "우육면"} & set(suggested.aliases)
    cli("product", "add", "타이베이 여행", "--alias", "타이페이 여행")
    rows = cli("product", "suggest", "타이베이 여행", "--format", "jsonl").rows
    assert rows
    assert "타이페이 여행" not in {row["text"] for row in rows}
