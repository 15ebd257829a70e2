"""A post's body, in any of the three editors: its text, what it shows, and the images worth reading."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from selectolax.lexbor import LexborNode

from crawlers.records.blog import Post, PostImage

IMAGES_AT_EACH_END = 2

# Two noncharacters mark line ends and pictures in the tree, so that its text is read in one call.
_LINE, _PICTURE = "\ufdd0", "\ufdd1"
_BLOCKS = "p, br, li, td, th, pre, blockquote, h1, h2, h3, h4, h5, h6, .se_textarea, .se-code-source"
_VIDEOS = ".se-video, .se-oembed, .se_video, .se_oembed"
_MAPS = ".se-placesMap, .se-map, .se_map"
# Link cards and the like show other people's words and pictures.
_CARDS = ".se-oglink, .se_oglink, .og, .se-material, .se-file"
_PLAYER = re.compile(r"youtu|vimeo|video|player|tv\.|nmv\.", re.IGNORECASE)
_LINK = re.compile(r'"link"\s*:\s*"(http[^"]+)"')
_NAVER = re.compile(r"https?://[^/?#@\\]+\.(?:pstatic\.net|naver\.net|naver\.com)/")
_FURNITURE = re.compile(
    r"data:|https?://(?:ssl\.pstatic\.net/static|blogimgs\.|static\.)(?:pstatic|naver|se2|/)"
)
_STICKER_HOST = re.compile(r"https?://(?:storep-phinf|gfmarket)")
_PROXIED = re.compile(r"https?://dthumb[^/]*/\?src=([^&]+)")


@dataclass(slots=True)
class _Picture:
    url: str
    kind: str
    text_offset: int = 0


def read_body(body: LexborNode, post: Post, *, is_free_form: bool) -> None:
    """Fill in `post`. This changes the tree."""
    links = [link for anchor in body.css("a") if (link := _link_of(anchor))]
    post.links = list(dict.fromkeys(links))
    post.video_count, post.map_count = _remove(body, _VIDEOS), _remove(body, _MAPS)
    _remove(body, f"{_CARDS}, script, style, noscript, textarea")
    pictures = []
    for node in body.css("img, video, iframe, embed, span[thumburl]"):
        if picture := _picture_of(node):
            pictures.append(picture)
            node.insert_before(_PICTURE)
        elif node.tag != "img":
            source = node.attrs.get("src") or ""
            post.video_count += node.tag == "video" or bool(_PLAYER.search(source))
            post.map_count += node.tag == "iframe" and "map" in source.lower()
    for block in body.css(f"{_BLOCKS}, div" if is_free_form else _BLOCKS):
        block.insert_after(_LINE)
        if is_free_form:
            block.insert_before(_LINE)
    lines: list[str] = []
    offset = 0
    for place, stretch in enumerate(body.text().replace("\u200b", "").replace("\ufeff", "").split(_PICTURE)):
        if 0 < place <= len(pictures):
            pictures[place - 1].text_offset = max(offset - 1, 0)
        for line in stretch.split(_LINE):
            if line := " ".join(line.split()):
                lines.append(line)
                offset += len(line) + 1
    post.text, post.paragraph_count = "\n".join(lines), len(lines)
    kinds = [picture.kind for picture in pictures]
    post.image_count, post.sticker_count, post.gif_count = map(kinds.count, ("photo", "sticker", "gif"))
    post.images = _candidates(pictures, len(post.text))


def _remove(body: LexborNode, selector: str) -> int:
    nodes = body.css(selector)
    for node in reversed(nodes):
        node.decompose(recursive=False)
    return len(nodes)


def _link_of(anchor: LexborNode) -> str | None:
    attributes = anchor.attrs
    if (href := attributes.get("href") or "").startswith("http") and "#" not in href[-1:]:
        return href
    found = _LINK.search(attributes.get("data-linkdata") or "")
    return found[1].replace("\\/", "/") if found else None


def _picture_of(node: LexborNode) -> _Picture | None:
    attributes = node.attrs
    classes = attributes.get("class") or ""
    if node.tag not in ("img", "span"):
        still = attributes.get("data-gif-url") or attributes.get("poster") or ""
        return _Picture(_readable(still), "gif") if "_gifmp4" in classes else None
    url = attributes.get("data-lazy-src") or attributes.get("thumburl") or attributes.get("src") or ""
    if _FURNITURE.match(url) and "se-image-resource" not in classes:
        return None
    if "sticker" in classes or _STICKER_HOST.match(url) or "sticker" in _parent_classes(node):
        return _Picture(url, "sticker")
    url = _readable(url)
    is_gif = url.partition("?")[0].lower().endswith(".gif") and _NAVER.match(url)
    return _Picture(url, "gif" if is_gif else "photo")


def _parent_classes(node: LexborNode) -> str:
    return (node.parent.attrs.get("class") if node.parent else None) or ""


def _readable(url: str) -> str:
    """An outside image's own address, and one of Naver's in a size that OCR can read."""
    if proxied := _PROXIED.match(url):
        return unquote(proxied[1]).strip('"')
    url = f"https:{url}" if url.startswith("//") else url
    path, _, size = url.partition("?type=")
    if _NAVER.match(url) and "?type=" in url and (size in ("", "w210") or "blur" in size):
        return f"{path}?type={'w966' if 'postfiles' in path else 'w800'}"
    return url


def _candidates(pictures: list[_Picture], text_length: int) -> list[PostImage]:
    """Those at either end, the first and last photo if stickers crowd them out, and all hosted outside."""
    places = range(len(pictures))
    photos = [place for place in places if pictures[place].kind == "photo"]
    first, last = {*places[:IMAGES_AT_EACH_END], *photos[:1]}, {*places[-IMAGES_AT_EACH_END:], *photos[-1:]}
    candidates = []
    for place, picture in enumerate(pictures):
        is_at_an_end = place in first or place in last
        if not picture.url.startswith("http") or (not is_at_an_end and _NAVER.match(picture.url)):
            continue
        is_early = place in first and (place not in last or 2 * picture.text_offset < text_length)
        candidates.append(
            PostImage(
                url=picture.url,
                place="start" if is_early else "end" if is_at_an_end else "middle",
                is_sticker=picture.kind == "sticker",
                text_offset=picture.text_offset,
            )
        )
    return candidates
