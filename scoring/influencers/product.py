"""A product as ranking sees it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self


@dataclass(frozen=True)
class Product:
    key: str
    name: str
    is_it: bool | None = None
    aliases: tuple[str, ...] = ()
    excluded_words: tuple[str, ...] = ()
    properties: dict[str, float] = field(default_factory=dict)
    description: str = ""
    dictionary: Path | None = None
    """The MeCab user dictionary that posts were read with."""

    @classmethod
    def from_row(cls, row: Mapping[str, Any], dictionary: Path | None = None) -> Self:
        lists = tuple(row["aliases"]), tuple(row["excluded_words"])
        described = row["properties"], row["description"] or ""
        return cls(row["product_key"], row["name"], row["is_it"], *lists, *described, dictionary)

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.aliases

    @cached_property
    def name_terms(self) -> list[int]:
        return self._terms(", ".join(self.names))

    @cached_property
    def description_terms(self) -> list[int]:
        return self._terms(self.description) if self.description else []

    def _terms(self, text: str) -> list[int]:
        from scoring.text.morphemes import tokenise
        from scoring.text.terms import term_id, term_of

        return sorted({term_id(term_of(part)) for part in tokenise([text], self.dictionary).vocabulary} - {0})
