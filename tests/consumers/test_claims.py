"""What the consumer pages say must be what their counts bear out."""

import random

import pytest
import sqlalchemy as sa

from crawlers.records.consumer import Brand, Opinion
from crawlers.records.shop import Review
from ipsomun.consumers import results
from ipsomun.consumers.refresh import refresh_consumers
from ipsomun.operations.forget import forget
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.tables.shop import reviews
from tests.refusals import refusal
from tests.web.hosting import Browser, parsed, text_of


def publish(workspace, had, *more, **fields):
    """`had` holds a reviewer, a product and perhaps a shop."""
    records = [
        Review(shop=(*shop, "shop")[0], review_id=str(number), reviewer=name, product=product, **fields)
        for number, (name, product, *shop) in enumerate(had)
    ]
    store_records(workspace.warehouse, [*records, *more])
    refresh_consumers(workspace)


def test_the_audience_count_is_the_length_of_its_list(workspace, monkeypatch):
    monkeypatch.setattr(
        workspace.settings, "consumers", workspace.settings.consumers.model_copy(update={"audience_size": 3})
    )
    fans = [Opinion(user=f"fan{n}", opinion_id="1", text="I love cars") for n in range(8)]
    publish(workspace, [], Brand(brand="Ferrari", tags=["cars"]), *fans)
    [brand] = results.brand_rows(workspace)
    assert brand["audience_count"] == len(results.audience_rows(workspace, "Ferrari", None)) == 3
    assert (
        "8 people are above neutral"
        in Browser(workspace, language="en").get("/consumers/brand", name="Ferrari").text
    )


def test_a_reason_gives_the_number_of_people_behind_it(workspace):
    chance = random.Random(1)
    had = {(f"user{n}", f"item{chance.randrange(30)}") for n in range(60) for _ in range(4)}
    stars = [
        Review(
            shop="shop", review_id=f"{name} {item}", reviewer=name, product=item, rating=chance.randint(3, 5)
        )
        for name, item in sorted(had)
    ]
    publish(workspace, [], *stars)
    buyers = {item: {name for name, own in had if own == item} for _, item in had}
    rows = [row for n in range(60) for row in results.recommendation_rows(workspace, f"user{n}")]
    counts = set()
    for row in rows:
        reason, people = row["reason"], buyers[row["product"]]
        assert "lately" not in reason["code"], "these reviews have no dates"
        if "together" in reason["code"]:
            counts.add(count := reason.get("count", 1))
            assert count == len(people & buyers[reason["name"]])
        elif reason["code"] == "consumers.reason.rating":
            assert len(people) >= 3
    assert {1, 2} <= counts


def test_a_bundle_is_chosen_together_more_than_chance_explains(workspace):
    baskets = (
        [("tea", "jam")] * 3 + [("tea",)] * 9 + [("jam",)] * 9 + [("gin", "ice")] * 6 + [("oil", "jam")] * 3
    )
    baskets += [("oil",)] * 3
    publish(workspace, [(f"user{n}", item) for n, basket in enumerate(baskets) for item in basket])
    # Tea and jam have a lift of 0.55; oil and jam, of 1.1 on three baskets.
    assert {rule["consequent"] for rule in results.rule_rows(workspace)} == {"gin", "ice"}


@pytest.mark.parametrize("name", [None, "ki***"])
def test_every_empty_list_says_that_the_reviews_have_no_reviewer(workspace, cli, name):
    publish(workspace, [(name, "tea")] * 2, brand="Leaf", rating=5)
    browser = Browser(workspace, language="en")
    for path in ("", "/brand", "/users", "/rules"):
        assert "says who wrote it" in browser.get(f"/consumers{path}", name="Leaf").text
    for command in (("audience", "Leaf"), ("rules",)):
        assert "says who wrote it" in cli("consumers", *command).err


def test_one_brands_reviews_can_lack_reviewers(workspace):
    other = Opinion(user="ann", opinion_id="1", text="Nice weather")
    publish(workspace, [(None, "tea")], Brand(brand="Leaf", tags=["aroma"]), other, brand="Leaf")
    assert (
        "do not say who wrote them"
        in Browser(workspace, language="en").get("/consumers/brand", name="Leaf").text
    )


NAMESAKES = [("kim", "tea", "coupang"), ("kim", "jam", "oliveyoung"), ("lee", "tea", "coupang")]


def test_one_name_in_two_shops_is_two_people(workspace):
    publish(workspace, NAMESAKES, Opinion(user="lee", opinion_id="1", text="Good tea"), rating=5)
    users = {row["user"]: row["product_count"] for row in results.user_rows(workspace)}
    assert users == {"kim (coupang)": 1, "kim (oliveyoung)": 1, "lee": 1}
    with refusal("different people"):
        results.user_profile(workspace, "kim")


