"""Cleaning and keying text."""

import re
import unicodedata

import xxhash

# PostgreSQL rejects NUL, MeCab stops at one, and half a surrogate pair cannot be written as UTF-8.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def storable(text: str) -> str:
    """The text as written, composed, and without what no database or tokeniser takes."""
    return unicodedata.normalize("NFC", _UNSTORABLE.sub("", text))


def readable(text: str) -> str:
    """The text as a model reads it. Naver marks a blank line with U+200B."""
    return storable(text).replace("\u200b", "\n\n").replace("\ufeff", "").replace("\xa0", " ").strip()


def squeezed(text: str) -> str:
    """Without white space or letter case, so that 캡슐 세제 and 캡슐세제 are one name."""
    return "".join(unicodedata.normalize("NFKC", readable(text)).casefold().split())


def content_key(content: str | bytes) -> int:
    """A hash that fits a signed 64-bit column."""
    return xxhash.xxh3_64_intdigest(content.encode() if isinstance(content, str) else content) >> 1
