"""Finding and changing rows of the watch list. Spacing and letter case do not tell products apart."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Final, Required, TypedDict, cast

import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.messages.suggestions import did_you_mean
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.database import read_rows
from ipsomun.warehouse.facts import Change
from ipsomun.warehouse.tables.products import product_merges, products
from scoring.notes import Note
from scoring.text.normalise import content_key, squeezed

LIST_FIELDS: Final = ("search_phrases", "aliases", "excluded_words", "shop_urls")


class NamedBy(IntEnum):
    """Whose spelling of a name is shown: the highest."""

    SHEET = 0
    SEARCH = 1
    PERSON = 2


class StoredProduct(TypedDict):
    """A row of `products`."""

    product_key: str
    name: str
    named_by: int
    is_watched: bool
    is_it: bool | None
    description: str | None
    search_phrases: list[str]
    aliases: list[str]
    excluded_words: list[str]
    shop_urls: list[str]
    properties: dict[str, float]


class SaidOfProduct(TypedDict, total=False):
    """What a person or a sheet says of a product. Whatever is left out, or None, stays as it was."""

    name: Required[str]
    is_watched: bool | None
    is_it: bool | None
    description: str | None
    search_phrases: list[str] | None
    aliases: list[str] | None
    excluded_words: list[str] | None
    shop_urls: list[str] | None
    properties: dict[str, float] | None


def subject_key(product: StoredProduct) -> str:
    """Changes with anything that says what the product's subject is."""
    said = product["name"], product["aliases"], product["search_phrases"], product["excluded_words"]
    return f"{content_key(repr((*said, product['description']))):x}"


def all_products(connection: sa.Connection) -> list[StoredProduct]:
    rows = cast(list[StoredProduct], read_rows(connection, sa.select(products)))
    return sorted(rows, key=lambda product: product["product_key"])


def find_product(connection: sa.Connection, name: str) -> StoredProduct:
    """The product with this name, merged name or alias, or an error that suggests the nearest."""
    known = all_products(connection)
    key = _merges(connection).get(squeezed(name), squeezed(name))
    matches = [product for product in known if product["product_key"] == key] or [
        product for product in known if key in map(squeezed, product["aliases"])
    ]
    if matches:
        return matches[0]
    near = did_you_mean(name, [product["name"] for product in known])
    missing = Note("products.unknown", name=name, suggestion=near)
    raise UserError("common.sentences", notes=[missing, Note("products.where_listed")])


def product_keys(connection: sa.Connection, names: Iterable[str]) -> dict[str, str]:
    """The product that each searched name belongs to. A new name makes a product that is not watched."""
    names = sorted(names)
    merge_product_rows(connection, [{"name": name} for name in names], NamedBy.SEARCH)
    merges = _merges(connection)
    return {name: merges.get(squeezed(name), squeezed(name)) for name in names}


def merge_product_rows(
    connection: sa.Connection, rows: Sequence[SaidOfProduct], named_by: NamedBy = NamedBy.SHEET
) -> list[Change]:
    """Add or extend products. These are a user's choices, not observations, so the last word stands."""
    stored = {product["product_key"]: product for product in all_products(connection)}
    merges = _merges(connection)
    touched, changes = {}, []
    for row in rows:
        name, own_key = " ".join(row["name"].split()), squeezed(row["name"])
        key = merges.get(own_key, own_key)
        before = stored.get(key)
        after = _extended(before or _new_product(key, name, named_by), row)
        is_respelled = named_by == NamedBy.PERSON or (named_by, name) > (after["named_by"], after["name"])
        if key == own_key and is_respelled:
            after |= {"name": name, "named_by": int(named_by)}
        if after != before:
            stored[key] = touched[key] = after
        changes.append(Change.UNCHANGED if after == before else Change.UPDATED if before else Change.ADDED)
    insert_rows(connection, products, list(touched.values()), "replace")
    return changes


def _new_product(key: str, name: str, named_by: NamedBy) -> StoredProduct:
    return StoredProduct(
        product_key=key,
        name=name,
        named_by=int(named_by),
        is_watched=False,
        is_it=None,
        description=None,
        search_phrases=[],
        aliases=[],
        excluded_words=[],
        shop_urls=[],
        properties={},
    )


def _extended(product: StoredProduct, said: SaidOfProduct) -> StoredProduct:
    after = product.copy()
    if (is_watched := said.get("is_watched")) is not None:
        after["is_watched"] = is_watched
    if said.get("is_it") is not None:
        after["is_it"] = said["is_it"]
    if said.get("description") is not None:
        after["description"] = said["description"]
    for field in LIST_FIELDS:
        added = cast(list[str], said.get(field) or [])
        after[field] = list(dict.fromkeys(product[field] + added))
    after["properties"] = product["properties"] | (said.get("properties") or {})
    return after


def _merges(connection: sa.Connection) -> dict[str, str]:
    return {row.merged_key: row.product_key for row in connection.execute(sa.select(product_merges))}
