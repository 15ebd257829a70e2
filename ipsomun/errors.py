"""Errors that are shown as one message, never as a traceback. Each has its message in `note`."""

from typing import Any

from crawlers.errors import InputError
from scoring.errors import ScoringError
from scoring.notes import Note


class UserError(Exception):
    """The request cannot be met. The message names the cause and the remedy."""

    def __init__(self, code: str, /, **values: Any) -> None:
        super().__init__(code)
        self.note = Note(code, **values)


class Doubt(UserError):
    """The request looks like a slip. It is met if the person repeats it with `is_sure`."""


EXPLAINED_ERRORS = (UserError, InputError, ScoringError)
