"""A preview says what the import would really do."""

import pytest

from ipsomun.products.renaming import rename_product
from ipsomun.products.watch_list import add_product
from ipsomun.warehouse.tables.blog import fact_posts
from tests.web.hosting import Browser, parsed, text_of
from tests.web.sample import PRODUCT
from tests.web.test_previews import URL, filled_in, likes, preview


def sheet(first_likes=3000, first_text="튼튼해요"):
    rows = [
        f"{URL}1,우산 후기,{first_text},{first_likes},2",
        f"{URL}2,새 우산,가벼워요,8,3",
        f"{URL}3,우산,커요,9,4",
    ]
    return "우산.csv", "\n".join(["주소,제목,본문,좋아요,댓글", *rows])


@pytest.fixture
def browser(workspace):
    return Browser(workspace)


def test_changed_values_are_shown_old_and_new(database, browser, workspace):
    browser.post("/imports/confirm", **filled_in(preview(browser, sheet())))
    shown = [line.text() for line in parsed(preview(browser, sheet(30, "약해요"))).css(".changes li")]
    assert [line.partition("), ")[2] for line in shown] == [
        "text: “튼튼해요” (4 characters) → “약해요” (3 characters)",
        "number of likes: 3,000 → 30",
    ]
    assert shown[0].startswith("우산 후기 (madeup/") and likes(workspace) == [3000, 8, 9]


def test_a_column_of_counts_is_shown_as_it_is_stored_and_its_loss_is_told(browser, workspace):
    reply = preview(browser, sheet())
    assert filled_in(reply)["column.0.4"] == "comment_count" and "no longer read" not in text_of(reply)
    moved = browser.post("/imports/preview", **filled_in(reply, column_0_3="comment_count"))
    assert "the column ‘댓글’ is no longer read" in text_of(moved)
    browser.post("/imports/confirm", **filled_in(reply, column_0_3=""))
    assert sorted(row["comment_count"] for row in workspace.warehouse.rows(fact_posts.select())) == [2, 3, 4]


def test_a_typed_product_that_no_post_names_is_warned_of_and_the_result_names_it(browser, workspace):
    form = filled_in(preview(browser, sheet()), product_0="장화")
    assert "None of the 3 posts looked at names 장화" in text_of(browser.post("/imports/preview", **form))
    add_product(workspace, "장화", aliases=["우산"])
    result = text_of(browser.post("/imports/confirm", **form))
    assert "Product: 장화" in result and "None of" not in result


def test_a_renamed_product_has_its_new_name(browser, workspace):
    add_product(workspace, "우산")
    rename_product(workspace, "우산", "장우산")
    assert "Product 장우산 Rows to add 3" in text_of(preview(browser, sheet()))


def test_a_table_of_products_and_brands_is_not_called_reviews(browser):
    reply = preview(browser, ("표.csv", "상품명,브랜드\n수분 크림,가나\n진정 토너,다라\n"))
    assert text_of(reply, "[name='kind.0'] [selected]") == "A shop's products"
    assert filled_in(reply)["kind.0"] == "reviews"


def test_a_field_may_be_called_as_its_column_usually_is(cli, workspace, tmp_path):
    (path := tmp_path / "a.csv").write_text(f"주소,가\n{URL}1,7\n{URL}2,많이\n")
    said = cli("import", "posts", path, "--column", "공감=가").err
    assert likes(workspace) == [7, None] and "whole number" in said
    refused = cli("import", "posts", path, "--column", "원고료=가").err
    assert "no such field" in refused and "fee" not in refused


def test_visitors_may_be_typed_with_commas(ranked, cli, monkeypatch):
    def listed(*options):
        return [row["blog_id"] for row in cli("rank", PRODUCT, "--format", "jsonl", *options).rows]

    assert (
        listed("--max-visitors", "1,000") == listed("--max-visitors", "1000") != listed("--max-visitors", "1")
    )
    monkeypatch.setenv("IPSOMUN_LANGUAGE", "ko")
    refused = cli("rank", PRODUCT, "--min-visitors", "많이")
    assert refused.code == 2 and "0 이상의 숫자를 적으세요. 쓰는 법" in refused.err
