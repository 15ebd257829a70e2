import pytest

from crawlers.records.blog import SearchHit
from ipsomun.products.choices import product_named
from ipsomun.products.warnings import product_warnings
from ipsomun.products.watch_list import add_product
from ipsomun.ranking.product_list import ranking_notes
from ipsomun.subjects.suggestions import suggest_words
from scoring.subjects.relevance.head_nouns import head_nouns
from tests.ranking.world import codes, listed, publish
from tests.subjects.village import post, taipei_trips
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


def test_a_side_feature_is_not_listed_before_the_first_run_or_after(indexed):
    fan = (
        "바람이 시원한 선풍기예요. 선풍기 날개가 조용하고 풍량은 삼 단입니다. 보조배터리 기능도 있어요. " * 4
    )
    bank = "보조배터리 용량이 넉넉해요. 이 보조배터리로 휴대폰을 두 번 충전했고 케이블도 들어 있어요. " * 4
    posts = [
        post("fan", 1, "보조배터리 겸용 손 선풍기", fan),
        post("bank", 1, "보조배터리 한 달 사용기", bank),
    ]
    publish(indexed, posts)
    add_product(indexed, "보조배터리")
    assert listed(indexed, "보조배터리") == ["bank"]
    publish(indexed)
    assert listed(indexed, "보조배터리") == ["bank"]


def test_a_piece_of_a_proper_name_finds_nobody(indexed):
    bread = "동네 빵집 샹제르망에 들렀어요. 샹제르망 바게트는 고소하고 샹제르망 크루아상은 바삭해요. " * 3
    bag = "까르망 기저귀 가방을 샀어요. 까르망 가방은 주머니가 많고 까르망 끈은 유모차에 걸려요. " * 6
    bags = [post(f"bag{number}", 1, None, f"{bag} {number}") for number in range(3)]
    publish(indexed, [post("bread", 1, "샹제르망 빵집", bread), *bags])
    add_product(indexed, "샹제르망")
    assert listed(indexed, "샹제르망") == ["bread"]
    publish(indexed, [SearchHit(product="샹제르망", blog_id="bread", log_no="1")])
    assert listed(indexed, "샹제르망") == ["bread"]


def test_a_names_last_syllable_is_not_lost(indexed):
    add_product(indexed, "필라테스 건")
    assert listed(indexed, "필라테스 건") == []


def test_an_untitled_post_on_an_accessory_is_not_on_the_thing(indexed):
    case = "카메라 가방을 샀어요. 카메라 가방에 렌즈가 들어가요. 카메라 가방이 가벼워서 촬영 때 좋아요. " * 4
    camera = (
        "카메라를 샀어요. 이 카메라는 렌즈가 밝고 초점이 빨라요. 카메라 화질이 좋아 촬영이 즐거워요. " * 4
    )
    titled = [post("bag", 1, "카메라 가방 후기", f"{case} 끝"), post("lens", 1, "새 카메라", f"{camera} 끝")]
    publish(indexed, [*titled, post("case", 1, None, case), post("shot", 1, None, camera)])
    add_product(indexed, "카메라")
    assert set(listed(indexed, "카메라")) == {"lens", "shot"}


def test_a_description_finds_its_own_kind_of_goods_and_not_others_for_the_same_use(indexed):
    box = "캠핑 갈 때 쓰는 접이식 박스예요. 캠핑 짐을 박스에 담고, 접이식 박스라 의자 옆에 둬요. "
    chair = "캠핑 갈 때 쓰는 접이식 의자예요. 캠핑 의자가 가볍고 접이식 의자라 등받이가 편해요. "
    publish(indexed, [post("box", 1, "캠핑 접이식 수납 박스", box * 4)])
    add_product(indexed, "앉아요", description="캠핑 갈 때 쓰는 접이식 의자")
    assert listed(indexed, "앉아요") == []
    publish(indexed, [post("chair", 1, "접이식 의자 후기", chair * 4)])
    assert listed(indexed, "앉아요") == ["chair"]


@pytest.mark.parametrize(
    ("description", "heads"),
    [
        ("비 올 때 신는 장화", ["장화"]),
        ("가볍고, 튼튼한 의자입니다. 가방에 넣어 다녀요.", ["의자"]),
        ("출근길에 쓰는 이어폰이에요!", ["이어폰"]),
        ("노트북을 받쳐 줍니다", []),
        ("피부에 바르는 제품", []),
        ("대만으로 떠나는 여행", []),
        ("거리를 재는 기계", []),
        ("...", []),
    ],
)
def test_the_goods_that_a_description_ends_in(description, heads):
    assert head_nouns(description) == heads


def test_a_list_that_rests_on_the_description_says_so_before_and_after_a_run(indexed):
    for name in ("퍼피츄", "강아지 간식"):
        add_product(indexed, name, description="강아지에게 주는 간식")
    for _ in range(2):
        assert "by_description" in codes(ranking_notes(indexed, "퍼피츄"))
        assert "by_description" not in codes(ranking_notes(indexed, "강아지 간식"))
        publish(indexed)
