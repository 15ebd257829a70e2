"""Looking a brand up by any of its spellings."""

from collections.abc import Iterable

import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.messages.suggestions import did_you_mean
from ipsomun.warehouse.tables.market.brands import brand_spellings
from scoring.subjects.brands.names import name_key
from scoring.text.normalise import readable

LONGEST_NAME = 60
# MeCab would find a shorter name inside everyday words.
SHORTEST_WHOLE_WORD = 3

_spelling = brand_spellings.c


def typed_name(typed: str) -> str:
    name = " ".join(readable(typed).split())
    if not name_key(name) or len(name) > LONGEST_NAME:
        raise UserError("brands.error.bad_name", most=LONGEST_NAME)
    return name


def brand_of(connection: sa.Connection, name: str) -> str | None:
    """As posts' brands have it, whichever way a shop or a person spells it."""
    return connection.scalar(sa.select(_spelling.brand).where(_spelling.name_key == name_key(name)))


def find_brand(connection: sa.Connection, name: str) -> str:
    if brand := brand_of(connection, name):
        return brand
    known = list(connection.scalars(sa.select(_spelling.brand).distinct()))
    raise UserError("brands.error.unknown", name=name, suggestion=did_you_mean(name, known))


def spellings_of(connection: sa.Connection, name: str) -> list[str]:
    """Every known way to write the brand that has this name. Empty for an unknown one."""
    query = sa.select(_spelling.written).where(_spelling.brand == (brand_of(connection, name) or ""))
    return sorted(connection.scalars(query))


def brand_words(connection: sa.Connection) -> list[str]:
    """The names that MeCab should keep whole wherever words are shown."""
    keys = connection.scalars(sa.select(_spelling.name_key).where(_spelling.is_vouched_for))
    return sorted(key for key in keys if len(key) >= SHORTEST_WHOLE_WORD and not key.isascii())


def look_alikes(brand: str, others: Iterable[str]) -> list[str]:
    """Those that start with it, that it starts with, or that differ in one letter. A person must decide."""
    key = name_key(brand)
    return [other for other in others if other != brand and _is_alike(key, name_key(other))]


def _is_alike(one: str, other: str) -> bool:
    if len(one) == len(other):
        return len(one) > SHORTEST_WHOLE_WORD and sum(map(str.__ne__, one, other)) == 1
    return one.startswith(other) or other.startswith(one)
