"""The nearest known name, for error messages."""

import difflib
import unicodedata
from collections.abc import Iterable


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence with a leading space, or nothing where no name is near."""
    # Decomposed Hangul makes one wrong letter a small difference, not a whole wrong syllable.
    spelled = {unicodedata.normalize("NFD", other.casefold()): other for other in known}
    near = difflib.get_close_matches(unicodedata.normalize("NFD", name.casefold()), spelled, n=1)
    return f" Did you mean {spelled[near[0]]}?" if near else ""
