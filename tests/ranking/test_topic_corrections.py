"""A person overrules what a post is about."""

from datetime import timedelta

import pytest

from ipsomun.analysis import corrections
from ipsomun.analysis.corrections import correct_topic
from ipsomun.operations.forget import forget
from ipsomun.products.renaming import merge_products, rename_product, unmerge_product
from ipsomun.products.watch_list import add_product
from ipsomun.warehouse.tables.corrections import topic_corrections
from tests.ranking.world import TODAY, listed, publish
from tests.ranking.written_posts import counted, power_bank_search, written
from tests.web.hosting import Browser, parsed, text_of

PRODUCT, LOG_NO = "보조배터리", "223000000001"
BY_THE_MODEL = {"phone", "bare", "unfound"}


@pytest.fixture
def ranked(workspace):
    publish(workspace, power_bank_search() + written("blank", "보조배터리", None))
    return workspace


def address(blog_id):
    return f"https://blog.naver.com/{blog_id}/{LOG_NO}"


def after_a_run(workspace, product=PRODUCT):
    publish(workspace)
    return set(counted(workspace, product))


def test_both_directions_last_until_undone(ranked, cli):
    assert cli("correct", "topic", address("phone"), "보조 배터리", "off").code == 0
    assert cli("correct", "topic", address("cook"), PRODUCT, "ON").code == 0
    assert after_a_run(ranked) == after_a_run(ranked) == {"bare", "unfound", "cook"}
    assert "phone" not in listed(ranked, PRODUCT)
    add_product(ranked, PRODUCT, aliases=["파워뱅크"])
    assert "phone" not in listed(ranked, PRODUCT)
    for blog_id in ("phone", "cook"):
        assert cli("correct", "topic", address(blog_id), PRODUCT, "--undo").code == 0
    assert after_a_run(ranked) == BY_THE_MODEL


@pytest.mark.parametrize("method", ["improved", "paper"])
def test_it_beats_an_excluded_word_and_needs_no_name(ranked, method):
    ranked.settings.ranking.method = method
    add_product(ranked, "집밥", excluded_words=["두부"])
    correct_topic(ranked, "cook", LOG_NO, "집밥", True)
    assert after_a_run(ranked, "집밥") == {"cook"}


def test_it_follows_renames_and_merges_and_the_later_word_stands(database, ranked, monkeypatch):
    minutes = (TODAY + timedelta(minutes=count) for count in range(9))
    monkeypatch.setattr(corrections, "now", lambda: next(minutes))
    add_product(ranked, "파워뱅크")
    correct_topic(ranked, "phone", LOG_NO, PRODUCT, False)
    correct_topic(ranked, "fan", LOG_NO, "파워뱅크", False)
    correct_topic(ranked, "fan", LOG_NO, PRODUCT, True)
    rename_product(ranked, PRODUCT, "휴대용 배터리")
    merge_products(ranked, ["휴대용 배터리"], "파워뱅크")
    assert after_a_run(ranked, "파워뱅크") == {"bare", "unfound", "fan"}
    correct_topic(ranked, "phone", LOG_NO, "파워뱅크", None)
    unmerge_product(ranked, "휴대용 배터리")
    assert after_a_run(ranked, "휴대용 배터리") == BY_THE_MODEL | {"fan"}


def test_forgetting_a_blogger_erases_it(ranked):
    correct_topic(ranked, "cook", LOG_NO, PRODUCT, True)
    assert forget(ranked, "cook").rows["topic_corrections"] == 1
    assert not ranked.warehouse.rows(topic_corrections.select())


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([address("cook"), PRODUCT], "on or off"),
        ([address("cook"), PRODUCT, "on", "--undo"], "on or off"),
        ([address("nobody"), PRODUCT, "on"], "no post"),
        (["https://blog.naver.com/cook", PRODUCT, "on"], "not a post"),
        ([address("cook"), "냄비", "on"], "냄비"),
        ([address("blank"), PRODUCT, "on"], "cannot count"),
    ],
)
def test_mistakes_are_refused(ranked, cli, arguments, said):
    ran = cli("correct", "topic", *arguments)
    assert ran.code and said in ran.err
    assert not ranked.warehouse.rows(topic_corrections.select())


def test_on_the_bloggers_page(ranked):
    browser = Browser(ranked)

    def press(blog_id):
        [button] = parsed(browser.get("/blogger", id=blog_id, product=PRODUCT)).css("[name=topic]")
        topic = button.attributes["value"]
        reply = browser.post("/blogger/topic", id=blog_id, log_no=LOG_NO, product=PRODUCT, topic=topic)
        return text_of(reply, ".topic")

    assert f"as not about {PRODUCT}" in press("phone")
    assert f"as about {PRODUCT}" in press("cook")
    assert after_a_run(ranked) == {"bare", "unfound", "cook"}
    press("phone"), press("cook")
    assert after_a_run(ranked) == BY_THE_MODEL
