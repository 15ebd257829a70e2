"""Cleaning and keying text."""

import re
import unicodedata
from itertools import groupby

import xxhash

# A key may hold four names, and PostgreSQL's index takes 2,700 bytes.
LONGEST_NAME_BYTES = 600
# PostgreSQL rejects NUL, MeCab stops at one, and half a surrogate pair cannot be written as UTF-8.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_LONG_RUN_OF_SIGNS = re.compile(r"\W{64,}")


def storable(text: str) -> str:
    """The text as written, composed, and without what no database or tokeniser takes."""
    text = _UNSTORABLE.sub("", text)
    if unicodedata.is_normalized("NFC", text):
        return text
    return unicodedata.normalize("NFC", _LONG_RUN_OF_SIGNS.sub(_marks_in_order, text))


def _marks_in_order(run: re.Match[str]) -> str:
    """Python's own sorting of combining marks takes time that grows with the square of their number."""
    signs = "".join(unicodedata.normalize("NFD", sign) for sign in run[0])
    groups = groupby(signs, lambda sign: unicodedata.combining(sign) > 0)
    return "".join(sign for _, group in groups for sign in sorted(group, key=unicodedata.combining))


def readable(text: str) -> str:
    """The text as a model reads it. Naver marks a blank line with U+200B."""
    return storable(text).replace("\u200b", "\n\n").replace("\ufeff", "").replace("\xa0", " ").strip()


def squeezed(text: str) -> str:
    """Without white space or letter case, so that 캡슐 세제 and 캡슐세제 are one name."""
    return "".join(unicodedata.normalize("NFKC", readable(text)).casefold().split())


def shortened(name: str) -> str:
    """A name that fits a database's index. Those that were cut stay distinct."""
    if (
        len(name) * 4 <= LONGEST_NAME_BYTES
        or len(encoded := name.encode(errors="replace")) <= LONGEST_NAME_BYTES
    ):
        return name
    return f"{encoded[: LONGEST_NAME_BYTES - 20].decode(errors='ignore')}…{content_key(encoded):016x}"


def content_key(content: str | bytes) -> int:
    """A hash that fits a signed 64-bit column."""
    return xxhash.xxh3_64_intdigest(content.encode() if isinstance(content, str) else content) >> 1
