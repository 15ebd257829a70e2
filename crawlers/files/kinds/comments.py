"""Comments, one a row."""

from typing import Any

from crawlers.files.kinds.declaration import OBSERVED_AT, Kind, Source
from crawlers.files.kinds.post_columns import ADDRESS_FIELDS, ADDRESS_NEED
from crawlers.files.kinds.posts import midday, read_address
from crawlers.files.tables.columns import (
    DATE_WORDS,
    TEXT_WORDS,
    TIME_WORDS,
    WRITING_WORDS,
    Field,
    Schema,
    joined,
)
from crawlers.files.tables.rows import Row, is_contact
from crawlers.records.blog import Comment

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


def read_comment(row: Row, source: Source) -> list[Any]:
    blog_id, log_no = read_address(row)
    seen = source.observed_at(row)
    author = row.name("author_id")
    author = author.lower() if author and not is_contact(author) else None
    is_owner = row.flag("is_owner")
    comment = Comment(
        blog_id=blog_id,
        log_no=log_no,
        text=row.required("text"),
        position=row.count("position"),
        author_id=author,
        is_owner=author == blog_id if is_owner is None and author else is_owner,
        is_reply=row.flag("is_reply"),
        written_at=row.moment("written_at", midday(seen)),
        observed_at=seen,
    )
    return [comment]


COMMENTS = Kind(
    Schema(FIELDS, needs=[ADDRESS_NEED, "text"]),
    read_comment,
    group=lambda comment: f"{comment.blog_id}/{comment.log_no}",
)
