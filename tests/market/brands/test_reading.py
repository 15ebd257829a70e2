import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.subjects.brands.model import Post, read_names
from scoring.subjects.brands.names import Name, name_key, sound_alike
from scoring.subjects.brands.settling import Knowledge, Ruling, Searched, settle
from scoring.subjects.brands.waves import DatedPost, find_waves
from tests.market.brands.conftest import review


def mains(read, **known):
    return {link.blog_id: link.brand for link in settle(read, Knowledge(**known)).links if link.is_main}


def named(written, chance=0.9, uses=3, twin=None):
    return Name(name_key(written), written, uses, chance, twin)


def by_blogger(**names):
    return {(blog_id, "1"): own if isinstance(own, list) else [own] for blog_id, own in names.items()}


@pytest.mark.parametrize("title", ["라운델로 가습기 사용 후기", "라운델로가습기 추천해요", "가습기 추천", ""])
def test_an_unknown_name_is_found_whole_with_or_without_a_title(title):
    [names] = read_names([Post(title, review("라운델로"))])
    assert names[0].written == "라운델로" and names[0].chance > 0.6


@pytest.mark.parametrize(
    "said",
    ["안녕하세요 다온누리모터스입니다. {job}", "{job} 다온누리모터스 경기도 용인시 처인구 금학로 12"],
)
def test_a_garage_that_names_itself_once_is_a_likely_name(said):
    job = (
        "오늘은 하체에서 소음이 난다는 차량이 입고되었습니다. "
        "리프트에 올려 점검해 보니 부싱이 찢어져 있네요. "
        "고객님께 설명을 드리고 새 부품으로 교환 작업을 했습니다. "
        "시운전을 마치고 출고합니다. 예약은 전화로 문의 주세요."
    )
    [names] = read_names([Post("하체 소음 수리, 부싱 교환 작업", said.format(job=job))])
    assert names[0].written == "다온누리모터스"


def test_a_diary_has_no_brand():
    text = "오늘은 아침부터 비가 와서 집에 있었다. 점심에는 김치찌개를 끓였고 저녁에는 산책을 했다."
    assert all(name.chance < 0.4 for name in read_names([Post("비 오는 주말 일기", text)])[0])


def test_a_name_in_both_scripts_is_noticed():
    [names] = read_names(
        [Post("누벨리온 가습기 후기", "누벨리온(NUVELION)을 소개해요. " + review("누벨리온"))]
    )
    assert (names[0].key, names[0].twin) == ("누벨리온", "nuvelion")


@pytest.mark.parametrize("ending", ["ufxsr", "wufgt"])
def test_a_word_whose_ending_hashes_like_a_particle_is_read(ending):
    [names] = read_names([Post(f"zorv{ending} 가습기", review(f"zorv{ending}"))])
    assert "zorv" not in [name.written for name in names]


@given(
    st.lists(
        st.tuples(*[st.text("가나 의0a#(.\n\u200b😀", max_size=40) | st.text(max_size=20)] * 2), max_size=4
    )
)
def test_a_post_reads_the_same_alone_as_among_others(pairs):
    posts = [Post("미스텔로 가습기", review("미스텔로")), *(Post(*pair) for pair in pairs)]
    posts += posts[:1]
    assert read_names(posts) == [read_names([post])[0] for post in posts]


def test_a_post_of_one_repeated_letter_or_none_is_read():
    assert read_names([Post("", "")]) == [[]]
    assert len(read_names([Post("가" * 500, "가" * 100_000), Post("0 00 000", "0 " * 9_000)])) == 2


@pytest.mark.parametrize(
    ("hangul", "latin", "is_alike"),
    [
        ("엘지", "lg", True),
        ("쓰리엠", "3m", True),
        ("라운드랩", "roundlab", True),
        ("업데이", "feat", False),
        ("나이키", "adidas", False),
    ],
)
def test_sounds(hangul, latin, is_alike):
    assert sound_alike(hangul, latin) is is_alike


