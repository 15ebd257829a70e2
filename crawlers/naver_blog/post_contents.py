"""What a post's body holds, whatever its editor: lines, links, media, and the images worth reading."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

from crawlers.records.blog import Post, PostImage

IMAGES_AT_EACH_END = 2

# Two noncharacters mark line ends and pictures in the tree, so that its text is read in one call.
LINE, PICTURE = "\ufdd0", "\ufdd1"
Attributes = Mapping[str, Any]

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


@dataclass
class Contents:
    video_count: int = 0
    map_count: int = 0
    links: list[str] = field(default_factory=list)
    pictures: list[_Picture] = field(default_factory=list)

    def add_link(self, anchor: Attributes) -> None:
        if (href := anchor.get("href") or "").startswith("http") and "#" not in href[-1:]:
            self.links.append(href)
        elif found := _LINK.search(anchor.get("data-linkdata") or ""):
            self.links.append(found[1].replace("\\/", "/"))

    def add_media(self, tag: str, attributes: Attributes, parent: Attributes) -> bool:
        """Whether it is a picture, whose place in the text the caller marks."""
        if picture := _picture_of(tag, attributes, parent):
            self.pictures.append(picture)
        elif tag != "img":
            source = attributes.get("src") or ""
            self.video_count += tag == "video" or bool(_PLAYER.search(source))
            self.map_count += tag == "iframe" and "map" in source.lower()
        return picture is not None

    def fill(self, post: Post, marked_text: str) -> None:
        lines: list[str] = []
        offset = 0
        stretches = marked_text.replace("\u200b", "").replace("\ufeff", "").split(PICTURE)
        for place, stretch in enumerate(stretches):
            if 0 < place <= len(self.pictures):
                self.pictures[place - 1].text_offset = max(offset - 1, 0)
            for line in stretch.split(LINE):
                if line := " ".join(line.split()):
                    lines.append(line)
                    offset += len(line) + 1
        post.text, post.paragraph_count = "\n".join(lines), len(lines)
        post.links = list(dict.fromkeys(self.links))
        post.video_count, post.map_count = self.video_count, self.map_count
        kinds = [picture.kind for picture in self.pictures]
        post.image_count, post.sticker_count, post.gif_count = map(kinds.count, ("photo", "sticker", "gif"))
        post.images = _candidates(self.pictures, len(post.text))


def _picture_of(tag: str, attributes: Attributes, parent: Attributes) -> _Picture | None:
    classes = attributes.get("class") or ""
    if tag not in ("img", "span"):
        still = attributes.get("data-gif-url") or attributes.get("poster") or ""
        return _Picture(_readable(still), "gif") if "_gifmp4" in classes else None
    url = attributes.get("data-lazy-src") or attributes.get("thumburl") or attributes.get("src") or ""
    if _FURNITURE.match(url) and "se-image-resource" not in classes:
        return None
    if "sticker" in classes or _STICKER_HOST.match(url) or "sticker" in (parent.get("class") or ""):
        return _Picture(url, "sticker")
    url = _readable(url)
    is_gif = url.partition("?")[0].lower().endswith(".gif") and _NAVER.match(url)
    return _Picture(url, "gif" if is_gif else "photo")


def _readable(url: str) -> str:
    """An outside image's own address, and one of Naver's in a size that OCR can read."""
    if proxied := _PROXIED.match(url):
        return unquote(proxied[1]).strip('"')
    url = f"https:{url}" if url.startswith("//") else url
    path, _, size = url.partition("?type=")
    if _NAVER.match(url) and "?type=" in url and (size in ("", "w210") or "blur" in size):
        return f"{path}?type={'w966' if 'postfiles' in path else 'w800'}"
    return url


def listed_images(addresses: list[str], text_length: int) -> list[PostImage]:
    """From a file, which gives the pictures' order but not where they stand: they are spread evenly."""
    pictures = [picture for address in addresses if (picture := _picture_of("img", {"src": address}, {}))]
    for place, picture in enumerate(pictures):
        picture.text_offset = text_length * place // (len(pictures) - 1) if len(pictures) > 1 else text_length
    return _candidates(pictures, text_length)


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
