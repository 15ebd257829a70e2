"""Crawling the shops' reviews."""

from collections.abc import Sequence
from dataclasses import fields
from datetime import datetime
from functools import partial

import sqlalchemy as sa

from crawlers.engine.process import CrawlDidNotStart
from crawlers.notes import Note
from crawlers.records.crawl import CrawlReport, Outcome
from crawlers.records.shop import Bookmark
from crawlers.shops.addresses import ShopAddress, find_shop_address, parse_shop_address
from crawlers.shops.visit import Errand
from ipsomun.collecting.spider_runs import run_crawl
from ipsomun.errors import UserError
from ipsomun.operations.notices import raise_alarms
from ipsomun.warehouse.products import all_products
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.schema import now as clock
from ipsomun.warehouse.tables.shop import fact_bookmarks
from ipsomun.workspace import Workspace

SPIDER = "crawlers.shops.spider.ShopSpider"
OTHER_SHOPS = "other"


def watched_pages(workspace: Workspace) -> list[str]:
    with workspace.warehouse.read() as connection:
        return [url for row in all_products(connection) if row["is_watched"] for url in row["shop_urls"]]


def pages_by_shop(urls: Sequence[str]) -> dict[str, list[str]]:
    shops: dict[str, list[str]] = {}
    for url in filter(str.strip, urls):
        address = find_shop_address(url)
        shops.setdefault(address.shop if address else OTHER_SHOPS, []).append(url)
    return shops


def crawl_reviews(
    workspace: Workspace, urls: Sequence[str], stars: Sequence[int] = (), *, now: datetime | None = None
) -> list[CrawlReport]:
    """Crawl these product pages. No page or shop that fails stops another: each has its own report."""
    stars = sorted(set(stars or workspace.settings.crawl.review_stars))
    if not set(stars) <= {1, 2, 3, 4, 5}:
        raise UserError("collecting.shop.bad_stars")
    shops = pages_by_shop(urls)
    strays = shops.pop(OTHER_SHOPS, [])
    if strays and not shops:
        raise UserError("collecting.address.no_product", typed=strays[0].strip())
    reports = [
        _failed(OTHER_SHOPS, page, Note("collecting.address.no_product", typed=page))
        for page in dict.fromkeys(map(str.strip, strays))
    ]
    for shop, pages in shops.items():
        addresses = list({address.url: address for address in map(parse_shop_address, pages)}.values())
        try:
            reports += run_crawl(workspace, shop, SPIDER, partial(_plan, workspace, addresses, stars), now)
        except CrawlDidNotStart as error:
            reports += (failures := [_failed(shop, address.url, error.note) for address in addresses])
            store_records(workspace.warehouse, failures)
    return reports


def check_shop(workspace: Workspace, shop: str) -> None:
    raise_alarms(workspace, lambda source: source.startswith(f"{shop} "))


def _plan(
    workspace: Workspace, addresses: list[ShopAddress], stars: Sequence[int], _now: datetime
) -> list[Errand]:
    columns = [fact_bookmarks.c[field.name] for field in fields(Bookmark)]
    rows = workspace.warehouse.rows(sa.select(*columns).where(fact_bookmarks.c.shop == addresses[0].shop))
    bookmarks = {(row["listing_id"], row["stars"]): Bookmark(**row) for row in rows}
    most = workspace.settings.crawl.reviews_per_product
    return [
        Errand(address, level or None, most, bookmarks.get((address.listing_id, level)))
        for address in addresses
        for level in stars or [0]
    ]


def _failed(shop: str, page: str, cause: Note) -> CrawlReport:
    return CrawlReport(
        source=f"{shop} reviews", target=page, ended_at=clock(), outcome=Outcome.FAILED, detail=cause
    )
