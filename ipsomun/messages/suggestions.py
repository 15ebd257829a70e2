"""The nearest known name, for error messages."""

import difflib
import unicodedata
from collections.abc import Iterable

from scoring.notes import Note


def did_you_mean(name: str, known: Iterable[str], least_likeness: float = 0.6) -> Note | None:
    # Decomposed Hangul makes one wrong letter a small difference, not a whole wrong syllable.
    spelled = {unicodedata.normalize("NFD", other.casefold()): other for other in known}
    near = difflib.get_close_matches(
        unicodedata.normalize("NFD", name.casefold()), spelled, 1, least_likeness
    )
    return Note("common.did_you_mean", name=spelled[near[0]]) if near else None
