"""The columns of tables of posts."""

from crawlers.files.kinds import cues
from crawlers.files.kinds.declaration import OBSERVED_AT
from crawlers.files.tables.columns import (
    COUNT_WORDS,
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

SEARCH_API = "search API"
EXPORT = "our export"
_POST = "post, posting, article, 글, 포스트, 포스팅, 게시글, 게시물"
_POSTING = f"{_POST}, {WRITING_WORDS}, posted, publish, published, pub, add, upload, 게시, 발행, 업로드"
_ADDRESS = "url, link, 주소, 링크"


def _count(name: str, things: str, vague_headers: str = "") -> Field:
    return Field(name, joined(things, COUNT_WORDS) + joined("num, n, number of", things), vague_headers)


ADDRESS_FIELDS = (
    Field(
        "url",
        joined(f"{_POST}, review, 리뷰, 후기, 콘텐츠, 원문, 블로그 글", _ADDRESS),
        joined("blog, 블로그", _ADDRESS) + "link, 링크, 주소",
    ),
    Field("blog_id", "blogger id, 블로그 ID, 블로그 아이디, 블로거 ID, 블로거 아이디"),
    Field("log_no", "post id, post no, 글 번호, 게시글 번호, 포스트 번호, 로그 번호"),
)
ADDRESS_NEED = "url|blog_id+log_no"
COUNT_FIELDS = (
    _count("image_count", "image, images, img, photo, photos, 이미지, 사진"),
    _count("sticker_count", "sticker, stickers, 스티커"),
    _count("gif_count", "gif, gifs, 움짤"),
    _count("video_count", "video, videos, 동영상, 영상, 비디오"),
    _count("paragraph_count", "paragraph, paragraphs, 문단, 단락"),
    _count("comment_count", "comment, comments, 댓글"),
    _count("like_count", "like, likes, sympathy, 공감, 좋아요", "like, likes, sympathy, 공감, 좋아요"),
)
# Under these headers stands either a count or a list of addresses.
PLURALS = {
    "image_count": Field("images", "photos, 이미지, 사진"),
    "sticker_count": Field("stickers", "스티커"),
    "gif_count": Field("gifs"),
    "video_count": Field("videos", "동영상, 영상"),
}
FIELDS = (
    *ADDRESS_FIELDS,
    *COUNT_FIELDS,
    *PLURALS.values(),
    OBSERVED_AT,
    Field(
        "product",
        "product name, 제품, 제품명, 상품, 상품명",
        "keyword, search keyword, query, search query, search term, 키워드, 검색어, 검색 키워드",
    ),
    Field("title", joined(_POST, "title, 제목") + "제목", "blog title, 블로그 제목"),
    Field("text", joined(f"{_POST}, blog, 블로그, 본문, full,", TEXT_WORDS) + "post"),
    Field(
        "posted_at",
        joined(_POSTING, DATE_WORDS),
        joined(_POSTING, TIME_WORDS) + "date, datetime, published, 날짜, 일자",
    ),
    Field("ad_mark", "AD"),
    Field("tags", "hashtags, 태그, 해시태그"),
    Field("comments", "comment detail, comment list, 댓글, 댓글 내용, 댓글 목록"),
    Field(
        "nickname", "blogger, blogger name, 블로거, 블로거명, 닉네임", "author, writer, 작성자, 인플루언서"
    ),
    Field(
        "daily_visitors",
        joined("일, 일일, 하루, 평균, 일평균, 하루 평균", "방문자, 방문자 수, 방문 수")
        + "weekly viewer mean, avg visitors, average visitors",
        "visitors, 방문자, 방문자 수",
    ),
    _count("neighbor_count", "buddy, neighbor, neighbors, neighbour, 이웃", "neighbors, neighbours, 이웃"),
    Field("total_visitors", joined("총, 전체, 누적", "방문자, 방문자 수") + "total visit"),
    Field("blog_category", "블로그 주제, 블로그 카테고리"),
)
_PICTURES = "image, img, photo, pic, 이미지, 사진"
CUES = {
    "url": cues.ADDRESS,
    "title": cues.TITLE,
    "text": cues.text_cue(150, "comment, 댓글"),
    "posted_at": cues.WRITTEN,
    "observed_at": cues.COLLECTED,
    "like_count": cues.count_cue("like, sympath, empath, heart, reaction, 공감, 좋아요, 하트"),
    "comment_count": cues.count_cue("comment, cmt, repl, 댓글, 덧글"),
    "image_count": cues.count_cue(_PICTURES),
    "sticker_count": cues.count_cue("sticker, 스티커"),
    "video_count": cues.count_cue("video, 영상"),
    "images": Cue(
        _PICTURES, cues.mostly(lambda cell: "//" in cell or cell == "[]"), "thumb, profil, 썸네일, 프로필"
    ),
    "tags": Cue("tag, hash, 태그", cues.WORDS),
    "nickname": Cue("nick, 닉네임, 별명", cues.NAMES),
    "neighbor_count": Cue(
        "neighbo, budd, subscriber, follower, 이웃", cues.COUNTS, f"{cues.DERIVED}, mutual, 서로"
    ),
}
_EXPORTED = ("state", "sponsorship", "sponsorship_evidence", "disclosure_reason")
SCHEMA = Schema(
    FIELDS,
    needs=[ADDRESS_NEED],
    layouts=[
        Layout(SEARCH_API, ("bloggerlink", "postdate"), {}),
        Layout(
            EXPORT, ("sponsorship", "sponsorship_evidence"), {name: name for name in _EXPORTED}, is_ours=True
        ),
    ],
    prose_length=150,
    cues=CUES,
    is_data=cues.is_data,
    forgives=True,
)
