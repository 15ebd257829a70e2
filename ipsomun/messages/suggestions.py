"""The nearest known name, for error messages."""

import difflib
import unicodedata
from collections.abc import Iterable

from scoring.notes import Note


def did_you_mean(name: str, known: Iterable[str]) -> Note | None:
    # Decomposed Hangul makes one wrong letter a small difference, not a whole wrong syllable.
    spelled = {unicodedata.normalize("NFD", other.casefold()): other for other in known}
    near = difflib.get_close_matches(unicodedata.normalize("NFD", name.casefold()), spelled, n=1)
    return Note("common.did_you_mean", name=spelled[near[0]]) if near else None