def test_forgetting_a_reviewer_spares_their_namesake(workspace):
    publish(workspace, NAMESAKES, rating=5)
    with refusal("different people"):
        forget(workspace, "kim")
    forget(workspace, "kim (coupang)")
    for _ in range(2):
        left = workspace.warehouse.rows(sa.select(reviews.c.shop).where(reviews.c.reviewer == "kim"))
        assert left == [{"shop": "oliveyoung"}]
        publish(workspace, NAMESAKES, rating=5)


def test_brands_are_found_by_name_or_tag(workspace):
    brands = [Brand(brand="라운드 랩", tags=["보습"]), Brand(brand="Oracle", tags=["cloud"])]
    publish(workspace, [("ann", "tea")], *brands)
    for search, found in (("라운드랩", ["라운드 랩"]), ("CLOUD", ["Oracle"]), ("%", [])):
        page = parsed(Browser(workspace).get("/consumers", search=search))
        assert [link.text() for link in page.css("tbody th a")] == found


def test_korean_tags_are_topics_and_match_whatever_words_name_them(workspace):
    said = {
        "물빛": "지인이 예전에 줬는데 정말 촉촉해서 좋아요.",
        "풀잎": "동생이 어제 줬는데 향이 은은해서 좋아요.",
    }
    praise = [
        Review(
            shop="shop",
            review_id=f"{brand}{n}",
            reviewer=f"{brand}{n}",
            brand=brand,
            product=f"{brand} 크림",
            text=text,
        )
        for brand, text in said.items()
        for n in range(5)
    ]
    publish(workspace, [], *praise)
    assert {row["brand"]: row["tags"] for row in results.brand_rows(workspace)} == {
        "물빛": ["보습"],
        "풀잎": ["향"],
    }
    assert [row["compatibility"] for row in results.audience_rows(workspace, "물빛")] == [0.95] * 5
    assert results.preference_rows(workspace, "물빛0")[0]["positive_tags"] == ["보습"]


def test_a_tag_needs_support_and_each_figure_opens_its_reviews(workspace):
    said = ["정말 촉촉하고 보습이 좋아요."] * 30 + ["맛이 정말 좋아요."] * 3 + ["커버력이 좋아요."] * 90
    records = [
        Review(shop="s", review_id=str(n), product="물빛 크림", brand="물빛", text=f"{n}주째 써요. {text}")
        for n, text in enumerate(said)
    ]
    publish(workspace, [], *records, Opinion(user="ann", opinion_id="1", text="Nice one", brand="물빛"))
    brand = results.brand_profile(workspace, "물빛")
    assert "보습" in brand["tags"] and "맛" not in brand["tags"]
    assert {"커버력", "버력"} & {word for word, *_ in brand["cloud"]} == {"커버력"}
    browser = Browser(workspace)
    links = {link.text(): link for link in parsed(browser.get("/consumers/brand", name="물빛")).css("a")}
    praise, whole = (browser.http.get(links[name].attributes["href"]) for name in ("보습 (30)", "124"))
    assert text_of(praise, "#count") == "Praise of 보습: 30 of 124"
    assert all("촉촉" in quote.text() for quote in parsed(praise).css("blockquote"))
    assert "124" in text_of(whole, "#count") and "Nice one" in whole.text
    forget(workspace, "ann")
    assert "Nice one" not in browser.get("/consumers/texts", name="물빛").text


def test_a_users_mentions_open_the_texts_that_make_them(workspace):
    moist = "정말 촉촉하고 보습이 좋아요."
    written = [("s", f"손님{n}", "물빛", f"{n}주째 써요. {moist}") for n in range(5)] + [
        ("s", "손님2", "풀잎", "보습이 오래가서 촉촉해요."),
        ("s", "손님2", "들꽃", "배송이 빨라요."),
        ("t", "손님1", "물빛", f"다른 가게에서 샀어요. {moist}"),
        ("s", "손님12", "물빛", f"선물받았어요. {moist}"),
    ]
    records = [
        Review(shop=shop, review_id=str(n), reviewer=user, brand=brand, product=f"{brand} 크림", text=text)
        for n, (shop, user, brand, text) in enumerate(written)
    ]
    publish(workspace, [], *records)
    browser, opened = Browser(workspace), {}
    for row in parsed(browser.get("/consumers/brand", name="물빛")).css("tbody tr"):
        user, count = row.css("a")
        reply = browser.http.get(count.attributes["href"])
        assert f"by {user.text()}: {count.text()}." in text_of(reply, "#count")
        opened[user.text()] = {quote.text() for quote in parsed(reply).css("blockquote")}
    assert opened["손님2"] == {f"2주째 써요. {moist}", "보습이 오래가서 촉촉해요."}
    assert opened["손님1 (t)"] == {f"다른 가게에서 샀어요. {moist}"}
