"""Naver Blog's hosts, the names of its sources, and how it turns a crawler away."""

import re

from crawlers.engine.replies import Reply, Site, Unread
from crawlers.notes import Note
from crawlers.records.crawl import Outcome

DESKTOP, MOBILE, SEARCH, APIS = "blog.naver.com", "m.blog.naver.com", "search.naver.com", "apis.naver.com"
SEARCH_SCROLL = "s.search.naver.com"
API_HUB, DEVELOPER_CENTER = "naverapihub.apigw.ntruss.com", "openapi.naver.com"
IMAGE_HOSTS = (
    "postfiles.pstatic.net",
    "mblogthumb-phinf.pstatic.net",
    "blogfiles.pstatic.net",
    "blogthumb.pstatic.net",
    "storep-phinf.pstatic.net",
    "gfmarket-phinf.pstatic.net",
)

API_SEARCH, MOBILE_SEARCH, BROWSER_SEARCH = "search API", "mobile search", "search page"
SEARCH_SOURCES = (API_SEARCH, MOBILE_SEARCH, BROWSER_SEARCH)
POSTS, POST_LISTS, PROFILES, VISITORS = "post pages", "post lists", "blog profiles", "visitor counters"
COMMENTS, LIKES, IMAGES = "comment texts", "likes", "post images"
SOURCES = (*SEARCH_SOURCES, POSTS, POST_LISTS, PROFILES, VISITORS, COMMENTS, LIKES, IMAGES)

# No real block page has been seen. These are Naver's words on its other services.
_BLOCK = re.compile(
    r"""(?:id|class|name|src|action)=["'][^"']{0,200}captcha|자동\s?입력\s?방지|비정상적인\s?(?:접근|검색|요청)"""
    r"|서비스\s?이용이\s?제한|접[속근]이\s?(?:일시적으로\s?)?(?:제한|차단)",
    re.IGNORECASE,
)
_CONTENT = re.compile(
    rb"var blogNo|se-main-container|se_component_wrap|viewTypeSelector|ugcItem|api_noresult|__INITIAL_STATE__"
)
_DENIAL = re.compile(rb'\s*\{.{0,2000}?"isSuccess"\s*:\s*false', re.DOTALL)
_BLOG_ASKED_FOR = re.compile(r"blog\.naver\.com/(?:api/blogs/|.*[?&]blogId=|(?=[\w-]+/\d))([\w-]+)")


def is_own_image(url: str) -> bool:
    return url.partition("://")[2].partition("/")[0] in IMAGE_HOSTS


def refusal(reply: Reply) -> Unread | None:
    is_api = reply.url.startswith((f"https://{API_HUB}/", f"https://{DEVELOPER_CENTER}/"))
    if is_api and reply.status in (401, 403):
        return Unread(Outcome.SIGN_IN_WANTED, Note("collecting.search.key_refused", status=reply.status))
    if is_api and reply.status == 429:
        return Unread(Outcome.BLOCKED, Note("collecting.search.quota"))
    if reply.status == 403 and _DENIAL.match(reply.body) and (blog := _BLOG_ASKED_FOR.search(reply.url)):
        return Unread(Outcome.HIDDEN, Note("collecting.blog.denied", subject=blog[1]))
    # Every blog's page carries a hidden captcha form, so only a page with no content can be a block.
    is_page = reply.body[:200].lstrip().startswith(b"<")
    if is_page and not _CONTENT.search(reply.body) and _BLOCK.search(_without_scripts(reply)):
        return Unread(Outcome.BLOCKED, Note("collecting.blog.blocked"))
    return None


def _without_scripts(reply: Reply) -> str:
    from selectolax.lexbor import LexborHTMLParser

    tree = LexborHTMLParser(reply.text)
    tree.strip_tags(["script", "style"])
    return tree.html or ""


NAVER_BLOG = Site(
    name="naver_blog",
    hosts=(DESKTOP, MOBILE, SEARCH, SEARCH_SCROLL, APIS, API_HUB, DEVELOPER_CENTER, *IMAGE_HOSTS),
    refusal=refusal,
    separate_hosts=(API_HUB, DEVELOPER_CENTER, *IMAGE_HOSTS),
    keyed_hosts=(API_HUB, DEVELOPER_CENTER),
    may_refuse_robots=True,
    sign_in_hosts=("nid.naver.com",),
    browser_hosts=("ssl.pstatic.net",),
)
