"""A product as ranking sees it."""

import re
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
    search_phrases: tuple[str, ...] = ()
    properties: dict[str, float] = field(default_factory=dict)
    description: str = ""
    dictionary: Path | None = None
    """The MeCab user dictionary that posts were read with."""

    @classmethod
    def from_row(cls, row: Mapping[str, Any], dictionary: Path | None = None) -> Self:
        lists = tuple(row["aliases"]), tuple(row["excluded_words"]), tuple(row["search_phrases"])
        described = row["properties"], row["description"] or ""
        return cls(row["product_key"], row["name"], row["is_it"], *lists, *described, dictionary)

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.aliases

    @cached_property
    def name_words(self) -> list[list[str]]:
        """The words of each search phrase, and of each name that has several, as 휴대용선풍기 has."""
        runs = [re.findall(r"[가-힣]+|[^\W가-힣]+", name) for name in (*self.names, *self.search_phrases)]
        split = [[word for run in name for word in self._words(run)] for name in runs]
        return [words for index, words in enumerate(split) if len(words) > (index < len(self.names))]

    @cached_property
    def name_terms(self) -> list[int]:
        return sorted(self._terms(", ".join(self.names)))

    @cached_property
    def description_terms(self) -> list[int]:
        return sorted(self._terms(self.description)) if self.description else []

    def _words(self, run: str) -> list[str]:
        words = list(self._terms(run).values()) if "가" <= run[0] <= "힣" else []
        return words or [run]

    def _terms(self, text: str) -> dict[int, str]:
        """Each term's id, and how it is written."""
        from scoring.text.morphemes import tokenise
        from scoring.text.terms import term_id, term_of

        morphemes = tokenise([text], self.dictionary).vocabulary
        return {term_id(term): part.surface for part in morphemes if (term := term_of(part))}
