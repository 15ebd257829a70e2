"""Results of the searches: the official API, the mobile search, and the blog tab of the search page."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from crawlers.engine.replies import Reply, Unread, not_understood
from crawlers.korean_time import SEOUL
from crawlers.naver_blog.addresses import BlogAddress, post_address
from crawlers.naver_blog.fields import count_of, from_epoch, initial_state, loose_json, plain
from crawlers.naver_blog.post_page import shown_date
from crawlers.notes import Note
from crawlers.records.blog import Blogger, Post
from crawlers.records.crawl import Outcome

CARD = "[data-template-id=ugcItem]"
NO_RESULT = ".api_noresult_wrap"


@dataclass(slots=True)
class Found:
    """What a result shows of a post and its blog. Its excerpt is left out."""

    post: Post
    blogger: Blogger


@dataclass(slots=True)
class Results:
    found: list[Found]
    row_count: int
    """Before advertisements and other platforms' posts were dropped: this tells whether the page was full."""
    phrase: str | None = None
    is_by_date: bool = False


def parse_api_search(reply: Reply) -> Results:
    answer = loose_json(reply)
    if error := answer.get("error") or (answer if "errorCode" in answer else None):
        message = error.get("errorMessage") or error.get("message")
        raise Unread(
            Outcome.FAILED, Note("collecting.search.api_error", number=error.get("errorCode"), text=message)
        )
    found = [
        _found(
            address,
            {"title": plain(item["title"]), "posted_at": _day(item.get("postdate"))},
            {"blog_name": plain(item.get("bloggername"))},
        )
        for item in answer["items"]
        if (address := post_address(item["link"]))
    ]
    return Results(found, len(answer["items"]))


def parse_mobile_search(reply: Reply) -> Results:
    """The JSON reply, or the page that embeds the first one. The section search has the same rows."""
    if reply.text.lstrip().startswith("<"):
        result = initial_state(reply)["search"]["postList"]["data"]
    else:
        result = loose_json(reply)["result"]
    if result.get("isBlockedByBifrostShield") or (result.get("queryControlInfo") or {}).get("isForbidden"):
        raise Unread(Outcome.HIDDEN, Note("collecting.search.restricted"))
    key = next((key for key in ("list", "items", "searchList") if key in result), "list")
    found = []
    for row in result[key]:
        blog_id = row.get("blogId") or row["domainIdOrBlogId"]
        if address := post_address(f"blog.naver.com/{blog_id}/{row['logNo']}"):
            post = {
                "title": plain(row["title"]),
                "posted_at": None if row.get("isThisDayPost") else from_epoch(row.get("addDate")),
                "comment_count": count_of(row.get("commentCount")),
                "like_count": count_of(row.get("sympathyCount")),
                "claims_own_purchase": row.get("isBuyWithMyOwnMoney"),
            }
            blogger = {
                "blog_no": str(row["blogNo"]) if row.get("blogNo") else None,
                "nickname": plain(row.get("nickname") or row.get("nickName")),
                "blog_name": plain(row.get("blogName")),
            }
            found.append(_found(address, post, blogger))
    if result[key] and not found:
        raise not_understood(Note("collecting.search.no_posts"))
    return Results(found, len(result[key]), result.get("keyword"))


def parse_blog_tab(reply: Reply) -> Results:
    """Only cards count: the page links to other posts too, and an advertisement's card leads elsewhere."""
    tree = LexborHTMLParser(reply.text)
    cards = tree.css(CARD)
    if not cards and not tree.css_first(NO_RESULT):
        raise not_understood(Note("collecting.search.blank"))
    found = []
    headlines = [(card, line) for card in cards if (line := card.css_first(".sds-comps-text-type-headline1"))]
    if cards and not headlines:
        raise not_understood(Note("collecting.search.no_titles"))
    for card, headline in headlines:
        if address := post_address((headline.parent.attrs.get("href") if headline.parent else "") or ""):
            name = card.css_first(".sds-comps-profile-info-title-text")
            posted_at = shown_date(card, ".sds-comps-profile-info-subtext", reply.shown_at)
            post = {"title": " ".join(headline.text().split()), "posted_at": posted_at}
            found.append(_found(address, post, {"blog_name": plain(name.text()) if name else None}))
    box = tree.css_first("#nx_query")
    is_by_date = any(chosen.text(strip=True) == "최신순" for chosen in tree.css("a[aria-selected=true]"))
    return Results(found, len(cards), box.attrs.get("value") if box else None, is_by_date)


def _found(address: BlogAddress, post: dict[str, Any], blogger: dict[str, Any]) -> Found:
    return Found(
        Post(blog_id=address.blog_id, log_no=address.log_no or "", **post),
        Blogger(blog_id=address.blog_id, **blogger),
    )


def _day(text: str | None) -> datetime | None:
    return datetime.strptime(text, "%Y%m%d").replace(tzinfo=SEOUL) if text else None
