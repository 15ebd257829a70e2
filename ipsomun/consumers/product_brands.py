"""Joining reviews that name no brand to one, by their product's name, and a person's word on it."""

from collections import Counter, defaultdict
from enum import StrEnum
from typing import TypedDict, cast

import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.messages.suggestions import did_you_mean
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.consumers.facts import fact_brands, fact_opinions
from ipsomun.warehouse.tables.corrections import brand_corrections
from ipsomun.warehouse.tables.shop import fact_listings, product_brands, reviews, stated_brands
from ipsomun.workspace import Workspace
from scoring.consumers.product_brands import BrandNames
from scoring.text.normalise import readable, shortened, squeezed

LONGEST_BRAND = 200


class Basis(StrEnum):
    PERSON = "person"
    TABLE = "table"
    """A person's table of names and brands gives it."""
    SAME_NAME = "same_name"
    """Another file or shop gives the brand of a product of this name."""
    IN_NAME = "in_name"


class ReviewedProduct(TypedDict):
    product: str
    brand: str | None
    basis: str | None
    """A `Basis`; `stated` if the reviews' own file or shop gave the brand; None if there is none."""
    review_count: int


def join_brands(connection: sa.Connection) -> None:
    """Make `product_brands` anew. It reads names only, and each of those once."""
    pairs = connection.execute(stated_brands.distinct()).all()
    listed = connection.execute(sa.select(fact_listings.c.name, fact_listings.c.brand).distinct()).all()
    corrected = {row.name_key: row.brand for row in connection.execute(sa.select(brand_corrections))}
    by_name = sa.select(fact_listings).where(fact_listings.c.listing_id == fact_listings.c.name)
    latest_last = by_name.order_by(fact_listings.c.import_id, fact_listings.c.shop)
    tabled = {squeezed(row.name): row.brand for row in connection.execute(latest_last) if row.brand}
    stated: dict[str, Counter[str]] = defaultdict(Counter)
    for name, brand in (*pairs, *listed):
        if brand:
            stated[squeezed(name or "")][brand] += 1
    known = [
        *sorted(connection.scalars(sa.select(fact_opinions.c.brand).distinct()), key=str),
        *sorted(brand for brands in stated.values() for brand in brands),
        *sorted(corrected.values(), key=str),
        *sorted(connection.scalars(sa.select(fact_brands.c.brand))),
    ]
    names, rows = BrandNames(filter(None, known)), {}
    for product, own_brand in (pair for pair in pairs if pair[0] and pair[0] == shortened(pair[0])):
        if (key := squeezed(product)) in corrected:
            rows[product] = corrected[key], Basis.PERSON
        elif key in tabled:
            rows[product] = tabled[key], Basis.TABLE
        elif own_brand:
            continue
        # Two brands' 수분 크림 tell nothing of a third.
        elif len(set(map(squeezed, stated[key]))) == 1:
            rows[product] = min(stated[key]), Basis.SAME_NAME
        elif brand := names.brand_in(product):
            rows[product] = brand, Basis.IN_NAME
    connection.execute(product_brands.delete())
    joined = [{"product": name, "brand": brand, "basis": str(basis)} for name, (brand, basis) in rows.items()]
    insert_rows(connection, product_brands, joined)


def reviewed_products(workspace: Workspace, search: str = "") -> list[ReviewedProduct]:
    """Those with no brand first, then the most reviewed. `search` looks in the product and the brand."""
    basis = sa.func.coalesce(product_brands.c.basis, sa.case((reviews.c.brand.is_not(None), "stated")))
    listed = (
        sa.select(reviews.c.product, reviews.c.brand, basis.label("basis"))
        .outerjoin_from(reviews, product_brands, product_brands.c.product == reviews.c.product)
        .where(reviews.c.product.is_not(None))
        .subquery()
    )
    query = sa.select(listed, sa.func.count().label("review_count")).group_by(*listed.c)
    rows = cast(list[ReviewedProduct], workspace.warehouse.rows(query))
    found = [row for row in rows if squeezed(search) in squeezed(f"{row['product']} {row['brand'] or ''}")]
    return sorted(found, key=lambda row: (row["basis"] is not None, -row["review_count"], row["product"]))


def correct_brand(workspace: Workspace, product: str, brand: str | None, by: str | None = None) -> None:
    """Say whose a reviewed product is, in every shop. None says that it has no brand."""
    brand = " ".join(readable(brand or "").split()) or None
    if len(brand or "") > LONGEST_BRAND:
        raise UserError("files.brands.bad_name", most=LONGEST_BRAND)
    with workspace.warehouse.write() as connection:
        row = {"name_key": _reviewed_key(connection, product), "brand": brand}
        insert_rows(
            connection, brand_corrections, [row | {"corrected_by": by, "corrected_at": now()}], "replace"
        )
        join_brands(connection)


def take_back_brand(workspace: Workspace, product: str) -> None:
    with workspace.warehouse.write() as connection:
        is_product = brand_corrections.c.name_key == _reviewed_key(connection, product)
        connection.execute(brand_corrections.delete().where(is_product))
        join_brands(connection)


def _reviewed_key(connection: sa.Connection, product: str) -> str:
    names = list(filter(None, connection.scalars(sa.select(reviews.c.product).distinct())))
    if squeezed(product) not in map(squeezed, names):
        raise UserError("consumers.error.no_product", name=product, suggestion=did_you_mean(product, names))
    return squeezed(product)
