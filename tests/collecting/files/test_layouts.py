"""Headers and cells as other people's crawlers and sheets have them, and our own exports."""

import json

import pytest

from ipsomun.warehouse.tables.shop import reviews
from tests.refusals import english

URL = "https://blog.naver.com/abc12/223000000001"


@pytest.fixture
def exported(cli):
    return lambda view: list(map(json.loads, cli("export", view, "--format", "jsonl").out.splitlines()))


@pytest.mark.parametrize(
    "header",
    [
        "blog_url,post_content,created_at,like_cnt,num_comments,img_cnt",
        "link,body,addDate,sympathyCnt,comments,images",
        "블로그 링크,포스팅 내용,작성 시간,공감,댓글 갯수,사진",
        "리뷰 URL,본문내용,포스팅 날짜,좋아요수,댓글,이미지 수",
    ],
)
def test_compound_headers_of_posts(load, exported, header):
    load("posts", f"{header}\n{URL},본문,2024-03-05,3,4,5\n")
    [post] = exported("posts")
    found = [post[name] for name in ("text", "posted_at", "like_count", "comment_count", "image_count")]
    assert found == ["본문", "2024-03-05T00:00:00+09:00", 3, 4, 5]


@pytest.mark.parametrize(
    ("cell", "count"), [("\"['a.jpg', 'b.jpg']\"", 2), ("https://example.com/1.jpg", None)]
)
def test_a_column_of_image_addresses_costs_no_row(load, exported, cell, count):
    load("posts", f"url,images\n{URL},{cell}\n")
    assert [post["image_count"] for post in exported("posts")] == [count]


def test_the_product_outranks_the_phrase_that_was_searched(load, cli):
    load("posts", f"키워드,제품,url\n칼림바 추천,칼림바,{URL}\n")
    assert json.loads(cli("product", "list", "--format", "jsonl").out)["name"] == "칼림바"


def test_the_search_apis_highlights_are_no_part_of_a_title(load, exported):
    load("posts", f"title,link,bloggerlink,postdate\n<b>칼림바</b> &amp; 악보,{URL},,20240305\n")
    assert exported("posts")[0]["title"] == "칼림바 & 악보"


def test_a_posts_text_is_not_taken_for_its_comment(load):
    assert "--column 'text=reply'" in english(
        load("comments", f"url,content,reply\n{URL},본문,잘 봤어요\n").error
    )


def test_a_price_is_not_a_property(load, cli):
    assert "numbers above 100" in english(
        load("products", '제품명,가격,kids\n칼림바,"30,000원",1\n').notes[0]
    )
    assert json.loads(cli("product", "list", "--format", "jsonl").out)["properties"] == {"kids": 1}


@pytest.mark.parametrize(
    "header",
    [
        "item_name,user_nm,review_star,review_txt,reg_date,협찬",
        "제품,회원명,고객 평점,상품후기,작성시간,리뷰유형",
    ],
)
def test_compound_headers_of_reviews(load, stored, header):
    load("reviews", f"{header}\n크림,손님,4,순해요,2024.03.05,체험단\n크림,이웃,5,좋아요,2024.03.06,일반\n")
    found = stored(reviews, "product reviewer rating text written_at is_sponsored")
    assert [(*row[:4], row[4].day, bool(row[5])) for row in found] == [
        ("크림", "손님", 4, "순해요", 5, True),
        ("크림", "이웃", 5, "좋아요", 6, False),
    ]


def test_a_time_of_day_beside_the_date_is_no_rival(load):
    assert load("reviews", "작성일,작성시간,리뷰\n2024.03.05,14:20,순해요\n").added == 1


def test_a_crawlers_filler_is_no_text(load, stored):
    load(
        "reviews", "rating,headline,review_content\n5,등록된 헤드라인이 없습니다,등록된 리뷰내용이 없습니다\n"
    )
    assert stored(reviews, "rating title text") == [(5, None, None)]
    assert load("reviews", "리뷰 내용\n" + "등록된 리뷰 내용이 없습니다.\n" * 2).added == 2


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet", "jsonl"])
@pytest.mark.parametrize("database", ["sqlite"])  # A second home must mean a second warehouse.
def test_exported_reviews_come_back_the_same(database, load, cli, exported, tmp_path, monkeypatch, suffix):
    load(
        "reviews",
        "상품명,작성자,별점,리뷰,작성일,체험단,피부 타입\n크림,abc***,4,=순해요,2024.03.05,1,건성\n",
    )
    before, path = exported("reviews"), tmp_path / f"out.{suffix}"
    cli("export", "reviews", "--out", path)
    monkeypatch.setenv("IPSOMUN_HOME", str(tmp_path / "elsewhere"))
    assert exported("reviews") == []
    assert cli("import", "reviews", path).code == 0
    assert exported("reviews") == before != []


def numbered_reviews(has_ids=False):
    return f"{'review_id' if has_ids else 'row'},text\n" + "".join(
        f"{9_000_000 + n},후기 {n}\n" for n in range(6)
    )


@pytest.mark.parametrize("has_ids", [False, True])
def test_naming_the_product_later_moves_the_reviews(load, stored, has_ids):
    load("reviews", numbered_reviews(has_ids), "내려받은 파일.csv")
    load("reviews", numbered_reviews(has_ids), "내려받은 파일.csv", product="크림")
    assert stored(reviews, "product listing_id") == [("크림", "크림")] * 6
    assert load("reviews", numbered_reviews(has_ids), "내려받은 파일.csv").unchanged == 6


def test_a_renamed_copy_adds_nothing_but_a_file_that_only_overlaps_is_its_own(load, stored):
    load("reviews", numbered_reviews(), "크림.csv")
    assert load("reviews", numbered_reviews(), "다른 이름.csv").unchanged == 6
    assert load("reviews", numbered_reviews() + "7,새 후기\n", "크림 기획.csv").added == 7


def test_two_named_products_can_share_reviews(load, stored):
    for product in ("크림", "크림 기획"):
        load("reviews", numbered_reviews(), product=product)
    assert stored(reviews, "product") == [("크림",)] * 6 + [("크림 기획",)] * 6
