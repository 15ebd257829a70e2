"""Recognising which of Naver Blog's pages or replies a saved one is."""

from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from selectolax.lexbor import LexborHTMLParser

from crawlers.engine.replies import Reply, SavedPage, not_understood
from crawlers.errors import InputError
from crawlers.naver_blog import blog, reactions, search
from crawlers.naver_blog.addresses import BlogAddress, parse_address, post_address
from crawlers.naver_blog.fields import loose_json, plain
from crawlers.naver_blog.post_page import parse_posts, script_value, shown_log_no, shown_title, why_no_post
from crawlers.naver_blog.site import NAVER_BLOG, refusal
from crawlers.notes import Note
from crawlers.records.blog import Blogger, Post, SearchHit

_MIXED_SEARCHES = {
    "search API": (search.parse_api_search, "collecting.saved.other_platforms"),
    "search page": (search.parse_blog_tab, "collecting.saved.other_cards"),
}


def parse_saved(reply: Reply) -> SavedPage:
    """Ids that neither the reply nor its address gives are empty. Raises `Unread` where it holds nothing."""
    if refused := refusal(reply):
        raise refused
    layout, records = (_page if reply.text.lstrip().startswith("<") else _json)(reply)
    return SavedPage(NAVER_BLOG.name, layout, records, _left_out(reply, layout))


def _left_out(reply: Reply, layout: str) -> Note | None:
    if layout not in _MIXED_SEARCHES:
        return None
    parse, code = _MIXED_SEARCHES[layout]
    results = parse(reply)
    count = results.row_count - len(results.found)
    return Note(code, count=count) if count else None


def _page(reply: Reply) -> tuple[str, list[Any]]:
    tree = LexborHTMLParser(reply.text)
    if pages := parse_posts(reply, tree):
        return "post", [*(page.post for page in pages), pages[0].blogger]
    if tree.css_first(f"{search.CARD}, {search.NO_RESULT}"):
        return "search page", _hits(search.parse_blog_tab(reply))
    if tree.css_first("visitorcnts"):
        return "visitor counter", blog.parse_visitors(reply, _named_blog(reply))
    if "__INITIAL_STATE__" in reply.text:
        with suppress(KeyError):
            if (results := search.parse_mobile_search(reply)).phrase:
                return "mobile search", _hits(results)
    if tree.css_first("ui-view") and "section.blog.naver.com" in reply.text:
        raise not_understood(Note("collecting.saved.empty_shell"))
    if records := _blog_home(reply, tree):
        return "blog home", records
    raise why_no_post(reply)


def _blog_home(reply: Reply, tree: LexborHTMLParser) -> list[Any]:
    """A blog's front page names its owner, and lists posts without their text."""
    blog_id = (script_value(reply.text, "blogId") or "").lower()
    posts = {}
    for link in tree.css("a.itemSubjectBoldfont"):
        if (address := post_address(link.attrs.get("href") or "")) and address.log_no:
            title = plain(link.attrs.get("title") or link.text())
            posts[address] = Post(blog_id=address.blog_id, log_no=address.log_no, title=title)
    own_address = tree.css_first('meta[property="og:url"]')
    is_home = own_address is not None and not post_address(own_address.attrs.get("content") or "")
    if is_home and (log_no := shown_log_no(tree)):
        posts[BlogAddress(blog_id, log_no)] = Post(blog_id=blog_id, log_no=log_no, title=shown_title(tree))
    if not blog_id or not posts:
        return []
    nickname, blog_no = (script_value(reply.text, name) for name in ("nickName", "blogNo"))
    return [*posts.values(), Blogger(blog_id=blog_id, blog_no=blog_no, nickname=nickname)]


def _json(reply: Reply) -> tuple[str, list[Any]]:
    try:
        answer = loose_json(reply)
    except ValueError:
        raise not_understood(Note("collecting.saved.no_page")) from None
    if not isinstance(answer, dict):
        answer = {}
    result = answer.get("result") or {}
    if "errorCode" in answer or "errorCode" in (answer.get("error") or {}) or "items" in answer:
        return "search API", _hits(search.parse_api_search(reply), answer.get("start", 1))
    if "list" in result or "searchList" in result:
        return "mobile search", _hits(search.parse_mobile_search(reply))
    if "postList" in answer:
        return "post list", blog.parse_desktop_list(reply, _named_blog(reply)).posts
    if "items" in result:
        return "post list", blog.parse_mobile_list(reply, _named_blog(reply)).posts
    if "subscriberCount" in result:
        return "profile", [blog.parse_profile(reply, _named_blog(reply) or result.get("blogId", ""))]
    if "commentList" in result:
        first = result["commentList"][0] if result["commentList"] else {}
        log_no = (_query(reply).get("objectId") or first.get("objectId") or "").rpartition("_")[2]
        return "comments", reactions.in_order(
            reactions.parse_comments(reply, _named_blog(reply), log_no).comments
        )
    if "contents" in answer:
        blog_id, _, log_no = answer["contents"][0]["contentsId"].rpartition("_")
        return "likes", [Post(blog_id=blog_id, log_no=log_no, like_count=reactions.parse_likes(reply))]
    raise not_understood(Note("collecting.saved.other_json"))


def _hits(results: search.Results, start: int = 1) -> list[Any]:
    """Each hit is followed by what the result shows of its post and its blog."""
    records: list[Any] = []
    for position, found in enumerate(results.found, start):
        post = found.post
        hit = SearchHit(
            product=results.phrase or "", blog_id=post.blog_id, log_no=post.log_no, position=position
        )
        if results.is_by_date:
            hit.position = None
        records += [hit, post, found.blogger]
    return records


def _query(reply: Reply) -> dict[str, str]:
    return dict(parse_qsl(urlsplit(reply.url).query))


def _named_blog(reply: Reply) -> str:
    with suppress(InputError):
        return parse_address(reply.url.replace("/api/blogs/", "/")).blog_id
    return ""
