"""A post's body. The two newer editors write components; the old one keeps any HTML that was pasted."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from selectolax.lexbor import LexborNode

from crawlers.naver_blog.post_contents import LINE, PICTURE, Contents
from crawlers.records.blog import Post

if TYPE_CHECKING:
    from bs4 import BeautifulSoup

_BLOCK_TAGS = ("p", "br", "li", "td", "th", "pre", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6")
_BLOCK_CLASSES = frozenset(("se_textarea", "se-code-source"))
_BLOCKS = ", ".join((*_BLOCK_TAGS, *(f".{name}" for name in sorted(_BLOCK_CLASSES))))
_FREE_BLOCKS = frozenset((*_BLOCK_TAGS, "div"))
# In HTML that selectolax has written out, where every attribute stands in double quotes.
_STYLING = re.compile(r'</?(?:span|font|a|b|strong|u|i|em|img)(?: [^\s=>]+="[^"]*")*>')
_MEDIA = "img, video, iframe, embed, span[thumburl]"
_VIDEOS = ".se-video, .se-oembed, .se_video, .se_oembed"
_MAPS = ".se-placesMap, .se-map, .se_map"
# Link cards and the like show other people's words and pictures.
_NOT_THE_BLOGGERS = ".se-oglink, .se_oglink, .og, .se-material, .se-file, script, style, noscript, textarea"


def read_components(body: LexborNode, post: Post) -> None:
    """Fill in `post`. This changes the tree."""
    contents = _mark_contents(body)
    for block in body.css(_BLOCKS):
        block.insert_after(LINE)
    contents.fill(post, body.text())


def read_free_form(body: LexborNode, post: Post) -> None:
    """Lines here begin and end with any block, and the HTML may be a newer editor's, pasted in."""
    from bs4 import BeautifulSoup

    contents = _mark_contents(body)
    # Most of such a body's tags only style its words, and building the soup takes time for each.
    soup = BeautifulSoup(_STYLING.sub("", body.html or ""), "lxml", multi_valued_attributes=None)
    contents.fill(post, "".join(_marked_strings(soup)))


def _marked_strings(soup: "BeautifulSoup") -> Iterator[str]:
    from bs4 import NavigableString, Tag

    # A stack, since pasted HTML can be nested deeper than Python recurses.
    waiting: list[Any] = [soup]
    while waiting:
        if isinstance(node := waiting.pop(), Tag):
            classes = str(node.get("class", "")).split()
            is_block = node.name in _FREE_BLOCKS or not _BLOCK_CLASSES.isdisjoint(classes)
            edge = [LINE] if is_block else []
            waiting += [*edge, *reversed(node.contents), *edge]
        elif type(node) in (str, NavigableString):
            yield node


def _mark_contents(body: LexborNode) -> Contents:
    """Note links and media, take out what is not the blogger's, and mark each picture's place."""
    contents = Contents()
    for anchor in body.css("a"):
        contents.add_link(anchor.attributes)
    contents.video_count, contents.map_count = _remove(body, _VIDEOS), _remove(body, _MAPS)
    _remove(body, _NOT_THE_BLOGGERS)
    for node in body.css(_MEDIA):
        if contents.add_media(node.tag or "", node.attributes, node.parent.attributes if node.parent else {}):
            node.insert_before(PICTURE)
    return contents


def _remove(body: LexborNode, selector: str) -> int:
    nodes = body.css(selector)
    for node in reversed(nodes):
        node.decompose(recursive=False)
    return len(nodes)
