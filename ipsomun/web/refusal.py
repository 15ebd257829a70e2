"""The pages' own errors, which are told in the visitor's language."""

from typing import Any


class Refusal(Exception):
    def __init__(self, status: int, key: str, **values: Any) -> None:
        """`key` names the message in wording/, and `values` fill it."""
        super().__init__(key)
        self.status, self.key, self.values = status, key, values
