"""Keeping posts' brands up. Only new posts are read; the names kept of all are then weighed together."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

import sqlalchemy as sa

from ipsomun.market.brands.names import LONGEST_NAME
from ipsomun.warehouse.bulk import delete_by_key, insert_rows
from ipsomun.warehouse.products import all_products
from ipsomun.warehouse.tables.blog import fact_posts, fact_search_hits
from ipsomun.warehouse.tables.campaigns import campaigns
from ipsomun.warehouse.tables.consumers.facts import fact_brands
from ipsomun.warehouse.tables.market.brands import (
    analysis_brand_names,
    brand_links,
    brand_rulings,
    brand_spellings,
    own_brands,
    post_brand_corrections,
)
from ipsomun.warehouse.tables.shop import fact_listings, fact_reviews, product_brands
from ipsomun.warehouse.verdicts import same_post
from ipsomun.workspace import Workspace
from scoring.consumers.product_brands import names_of
from scoring.subjects.brands.names import Name, name_key
from scoring.subjects.brands.settling import Knowledge, Ruling, Searched, settle


def update_brands(workspace: Workspace) -> None:
    from ipsomun.analysis.brand_names import read_brand_names

    read_brand_names(workspace)
    with workspace.warehouse.write() as connection:
        settle_brands(connection)


def settle_brands(connection: sa.Connection) -> None:
    read = defaultdict(list)
    for blog_id, log_no, *name in connection.execute(sa.select(analysis_brand_names)).all():
        read[blog_id, log_no].append(Name(*name))
    links, spellings = settle(read, _knowledge(connection))
    _store(connection, brand_links, links)
    _store(connection, brand_spellings, spellings)


def _knowledge(connection: sa.Connection) -> Knowledge:
    stated = (fact_listings, fact_reviews, product_brands, fact_brands)
    brands = connection.scalars(
        sa.union(*(sa.select(table.c.brand) for table in stated), sa.select(own_brands.c.name))
    ).all()
    briefs = connection.scalars(sa.select(campaigns.c.brief)).all()
    briefed = (name for brief in briefs for name in (brief.get("brand"), *brief.get("competitors", ())))
    shop_names = [
        [name for name in names_of(brand) if name_key(name)]
        for brand in sorted(filter(None, (*brands, *briefed)))
        if len(brand) <= LONGEST_NAME
    ]
    hits = defaultdict(set)
    for product_key, blog_id, log_no in connection.execute(
        sa.select(*fact_search_hits.c["product_key", "blog_id", "log_no"])
    ).all():
        hits[product_key].add((blog_id, log_no))
    products = [
        Searched([product["name"], *product["aliases"]], frozenset(hits[product["product_key"]]))
        for product in all_products(connection)
    ]
    rulings = connection.execute(
        sa.select(*brand_rulings.c["name_key", "brand"]).order_by(brand_rulings.c.number)
    )
    corrected = sa.select(post_brand_corrections).join(
        fact_posts, same_post(fact_posts, post_brand_corrections)
    )
    return Knowledge(
        list(filter(None, shop_names)),
        products,
        [Ruling(*row) for row in rulings],
        {(row.blog_id, row.log_no): row.brand for row in connection.execute(corrected)},
    )


def _store(connection: sa.Connection, table: sa.Table, rows: Collection[Any]) -> None:
    """Only what differs is written."""
    stored = set(map(tuple, connection.execute(sa.select(table)).all()))
    delete_by_key(connection, table, (row[: len(table.primary_key)] for row in stored.difference(rows)))
    insert_rows(connection, table, [row._asdict() for row in sorted(set(rows) - stored)])
