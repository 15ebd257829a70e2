"""Records of Naver Blog."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal, TypedDict


class PostImage(TypedDict):
    """An image that may carry a disclosure: one near either end, or any hosted outside Naver."""

    url: str
    place: Literal["start", "middle", "end"]
    is_sticker: bool
    text_offset: int


class ExportedVerdict(TypedDict):
    """A verdict as `export` worded it, in either language."""

    sponsorship: str
    evidence: str | None
    reason: str | None


@dataclass(slots=True, kw_only=True)
class Blogger:
    blog_id: str
    blog_no: str | None = None
    nickname: str | None = None
    blog_name: str | None = None
    category: str | None = None
    neighbor_count: int | None = None
    total_visitors: int | None = None
    mean_daily_visitors: float | None = None
    is_counter_hidden: bool | None = None
    state: Literal["live", "private", "gone"] | None = None
    post_list_read_at: datetime | None = None
    observed_at: datetime | None = None


@dataclass(slots=True, kw_only=True)
class VisitorReading:
    """The visitors of one finished day."""

    blog_id: str
    day: date
    visitors: int
    observed_at: datetime | None = None


@dataclass(slots=True, kw_only=True)
class Post:
    """A post, or as much of one as a source shows. An excerpt is never its `text`."""

    blog_id: str
    log_no: str
    title: str | None = None
    text: str | None = None
    posted_at: datetime | None = None
    image_count: int | None = None
    sticker_count: int | None = None
    gif_count: int | None = None
    video_count: int | None = None
    paragraph_count: int | None = None
    map_count: int | None = None
    comment_count: int | None = None
    like_count: int | None = None
    tags: list[str] | None = None
    links: list[str] | None = None
    images: list[PostImage] | None = None
    claims_own_purchase: bool | None = None
    ad_mark: str | None = None
    exported_verdict: ExportedVerdict | None = None
    state: Literal["live", "private", "gone"] | None = None
    page_read_at: datetime | None = None
    comments_read_at: datetime | None = None
    comment_count_when_read: int | None = None
    observed_at: datetime | None = None


@dataclass(slots=True, kw_only=True)
class SearchHit:
    """A search for a product found this post. That does not prove that the post is about it."""

    product: str
    blog_id: str
    log_no: str
    position: int | None = None
    is_drawn: bool | None = None
    observed_at: datetime | None = None


@dataclass(slots=True, kw_only=True)
class Comment:
    """A comment. Hand over all of a post's comments together: repeated texts are numbered on the way in."""

    blog_id: str
    log_no: str
    text: str
    position: int | None = None
    author_id: str | None = None
    is_owner: bool | None = None
    is_reply: bool | None = None
    written_at: datetime | None = None
    observed_at: datetime | None = None


@dataclass(slots=True, kw_only=True)
class CorrectedLabels:
    """A person's labels for a comment, from an export."""

    comment_id: str
    is_real: bool | None
    is_positive: bool | None


@dataclass(slots=True, kw_only=True)
class CommentReading:
    """All of a post's comments were read. One that was last seen before `began_at` is no longer there."""

    blog_id: str
    log_no: str
    day: date
    began_at: datetime
    first_written_at: datetime | None = None
    unordered_count: int | None = None
    observed_at: datetime | None = None


@dataclass(slots=True, kw_only=True)
class Image:
    """A candidate image's bytes, or the outcome that explains why there are none."""

    url: str
    outcome: str
    content: bytes | None = None
    observed_at: datetime | None = None