def test_spellings_join_under_the_commonest():
    read = by_blogger(
        a=named("라운드랩", twin="roundlab"), b=named("라운드 랩", uses=1), c=named("ROUND LAB", uses=2)
    )
    assert mains(read) == dict.fromkeys("abc", "라운드랩")


def test_a_shop_joins_scripts_and_vouches_for_a_doubtful_name():
    read = by_blogger(a=named("Dr.G", 0.3, uses=1), b=named("닥터지", 0.3))
    assert mains(read) == {}
    assert mains(read, shop_names=[["닥터지", "Dr.G"]]) == dict.fromkeys("ab", "닥터지")


def test_two_bloggers_vouch_for_a_name_and_a_lesser_one_is_not_main():
    read = by_blogger(
        a=named("미스텔로"),
        b=named("미스텔로"),
        c=named("미스텔로", 0.3),
        d=[named("포그리아", 0.7), named("미스텔로", 0.2)],
    )
    assert mains(read) == dict.fromkeys("abc", "미스텔로") | {"d": "포그리아"}
    assert [(link.blog_id, link.brand) for link in settle(read, Knowledge()).links if not link.is_main] == [
        ("d", "미스텔로")
    ]


def test_a_products_name_is_no_brand_unless_most_of_its_posts_are_about_it():
    read = by_blogger(a=named("발난로"), b=named("노베"), c=named("노베발난로", uses=1))
    assert mains(read, products=[Searched(["발난로"], frozenset(read))]) == {"b": "노베", "c": "노베"}
    assert mains(read, products=[Searched(["노베 히터"], frozenset([("b", "1")]))])["b"] == "노베"


def test_a_searched_venue_is_a_brand_though_most_hits_only_pass_by_it():
    read = by_blogger(**{f"b{n}": [named("달빛국수")] if n < 12 else [] for n in range(40)})
    assert len(mains(read, products=[Searched(["달빛국수"], frozenset(read))])) == 12


def test_a_kind_of_product_that_mostly_stands_beside_brands_is_not_one():
    beside = {f"b{n}": [named(f"상표{n}", 0.7), named("목걸이형", 0.2)] for n in range(6)}
    alone = by_blogger(x=named("목걸이형", 0.7), y=named("목걸이형", 0.6), z=named("목걸이형", 0.3))
    assert set(mains(alone).values()) == {"목걸이형"}
    read = alone | by_blogger(**beside)
    assert "목걸이형" not in {link.brand for link in settle(read, Knowledge()).links}
    assert mains(read, shop_names=[["목걸이형"]])["x"] == "목걸이형"


def test_rulings_that_lead_to_each_other_end_at_the_latest():
    read = by_blogger(a=named("가나다"), b=named("라마바"))
    assert set(mains(read, rulings=[Ruling("가나다", "라마바"), Ruling("라마바", "가나다")]).values()) == {
        "가나다"
    }


def steady(seed, count=200):
    dice = random.Random(seed)
    return [
        DatedPost(f"b{n}", dice.randrange(365), dice.choice(["a", "a", "b", "c", None])) for n in range(count)
    ]


def test_a_wave_is_found_and_steady_posting_seldom_makes_one():
    wave = [DatedPost(f"w{n}", 100 + n % 3, "new") for n in range(5)]
    assert [sorted(places) for places in find_waves(wave + steady(0))] == [[0, 1, 2, 3, 4]]
    assert sum(bool(find_waves(steady(seed))) for seed in range(100)) <= 5


def test_a_leading_brands_short_burst_is_a_wave():
    usual = [DatedPost(f"b{n}", 6 * n, "aab"[n % 3]) for n in range(60)]
    burst = [DatedPost(f"w{n}", 205 + n % 3, "a") for n in range(5)]
    [places] = find_waves(burst + usual)
    assert set(places) >= set(range(5))


def test_one_bloggers_series_and_a_busy_week_for_every_brand_are_no_waves():
    series = [DatedPost(f"w{n % 3}", 100 + n % 3, "new") for n in range(12)]
    busy = [post._replace(blog_id=f"x{post.blog_id}", day=300 + post.day % 5) for post in steady(1)]
    assert find_waves(series + busy + steady(0)) == find_waves([]) == []
