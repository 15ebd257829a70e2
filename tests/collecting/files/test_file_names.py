import pytest

from ipsomun.warehouse.tables.blog import fact_posts
from ipsomun.warehouse.tables.products import products
from tests.collecting.files.saving import delimited
from tests.refusals import english

URL = "https://blog.naver.com/madeup"
FILLER = "오늘은 사진을 찍으러 나갔다가 후기를 남깁니다. 다음에도 또 정리해서 올릴게요."


def posts_about(*subjects, day="2021-07-01"):
    rows = [[f"{URL}{n}/22{n}", f"{name} 후기", FILLER, day] for n, name in enumerate(subjects * 10)]
    return delimited([["url", "제목", "본문", "작성일"], *rows])


@pytest.mark.parametrize(
    ("name", "subjects", "expected"),
    [
        ("우산_정리본.csv", ["우산"], ["우산"]),
        ("우산정리본.csv", ["우산"], ["우산"]),
        ("김대리 요청 우산 후기 v2 (1).csv", ["우산"], ["우산"]),
        ("[최종] 무선 이어폰_0726_블로그.csv", ["무선이어폰", "이어폰"], ["무선 이어폰"]),
        ("아이폰 15 자료.csv", ["아이폰15"], ["아이폰 15"]),
        ("airpods_posts.csv", ["AirPods"], ["airpods"]),
        ("사진 회의용.csv", ["우산"], []),
        ("후기 정리.csv", ["우산"], []),
    ],
)
def test_the_product_is_the_part_of_the_name_that_the_posts_bear_out(load, stored, name, subjects, expected):
    assert load("posts", posts_about(*subjects), name).products == expected
    assert stored(products, "name") == [(each,) for each in expected]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("우산2021-07-26.csv", "2021-07-26"),
        ("우산 2021년 7월 26일.csv", "2021-07-26"),
        ("우산_2021-07-01~2021-07-26.csv", "2021-07-26"),
        ("우산_20210726_마감 20210830.csv", "2021-07-26"),
        ("우산 2021.7.26.csv", "2021-07-26"),
        ("우산 2021. 7. 26..csv", "2021-07-26"),
        ("우산_210726.csv", "2021-07-26"),
        ("우산 21.07.26.csv", "2021-07-26"),
        ("우산 21년 7월 26일.csv", "2021-07-26"),
        ("우산_2072-07-26.csv", None),
        ("우산_마감_2021-08-30.csv", None),
        ("우산 2021.08.30까지.csv", None),
        ("우산(~20210830).csv", None),
        ("우산 due 2021-08-30.csv", None),
        ("우산 2021-06-01.csv", None),
    ],
)
def test_only_a_day_of_collection_dates_a_file(load, stored, name, expected):
    report = load("posts", posts_about("우산"), name)
    assert {moment and str(moment.date()) for (moment,) in stored(fact_posts, "observed_at")} == {expected}
    assert any("not taken as the day" in english(note) for note in report.notes) == (expected is None)
    assert report.products == ["우산"]
