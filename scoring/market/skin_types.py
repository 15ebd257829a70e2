"""One spelling for each skin type."""

import re
from functools import lru_cache

_FILLER = re.compile(r"피부|타입|\b(?:skin|type)\b|\s")
_KOREAN = {"dry": "건성", "oily": "지성", "combination": "복합성", "sensitive": "민감성", "normal": "중성"}


@lru_cache(1_000)
def skin_type(stated: str | None) -> str | None:
    """건성 피부, 건성타입 and Dry are 건성. Several stand in one order, however they were parted."""
    words = (_FILLER.sub("", part) for part in re.split("[,;/|·]", (stated or "").lower()))
    return ", ".join(sorted({_KOREAN.get(word, word) for word in words if word})) or None
