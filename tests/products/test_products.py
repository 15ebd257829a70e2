import pytest

from crawlers.records.blog import SearchHit
from ipsomun.warehouse.records import store_records

pytestmark = pytest.mark.usefixtures("database")


def listed(cli):
    return {row["name"]: row for row in cli("product", "list", "--format", "jsonl").rows}


def found(workspace, product, *log_nos):
    store_records(workspace.warehouse, [SearchHit(product=product, blog_id="kim", log_no=n) for n in log_nos])


def test_adding_states_navers_terms_once_and_keeps_what_was_said_before(cli):
    first = cli("product", "add", "우산", "--non-it", "--search", "장우산", "--exclude", "노란우산공제")
    second = cli("product", "add", "우 산", "--search", "양우산")
    assert "terms" in first.err
    assert "terms" not in second.err
    [product] = listed(cli).values()
    assert (product["is_it"], product["search_phrases"]) == (False, ["장우산", "양우산"])
    cli("product", "add", "우산", "--replace", "--search", "양우산")
    assert (listed(cli)["우산"]["search_phrases"], listed(cli)["우산"]["excluded_words"]) == (["양우산"], [])


def test_the_kind_is_suggested_but_not_assumed(cli):
    assert "--it" in cli("product", "add", "블루투스 키보드").err
    [product] = listed(cli).values()
    assert (product["is_it"], product["suggested_is_it"]) == (None, True)


def test_a_product_from_a_file_is_not_watched_until_added(workspace, cli):
    found(workspace, "오르골", "1")
    assert not listed(cli)["오르골"]["is_watched"]
    cli("product", "add", "오르골")
    assert listed(cli)["오르골"]["is_watched"]


def test_merging_joins_the_posts_and_later_imports_follow(workspace, cli):
    found(workspace, "캡슐 세제", "1", "2")
    found(workspace, "캡슐 세제 내돈내산", "2", "3")
    assert cli("product", "merge", "캡슐 세제 내돈내산", "캡슐 세제").code == 0
    found(workspace, "캡슐 세제 내돈내산", "4")
    [product] = listed(cli).values()
    assert (product["name"], product["post_count"]) == ("캡슐 세제", 4)
    assert product["search_phrases"] == ["캡슐 세제 내돈내산"]


def test_a_removed_product_gets_its_posts_back(workspace, cli):
    found(workspace, "오르골", "1", "2")
    cli("product", "remove", "오르골")
    assert listed(cli) == {}
    cli("product", "add", "오르골")
    assert listed(cli)["오르골"]["post_count"] == 2


def test_bad_input_is_explained(cli):
    cli("product", "add", "아두이노")
    assert "Did you mean 아두이노?" in cli("product", "remove", "아두이누").err
    assert "needs a name" in cli("product", "add", " ").err
    assert "every post" in cli("product", "add", "우산", "--exclude", "우산").err
    assert "at least two" in cli("product", "merge", "아두이노").err
    assert list(listed(cli)) == ["아두이노"]
