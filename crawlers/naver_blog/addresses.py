"""The many ways that people and pages spell the address of a blog or a post."""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from crawlers.errors import InputError
from crawlers.unicode import normalised

LONGEST_ADDRESS = 2_000
BLOG_HOSTS = ("blog.naver.com", "m.blog.naver.com", "www.blog.naver.com", "rss.blog.naver.com")
# Naver's app, its share button and its sign-in page wrap the address that they lead to.
WRAPPING_HOSTS = ("link.naver.com", "share.naver.com", "nid.naver.com")

_BLOG_ID = re.compile(r"[a-z0-9_-]{1,50}")
_LOG_NO = re.compile(r"[0-9]{1,20}")
_ADDRESS = re.compile(r"(?:https?://|(?<![\w.@/-])(?=[a-z0-9-]+\.[a-z]))[^\s<>\"'()\[\],]+")
_SCRIPT_PAGE = re.compile(r"\.(naver|nhn)$")


class BlogAddress(NamedTuple):
    blog_id: str
    log_no: str | None = None

    @property
    def url(self) -> str:
        return f"https://blog.naver.com/{self.blog_id}" + (f"/{self.log_no}" if self.log_no else "")


def parse_address(text: str) -> BlogAddress:
    """The blog, and the post if one is named. Naver ignores letter case, so ids are in lower case."""
    if len(text) > LONGEST_ADDRESS:
        raise InputError("collecting.address.too_long", most=LONGEST_ADDRESS)
    typed = normalised("NFKC", text).replace("\u200b", "").replace("\ufeff", "").strip()
    plain = typed.lower().replace("&amp;", "&")
    if plain.startswith(("http%3a", "https%3a")):
        plain = unquote(plain)
    if found := _ADDRESS.search(plain):
        return _from_url(found.group().rstrip(".;!"), typed)
    blog_id, _, log_no = plain.strip("@/'\"").partition("/")
    if not _BLOG_ID.fullmatch(blog_id) or (log_no and not _LOG_NO.fullmatch(log_no)):
        raise InputError("collecting.address.no_id", typed=typed)
    return BlogAddress(blog_id, log_no or None)


def post_address(url: str) -> BlogAddress | None:
    """The post that a link leads to; None for any other link."""
    try:
        address = parse_address(url)
    except InputError:
        return None
    return address if address.log_no and "." in url else None


def _from_url(url: str, typed: str) -> BlogAddress:
    try:
        parts = urlsplit(url if "://" in url[:8] else f"//{url}")
        host = parts.hostname or ""
    except ValueError:
        raise InputError("collecting.address.unreadable", typed=typed) from None
    folders = [folder for folder in parts.path.split("/") if folder]
    query = dict(parse_qsl(parts.query))
    is_wrapper = host in WRAPPING_HOSTS or (host in BLOG_HOSTS and folders[:1] == ["openapi"])
    if is_wrapper and (inner := query.get("url")):
        return _from_url(inner if "/" in inner else unquote(inner), typed)
    if host.endswith(".blog.me"):
        folders.insert(0, host.removesuffix(".blog.me"))
    elif host == "naver.me":
        raise InputError("collecting.address.shortened", typed=typed)
    elif host not in BLOG_HOSTS:
        raise InputError("collecting.address.other_site", typed=typed, host=host)
    if folders and _SCRIPT_PAGE.search(folders[-1]):
        # The old frame page names what it shows in Qs.
        framed = query.get("qs", "")
        if "?" in framed:
            query |= parse_qsl(framed.partition("?")[2])
        folders = [name for name in framed.partition("?")[0].split("/") if name and "." not in name]
    blog_id = query.get("blogid") or (folders[0].removesuffix(".xml") if folders else "")
    log_no = query.get("logno") or (folders[1] if len(folders) > 1 else "")
    if not _BLOG_ID.fullmatch(blog_id):
        raise InputError("collecting.address.no_blog", typed=typed)
    return BlogAddress(blog_id, log_no if _LOG_NO.fullmatch(log_no) else None)
