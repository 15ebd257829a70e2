"""What the nightly crawls are after, under the names that their reports have."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from crawlers.shops.addresses import find_shop_address
from ipsomun.warehouse.tables.crawls import crawl_reports
from ipsomun.warehouse.tables.products import product_changes, products


class CrawlTargets(NamedTuple):
    watched: set[str]
    given_up: set[str]
    """Products and shop pages that were watched once, and are no longer."""


def crawl_targets(connection: sa.Connection) -> CrawlTargets:
    current = connection.execute(
        sa.select(products.c.name, products.c.shop_urls).where(products.c.is_watched)
    )
    watched = {target for name, urls in current for target in (name, *shop_pages(urls))}
    once: set[str] = set()
    for name, said in connection.execute(sa.select(*product_changes.c["name", "detail"])):
        once.update(shop_pages(said.get("shop_urls") or ()), [name] if said.get("is_watched") else ())
    return CrawlTargets(watched, once - watched)


def last_fed_at(connection: sa.Connection) -> datetime | None:
    """When a crawl last brought anything for a product that is watched."""
    return _last_crawl_at(connection, crawl_reports.c.record_count > 0)


def was_last_crawl_barren(connection: sa.Connection) -> bool:
    return _last_crawl_at(connection) != last_fed_at(connection)


def _last_crawl_at(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> datetime | None:
    report, watched = crawl_reports.c, sa.select(products.c.name).where(products.c.is_watched)
    return connection.scalar(
        sa.select(sa.func.max(report.ended_at)).where(report.target.in_(watched), *conditions)
    )


def shop_pages(urls: Iterable[str]) -> list[str]:
    return [address.url if (address := find_shop_address(url)) else url for url in urls]
