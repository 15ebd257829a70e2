import pytest

from ipsomun.collecting.imports import import_files
from ipsomun.warehouse.tables.shop import reviews
from tests.collecting.files.saving import delimited, workbook
from tests.refusals import english

SELLER_HEADER = (
    "상품번호,상품명,리뷰구분,구매자평점,포토/영상,리뷰상세내용,리뷰도움수,등록자,리뷰등록일,최종수정일,리뷰글번호,"
    "관련리뷰글번호,관련리뷰상세내용,전시상태,답글여부,답글등록일시,베스트리뷰,베스트리뷰선정일시,이벤트번호,혜택지급,"
    "혜택지급일시,유저정보 등록 항목,상품주문번호,풀필먼트사,리뷰이동일"
)
GOODS = "https://www.oliveyoung.co.kr/store/goods/getGoodsDetail.do?goodsNo=A000000000001"


def test_the_seller_download_keeps_follow_ups_apart_and_no_order_number(load, stored, cli):
    header = SELLER_HEADER.split(",")
    shared = {
        "상품번호": 1234567890,
        "상품명": "수분 크림",
        "등록자": "abc****",
        "상품주문번호": "2026061912345678",
    }
    first = {
        "구매자평점": 5,
        "리뷰상세내용": "촉촉해요",
        "리뷰글번호": 4000000001,
        "리뷰등록일": "2026.06.19. 17:08:26",
    }
    later = {
        "구매자평점": 4,
        "리뷰상세내용": "한 달 뒤",
        "리뷰글번호": 4000000002,
        "리뷰등록일": "2026.07.20. 09:00:00",
    }
    later |= {"관련리뷰글번호": 4000000001, "관련리뷰상세내용": "촉촉해요"}
    rows = [[(shared | row).get(name, "") for name in header] for row in (first, later)]
    assert load("reviews", workbook([header, *rows]), "review.xlsx").added == 2
    assert stored(reviews, "shop review_id product rating text parent_review_id is_reviewer_masked") == [
        ("smartstore", "4000000001", "수분 크림", 5, "촉촉해요", None, True),
        ("smartstore", "4000000002", "수분 크림", 4, "한 달 뒤", "4000000001", True),
    ]
    assert "2026061912345678" not in cli("export", "reviews", "--format", "jsonl").out


@pytest.mark.parametrize("step", [1, -1])
def test_reviews_take_name_and_brand_from_the_product_table_in_either_order(load, stored, step):
    files = [
        f"product_id,product_url,product_name,product_rating,user_id,user_keywords,user_rating,review_text\n"
        f"7,{GOODS}&t=1,대신 이 상품은 어떤가요?,4.2,손님,민감성 | 쿨톤 | 민감성,4,순해요\n",
        f"product_id,category,brand,product_name,product_url\n1,크림,지은이,수분 크림,{GOODS}\n",
    ]
    assert [load("reviews", content).error for content in files[::step]] == [None, None]
    assert stored(reviews, "product brand reviewer rating") == [("수분 크림", "지은이", "손님", 4)]
    traits = {"skin_type": "민감성", "skin_tone": "쿨톤", "skin_concerns": "민감성"}
    assert stored(reviews, "reviewer_traits") == [(traits,)]


def test_a_scrapers_columns_are_read_by_their_css_names(load, stored):
    content = (
        "id,point,txt,txt_inner,ico_oyGroup,top\n손님,5점만점에 3점,건성에 좋아요,무난해요,체험단,TOP 33\n"
    )
    load("reviews", content + "이웃,5점만점에 5점,,순해요,,\n", "수분 크림 (1).csv")
    found = stored(reviews, "shop product reviewer rating text is_sponsored is_top_reviewer")
    assert found == [
        ("oliveyoung", "수분 크림", "손님", 3, "무난해요", True, True),
        ("oliveyoung", "수분 크림", "이웃", 5, "순해요", False, False),
    ]


def test_coupangs_headerless_export_loses_no_row_and_no_notice_stays(load, stored):
    notice = "쿠팡체험단 이벤트로 상품을 무료 제공 받아 작성한 리뷰입니다."
    load(
        "reviews",
        delimited(
            [[5, "2022.03.12", "판매자", f"{notice} 선명해요", 2], [1, "2022.03.13", "판매자", "고장", 0]]
        ),
    )
    assert stored(reviews, "rating text is_sponsored") == [(1, "고장", None), (5, "선명해요", True)]


def test_an_unknown_column_of_sentences_is_asked_about(load, stored):
    content = "별점,의견\n5,배송이 빠르고 품질도 좋아요\n"
    assert "--column 'text=의견'" in english(load("reviews", content).error)
    load("reviews", content, columns={"text": "의견"})
    assert stored(reviews, "text") == [("배송이 빠르고 품질도 좋아요",)]


