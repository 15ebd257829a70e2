"""Looking a brand up by any of its spellings."""

from collections.abc import Iterable

import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.messages.suggestions import did_you_mean
from ipsomun.warehouse.tables.blog import fact_posts
from ipsomun.warehouse.tables.market.brands import brand_links, brand_spellings
from ipsomun.warehouse.verdicts import same_post
from ipsomun.workspace import Workspace
from scoring.subjects.brands.names import name_key
from scoring.text.normalise import readable

LONGEST_NAME = 60
SHORTEST_MISSPELLED = 4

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
    raise UserError(
        "brands.error.unknown", name=name, suggestion=did_you_mean(name, known_brands(connection))
    )


def known_brands(connection: sa.Connection) -> list[str]:
    return list(connection.scalars(sa.select(_spelling.brand).distinct()))


def brand_named(workspace: Workspace, name: str) -> str:
    with workspace.warehouse.read() as connection:
        return find_brand(connection, name)


def brand_if_known(workspace: Workspace, name: str) -> str | None:
    with workspace.warehouse.read() as connection:
        return brand_of(connection, name)


def is_linked_to(name: str) -> sa.ColumnElement[bool]:
    """The condition on `fact_posts` that a post is about this brand, or names it, in any spelling."""
    brand = sa.select(_spelling.brand).where(_spelling.name_key == name_key(name)).scalar_subquery()
    return sa.exists().where(same_post(fact_posts, brand_links), brand_links.c.brand == brand)


def spellings_of(connection: sa.Connection, name: str) -> list[str]:
    """Every known way to write the brand that has this name. Empty for an unknown one."""
    query = sa.select(_spelling.written).where(_spelling.brand == (brand_of(connection, name) or ""))
    return sorted(connection.scalars(query))


def look_alikes(brand: str, others: Iterable[str]) -> list[str]:
    """Those that start with it, that it starts with, or that differ in one letter. A person must decide."""
    key = name_key(brand)
    return [other for other in others if other != brand and _is_alike(key, name_key(other))]


def _is_alike(one: str, other: str) -> bool:
    if len(one) == len(other):
        return len(one) >= SHORTEST_MISSPELLED and sum(map(str.__ne__, one, other)) == 1
    return one.startswith(other) or other.startswith(one)
