"""Which posts count for a product, in workspaces of a few posts."""

import pytest

from ipsomun.analysis import text_batches
from ipsomun.products.renaming import rename_product
from ipsomun.products.watch_list import add_product
from ipsomun.ranking.evaluation import evaluate_relevance, in_words
from ipsomun.ranking.product_list import ranking_rows
from scoring.subjects.spellings import by_sound
from tests.ranking.world import blogger, listed, publish
from tests.ranking.written_posts import (
    GOLF,
    HAND_FAN,
    LASER,
    NIGHT_RUN,
    POWER_BANK,
    SNEAKERS,
    STEW,
    TAIPEI,
    counted,
    power_bank_search,
    written,
)
from tests.refusals import english


def test_the_main_subject_counts_and_a_side_feature_does_not(workspace, database):
    publish(workspace, power_bank_search())
    assert set(counted(workspace, "보조배터리")) == {"phone", "bare", "unfound"}


@pytest.mark.parametrize(
    ("product", "title", "text"),
    [
        ("타이베이 여행", "대만 타이페이 3박 4일 여행 일정", TAIPEI),
        ("타이베이 여행", None, TAIPEI),
        ("야간러닝", "한강 야간 러닝 5km", NIGHT_RUN),
        ("야간러닝", "야간에 한강에서 런닝", NIGHT_RUN.replace("러닝", "런닝")),
        ("운동화", "흰색 스니커즈 착용 후기", SNEAKERS),
        ("뽀롱쀼 X7", "뽀롱쀼 X7 한 달 사용기", POWER_BANK.replace("보조배터리", "뽀롱쀼 X7")),
    ],
)
def test_other_ways_to_write_it_count(workspace, product, title, text):
    publish(workspace, written("on", title, text, product) + written("off", "저녁 밥상", STEW, product))
    assert set(counted(workspace, product)) == {"on"}


def test_a_hit_counts_by_its_text_when_its_title_says_nothing(workspace):
    records = [
        *written("glad", "드디어 도착했어요!", POWER_BANK + " 기다린 보람이 있네요.", "보조배터리"),
        *written(
            "tool", "돼지고기 김치찌개 끓이기", STEW + " 보조배터리 없었으면 큰일 날 뻔했죠.", "보조배터리"
        ),
    ]
    publish(workspace, records)
    assert set(counted(workspace, "보조배터리")) == {"glad"}


def test_a_names_words_may_stand_apart(workspace):
    meal = "국물이 진하고 반찬이 정갈했어요. 사장님이 친절하고 주차도 편해서 또 가려고요."
    titles = ["마바시 사아동 맛집 곰탕", "마바시 사아동 숨은 맛집 냉면", "사아동 만두 마바시 토박이 맛집"]
    records = [
        record
        for number, title in enumerate(titles)
        for record in written(f"diner{number}", title, f"{title}. {meal}", "마바시 사아동 맛집")
    ]
    publish(workspace, records)
    assert len(counted(workspace, "마바시 사아동 맛집")) == len(titles)


def test_an_alias_brings_posts_and_a_search_phrase_alone_does_not(workspace):
    add_product(workspace, "쮸삐 미니", search_phrases=["보조배터리"])
    publish(workspace, written("phone", "아이폰 보조배터리 사용 후기", POWER_BANK))
    assert not counted(workspace, "쮸삐 미니")
    add_product(workspace, "쮸삐 미니", aliases=["보조배터리"])
    publish(workspace)
    assert set(counted(workspace, "쮸삐 미니")) == {"phone"}


def two_senses():
    title = "거리 측정기 써 본 후기"
    return written("golfer", title, GOLF, "거리 측정기") + written("mover", title, LASER, "거리 측정기")


def test_a_description_favours_its_sense(workspace):
    publish(workspace, two_senses())
    leads = []
    for description in ("골프 라운딩 필드", "인테리어 공사 줄자"):
        add_product(workspace, "거리 측정기", description=description)
        publish(workspace)
        found = counted(workspace, "거리 측정기")
        leads.append(found.get("golfer", 0) - found.get("mover", 0))
    assert leads[0] > 0 > leads[1]


@pytest.mark.parametrize("method", ["improved", "paper"])
@pytest.mark.parametrize("word", ["캐디", "골프", "주말 라운딩", "슬로프보정"])
def test_an_excluded_word_drops_a_post(workspace, word, method):
    workspace.settings.ranking.method = method
    add_product(workspace, "거리 측정기", excluded_words=[word, "공사 라운딩"])
    publish(workspace, two_senses())
    assert set(counted(workspace, "거리 측정기")) == {"mover"}


