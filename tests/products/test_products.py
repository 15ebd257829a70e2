import pytest

from crawlers.records.blog import Post, SearchHit
from ipsomun.campaigns.briefs import create_campaign, list_campaigns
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


def test_an_edit_leaves_crawling_as_it_was(workspace, cli):
    found(workspace, "거리 측정기", "1")
    edited = cli("product", "add", "거리 측정기", "--exclude", "골프")
    assert "product watch '거리 측정기'" in edited.out and not listed(cli)["거리 측정기"]["is_watched"]
    assert "terms" in cli("product", "watch", "거리측정기").err
    cli("product", "add", "거리 측정기", "--it")
    assert listed(cli)["거리 측정기"]["is_watched"]
    cli("product", "unwatch", "거리 측정기")
    cli("product", "add", "줄자", "--no-watch")
    assert [row["is_watched"] for row in listed(cli).values()] == [False, False]
    assert "terms" in cli("product", "add", "줄자", "--it", "--watch").err


def test_a_description_and_a_kind_can_be_taken_back(cli):
    cli("product", "add", "우산", "--non-it", "--describe", "접이식")
    cli("product", "add", "우산", "--alias", "장우산")
    assert listed(cli)["우산"]["description"] == "접이식"
    assert "updated" in cli("product", "add", "우산", "--auto", "--describe", "").out
    assert (listed(cli)["우산"]["description"], listed(cli)["우산"]["is_it"]) == (None, None)
    assert "only one" in cli("product", "add", "우산", "--auto", "--it").err


def test_a_merge_is_undone(workspace, cli):
    found(workspace, "캡슐 세제", "1", "2")
    found(workspace, "액체 세제", "3")
    before = listed(cli)
    cli("product", "merge", "액체 세제", "--into", "캡슐 세제")
    assert cli("product", "unmerge", "액체 세제").code == 0
    assert listed(cli) == before
    assert "never merged" in cli("product", "unmerge", "액체 세제").err

    cli("product", "merge", "액체 세제", "--into", "캡슐 세제")
    cli("product", "add", "캡슐 세제", "--replace", "--alias", "세제 캡슐", "--alias", "액체 세제")
    cli("product", "unmerge", "액체 세제")
    assert listed(cli)["캡슐 세제"]["aliases"] == ["세제 캡슐"]


def test_a_name_that_its_posts_lack_and_a_word_that_they_all_have_are_warned_of(workspace, cli):
    texts = {str(n): f"비 오는 {n}번째 날, 우산 손잡이가 튼튼해요{' 골프' * (n < 3)}" for n in range(10)}
    store_records(
        workspace.warehouse, [Post(blog_id="kim", log_no=n, text=text) for n, text in texts.items()]
    )
    found(workspace, "우산_정리본", *texts)
    assert "in 0 of the 10 posts" in cli("product", "list").err
    assert cli("product", "rename", "우산_정리본", "튼튼 우산").err == ""
    assert cli("product", "rename", "튼튼 우산", "우산").err == ""
    assert listed(cli)["우산"]["post_count"] == 10
    assert "looked at" not in cli("product", "add", "우산", "--exclude", "골프").err
    assert "손잡이, 골프 drops 10 of 10" in cli("product", "add", "우산", "--exclude", "손잡이").err


def test_a_campaigns_product_is_not_removed_under_any_later_name(workspace, cli):
    create_campaign(workspace, "봄", product="우산", budget=100_000, places=1)
    cli("product", "rename", "우산", "장우산")
    refused = cli("product", "remove", "장우산")
    assert refused.code == 1 and "campaigns use it: 봄" in refused.err
    assert list_campaigns(workspace)[0].brief.product == "장우산"
    cli("product", "add", "양우산")
    cli("product", "merge", "장우산", "--into", "양우산")
    assert cli("product", "remove", "양우산").code == 1 and list(listed(cli)) == ["양우산"]
