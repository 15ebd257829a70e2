"""What the shops' parsers share: the shape of their result, and text out of markup."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from html import unescape
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from crawlers import values
from crawlers.engine.replies import Reply, Unread, not_understood
from crawlers.errors import InputError
from crawlers.notes import Note
from crawlers.records.crawl import Outcome
from crawlers.records.shop import Listing, Review
from crawlers.shops.addresses import ShopAddress, find_shop_address

_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_SPACES_AROUND_BREAK = re.compile(r"[ \t\xa0]*\n[ \t\xa0]*")
_SAVED_FROM = re.compile(r"saved from url=\(\d+\)(\S+)")
_CHALLENGE = re.compile(r"<title>\s*(?:Just a moment|잠시만 기다려 ?주세요)|window\._cf_chl_opt")


@dataclass
class Page:
    """What one reply holds."""

    reviews: list[Review] = field(default_factory=list)
    listing: Listing | None = None
    total: int | None = None
    """How many reviews the shop says that this request has, over all pages."""
    has_next: bool | None = None
    onward: dict[str, Any] = field(default_factory=dict)
    """What the next request must carry."""
    is_cut_short: bool = False
    """The rest is only for those who sign in."""

    def __post_init__(self) -> None:
        if self.reviews and all(review.rating is None and not review.text for review in self.reviews):
            raise not_understood(Note("collecting.shop.blank_reviews"))


def is_html(reply: Reply) -> bool:
    return reply.body[:200].lstrip().startswith(b"<")


def challenge(reply: Reply) -> Unread | None:
    """Cloudflare's browser check, which any shop may put up."""
    if is_html(reply) and _CHALLENGE.search(reply.text):
        return Unread(Outcome.BLOCKED, Note("collecting.shop.browser_check"))
    return None


def page_address(reply: Reply, tree: LexborHTMLParser) -> ShopAddress | None:
    """A saved page has no request, and says where it came from only in its own markup."""
    saved_from = _SAVED_FROM.search(reply.text, 0, 2_000)
    candidates = (
        reply.url,
        attribute(tree, "link[rel=canonical]", "href"),
        attribute(tree, "meta[property='og:url']", "content"),
        saved_from and saved_from[1],
    )
    return next(filter(None, (find_shop_address(url or "") for url in candidates)), None)


def attribute(node: LexborNode | LexborHTMLParser, selector: str, name: str) -> str | None:
    found = node.css_first(selector)
    return found.attributes.get(name) if found else None


def line(node: LexborNode | LexborHTMLParser, selector: str) -> str | None:
    found = node.css_first(selector)
    return " ".join(found.text(separator=" ").split()) or None if found else None


def paragraphs(node: LexborNode | None) -> str | None:
    """Only the markup's line breaks count, not those of its source."""
    if node is None:
        return None
    parts = []
    for each in node.traverse(include_text=True):
        if each.tag in ("br", "p"):
            parts.append("\n")
        elif each.tag == "-text" and each.parent and each.parent.tag not in ("script", "style", "noscript"):
            parts.append(re.sub(r"\s*\n\s*", " ", each.text_content or ""))
    return _SPACES_AROUND_BREAK.sub("\n", "".join(parts)).strip() or None


def plain(text: str | None) -> str | None:
    """A JSON text, which may hold entities and `<br>`. Any other angle bracket is the writer's own."""
    return unescape(_BREAK.sub("\n", text or "")).replace("\r\n", "\n").strip() or None


def objects_in(value: Any) -> Iterator[dict[str, Any]]:
    """Every JSON object in a value, outer ones first."""
    waiting = [value]
    while waiting:
        if isinstance(value := waiting.pop(), dict):
            yield value
            waiting += reversed(value.values())
        elif isinstance(value, list):
            waiting += reversed(value)


def linked_data(tree: LexborHTMLParser) -> list[dict[str, Any]]:
    documents = []
    for script in tree.css("script[type='application/ld+json']"):
        with suppress(ValueError):
            documents.append(json.loads(script.text(), strict=False))
    return list(objects_in(documents))


# One odd value leaves its field unknown. If many are odd, the field's fill rate shows it.


def moment(value: Any) -> datetime | None:
    with suppress(InputError):
        return values.parse_moment(str(value))
    return None


def stars(value: Any, most: int = 5) -> float | None:
    with suppress(InputError):
        return values.parse_rating(str(value), most)
    return None


def count(value: Any) -> int | None:
    with suppress(InputError):
        return values.parse_count(str(value))
    return None


def price(value: Any) -> float | None:
    with suppress(InputError):
        return values.parse_number(str(value)) or None
    return None


def identifier(value: Any) -> str | None:
    return str(value) if value else None


def review_id(value: Any) -> str:
    if not value:
        raise not_understood(Note("collecting.shop.no_review_id"))
    return str(value)


def flag(value: Any) -> bool | None:
    return value if isinstance(value, bool) else None
