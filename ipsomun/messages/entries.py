"""The gettext catalogue. An entry's context is its code, its id the English, and its string the Korean.

A code starts with its feature, which names its file. So a command reads only the files that it speaks from.
"""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

CATALOGUE = Path(__file__).with_name("catalogue")
FEATURES = frozenset(path.stem for path in CATALOGUE.glob("*.po"))
AT_TERMINAL = "@terminal"
"""Ends the code of a wording that may name commands, flags and settings. Pages use the plain code."""


class Entry(NamedTuple):
    english: str
    english_plural: str
    korean: str


def find_entry(code: str) -> Entry | None:
    feature = code.partition(".")[0]
    return entries_of(feature).get(code) if feature in FEATURES else None


@cache
def entries_of(feature: str) -> dict[str, Entry]:
    from babel.messages.pofile import read_po

    with (CATALOGUE / f"{feature}.po").open("rb") as file:
        messages = read_po(file, abort_invalid=True)
    return {message.context: _entry(message) for message in messages if message.context}


def _entry(message: Any) -> Entry:
    if message.pluralizable:
        return Entry(message.id[0], message.id[1], message.string[0])
    return Entry(message.id, message.id, message.string)
