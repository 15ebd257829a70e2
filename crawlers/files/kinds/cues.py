"""What the cells of a column look like, and the cues that several kinds of file share."""

import re
from collections.abc import Callable
from statistics import median

from crawlers.errors import InputError
from crawlers.files.tables.guessing import Cue, Shape
from crawlers.naver_blog.addresses import parse_address, post_address
from crawlers.values import parse_count, parse_moment, parse_rating

_SENTENCE_END = re.compile(r"[가-힣a-z][.!?~]+\s*\S|[요다죠][ \n]|\n")
_WORDED_RATING = re.compile("[★⭐]|만점|out of|stars?|width")


def mostly(test: Callable[[str], object]) -> Shape:
    """A few stray cells do not change what a column is."""

    def passes(cell: str) -> bool:
        try:
            return (found := test(cell)) is not None and found is not False
        except InputError:
            return False

    return lambda cells: sum(map(passes, cells)) > 0.6 * len(cells)


def _is_words(cell: str) -> bool:
    return not cell.startswith(("http", "{", "[{", "<!", "<div", "<html")) and any(
        map(str.isalpha, cell[:99])
    )


def is_post_address(cell: str) -> bool:
    """And not a text that links to a post."""
    return "blog" in cell[:200].lower() and cell.count(" ") < 3 and post_address(cell) is not None


def is_sentence(cell: str) -> bool:
    return " " in cell and _is_words(cell) and not DATES([cell])


def prose(length: int) -> Shape:
    """Texts that differ from row to row, and are either this long or made of several sentences."""

    def is_prose(cells: list[str]) -> bool:
        texts = {cell for cell in cells if is_sentence(cell)}
        if len(texts) * 2 <= len(cells):
            return False
        are_sentences = mostly(lambda text: len(text) * 4 >= length and _SENTENCE_END.search(text))
        return median(map(len, texts)) >= length or are_sentences(list(texts))

    return is_prose


POST_ADDRESSES = mostly(is_post_address)
BLOG_ADDRESSES = mostly(
    lambda cell: "blog.naver.com" in cell and cell.count(" ") < 3 and not parse_address(cell).log_no
)
COUNTS = mostly(parse_count)
DATES = mostly(lambda cell: cell.endswith(" 전") or parse_moment(cell, order="ymd"))
WRITTEN_DATES = mostly(lambda cell: not cell.isdigit() and parse_moment(cell, order="ymd"))
WORDS = mostly(_is_words)
LINES = mostly(lambda cell: _is_words(cell) and len(cell) <= 200 and "\n" not in cell)
NAMES = mostly(lambda cell: _is_words(cell) and len(cell) <= 40)
RATINGS = mostly(parse_rating)
WORDED_RATINGS = mostly(lambda cell: _WORDED_RATING.search(cell) and parse_rating(cell))

DERIVED = (
    "avg, average, mean, ratio, rate\\b, rank, max, min\\b, per\\b, has\\b, is\\b, 평균, 율, 률, 순위, 여부"
)
_COLLECTING = "crawl, collect, scrap, fetch, retriev, 수집, 크롤, 추출"
_NOT_THE_TEXT = (
    "title, subject, headline, name, desc, summar, snippet, excerpt, preview, addr, memo, note, remark, "
    "answer, repl, response, option, tag, keyword, html, ocr, translat, "
    "제목, 이름, 명$, 설명, 소개, 요약, 미리, 주소, 배송, 메모, 비고, 답변, 답글, 옵션, "
    "태그, 키워드, 번역, 관련"
)

ADDRESS = Cue("", POST_ADDRESSES, is_plain=POST_ADDRESSES, meaning=post_address)
COLLECTED = Cue(_COLLECTING, DATES)
TITLE = Cue(
    "title, subject, headline, 제목, 타이틀", LINES, "blog\\b(?! post), product, item, 블로그 ?제, 상품"
)
WRITTEN = Cue(
    "post, publish, writ, creat, reg, upload, review, date, 작성, 게시, 등록, 발행, 올린, 쓴, 날짜",
    DATES,
    f"{_COLLECTING}, updat, modif, edit, order, purchas, visit, due, deadline, join, birth, start, end\\b, "
    "repl, 수정, 주문, 구매, 결제, 방문, 마감, 가입, 시작, 종료, 답글, 답변",
)


def is_data(cells: list[str]) -> bool:
    """No header is a post's address, a date or a paragraph."""
    return any(len(cell) > 60 or is_post_address(cell) or WRITTEN_DATES([cell]) for cell in cells if cell)


def text_cue(length: int, against: str = "") -> Cue:
    """The only long text is the text, unless its header says that it is a summary or a memo."""
    words = "text, txt, body, content, 본문, 내용, 원문"
    return Cue(words, WORDS, f"{_NOT_THE_TEXT}, type, lang, 유형, 종류, {against}", prose(length))


def count_cue(words: str) -> Cue:
    against = (
        "id\\b, no\\b, author, blogger, user, blog\\b, width, height, size, len, 번호, 블로거, 길이, 누적"
    )
    return Cue(words, COUNTS, f"{DERIVED}, {against}")
