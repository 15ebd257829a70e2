"""The columns of review exports, and of the product tables that go with them."""

import re

from crawlers.errors import InputError
from crawlers.files.kinds import cues
from crawlers.files.kinds.declaration import OBSERVED_AT
from crawlers.files.tables.columns import (
    DATE_WORDS,
    TEXT_WORDS,
    TIME_WORDS,
    WRITING_WORDS,
    Field,
    Layout,
    Schema,
    joined,
)
from crawlers.files.tables.guessing import Cue
from crawlers.values import parse_moment, parse_rating

_REVIEW = "review, rd, 리뷰, 후기, 구매평, 상품평, 상품 후기, 구매 후기, 사용 후기, 상품 리뷰"
_REVIEWING = f"{_REVIEW}, {WRITING_WORDS}, reviewed, rd write, 리뷰 작성, 리뷰 등록, 후기 작성"
_PERSON = (
    "reviewer, user, author, writer, customer, member, buyer, 작성자, 구매자, 사용자, 회원, 고객, 리뷰어"
)
_PRODUCT = "product, prod, goods, item, rd item, 상품, 제품"
_NAME = "name, nm, 명, 이름"
_TRIAL = re.compile(
    r"(?:올영|올리브영|쿠팡|무료)?(?:체험단?|협찬|서포터즈|(?:무상|무료|제품)제공)(?:리뷰|후기)?|vine.*|sponsored|(?:free)?trial"
)
_BOUGHT = re.compile(
    r"(?:일반|내돈내산|(?:실|직접)?구매자?|비체험단|비협찬)(?:리뷰|후기|구매)?|해당없음|(?:verified)?purchased?|bought"
)
LONGEST_LABEL = 20

FIELDS = (
    OBSERVED_AT,
    Field(
        "text",
        joined(_REVIEW, TEXT_WORDS)
        + f"{_REVIEW}, reviews, body, content, contents, 내용, 본문, txt_inner, gdasCont, 리뷰 상세 내용",
        "comment, document",
    ),
    Field("title", joined(f"{_REVIEW},", "title, headline, 제목, 헤드라인"), "summary"),
    Field(
        "rating",
        joined(f"{_REVIEW}, user, 구매자, 고객", "rating, score, star, stars, 별점, 평점, 점수")
        + "star, stars, star rating, gdasScrVal, 별점",
        "rating, ratings, score, overall, point, 평점, 점수",
    ),
    Field(
        "written_at",
        joined(_REVIEWING, DATE_WORDS) + "dispRegDate",
        joined(_REVIEWING, TIME_WORDS) + "date, time, datetime, timestamp, unixReviewTime, 날짜, 일자",
    ),
    Field("review_id", "review no, gdasSeq, 리뷰 ID, 리뷰 번호, 리뷰 글 번호"),
    Field("parent_review_id", "관련 리뷰 글 번호"),
    Field(
        "reviewer",
        joined(f"{_PERSON}, 구매", "id, 아이디"),
        joined(_PERSON, f"{_NAME}, nickname, 닉네임")
        + "reviewer, user, author, writer, nickname, maskedWriterId, mbrNickNm, rd writer, "
        "작성자, 리뷰 작성자, 등록자, 구매자, 리뷰어, 닉네임, 아이디, 사용자",
    ),
    Field("product", joined(_PRODUCT, _NAME) + "product title", "product, item, 상품, 제품"),
    Field(
        "listing_id",
        "goods no, goods number, product no, asin, 상품 번호, 상품 코드",
        "product id, item id, 상품 ID, product",
    ),
    Field("url", "product url, product link, 상품 URL, 상품 링크, 상품 주소, 제품 URL", "url, link, 링크"),
    Field("shop", "쇼핑몰, 판매처", "source, site, platform, 플랫폼, 채널"),
    Field("brand", "brand name, 브랜드, 브랜드명"),
    Field("category", "product category, 카테고리", "categories, 분류"),
    Field("price", "가격, 판매가", "sale price, 정가"),
    Field("option", "variant, item option, 구매 상품명, option name, 옵션, 옵션명, 구매 옵션, 상품 옵션"),
    Field(
        "helpful_count", "helpful vote, helpful votes, help count, 리뷰 도움 수, 도움 수, 도움돼요, 추천 수"
    ),
    Field(
        "is_sponsored",
        "sponsored, free trial, vine, ico_oyGroup, 체험단, 체험단 여부, 협찬, 협찬 여부",
        "is trial",
    ),
    Field("review_type", "gdasSctCd, 리뷰 구분, 리뷰 유형, 리뷰 종류, 리뷰 타입"),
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
    # Our own export names each row's shop.
    Layout(
        "",
        ("is_reviewer_masked", "reviewer_name"),
        {name: name for name in ("reviewer", "reviewer_name", "is_reviewer_masked", "reviewer_traits")}
        | {
            name: f"reviewer_traits.{name}"
            for name in ("skin_type", "skin_tone", "skin_concerns", "age", "gender")
        },
        is_ours=True,
    ),
)
TRAIT_FIELDS = ("skin_type", "traits", "skin_tone", "skin_concerns", "more_traits")


