import json
from collections import Counter
from contextlib import suppress
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawlers.engine.replies import Reply, Unread
from crawlers.korean_time import SEOUL
from crawlers.records.shop import Review
from crawlers.saved_pages import parse_saved_page
from crawlers.shops.addresses import find_shop_address

NOW = datetime(2026, 1, 1, tzinfo=SEOUL)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=4,
)


def parse(text):
    return parse_saved_page(
        Reply("", text.encode(), NOW, headers={"content-type": "text/html; charset=utf-8"})
    )


@pytest.mark.parametrize(
    ("text", "url"),
    [
        (" m.coupang.com/vm/products/12?itemId=3\n", "https://www.coupang.com/vp/products/12"),
        ("https://m.brand.naver.com/shop/products/34#REVIEW", "https://brand.naver.com/shop/products/34"),
        (
            "https://amazon.co.uk/Name/product-reviews/b0madeup01/ref=x",
            "https://www.amazon.co.uk/dp/B0MADEUP01",
        ),
        ("https://www.coupang.com.example.com/vp/products/12", None),
        ("https://www.coupang.com/np/search?q=12", None),
    ],
)
def test_addresses(text, url):
    assert getattr(find_shop_address(text), "url", None) == url


def test_amazons_newer_layout_gives_the_whole_body_and_no_prompts():
    [review] = parse(
        '<div data-hook="review" id="R1"><i data-hook="review-star-rating">2.0 out of 5 stars</i>'
        '<h5 data-hook="reviewTitle">Loud</h5><span data-hook="linkless-vine-review-badge"></span>'
        '<div data-hook="reviewText">'
        "<div>Brief content visible, double tap to read full content.</div>It hums…"
        '<div data-hook="reviewRichContentContainer"><p>It hums all night.</p>'
        "<p>Returned.</p></div>Read more</div></div>"
    ).records
    assert (review.rating, review.title, review.is_sponsored) == (2, "Loud", True)
    assert review.text == "It hums all night.\nReturned."


def test_coupangs_older_markup():
    old = "sdp-review__article__list"
    [review] = parse(
        f'<article class="{old}"><div class="{old}__info"><span class="{old}__info__user__name">김*수</span>'
        f'<div data-rating="4"></div><div class="{old}__info__product-info__reg-date">2024.03.02</div></div>'
        f'<div class="{old}__review__content">가볍고<br>튼튼해요</div></article>'
    ).records
    assert (review.rating, review.text, review.is_reviewer_masked) == (4, "가볍고\n튼튼해요", True)
    assert review.written_at == datetime(2024, 3, 2, tzinfo=SEOUL)


def test_olive_youngs_older_markup():
    [review] = parse(
        '<ul id="gdasList"><li><p class="info_user"><a class="id">손님</a><a class="top">TOP 3</a></p>'
        '<span class="review_point"><span class="point">5점만점에 4점</span>'
        '</span><span class="ico_oyGroup"></span>'
        '<div class="txt_inner">순해요</div></li></ul>'
    ).records
    assert (review.rating, review.text, review.is_sponsored, review.is_top_reviewer) == (
        4,
        "순해요",
        True,
        True,
    )


def test_a_smart_store_page_may_hold_undefined():
    state = '{"a": undefined, "product": {"A": {"id": 1, "productNo": "2", "name": "x:undefined"}}}'
    [listing] = parse(
        f"<html>smartstore.naver.com<script>window.__PRELOADED_STATE__={state};</script>"
    ).records
    assert (listing.listing_id, listing.name) == ("1", "x:undefined")


def test_a_review_that_speaks_of_a_block_is_no_block():
    item = {
        "id": 1,
        "reviewScore": 1,
        "reviewContent": "접속이 일시적으로 제한 <3 &amp; Access Denied",
        "createDate": None,
    }
    assert parse(json.dumps([item])).records[0].text == "접속이 일시적으로 제한 <3 & Access Denied"


@given(
    st.dictionaries(st.sampled_from(["reviewId", "content", "reviewScore", "profileDto", "goodsDto"]), JSON)
)
def test_an_item_of_any_shape_gives_a_sound_review_or_is_not_understood(changes):
    item = {"reviewId": 1, "content": "글", "reviewScore": 5, "goodsDto": {}} | changes
    with suppress(Unread):
        [review] = parse(json.dumps({"data": [item]})).records
        assert isinstance(review, Review) and review.review_id and 1 <= (review.rating or 1) <= 5


@pytest.mark.corpus
@pytest.mark.parametrize(
    ("name", "kinds", "first_review"),
    [
        ("amazon/captcha.excerpt.html", {"blocked": 1}, None),
        ("coupang/blocked.html", {"blocked": 1}, None),
        ("smartstore/blocked.html", {"blocked": 1}, None),
        ("amazon/product_2026.excerpt.html", {"listing": 1, "review": 9}, (5, "2026-04-15")),
        ("amazon/reviews_2024.excerpt.html", {"listing": 1, "review": 10}, (3, "2024-01-06")),
        ("coupang/product_2025.excerpt.html", {"listing": 1, "review": 10}, (5, "2025-09-18")),
        ("oliveyoung/reviews_2024.json", {"review": 10}, (5, "2024-10-19")),
        ("oliveyoung/reviews_2026.json", {"review": 20}, (5, "2025-12-28")),
        ("oliveyoung/stats.json", {"listing": 1}, None),
        ("smartstore/product.json", {"listing": 1}, None),
        ("smartstore/review_items_92.json", {"review": 92}, (5, "2025-11-27")),
    ],
)
def test_real_pages(cli, corpus, name, kinds, first_review):
    rows = cli("parse", corpus / "pages" / name, "--format", "jsonl").rows
    assert Counter(row["kind"] for row in rows) == kinds
    reviews = [row for row in rows if row["kind"] == "review"]
    assert all(row["text"] and row["rating"] and row["written_at"] and row["reviewer"] for row in reviews)
    assert next(((row["rating"], row["written_at"][:10]) for row in reviews), None) == first_review
