"""Keeping growth on disk bounded. No fact about a post, blogger or review is dropped here."""

import logging
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

import sqlalchemy as sa

from ipsomun.collecting.preview.pending import drop_old_uploads
from ipsomun.warehouse.erasing import drop_orphans
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.blog import image_files
from ipsomun.warehouse.tables.crawls import crawl_reports, kept_pages
from ipsomun.warehouse.tables.sponsorship import analysis_images
from ipsomun.workspace import Workspace
from scoring.notes import Note

log = logging.getLogger(__name__)

KEPT_PAGES = 1_000


def tidy_warehouse(workspace: Workspace) -> None:
    cutoff = now() - timedelta(days=workspace.settings.retention.days)
    is_read = sa.exists().where(
        analysis_images.c.content_key == image_files.c.content_key, analysis_images.c.text.is_not(None)
    )
    later = crawl_reports.alias("later")
    is_superseded = sa.exists().where(
        later.c.source == crawl_reports.c.source, later.c.ended_at > crawl_reports.c.ended_at
    )
    newest_pages = sa.select(kept_pages.c.url).order_by(kept_pages.c.observed_at.desc()).limit(KEPT_PAGES)
    with workspace.warehouse.write() as connection:
        dropped = drop_orphans(connection).total() + drop_old_uploads(connection)
        for deletion in (
            image_files.delete().where(image_files.c.stored_at < cutoff, is_read),
            crawl_reports.delete().where(crawl_reports.c.ended_at < cutoff, is_superseded),
            kept_pages.delete().where(
                kept_pages.c.observed_at < cutoff, kept_pages.c.url.not_in(newest_pages)
            ),
        ):
            dropped += connection.execute(deletion).rowcount
    if dropped:
        log.info(Note("operations.tidied", count=dropped))


def drop_old_files(workspace: Workspace, logs: Path) -> None:
    """Delete the `.log` files under `logs` that are past retention, and the folders that this empties."""
    cutoff = (now() - timedelta(days=workspace.settings.retention.days)).timestamp()
    for path in [path for path in logs.rglob("*.log") if path.is_file() and path.stat().st_mtime < cutoff]:
        path.unlink(missing_ok=True)
        for folder in path.relative_to(logs).parents[:-1]:
            with suppress(OSError):
                (logs / folder).rmdir()
