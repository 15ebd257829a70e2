"""Normalising text that may be hostile or broken."""

import re
import unicodedata
from typing import Literal

# Normalising sorts each run of combining marks, in time that grows with its square.
_LONG_RUN_OF_SIGNS = re.compile(
    r"((?:[^\w\s\x00-\x7f]|[\uff9e\uff9f]){300})(?:[^\w\s\x00-\x7f]|[\uff9e\uff9f])++"
)


def normalised(form: Literal["NFC", "NFKC"], text: str) -> str:
    """For names, numbers and keys: a run of signs is cut at 300."""
    return unicodedata.normalize(form, _LONG_RUN_OF_SIGNS.sub(r"\1", text) if len(text) > 300 else text)
