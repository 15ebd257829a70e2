"""The pages' own errors, which are told in the visitor's language."""

from typing import Any

from scoring.notes import Note


class Refusal(Exception):
    def __init__(self, status: int, code: str, /, **values: Any) -> None:
        super().__init__(code)
        self.status, self.note = status, Note(code, **values)
