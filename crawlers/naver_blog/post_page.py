"""A post's page, mobile or desktop, in SmartEditor 2, 3 or ONE."""

import json
import re
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from crawlers.engine.replies import Reply, Unread, not_understood
from crawlers.errors import InputError
from crawlers.naver_blog.addresses import BlogAddress, parse_address
from crawlers.naver_blog.fields import count_of, from_epoch, plain
from crawlers.naver_blog.post_body import read_components, read_free_form
from crawlers.notes import Note
from crawlers.records.blog import Blogger, Post
from crawlers.records.crawl import Outcome
from crawlers.values import parse_moment

Scope = LexborHTMLParser | LexborNode

_TITLES = ".se-title-text, .se_title, h3.tit_h3, span.itemSubjectBoldfont"
_DATES = ".blog_date, .se_publishDate, .se_date, ._postAddDate"
_GONE = re.compile(r"삭제되었거나|errorType=noPost|존재하지 않는 (?:게시물|포스트|블로그)")
_PRIVATE = re.compile(r"비공개 ?(?:글|게시물|포스트|블로그) ?입니다|fromClosedPost=true|이웃에게만 공개")
_VALUE = re.compile(r"""\s*=\s*(?:'([^'\n]*)'|"((?:[^"\\\n]|\\.)*)")""")
_SCRIPT_DATE = re.compile(r"viewDate, '(\d{13})'")
_NEIGHBOURS = re.compile(r'subscriberCount\\?"\s*:\s*(\d{1,9})\b')
SHORTEST_SUMMARY = 20
_POST_VIEW = re.compile(r"post-view(\d+)")


class PostPage(NamedTuple):
    post: Post
    blogger: Blogger


def parse_post(reply: Reply) -> PostPage:
    """Raises `Unread`: gone, hidden (private), or not understood."""
    if pages := parse_posts(reply, LexborHTMLParser(reply.text)):
        return pages[0]
    raise why_no_post(reply)


def why_no_post(reply: Reply) -> Unread:
    """Ask only once no body was found: live posts hold unrelated alerts."""
    if _PRIVATE.search(reply.text):
        return Unread(Outcome.HIDDEN, Note("collecting.blog.private"))
    if reply.status in (404, 410) or _GONE.search(reply.text):
        return Unread(Outcome.GONE, Note("collecting.blog.deleted"))
    if "mainFrame" in reply.text:
        return not_understood(Note("collecting.blog.only_frame"))
    return not_understood(Note("collecting.blog.no_body"))


def parse_posts(reply: Reply, tree: LexborHTMLParser) -> list[PostPage]:
    """Every post that the page shows in full. Ids that a fragment does not give are empty."""
    metas = {
        meta.attrs.get("property"): meta.attrs.get("content")
        for meta in (tree.head.css("meta[property]") if tree.head else ())
    }
    holder = tree.css_first("#_post_property")
    properties = holder.attributes if holder else {}
    own = _own_address(reply, tree, metas.get("og:url") or properties.get("uri"))
    tables = tree.css('table[id^="printPost"]') if not own.log_no else []
    scopes: list[Scope] = [*tables] or [tree]
    pages = []
    for scope in scopes:
        body, is_free_form = _find_body(scope)
        if body is None:
            continue
        post = Post(
            blog_id=own.blog_id,
            log_no=own.log_no or shown_log_no(scope),
            title=shown_title(scope) or plain(metas.get("og:title")),
            posted_at=from_epoch(properties.get("adddate")) or _desktop_date(reply, scope),
            comment_count=count_of(properties.get("commentcount")) if holder else _shown_comments(scope),
            tags=_tags(reply.text, scope, is_mobile=holder is not None),
            state="live",
            page_read_at=reply.received_at,
            observed_at=reply.received_at,
        )
        if holder and (claim := script_value(reply.text, "isBuyWithMyOwnMoneyPost")):
            post.claims_own_purchase = claim == "true"
        blogger = Blogger(
            blog_id=own.blog_id,
            blog_no=script_value(reply.text, "blogNo"),
            nickname=metas.get("naverblog:nickname") or _shown_nickname(scope, own.blog_id),
            blog_name=properties.get("blogname")
            or (metas.get("og:site_name") or "").partition(" | ")[2]
            or None,
            neighbor_count=_neighbours(reply.text) if holder else None,
            state="live",
            observed_at=reply.received_at,
        )
        if is_free_form:
            read_free_form(body, post)
        else:
            read_components(body, post)
        if not tables and _has_lost_its_text(post, plain(metas.get("og:description")) or ""):
            raise not_understood(Note("collecting.blog.no_paragraphs"))
        pages.append(PostPage(post, blogger))
    return pages


