"""Errors that a user can act on."""

from typing import Any

from crawlers.notes import Note


class InputError(Exception):
    """A file, page or address cannot be used. The message names the cause and the remedy."""

    def __init__(self, code: str, /, **values: Any) -> None:
        super().__init__(code)
        self.note = Note(code, **values)
