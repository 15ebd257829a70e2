"""A row of a user's product sheet."""

from dataclasses import dataclass


@dataclass(slots=True, kw_only=True)
class Product:
    name: str
    is_it: bool | None = None
    description: str | None = None
    search_phrases: list[str] | None = None
    aliases: list[str] | None = None
    excluded_words: list[str] | None = None
    shop_urls: list[str] | None = None
    properties: dict[str, float] | None = None
