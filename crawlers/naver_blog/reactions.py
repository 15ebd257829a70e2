"""Readers' comments and likes."""

from dataclasses import dataclass, replace
from datetime import datetime
from html import unescape
from typing import Any

from crawlers.engine.replies import Reply, not_understood
from crawlers.korean_time import SEOUL
from crawlers.naver_blog.fields import count_of, loose_json
from crawlers.notes import Note
from crawlers.records.blog import Comment, CommentReading

_HIDING_FLAGS = ("secret", "deleted", "blind")


@dataclass(slots=True)
class CommentPage:
    comments: dict[str, Comment | None]
    """By Naver's number, in order. None stands for a comment whose text is hidden."""
    page_count: int


def parse_comments(reply: Reply, blog_id: str, log_no: str) -> CommentPage:
    """Replies may be nested under their comment, listed after it, or both."""
    answer = loose_json(reply)
    if not answer["success"]:
        raise not_understood(Note("collecting.blog.comments_error", number=answer.get("code")))
    result = answer["result"]
    comments = {
        str(row["commentNo"]): _comment(row, row is not parent, blog_id, log_no, reply.received_at)
        for parent in result["commentList"]
        for row in (parent, *(parent.get("replyList") or ()))
    }
    return CommentPage(comments, count_of((result.get("pageModel") or {}).get("totalPages")) or 1)


def in_order(comments: dict[str, Comment | None]) -> list[Comment]:
    return [replace(each, position=place) for place, each in enumerate(comments.values(), 1) if each]


def whole_reading(blog_id: str, log_no: str, comments: list[Comment], now: datetime) -> CommentReading:
    began_at = min((each.observed_at or now for each in comments), default=now)
    day = began_at.astimezone(SEOUL).date()
    return CommentReading(blog_id=blog_id, log_no=log_no, day=day, began_at=began_at, observed_at=now)


def parse_likes(reply: Reply) -> int:
    """All six reactions together."""
    return sum(count_of(each["count"]) or 0 for each in loose_json(reply)["contents"][0]["reactions"])


def _comment(row: Any, is_nested: bool, blog_id: str, log_no: str, now: datetime) -> Comment | None:
    if any(map(row.get, _HIDING_FLAGS)) or not (text := _text(row["contents"] or "")):
        return None
    author = (row.get("profileUserId") or "").lower() or None
    written_at = datetime.fromisoformat(row["regTime"]) if row.get("regTime") else None
    return Comment(
        blog_id=blog_id,
        log_no=log_no,
        text=text,
        author_id=author,
        is_owner=author == blog_id,
        is_reply=is_nested or int(row.get("replyLevel") or 1) > 1,
        written_at=written_at if written_at and written_at.tzinfo else None,
        observed_at=now,
    )


def _text(fragment: str) -> str:
    if "<" not in fragment:
        return unescape(fragment).strip()
    from bs4 import BeautifulSoup

    soup = BeautifulSoup(fragment, "html.parser")
    for line_break in soup.find_all("br"):
        line_break.replace_with("\n")
    return soup.get_text().strip()
