"""Finding rows of the watch list. Spacing and letter case do not tell products apart."""

from typing import Final, Required, TypedDict, cast

import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.messages.suggestions import did_you_mean
from ipsomun.warehouse.database import read_rows
from ipsomun.warehouse.tables.products import product_merges, products
from scoring.notes import Note
from scoring.text.normalise import content_key, squeezed

LIST_FIELDS: Final = ("search_phrases", "aliases", "excluded_words", "shop_urls")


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
    key = merged_keys(connection).get(squeezed(name), squeezed(name))
    if named := read_rows(connection, sa.select(products).filter_by(product_key=key)):
        return cast(StoredProduct, named[0])
    known = all_products(connection)
    if aliased := [product for product in known if key in map(squeezed, product["aliases"])]:
        return aliased[0]
    near = did_you_mean(name, [product["name"] for product in known])
    missing = Note("products.unknown", name=name, suggestion=near)
    raise UserError("common.sentences", notes=[missing, Note("products.where_listed")])


def merged_keys(connection: sa.Connection) -> dict[str, str]:
    """The key of the product that each merged or former name leads to."""
    return {row.merged_key: row.product_key for row in connection.execute(sa.select(product_merges))}
