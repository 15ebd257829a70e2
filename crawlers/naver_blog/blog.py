"""What Naver says of one blog: its profile, its list of posts and its visitors."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal
from urllib.parse import unquote_plus

from selectolax.lexbor import LexborHTMLParser

from crawlers.engine.replies import Reply, Unread, not_understood
from crawlers.errors import InputError
from crawlers.korean_time import SEOUL
from crawlers.naver_blog.addresses import parse_address
from crawlers.naver_blog.fields import count_of, from_epoch, loose_json, plain
from crawlers.notes import Note
from crawlers.records.blog import Blogger, Post, VisitorReading
from crawlers.records.crawl import Outcome
from crawlers.values import parse_moment

_CLOSED_FLAGS = ("notOpen", "buddyOpen", "bothBuddyOpen", "postBlocked")


@dataclass(slots=True)
class PostList:
    posts: list[Post]
    total: int | None = None
    """Only the desktop list knows it: the mobile one always says 0."""


def parse_profile(reply: Reply, blog_id: str) -> Blogger:
    result = _result(reply)
    return Blogger(
        blog_id=blog_id,
        blog_no=str(result["blogNo"]),
        nickname=plain(result.get("nickName")),
        blog_name=plain(result.get("blogName")),
        category=plain(result.get("blogDirectoryName")),
        neighbor_count=count_of(result.get("subscriberCount")),
        total_visitors=count_of(result.get("totalVisitorCount")),
        state="live",
        observed_at=reply.received_at,
    )


def parse_landing(reply: Reply) -> str:
    """The id of the blog that a request for a blog's home was led to."""
    try:
        return parse_address(reply.url).blog_id
    except InputError:
        raise Unread(Outcome.GONE, Note("collecting.blog.missing")) from None


def parse_mobile_list(reply: Reply, blog_id: str) -> PostList:
    return PostList(
        [
            Post(
                blog_id=blog_id or row["domainIdOrBlogId"].lower(),
                log_no=str(int(row["logNo"])),
                title=plain(row.get("titleWithInspectMessage")),
                # "N years ago today" rows carry another post's date.
                posted_at=None if row.get("thisDayPostInfo") else from_epoch(row.get("addDate")),
                comment_count=count_of(row.get("commentCnt")),
                like_count=count_of(row.get("sympathyCnt")),
                claims_own_purchase=row.get("buyWithMyOwnMoney"),
                state=_state(not any(map(row.get, _CLOSED_FLAGS))),
            )
            for row in _result(reply)["items"]
        ]
    )


def parse_desktop_list(reply: Reply, blog_id: str) -> PostList:
    answer = loose_json(reply)
    if answer["resultCode"] != "S":
        raise Unread(Outcome.FAILED, Note("collecting.blog.list_refused", text=answer.get("resultMessage")))
    posts = []
    for row in answer["postList"]:
        post = Post(
            blog_id=blog_id,
            log_no=str(int(row["logNo"])),
            title=plain(unquote_plus(row["title"])),
            comment_count=(count_of(row["commentCount"]) or 0) if "commentCount" in row else None,
            state=_state(row.get("openType", "2") == "2"),
        )
        with suppress(InputError, ValueError):
            post.posted_at = parse_moment(row["addDate"], reply.shown_at)
        posts.append(post)
    return PostList(posts, count_of(answer.get("totalCount")))


def parse_visitors(reply: Reply, blog_id: str) -> list[VisitorReading]:
    """The finished days. The last of the five is today, still being counted."""
    if not reply.body.strip():
        raise Unread(Outcome.HIDDEN, Note("collecting.blog.counter_hidden"))
    days = sorted(
        (date.fromisoformat(node.attrs["id"] or ""), count_of(node.attrs["cnt"]))
        for node in LexborHTMLParser(reply.text).css("visitorcnt")
    )
    if not days:
        if re.search("<visitorcnts", reply.text):
            raise Unread(Outcome.HIDDEN, Note("collecting.blog.counter_empty"))
        raise not_understood(Note("collecting.blog.no_days"))
    if not any(visitors for _, visitors in days):
        return []  # Naver is reported to answer zeros to a crawler that it has blocked.
    today = reply.received_at.astimezone(SEOUL).date()
    return [
        VisitorReading(blog_id=blog_id, day=day, visitors=visitors, observed_at=reply.received_at)
        for day, visitors in days[:-1]
        if visitors is not None and day != today
    ]


def _state(is_public: bool) -> Literal["private"] | None:
    """A listed post is known to be live only once its page is read."""
    return None if is_public else "private"


def _result(reply: Reply) -> Any:
    if reply.status == 404:
        raise Unread(Outcome.GONE, Note("collecting.blog.missing"))
    answer = loose_json(reply)
    if answer.get("isSuccess", True):
        return answer["result"]
    code = answer["error"]["code"]
    if code in ("not_exist_blog", "blog_id_invalidate"):
        raise Unread(Outcome.GONE, Note("collecting.blog.missing"))
    raise not_understood(Note("collecting.blog.error", fault=code))
