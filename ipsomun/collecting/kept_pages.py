"""Reading again, with today's parsers, the pages that a crawl kept because it could not understand them."""

from typing import Any

import sqlalchemy as sa

from crawlers.engine.replies import Reply, Unread
from crawlers.records.blog import SearchHit
from crawlers.records.crawl import Outcome
from crawlers.saved_pages import parse_saved_page
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.tables.crawls import kept_pages
from ipsomun.workspace import Workspace


def reparse_kept_pages(workspace: Workspace) -> list[dict[str, Any]]:
    """Store what is now understood and drop those pages. Nothing is fetched. One row a page."""
    warehouse, rows = workspace.warehouse, []
    for kept in warehouse.rows(sa.select(kept_pages.c.url).order_by(kept_pages.c.url)):
        is_this = kept_pages.c.url == kept["url"]
        for page in warehouse.rows(sa.select(kept_pages).where(is_this)):
            outcome, detail, records = _reparse(page)
            store_records(warehouse, records)
            if outcome != Outcome.NOT_UNDERSTOOD:
                with warehouse.write() as connection:
                    connection.execute(kept_pages.delete().where(is_this))
            known = {name: page[name] for name in ("url", "source", "target")}
            rows.append(known | {"outcome": outcome, "records": len(records), "detail": detail})
    return rows


def _reparse(page: dict[str, Any]) -> tuple[Outcome, str, list[Any]]:
    try:
        records = parse_saved_page(Reply(page["url"], page["content"], page["observed_at"])).records
    except Unread as unread:
        return unread.outcome, unread.detail, []
    if any("" in (getattr(record, "blog_id", None), getattr(record, "log_no", None)) for record in records):
        return Outcome.NOT_UNDERSTOOD, "The reply does not say whose it is. The next crawl asks again.", []
    for hit in (record for record in records if isinstance(record, SearchHit)):
        # The reply may be a later page of the results, so its places are not known.
        hit.product, hit.position = page["target"], None
    return Outcome.FINISHED, "", records
