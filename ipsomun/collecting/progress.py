"""How far each product's crawl has come."""

from dataclasses import dataclass, fields
from datetime import timedelta

import sqlalchemy as sa

from crawlers.records.crawl import CrawlProgress
from ipsomun.warehouse.database import read_rows
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.crawls import crawl_progress
from ipsomun.warehouse.tables.products import products
from ipsomun.warehouse.tables.rankings import is_good_list, result_products
from ipsomun.warehouse.tables.runs import published
from ipsomun.workspace import Workspace
from scoring.notes import Note

# A crawl reports every few seconds, so one that has been silent for this long was killed.
SILENT_FOR = timedelta(minutes=1)
NEARLY_ALL = 0.95

_lists = published(result_products).join(products, products.c.product_key == result_products.c.product_key)


@dataclass(frozen=True)
class CrawlNews:
    """What a page says of a crawl under way."""

    product: str
    doing: Note
    left: Note
    done_share: float
    is_provisional: bool
    is_list_awaited: bool


def latest_progress(connection: sa.Connection) -> dict[str, CrawlProgress]:
    """By the product's name."""
    query = sa.select(*(crawl_progress.c[field.name] for field in fields(CrawlProgress)))
    return {row["product"]: CrawlProgress(**row) for row in read_rows(connection, query)}


def time_left(progress: CrawlProgress) -> Note:
    if progress.seconds_left < 60:
        return Note("crawling.left.moments")
    return Note("crawling.left.minutes", count=round(progress.seconds_left / 60))


def crawls_under_way(workspace: Workspace) -> dict[str, CrawlNews]:
    """By the product's name."""
    provisional = sa.select(products.c.name).select_from(_lists).where(result_products.c.is_provisional)
    with workspace.warehouse.read() as connection:
        running = [
            progress
            for progress in latest_progress(connection).values()
            if progress.state == "running" and now() - progress.observed_at < SILENT_FOR
        ]
        listed = set(connection.scalars(provisional)) if running else set()
    return {progress.product: _news(progress, progress.product in listed) for progress in running}


def _news(progress: CrawlProgress, is_provisional: bool) -> CrawlNews:
    name, read, found = progress.product, progress.read_count, progress.found_count
    searching = Note("crawling.page.searching", product=name)
    return CrawlNews(
        product=name,
        doing=searching
        if found is None
        else Note("crawling.page.reading", product=name, read=read, found=found),
        left=time_left(progress),
        done_share=progress.request_count / max(progress.request_count + progress.requests_left, 1),
        is_provisional=is_provisional,
        is_list_awaited=progress.is_first and not is_provisional,
    )


def reading_notes(connection: sa.Connection, product: str) -> list[Note]:
    """For the product's list, while some bloggers that its searches found are unread."""
    last = latest_progress(connection).get(product)
    if not last or last.state != "finished" or (last.read_count or 0) >= NEARLY_ALL * (last.found_count or 0):
        return []
    return [Note("partly_read", read=last.read_count, found=last.found_count)]


def unfinished_first_crawls(workspace: Workspace) -> set[str]:
    """The products whose lists would be provisional."""
    with workspace.warehouse.read() as connection:
        return {name for name, progress in latest_progress(connection).items() if progress.is_first}


def has_good_list(connection: sa.Connection, product_key: str) -> bool:
    query = sa.select(products.c.name).select_from(_lists).where(products.c.product_key == product_key)
    return connection.scalar(query.where(is_good_list).limit(1)) is not None