def test_changing_products_reads_no_text(workspace, monkeypatch):
    publish(workspace, power_bank_search())
    monkeypatch.setattr(text_batches, "split_appended_ocr", lambda text: pytest.fail("a text was read"))
    add_product(workspace, "선풍기", aliases=["손선풍기"], excluded_words=["천장"], description="여름 바람")
    rename_product(workspace, "보조배터리", "휴대용 충전기")
    publish(workspace)
    assert set(counted(workspace, "선풍기")) == {"fan"}
    assert "phone" in counted(workspace, "휴대용 충전기")


@pytest.mark.parametrize("name", ["!!", "A", "(", "C++ [1]", "가" * 80])
def test_a_name_without_words_ranks_nothing_else(workspace, name):
    add_product(workspace, name, excluded_words=["?"])
    publish(workspace, power_bank_search())
    assert not counted(workspace, name)


def test_measuring_needs_the_corpus(cli, home, tmp_path):
    assert "--data" in cli("evaluate", "relevance").err
    assert "not the research corpus" in cli("evaluate", "relevance", "--data", tmp_path).err


@pytest.mark.corpus
@pytest.mark.trial
def test_more_on_topic_hits_count_than_by_the_title(corpus):
    rows = [in_words(figure, english) for figure in evaluate_relevance(corpus)]
    hits = {(row["model"], row["measure"]): row["value"] for row in rows if "search hits" in row["test"]}
    counted, dropped = "share of on-topic posts that count", "share of off-topic posts dropped"
    assert hits["improved", counted] > 0.95 > hits["the name is in the title", counted]
    assert hits["improved", dropped] > 0.65


def test_every_diner_imported_for_a_neighbourhoods_restaurants_is_listed(workspace):
    records = []
    for number, dish in enumerate(("냉면", "족발", "피자", "쌀국수")):
        meal = f"동료와 {dish} 먹으러 갔어요. {dish} 양이 넉넉하고 간이 맞아서 남김없이 먹었네요. " * 3
        records += written(f"diner{number}", f"다라동 맛집 {dish} 후기", meal, "다라동 맛집")
    publish(workspace, records)
    assert len(listed(workspace, "다라동 맛집")) == 4


def test_a_name_that_only_modifies_other_goods_does_not_count(workspace):
    cover = """
    캐리어 커버를 씌워 봤어요. 커버가 쭉쭉 늘어나서 캐리어에 금방 들어가고, 커버 덕분에 흠집 걱정이 없어요.
    더러워지면 커버만 벗겨서 빨면 돼요. 무늬가 튀는 커버라 공항에서 찾기도 쉬웠어요.
    """
    case = """
    출장용 캐리어를 바꿨어요. 바퀴가 조용하고 손잡이가 튼튼한 캐리어예요. 기내에 들고 탈 수 있는 크기이고,
    캐리어 안쪽은 칸이 나뉘어 있어요. 가벼운 캐리어를 찾는다면 좋아요.
    """
    add_product(workspace, "캐리어")
    publish(
        workspace, written("wrap", "캐리어 커버 후기", cover) + written("trip", "기내용 캐리어 후기", case)
    )
    assert set(counted(workspace, "캐리어")) == {"trip"}


def test_a_restaurants_neighbours_do_not_stand_in_for_it(workspace):
    meal = (
        "저녁에 {}에서 삼겹살과 목살을 구워 먹었어요. {} 생고기는 두툼하고 된장찌개도 구수해요. {} 또 갈래요."
    )
    records = [
        *(
            record
            for blog_id in ("grill", "smoke", "coal")
            for record in written(blog_id, "고바우 생고기", meal.format(*["고바우"] * 3) + blog_id, "고바우")
        ),
        *written("other", "온수역 생고기 고깃집", meal.format(*["연탄집"] * 3)),
    ]
    publish(workspace, records)
    assert set(listed(workspace, "고바우")) == {"grill", "smoke", "coal"}


@pytest.mark.parametrize(
    ("name", "title", "is_found"),
    [
        ("텔레비전", "벽걸이 텔레비젼 설치", True),
        ("초콜릿 케이크", "초콜릿캐이크", True),
        ("불판", "풀판", False),
    ],
)
def test_only_a_long_name_is_found_by_its_sound(name, title, is_found):
    assert bool(by_sound(name).search(title)) == is_found


def test_a_doubtful_post_of_a_large_blog_does_not_lead(workspace):
    records = [
        *blogger("large", 20_000),
        *written("large", "여름 가방 속 소지품 소개", POWER_BANK[:90] + HAND_FAN[:60], "보조배터리"),
        *blogger("small", 150),
        *written("small", "아이폰 보조배터리 사용 후기", POWER_BANK, "보조배터리"),
    ]
    workspace.settings.ranking.least_relevance = 0.1
    workspace.settings.ranking.visitor_floor_percentile = 0
    publish(workspace, records)
    small, large = ranking_rows(workspace, "보조배터리")
    assert (small["blog_id"], large["blog_id"]) == ("small", "large")
    assert large["expected_score"] > small["expected_score"]
