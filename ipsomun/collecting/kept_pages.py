"""Reading again, with today's parsers, the pages that a crawl kept because it could not understand them."""

from dataclasses import fields
from typing import Any, NamedTuple

import sqlalchemy as sa

from crawlers.engine.replies import Reply, Unread
from crawlers.notes import Note
from crawlers.records.blog import SearchHit
from crawlers.records.crawl import KeptPage, Outcome
from crawlers.saved_pages import parse_saved_page
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.tables.crawls import kept_pages
from ipsomun.workspace import Workspace


class Reparsed(NamedTuple):
    url: str
    source: str
    target: str
    outcome: Outcome
    records: int
    detail: Note | None


def reparse_kept_pages(workspace: Workspace) -> list[Reparsed]:
    """Store what is now understood and drop those pages. Nothing is fetched."""
    warehouse, results = workspace.warehouse, []
    columns = [kept_pages.c[field.name] for field in fields(KeptPage)]
    for kept in warehouse.rows(sa.select(kept_pages.c.url).order_by(kept_pages.c.url)):
        is_this = kept_pages.c.url == kept["url"]
        for page in (KeptPage(**row) for row in warehouse.rows(sa.select(*columns).where(is_this))):
            outcome, detail, records = _reparse(page)
            store_records(warehouse, records)
            if outcome != Outcome.NOT_UNDERSTOOD:
                with warehouse.write() as connection:
                    connection.execute(kept_pages.delete().where(is_this))
            results.append(Reparsed(page.url, page.source, page.target, outcome, len(records), detail))
    return results


def _reparse(page: KeptPage) -> tuple[Outcome, Note | None, list[Any]]:
    try:
        records = parse_saved_page(Reply(page.url, page.content, page.observed_at)).records
    except Unread as unread:
        return unread.outcome, unread.note, []
    if any("" in (getattr(record, "blog_id", None), getattr(record, "log_no", None)) for record in records):
        return Outcome.NOT_UNDERSTOOD, Note("collecting.saved.no_owner"), []
    for hit in (record for record in records if isinstance(record, SearchHit)):
        # The reply may be a later page of the results, so its places are not known.
        hit.product, hit.position = page.target, None
    return Outcome.FINISHED, None, records
