"""A post's body. The two newer editors write components; the old one keeps any HTML that was pasted."""

from typing import Any

from selectolax.lexbor import LexborNode

from crawlers.naver_blog.post_contents import LINE, PICTURE, Contents
from crawlers.records.blog import Post

_BLOCKS = "p, br, li, td, th, pre, blockquote, h1, h2, h3, h4, h5, h6, .se_textarea, .se-code-source"
_MEDIA = "img, video, iframe, embed, span[thumburl]"
_VIDEOS = ".se-video, .se-oembed, .se_video, .se_oembed"
_MAPS = ".se-placesMap, .se-map, .se_map"
# Link cards and the like show other people's words and pictures.
_NOT_THE_BLOGGERS = ".se-oglink, .se_oglink, .og, .se-material, .se-file, script, style, noscript, textarea"


def read_components(body: LexborNode, post: Post) -> None:
    """Fill in `post`. This changes the tree."""
    contents = Contents()
    for anchor in body.css("a"):
        contents.add_link(anchor.attributes)
    contents.video_count, contents.map_count = _remove(body, _VIDEOS), _remove(body, _MAPS)
    _remove(body, _NOT_THE_BLOGGERS)
    for node in body.css(_MEDIA):
        if contents.add_media(node.tag or "", node.attributes, node.parent.attributes if node.parent else {}):
            node.insert_before(PICTURE)
    for block in body.css(_BLOCKS):
        block.insert_after(LINE)
    contents.fill(post, body.text())


def read_free_form(html: str, post: Post) -> None:
    """Lines here begin and end with any block, and the HTML may be a newer editor's, pasted in."""
    from bs4 import BeautifulSoup

    body: Any = BeautifulSoup(html, "lxml", multi_valued_attributes=None)
    contents = Contents(video_count=len(body.select(_VIDEOS)), map_count=len(body.select(_MAPS)))
    for anchor in body("a"):
        contents.add_link(anchor.attrs)
    for tag in body.select(f"{_VIDEOS}, {_MAPS}, {_NOT_THE_BLOGGERS}"):
        tag.extract()
    # Marks go inside their tags: placing one beside a tag costs a search through its siblings.
    for tag in body.select(_MEDIA):
        if contents.add_media(tag.name, tag.attrs, tag.parent.attrs):
            tag.insert(0, PICTURE)
    for block in body.select(f"{_BLOCKS}, div"):
        block.insert(0, LINE)
        block.append(LINE)
    contents.fill(post, body.get_text())


def _remove(body: LexborNode, selector: str) -> int:
    nodes = body.css(selector)
    for node in reversed(nodes):
        node.decompose(recursive=False)
    return len(nodes)
