"""Putting a code and its values into a reader's language."""

from collections.abc import Mapping
from dataclasses import dataclass
from string import Formatter
from typing import Any

from ipsomun.messages.entries import AT_TERMINAL, Entry, find_entry
from ipsomun.messages.particles import AFTER_A_VOWEL, particle_after

LANGUAGES = ("en", "ko")
UNKNOWN = "–"
SEPARATORS = {"": ", ", "sentences": " ", "clauses": "; ", "lines": "\n", "or": None}

Message = Mapping[str, Any]
"""A `Note`, fresh or read back from JSON."""


@dataclass(frozen=True)
class Wording(Formatter):
    """Values are filled in as by `str.format`, and are never themselves translated or formatted again.

    A value that is a note is put into words. A list is joined as its blank says: `{names}`, `{names:or}`,
    `{notes:sentences}`, `{notes:clauses}` or `{notes:lines}`. `{name:을}` adds 을 or 를, as the name needs.
    """

    language: str
    at_terminal: bool = False

    def __call__(self, message: Message | str | None, /, **values: Any) -> str:
        """A note, or a code with its values. A value named `count` chooses the English plural."""
        if message is None:
            return ""
        code, values = (
            (message, values) if isinstance(message, str) else (message["code"], {**message, **values})
        )
        entry = self._entry(code)
        if entry is None:
            raise LookupError(f"The catalogue has no message {code}")
        english = entry.english if values.get("count") == 1 else entry.english_plural
        return self.vformat(entry.korean if self.language == "ko" else english, (), values).strip(" ")

    def term(self, section: str, value: Any) -> str:
        """A stored code, or a note with one, in words. A code with no entry, such as a new shop, stays."""
        if isinstance(value, Mapping):
            return self({**value, "code": f"{section}.{value['code']}"})
        code = f"{section}.{value}"
        return self(code) if self._entry(code) else str(value).replace("_", " ")

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec in AFTER_A_VOWEL:
            word = self.format_field(value, "")
            return word + particle_after(word, format_spec)
        if value is None:
            return "" if format_spec in SEPARATORS else UNKNOWN
        if isinstance(value, Mapping):
            return self(value)
        if isinstance(value, list | tuple):
            parts = [part for each in value if (part := self.format_field(each, ""))]
            separator = SEPARATORS[format_spec]
            if separator is None and len(parts) > 1:
                return self("common.either", others=parts[:-1], last=parts[-1])
            return (separator or "").join(parts)
        return format(value, format_spec)

    def _entry(self, code: str) -> Entry | None:
        return (find_entry(code + AT_TERMINAL) if self.at_terminal else None) or find_entry(code)
