"""Positions as flat rows, for commands and workbooks. Every row names its phrase and route."""

from datetime import date
from typing import TypedDict

from crawlers.naver_blog.addresses import BlogAddress
from ipsomun.market.positions.overview import Period
from ipsomun.messages.wording import Wording


class _OfSearch(TypedDict):
    phrase: str
    route: str


class TopLine(_OfSearch):
    day: date
    position: int
    blog_id: str
    log_no: str
    nickname: str | None
    title: str | None
    brand: str | None
    side: str
    campaign: str | None
    url: str


class ShareLine(_OfSearch):
    since: date
    day: date
    brand: str | None
    side: str
    share: float
    places: int
    all_places: int
    latest_places: int
    post_count: int
    urls: list[str]


class HiredLine(_OfSearch):
    day: date
    position: int | None
    """None: not among `result_count`. A day that was not read has no row."""
    result_count: int
    campaign: str
    blog_id: str
    log_no: str
    nickname: str | None
    title: str | None
    url: str


def top_lines(period: Period, t: Wording | None = None) -> list[TopLine]:
    """The newest day first. With `t`, codes are put into its words."""
    return [
        TopLine(
            **_of_search(period, t),
            day=day,
            position=position,
            blog_id=post.blog_id,
            log_no=post.log_no,
            nickname=post.nickname,
            title=post.title,
            brand=post.holder.brand,
            side=_side(post.holder.side, t),
            campaign=post.campaign,
            url=BlogAddress(*post.key).url,
        )
        for places in reversed(period.top.values())
        for day, position, post in places
    ]


def share_lines(period: Period, t: Wording | None = None) -> list[ShareLine]:
    return [
        ShareLine(
            **_of_search(period, t),
            since=period.since,
            day=period.day,
            brand=share.holder.brand,
            side=_side(share.holder.side, t),
            share=share.share,
            places=share.places,
            all_places=share.all_places,
            latest_places=share.latest_places,
            post_count=len(share.stays),
            urls=[BlogAddress(*stay.post.key).url for stay in share.stays],
        )
        for share in period.shares
    ]


def hired_lines(period: Period) -> list[HiredLine]:
    return [
        HiredLine(
            **_of_search(period, None),
            day=spot.day,
            position=spot.position,
            result_count=spot.result_count,
            campaign=track.post.campaign,
            blog_id=track.post.blog_id,
            log_no=track.post.log_no,
            nickname=track.post.nickname,
            title=track.post.title,
            url=BlogAddress(*track.post.key).url,
        )
        for track in period.tracks
        for spot in track.spots
    ]


def _of_search(period: Period, t: Wording | None) -> _OfSearch:
    search = period.search
    return {"phrase": search.phrase, "route": t(search.route_text) if t else search.route}


def _side(side: str, t: Wording | None) -> str:
    return t.term("positions.side", side) if t else side