def test_ratings_out_of_ten_are_halved_but_a_stray_one_is_unknown(load, stored):
    load("reviews", "rating,text\n10,가\n8,나\n2,다\n")
    assert stored(reviews, "rating") == [(1,), (4,), (5,)]
    load("reviews", "rating,text\n5,라\n7,마\n3,바\n")
    assert dict(stored(reviews, "text rating")) == {"가": 5, "나": 4, "다": 1, "라": 5, "마": None, "바": 3}


def test_exact_repeats_are_one_review_but_stock_phrases_are_not(load):
    content = (
        "date,rating,text\n"
        + "2025.01.20,5,좋아요\n2025.01.20,5,\n2025.01.20,5,국물이 얼큰해서 또 샀어요\n" * 2
    )
    assert (load("reviews", content).added, load("reviews", content).unchanged) == (5, 6)


def test_two_files_that_number_their_own_rows_do_not_overwrite_each_other(load, stored):
    for name in ("우산", "모자"):
        load("reviews", f"review_id,product_id,product_name,text\n1,1,{name},{name} 후기\n")
    assert stored(reviews, "product text") == [("모자", "모자 후기"), ("우산", "우산 후기")]


def test_a_reviewers_contact_details_are_replaced_by_a_stable_name(load, stored):
    load("reviews", "작성자,리뷰\nkim@example.com,하나\nKIM@example.com,둘\n010-1234-5678,셋\n")
    names = {name for (name,) in stored(reviews, "reviewer")}
    assert len(names) == 2 and all(name.startswith("person-") for name in names)


def test_an_ambiguous_date_names_the_option_that_settles_it(load, stored):
    content = "date,text\n01/02/2025,하나\n"
    assert "--date-order" in english(load("reviews", content).rejections[0].reason)
    load("reviews", content, date_order="dmy")
    assert stored(reviews, "written_at")[0][0].month == 2


def test_a_block_page_is_refused_as_one(load):
    assert "(blocked)" in english(
        load("reviews", "<html><title>Access Denied</title></html>", "saved.html").error
    )


@pytest.mark.corpus
def test_the_smaller_corpus_files_of_reviews_import_whole(workspace, corpus):
    paths = [path for path in (corpus / "files" / "reviews").rglob("*.*") if path.stat().st_size < 400_000]
    pages = [
        corpus / "pages" / "oliveyoung" / "reviews_2026.json",
        corpus / "pages" / "coupang" / "product_2025.excerpt.html",
    ]
    reports = import_files(workspace, "reviews", paths + pages)
    assert [report.file for report in reports if report.error or report.rejected or not report.read] == []
    assert [report.added for report in reports[-2:]] == [20, 10]


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("구분", ["구매", "체험단", "구매"]),
        ("유형", ["포토", "[체험단]", "한달사용"]),
        ("비고", ["", "무상 제공", ""]),
        ("Type", ["Purchased", "Free trial", "Purchased"]),
    ],
)
def test_a_column_marks_trials_by_its_values(load, stored, header, cells):
    rows = [["물빛 크림", f"{n}주째 잘 쓰고 있어요", "일반", cell] for n, cell in enumerate(cells)]
    load("reviews", workbook([["상품명", "리뷰 내용", "배송 구분", header], *rows]), "review.xlsx")
    assert [text[0] for text, is_trial in stored(reviews, "text is_sponsored") if is_trial] == ["1"]


@pytest.mark.parametrize(
    ("text", "is_trial"),
    [
        ("체험단으로 제품을 무상 제공받아 작성한 리뷰입니다. 순해요", True),
        ("[체험단] 발림성이 좋아요", True),
        ("궁금해서 체험단에 바로 신청했어요. 순하네요", True),
        ("제품을 제공받아 작성한 후기입니다. 다음에는 내돈내산 할게요", True),
        ("체험단 아니고 내돈내산", False),
        ("체험단으로 써 보고 좋아서 두 통 더 구매했어요", False),
        ("체험단 후기만 보고 샀는데 별로예요", False),
        ("체험단 후기는 믿지 마세요", False),
        ("행사 때 본품에 샘플 제품을 더 증정받아서 사용해 본 후기입니다", False),
    ],
)
def test_a_reviews_own_disclosure_makes_it_a_trial(load, stored, text, is_trial):
    load("reviews", workbook([["상품명", "리뷰 내용", "구분"], ["물빛 크림", text, "구매"]]), "review.xlsx")
    assert [(said, bool(mark)) for said, mark in stored(reviews, "text is_sponsored")] == [(text, is_trial)]
