"""Products as the pages offer them."""

from contextlib import suppress
from datetime import datetime
from typing import TypedDict, cast

import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.warehouse.products import StoredProduct, find_product
from ipsomun.warehouse.tables.products import products
from ipsomun.warehouse.tables.rankings import result_cells, result_products
from ipsomun.workspace import Workspace


class ProductChoice(TypedDict):
    product_key: str
    name: str
    is_watched: bool
    post_count: int | None
    blogger_count: int | None


def product_named(workspace: Workspace, name: str) -> StoredProduct:
    with workspace.warehouse.read() as connection:
        return find_product(connection, name)


def product_if_known(workspace: Workspace, name: str) -> StoredProduct | None:
    with suppress(UserError):
        return product_named(workspace, name)
    return None


def product_choices(workspace: Workspace, run_id: str | None) -> list[ProductChoice]:
    """Watched products first, then by `blogger_count`, which is None for one that the run did not know."""
    found = result_products.c
    query = sa.select(
        products.c.product_key, products.c.name, products.c.is_watched, found.post_count, found.blogger_count
    ).outerjoin_from(
        products, result_products, (found.product_key == products.c.product_key) & (found.run_id == run_id)
    )
    rows = cast(list[ProductChoice], workspace.warehouse.rows(query))
    return sorted(rows, key=lambda row: (not row["is_watched"], -(row["blogger_count"] or 0), row["name"]))


def product_date(connection: sa.Connection, run_id: str, name: str) -> datetime | None:
    """The date of the product's own posts. None for one that the run did not know."""
    found = result_products.c
    query = sa.select(found.as_of).join(products, products.c.product_key == found.product_key)
    return connection.scalar(query.where(found.run_id == run_id, products.c.name == name))


def neighbouring_products(workspace: Workspace, run_id: str, blog_ids: list[str]) -> list[str]:
    """What these bloggers wrote about, the most shared first."""
    cell = result_cells.c
    query = (
        sa.select(products.c.name, sa.func.count().label("writers"))
        .join_from(result_cells, products, products.c.product_key == cell.product_key)
        .where(cell.run_id == run_id, cell.blog_id.in_(blog_ids))
        .group_by(products.c.name)
    )
    rows = sorted(workspace.warehouse.rows(query), key=lambda row: (-row["writers"], row["name"]))
    return [row["name"] for row in rows]
