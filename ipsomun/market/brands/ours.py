"""Which of a product's brands are the user's own: those marked so, and those of its campaigns."""

import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.market.brands.doubts import doubt_new_name
from ipsomun.market.brands.names import brand_of, typed_name
from ipsomun.market.brands.rulings import require_not_rejected
from ipsomun.market.brands.upkeep import settle_brands
from ipsomun.warehouse.bulk import delete_by_key, insert_rows
from ipsomun.warehouse.products import find_product, merged_keys
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.campaigns import campaigns
from ipsomun.warehouse.tables.market.brands import own_brands
from ipsomun.workspace import Workspace
from scoring.subjects.brands.names import name_key
from scoring.text.normalise import squeezed


def our_brands(workspace: Workspace, product: str) -> list[str]:
    """As posts' brands spell them. Empty where nobody has said."""
    with workspace.warehouse.read() as connection:
        return sorted(brands_of_ours(connection, find_product(connection, product)["product_key"]))


def brands_of_ours(connection: sa.Connection, product_key: str) -> set[str]:
    return set(_marked(connection, product_key).values()) | _of_campaigns(connection, product_key)


def mark_ours(
    workspace: Workspace,
    product: str,
    name: str,
    is_ours: bool,
    by: str | None = None,
    *,
    is_sure: bool = False,
) -> None:
    """The brand need not have a post yet."""
    name = typed_name(name)
    with workspace.warehouse.write() as connection:
        product_key, brand = (
            find_product(connection, product)["product_key"],
            brand_of(connection, name) or name,
        )
        marked = [key for key, own in _marked(connection, product_key).items() if own == brand]
        if is_ours:
            require_not_rejected(connection, brand)
            if not is_sure:
                doubt_new_name(connection, brand)
            row = {"product_key": product_key, "name_key": name_key(brand), "name": brand}
            insert_rows(
                connection, own_brands, [row | {"corrected_by": by, "corrected_at": now()}], "replace"
            )
        elif brand in _of_campaigns(connection, product_key):
            raise UserError("brands.error.ours_by_campaign", name=brand)
        elif not marked:
            raise UserError("brands.error.not_ours", name=brand)
        else:
            delete_by_key(connection, own_brands, marked)
        settle_brands(connection)


def _marked(connection: sa.Connection, product_key: str) -> dict[tuple[str, str], str]:
    moved = merged_keys(connection)
    return {
        (row.product_key, row.name_key): brand_of(connection, row.name) or row.name
        for row in connection.execute(sa.select(own_brands)).all()
        if moved.get(row.product_key, row.product_key) == product_key
    }


def _of_campaigns(connection: sa.Connection, product_key: str) -> set[str]:
    moved = merged_keys(connection)
    return {
        brand_of(connection, name) or name
        for brief in connection.scalars(sa.select(campaigns.c.brief)).all()
        if (name := brief.get("brand")) and moved.get(key := squeezed(brief["product"]), key) == product_key
    }
