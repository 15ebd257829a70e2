"""What the topics tab claims must be what its texts say."""

from crawlers.records.shop import Review
from ipsomun.market.brands.ours import mark_ours
from ipsomun.market.topics.listings import listing_lines
from ipsomun.market.topics.markets import load_market
from ipsomun.market.topics.refresh import refresh_topics
from ipsomun.operations.nightly import run_nightly
from ipsomun.products.watch_list import add_product
from ipsomun.warehouse.records import store_records
from scoring.market.typical_quotes import typical_quotes
from tests.market.test_topics import DEAR, FAST, PRODUCT, add_posts, add_reviews, mentions
from tests.web.hosting import Browser, text_of

SCENTED = "향이 은은해서 정말 좋아요."


def test_the_trouble_that_a_product_cures_is_no_complaint_of_it(workspace):
    praise = f"{SCENTED} 향기가 오래가서 마음에 들어요. 세척력이 정말 좋아요. 쓰기도 정말 간편해요."
    stale = "장마철이면 수건에서 쉰 냄새가 너무 심해요."
    add_posts(workspace, [f"{stale} {praise}", f"{praise} 다만 가격이 조금 비싸서 아쉬워요."])
    add_reviews(workspace, (1, f"물빛 {PRODUCT}", f"{stale} {praise}"))
    run_nightly(workspace, crawl=False)
    said = mentions(workspace, "polarity", "source", "topic")
    assert [each[1:] for each in said if each[0] == "negative"] == [("post", "price"), ("review", "scent")]


def test_a_headline_quote_is_sure_and_like_the_others():
    chances = {
        "본품 말고 가격 할인이나 해 주면 좋겠네요": 99,
        "가격이 저렴해서 부담 없이 쓰기 좋아요": 98,
        "가격이 저렴해서 부담 없이 쓰기 좋을까요": 40,
        "가격도 저렴하고 부담 없어요": 80,
        "가격이": 99,
    }
    assert typical_quotes(chances, 1) == ["가격이 저렴해서 부담 없이 쓰기 좋아요"]
    assert typical_quotes({}, 1) == []


def test_praise_that_is_no_strength_is_explained(workspace):
    add_product(workspace, "선크림", is_it=False)
    cheap, smooth = "가격이 저렴해서 좋아요.", "발림성이 정말 좋아요."
    ours = [SCENTED] * 20 + [cheap] * 6 + [DEAR] * 5 + [smooth] * 9
    said = {"물빛 선크림": ours, "풀잎 선크림": [smooth] * 38 + [FAST] * 2}
    add_reviews(
        workspace,
        *(
            (f"{name}{n}", name, f"{n}주째 써요. {text}")
            for name, texts in said.items()
            for n, text in enumerate(texts)
        ),
    )
    mark_ours(workspace, "선크림", "물빛", True)
    refresh_topics(workspace)
    page = Browser(workspace, language="ko").get("/market/topics", product="선크림")
    assert "구매 리뷰에서" in text_of(page, "#strengths")
    texture, price = text_of(page, "#withheld").split("가격")
    assert "사용감" in texture and "더 좋은 평을 받습니다: 풀잎" in texture
    assert "(6/40)" in price and "확실히 많다고 하기 어렵습니다" in price


def test_another_file_takes_no_shop_product_away(workspace, cli, tmp_path):
    def load(name, said):
        lines = (f"{listing},{text} {n}\n" for listing, text in said.items() for n in range(4))
        (tmp_path / name).write_text("상품명,리뷰\n" + "".join(lines))
        cli("import", "reviews", tmp_path / name)
        refresh_topics(workspace)
        return {line.name for line in listing_lines(workspace, "선크림") if line.basis}

    add_product(workspace, "선크림", is_it=False)
    said = {f"{brand} 선크림": "순해요" for brand in ("물빛", "풀잎", "달결", "솔향")}
    said |= {f"{brand} 선세럼": "선세럼인데 선크림보다 가벼워요" for brand in ("물빛", "풀잎")}
    said |= {"달결 글로우 베이스": "베이스 겸 선크림이에요"}
    assert load("sun.csv", said | {"솔향 토너": "촉촉해요"}) == set(said)
    assert load("other.csv", {"구름 베이스": "좋아요", "노을 베이스": "좋네요"}) == set(said)


def test_a_skin_type_has_one_spelling(workspace):
    records = [
        Review(shop="s", review_id=skin, product="선크림", text=FAST, reviewer_traits={"skin_type": skin})
        for skin in ("건성", "건성 피부", "건성타입", "Dry skin", "지성/민감성", "민감성, 지성")
    ]
    store_records(workspace.warehouse, records)
    refresh_topics(workspace)
    assert load_market(workspace, "선크림").tally.skins == ["건성", "민감성, 지성"]


def test_a_period_that_ends_before_it_starts_is_refused(workspace, cli):
    add_reviews(workspace, (1, "물빛 선크림", DEAR), (2, "풀잎 선크림", FAST))
    ran = cli("market", "topics", "선크림", "--since", "2025-03-01", "--until", "2025-01-01")
    assert ran.code == 1 and "after it ends" in ran.err
    days = {"product": "선크림", "since": "2025-03-01", "until": "2025-01-01"}
    assert "after it ends" in Browser(workspace).get("/market/topics", status=400, **days).text


def test_a_kind_whose_reviews_are_not_read_yet_says_so(workspace):
    add_reviews(workspace, (1, "물빛 선크림", DEAR), (2, "풀잎 선크림", FAST))
    page = Browser(workspace).get("/market/topics", product="선크림")
    assert page.status_code == 200 and "Nothing has been read for it yet" in page.text
