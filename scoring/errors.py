"""Errors that a user can act on."""

from typing import Any

from scoring.notes import Note


class ScoringError(Exception):
    """The data or the machine cannot give an answer. The message names the cause and the remedy."""

    def __init__(self, code: str, /, **values: Any) -> None:
        super().__init__(code)
        self.note = Note(code, **values)