def _headerless(rows: list[list[str]]) -> list[str] | None:
    """A common Coupang export. Most rows must fit, so that a few bad ones do not hide it."""
    if rows and sum(map(_is_coupang_row, rows)) > 0.6 * len(rows):
        return ["rating", "date", "seller", "text", "helpful votes"]
    return None


def _is_coupang_row(cells: list[str]) -> bool:
    if len(cells) < 5 or any(cells[5:]) or not re.fullmatch(r"[\d,.\s]*", cells[4]):
        return False
    try:
        return bool(parse_rating(cells[0]) and parse_moment(cells[1], order="dmy")) and len(cells[2]) < 60
    except InputError:
        return False


def trial_label(cell: str) -> bool | None:
    """Whether a cell such as 체험단 or 일반 구매 marks a free trial. None where it says neither."""
    label = re.sub(r"[\W_]", "", cell.lower())
    return True if _TRIAL.fullmatch(label) else False if _BOUGHT.fullmatch(label) else None


def _labels_a_trial(cells: list[str]) -> bool:
    return max(map(len, cells)) <= LONGEST_LABEL and any(map(trial_label, cells))


def _are_review_types(cells: list[str]) -> bool:
    """A sorted file may have no trial among its first rows."""
    return _labels_a_trial(cells) or cues.mostly(lambda cell: trial_label(cell) is not None)(cells)


CUES = {
    "text": cues.text_cue(20, "product, item, goods"),
    "title": cues.TITLE,
    "rating": Cue(
        "rating, star, score, grade, 별점, 평점, 점수, 만족도",
        cues.RATINGS,
        f"{cues.DERIVED}, product, item, shop, store, seller, count, cnt, sentiment, help, deliver, "
        "상품, 제품, 가게, 매장, 판매자, 배송, 개수, 감성",
        cues.WORDED_RATINGS,
    ),
    "written_at": cues.WRITTEN,
    "observed_at": cues.COLLECTED,
    "review_type": Cue(
        "type, kind, 구분, 유형, 종류, 타입",
        _are_review_types,
        "ship, deliver, member, pay, 배송, 회원, 결제",
        _labels_a_trial,
    ),
    "helpful_count": cues.count_cue("helpful, useful, 도움"),
}
SCHEMA = Schema(
    (*FIELDS, Field("more_traits")),
    needs=["text|rating|product+reviewer|listing_id+reviewer|product+url|product+listing_id|product+brand"],
    layouts=LAYOUTS,
    headerless=_headerless,
    prose_length=10,
    cues=CUES,
    is_data=cues.is_data,
    forgives=True,
)
