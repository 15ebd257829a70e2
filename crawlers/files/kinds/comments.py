"""Comments, one a row."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from crawlers.errors import InputError
from crawlers.files.kinds import cues
from crawlers.files.kinds.comment_readings import whole_readings
from crawlers.files.kinds.declaration import OBSERVED_AT, Kind, Source
from crawlers.files.kinds.post_columns import ADDRESS_FIELDS, ADDRESS_NEED
from crawlers.files.kinds.posts import midday, read_address
from crawlers.files.tables.columns import (
    DATE_WORDS,
    TEXT_WORDS,
    TIME_WORDS,
    WRITING_WORDS,
    Field,
    Layout,
    Schema,
    field_words,
    joined,
)
from crawlers.files.tables.guessing import Cue
from crawlers.files.tables.rows import Row, is_contact
from crawlers.naver_blog.addresses import parse_address
from crawlers.records.blog import Comment, CorrectedLabels

_COMMENTING = f"{WRITING_WORDS}, comment, commented, 댓글, 댓글 작성, 댓글 등록"
FIELDS = (
    *ADDRESS_FIELDS,
    OBSERVED_AT,
    Field(
        "text",
        joined("comment, 댓글", TEXT_WORDS) + "comment, 댓글",
        "comments, reply, message, content, contents, body, 내용",
    ),
    Field("position", "순서, 댓글 순서"),
    Field("author_id", joined("commenter, writer, 작성자, 댓글 작성자", "id, 아이디")),
    Field("is_owner", "is author, is blogger, is blog owner, 주인 여부, 블로거 여부"),
    Field("is_reply", "답글 여부, 대댓글 여부"),
    Field(
        "written_at",
        joined(_COMMENTING, DATE_WORDS),
        joined(_COMMENTING, TIME_WORDS) + "date, 날짜",
    ),
)
CUES = {
    "url": cues.ADDRESS,
    "text": cues.text_cue(20, "post, article, 포스, 게시"),
    "written_at": cues.WRITTEN,
    "observed_at": cues.COLLECTED,
    "author_id": Cue("author, writer, commenter, user, profile, 작성자, 댓글, 프로필", cues.BLOG_ADDRESSES),
}
_EXPORTED = ("comment_id", "is_real", "is_positive", "is_corrected")
SCHEMA = Schema(
    FIELDS,
    needs=[ADDRESS_NEED, "text"],
    layouts=[Layout("our export", _EXPORTED[:3], {name: name for name in _EXPORTED}, is_ours=True)],
    cues=CUES,
    is_data=cues.is_data,
    forgives=True,
)


def read_comment(row: Row, source: Source) -> list[Any]:
    blog_id, log_no = _post(row, source)
    seen = source.observed_at(row)
    if not (texts := row.texts("text")):
        raise InputError("files.row.empty_field", field=field_words("text"))
    post: dict[str, Any] = {"blog_id": blog_id, "log_no": log_no, "observed_at": seen}
    author = _author(row)
    if len(texts) > 1 and not author:
        return [Comment(text=text, position=place, **post) for place, text in enumerate(texts)]
    is_owner = row.flag("is_owner")
    comment = Comment(
        text="\n".join(texts),
        position=row.count("position"),
        author_id=author,
        is_owner=author == blog_id if is_owner is None and author else is_owner,
        is_reply=row.flag("is_reply"),
        written_at=row.moment("written_at", midday(seen)),
        **post,
    )
    if row.flag("is_corrected") and (comment_id := row.name("comment_id")):
        labels = {name: row.flag(name) for name in ("is_real", "is_positive")}
        return [comment, CorrectedLabels(comment_id=comment_id, **labels)]
    return [comment]


def _post(row: Row, source: Source) -> tuple[str, str]:
    if source.post is None:
        return read_address(row)
    with suppress(InputError):
        own = read_address(row)
        if own != source.post:
            source.note("files.comments.own_addresses")
        return own
    return source.post.blog_id, source.post.log_no or ""


def _author(row: Row) -> str | None:
    """The commenter's id, or the address of their blog."""
    author = row.name("author_id")
    if author and "/" in author:
        try:
            return parse_address(author).blog_id
        except InputError:
            return None
    return author.lower() if author and not is_contact(author) else None


COMMENTS = Kind(
    SCHEMA,
    read_comment,
    group=lambda comment: f"{comment.blog_id}/{comment.log_no}",
    read_group=whole_readings,
)
COMMENTS_OF_ONE_POST = replace(COMMENTS, schema=replace(SCHEMA, needs=["text"]))
