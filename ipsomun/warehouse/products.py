"""Finding and changing rows of the watch list. Spacing and letter case do not tell products apart."""

from collections.abc import Iterable
from enum import IntEnum

import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.messages.suggestions import did_you_mean
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.database import read_rows
from ipsomun.warehouse.facts import Change, Row
from ipsomun.warehouse.tables.products import product_merges, products
from scoring.text.normalise import squeezed

LIST_FIELDS = ("search_phrases", "aliases", "excluded_words", "shop_urls")


class NamedBy(IntEnum):
    """Whose spelling of a name is shown: the highest."""

    SHEET = 0
    SEARCH = 1
    PERSON = 2


def all_products(connection: sa.Connection) -> list[Row]:
    return sorted(read_rows(connection, sa.select(products)), key=lambda product: product["product_key"])


def find_product(connection: sa.Connection, name: str) -> Row:
    """The product with this name, merged name or alias, or an error that suggests the nearest."""
    known = all_products(connection)
    key = _merges(connection).get(squeezed(name), squeezed(name))
    matches = [product for product in known if product["product_key"] == key] or [
        product for product in known if key in map(squeezed, product["aliases"])
    ]
    if matches:
        return matches[0]
    near = did_you_mean(name, [product["name"] for product in known])
    raise UserError(
        f"There is no product named {name}.{near} "
        "`ipsomun product list` shows the known ones, and `ipsomun product add` adds one."
    )


def product_keys(connection: sa.Connection, names: Iterable[str]) -> dict[str, str]:
    """The product that each searched name belongs to. A new name makes a product that is not watched."""
    names = sorted(names)
    merge_product_rows(connection, [{"name": name} for name in names], NamedBy.SEARCH)
    merges = _merges(connection)
    return {name: merges.get(squeezed(name), squeezed(name)) for name in names}


def merge_product_rows(
    connection: sa.Connection, rows: list[Row], named_by: NamedBy = NamedBy.SHEET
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


def _new_product(key: str, name: str, named_by: NamedBy) -> Row:
    blank: Row = dict.fromkeys(products.c.keys()) | {field: [] for field in LIST_FIELDS}
    known = {"product_key": key, "name": name, "named_by": int(named_by)}
    return blank | known | {"is_watched": False, "properties": {}}


def _extended(product: Row, row: Row) -> Row:
    said = {name: row[name] for name in ("is_it", "description", "is_watched") if row.get(name) is not None}
    lists = {name: list(dict.fromkeys([*product[name], *(row.get(name) or [])])) for name in LIST_FIELDS}
    return product | said | lists | {"properties": product["properties"] | (row.get("properties") or {})}


def _merges(connection: sa.Connection) -> dict[str, str]:
    return {row.merged_key: row.product_key for row in connection.execute(sa.select(product_merges))}
