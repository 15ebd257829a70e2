"""Small values as Naver's replies spell them."""

import json
import re
from datetime import datetime
from typing import Any

from crawlers.engine.replies import Reply
from crawlers.files.markup import without_highlights
from crawlers.korean_time import SEOUL

_BEFORE_JSON = re.compile(r"\s*(?:\)\]\}',?|(?:/\*\*/)?\s*[\w$.]+\()?\s*")
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_DECODER = json.JSONDecoder(strict=False)


def loose_json(reply: Reply) -> Any:
    """JSON that may stand behind `)]}',` or inside a callback, and may escape apostrophes."""
    text = reply.text
    if "\\'" in text:
        text = _ESCAPE.sub(lambda escape: "'" if escape[1] == "'" else escape[0], text)
    before = _BEFORE_JSON.match(text)
    return _DECODER.raw_decode(text, before.end() if before else 0)[0]


def initial_state(reply: Reply) -> Any:
    """What a mobile page hands to its scripts."""
    start = reply.text.index("{", reply.text.index("__INITIAL_STATE__"))
    return _DECODER.raw_decode(reply.text, start)[0]


def plain(marked: str | None) -> str | None:
    """A title or name without the search's highlights and entities, or half an emoji where it was cut."""
    whole = (marked or "").encode(errors="ignore").decode()
    return " ".join(without_highlights(whole, is_escaped=True).split()) or None


def from_epoch(milliseconds: Any) -> datetime | None:
    return datetime.fromtimestamp(int(milliseconds) // 1000, SEOUL) if milliseconds else None


def count_of(value: Any) -> int | None:
    if value is None or value == "":
        return None
    if not 0 <= (count := int(str(value).replace(",", ""))) < 2**31:
        raise ValueError(count)
    return count
