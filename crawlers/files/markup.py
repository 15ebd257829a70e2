"""The words of imported text that holds HTML. Beautiful Soup is loaded only when some does."""

import re
from html import unescape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bs4 import BeautifulSoup

_MARKUP = re.compile(r"</?[a-z]|&#?\w+;", re.IGNORECASE)
_HIGHLIGHT = re.compile(r"</?(?:b|em|strong|mark)(?: [a-z]+=[^<>]{0,200})?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,8};")
_DESCRIPTIONS = 'meta[name="keywords" i], meta[name="description" i], meta[property="og:description"]'
_NOT_CONTENT = ("script", "style", "noscript", "nav", "footer", "form")


def without_highlights(text: str, is_escaped: bool = False) -> str:
    """A search marks its words with tags, and then escapes the rest. Other brackets are the writer's."""
    plain, marks = _HIGHLIGHT.subn("", text) if "<" in text else (text, 0)
    return _ENTITY.sub(lambda found: unescape(found[0]), plain) if marks or is_escaped else plain


def page_text(html: str) -> str:
    """What the page says of itself comes first, and twice, so that it outweighs the body."""
    if not _MARKUP.search(html):
        return html.strip()
    page = _soup(html)
    said = [str(meta.get("content") or "") for meta in page.select(_DESCRIPTIONS)]
    for tag in page(_NOT_CONTENT):
        tag.extract()
    return "\n".join(filter(None, [*said, *said, *page.stripped_strings]))


def _soup(html: str) -> "BeautifulSoup":
    from bs4 import BeautifulSoup

    # JSON can hold half an emoji, which lxml refuses.
    return BeautifulSoup(html.encode(errors="replace").decode(), "lxml")
