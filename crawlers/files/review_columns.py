"""The columns of review exports, and of the product tables that go with them."""

import re

from crawlers.errors import InputError
from crawlers.files.columns import Field, Layout, Schema
from crawlers.files.kinds import OBSERVED_AT
from crawlers.values import parse_moment, parse_rating

FIELDS = (
    OBSERVED_AT,
    Field(
        "text",
        "review, reviews, review text, review body, review content, "
        "content, contents, body, txt_inner, gdasCont, "
        "리뷰, 리뷰 내용, 리뷰 본문, 리뷰 상세 내용, 리뷰 텍스트, "
        "후기, 후기 내용, 구매평, 상품평, 내용, 본문",
        "comment, document",
    ),
    Field("title", "review title, headline, 헤드라인, 리뷰 제목, 제목", "summary"),
    Field(
        "rating",
        "user rating, review rating, review score, star, stars, star rating, gdasScrVal, "
        "별점, 리뷰 점수, 리뷰 평점, 구매자 평점",
        "rating, ratings, score, overall, point, 평점, 점수",
    ),
    Field(
        "written_at",
        "review date, created at, create date, createdDateTime, dispRegDate, "
        "작성일, 작성일자, 작성일시, 작성 날짜, 리뷰 날짜, "
        "리뷰 등록일, 리뷰 작성일, 등록일, 등록일자, 등록일시",
        "date, time, timestamp, unixReviewTime, 날짜, 일자",
    ),
    Field("review_id", "review no, gdasSeq, 리뷰 ID, 리뷰 번호, 리뷰 글 번호"),
    Field("parent_review_id", "관련 리뷰 글 번호"),
    Field(
        "reviewer",
        "reviewer id, user id, author id, customer id, member id, "
        "구매 ID, 구매자 ID, 작성자 ID, 사용자 ID, 회원 ID, 고객 ID",
        "reviewer, user, author, writer, nickname, user name, reviewer name, maskedWriterId, mbrNickNm, "
        "작성자, 작성자명, 등록자, 구매자, 구매자명, 구매자 이름, 리뷰어, 닉네임, 아이디, 사용자",
    ),
    Field(
        "product",
        "product name, product title, prod name, goods name, item name, 상품명, 제품명, 상품 이름",
        "product, item, 상품, 제품",
    ),
    Field(
        "listing_id",
        "goods no, goods number, product no, asin, 상품 번호, 상품 코드",
        "product id, item id, 상품 ID, product",
    ),
    Field("url", "product url, product link, 상품 URL, 상품 링크, 상품 주소, 제품 URL", "url, link, 링크"),
    Field("shop", "쇼핑몰, 판매처", "source, site, platform, 플랫폼, 채널"),
    Field("brand", "brand name, 브랜드, 브랜드명"),
    Field("category", "카테고리", "categories, 분류"),
    Field("price", "가격, 판매가", "sale price, 정가"),
    Field("option", "variant, item option, 구매 상품명, option name, 옵션, 옵션명, 구매 옵션, 상품 옵션"),
    Field("helpful_count", "helpful votes, help count, 리뷰 도움 수, 도움 수, 도움돼요, 추천 수"),
    Field(
        "is_sponsored",
        "sponsored, free trial, vine, ico_oyGroup, 체험단, 체험단 여부, 협찬, 협찬 여부",
        "is trial",
    ),
    Field("review_type", "gdasSctCd"),
    Field("is_top_reviewer", "top reviewer, 탑리뷰어"),
    Field("traits", "user keywords, 피부 정보"),
    Field("skin_type", "skin type raw, 피부 타입"),
    Field("skin_tone", "skin tone raw, 피부 톤"),
    Field("skin_concerns", "skin trouble, skin trouble raw, 피부 고민"),
    Field("age", "나이, 연령, 연령대"),
    Field("gender", "sex, 성별"),
)

# A layout's name is its shop.
LAYOUTS = (
    # Browser scrapers name each column after the page's CSS class.
    Layout(
        "oliveyoung",
        ("txt_inner",),
        {"reviewer": "id", "helpful_count": "num", "is_top_reviewer": "top", "title": "txt_oneline"}
        | {"traits": "tag", "skin_tone": "tag 2", "skin_concerns": "tag 3", "more_traits": "tag 4"},
    ),
    Layout("oliveyoung", ("gdasSeq",), {"reviewer": "reviewerMbrNo"}),
    Layout("smartstore", ("리뷰글번호", "리뷰상세내용"), {}),
)
TRAIT_FIELDS = ("skin_type", "traits", "skin_tone", "skin_concerns", "more_traits")


def _headerless(rows: list[list[str]]) -> list[str] | None:
    """A common Coupang export. Most rows must fit, so that a few bad ones do not hide it."""
    if rows and sum(map(_is_coupang_row, rows)) > 0.6 * len(rows):
        return ["rating", "date", "seller", "text", "helpful_count"]
    return None


def _is_coupang_row(cells: list[str]) -> bool:
    if len(cells) < 5 or any(cells[5:]) or not re.fullmatch(r"[\d,.\s]*", cells[4]):
        return False
    try:
        return bool(parse_rating(cells[0]) and parse_moment(cells[1], order="dmy")) and len(cells[2]) < 60
    except InputError:
        return False


SCHEMA = Schema(
    (*FIELDS, Field("more_traits")),
    needs=["text|rating|product+reviewer|listing_id+reviewer|product+url|product+listing_id|product+brand"],
    layouts=LAYOUTS,
    headerless=_headerless,
    prose_length=10,
)