def _has_lost_its_text(post: Post, summary: str) -> bool:
    """The page's summary is the text's opening. With no summary, only a body with nothing in it tells."""
    if len(summary) >= SHORTEST_SUMMARY and 2 * len(post.text or "") < len(summary):
        return True
    media = post.image_count, post.sticker_count, post.gif_count, post.video_count, post.map_count
    return not (post.text or post.links or any(media))


def _neighbours(page: str) -> int | None:
    """From the JSON in a script. The last is taken, so that a post about that JSON does not count."""
    found = _NEIGHBOURS.match(page, max(page.rfind("subscriberCount"), 0))
    return int(found[1]) if found else None


def script_value(page: str, name: str) -> str | None:
    """The text that a script assigns to a variable."""
    start = page.find(f"var {name} ")
    found = _VALUE.match(page, start + len(f"var {name}")) if start >= 0 else None
    if not found or found[2] is None:
        return found[1] if found else None
    try:
        return str(json.loads(f'"{found[2]}"'))
    except ValueError:
        return found[2]


def shown_date(scope: Scope, selector: str, now: datetime | None) -> datetime | None:
    """One odd date does not cost the whole record; the fill rates show if it becomes the rule."""
    with suppress(InputError, ValueError):
        return parse_moment(_text_of(scope, selector) or "", now)
    return None


def _desktop_date(reply: Reply, scope: Scope) -> datetime | None:
    """Where the page shows "3분 전", a script still has the exact time."""
    is_relative = (_text_of(scope, _DATES) or "").endswith("전")
    if is_relative and isinstance(scope, LexborHTMLParser) and (exact := _SCRIPT_DATE.search(reply.text)):
        return from_epoch(exact[1])
    return shown_date(scope, _DATES, reply.shown_at)


def _find_body(scope: Scope) -> tuple[LexborNode | None, bool]:
    """By elements, never by substrings: every editor's pages mention the others' names."""
    if body := scope.css_first(".se-main-container"):
        return body, False
    wraps = [wrap for wrap in scope.css(".se_component_wrap") if not wrap.css_first(".se_documentTitle")]
    if wraps:
        return wraps[0], False
    body = scope.css_first("#viewTypeSelector, #postViewArea")
    # The mobile wrapper holds every editor. With a newer editor's title in it, the body has a new name.
    is_newer = body is not None and body.css_first(".se-documentTitle, .se_documentTitle")
    return None if is_newer else body, True


def _own_address(reply: Reply, tree: LexborHTMLParser, stated: str | None) -> BlogAddress:
    for url in (stated, reply.url):
        with suppress(InputError):
            if url and (address := parse_address(url)).log_no:
                return address
    writer = tree.css_first(".blog2_container .nick a")
    for url in (stated, script_value(reply.text, "blogId"), writer.attrs.get("href") if writer else None):
        with suppress(InputError):
            return parse_address(url or "")
    return BlogAddress("")


def shown_title(scope: Scope) -> str | None:
    return _text_of(scope, _TITLES)


def shown_log_no(scope: Scope) -> str:
    view = scope.css_first('div[id^="post-view"]')
    found = _POST_VIEW.fullmatch(view.id or "") if view else None
    return found[1] if found else ""


def _text_of(scope: Scope, selector: str) -> str | None:
    node = scope.css_first(selector)
    return (" ".join(node.text().replace("\u200b", "").split()) or None) if node else None


def _shown_nickname(scope: Scope, blog_id: str) -> str | None:
    return (_text_of(scope, ".nick") or "").removesuffix(f"({blog_id})").strip() or None


def _shown_comments(scope: Scope) -> int | None:
    """The desktop page leaves the counter empty for none."""
    counter = scope.css_first("#commentCount")
    return int(re.sub(r"[^0-9]", "", counter.text())[:9] or 0) if counter else None


def _tags(page: str, scope: Scope, *, is_mobile: bool) -> list[str] | None:
    if is_mobile and (listed := script_value(page, "gsTagName")) is not None:
        return [tag for tag in map(plain, listed.split(",")) if tag]
    # A script fills these in, so a page that shows none may still have some.
    return [tag.text().strip().lstrip("#") for tag in scope.css(".wrap_tag .ell, .post_tag .ell")] or None
