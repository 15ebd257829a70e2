"""What an export says beyond the facts: its verdicts, and people's corrections."""

from dataclasses import asdict

import sqlalchemy as sa

from crawlers.files.kinds.reading import Entry
from crawlers.records.blog import CorrectedLabels, Post
from ipsomun.analysis.exported_verdicts import adds_to_text
from ipsomun.warehouse import verdicts
from ipsomun.warehouse.bulk import insert_rows, rows_by_key
from ipsomun.warehouse.database import Warehouse
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.blog import fact_comments, fact_posts
from ipsomun.warehouse.tables.corrections import comment_corrections


def drop_needless_verdicts(warehouse: Warehouse, batch: list[Entry]) -> None:
    """Those that say nothing, or what this warehouse says already: its own export changes nothing."""
    posts = [post for entry in batch if isinstance(post := entry.records[0], Post) and post.exported_verdict]
    if not posts:
        return
    query = (
        sa.select(fact_posts.c.blog_id, fact_posts.c.log_no, verdicts.sponsorship)
        .select_from(verdicts.judged_posts)
        .where(fact_posts.c.blog_id.in_({post.blog_id for post in posts}))
        .where(fact_posts.c.exported_verdict.is_(None), ~verdicts.is_awaited)
    )
    held = {tuple(row.values()) for row in warehouse.rows(query)}
    for post in posts:
        said = post.exported_verdict
        if said and (not adds_to_text(said) or (post.blog_id, post.log_no, said["sponsorship"]) in held):
            post.exported_verdict = None


def take_labels(batch: list[Entry]) -> list[CorrectedLabels]:
    """Out of the batch, as they are no facts."""
    return [entry.records.pop() for entry in batch if isinstance(entry.records[-1], CorrectedLabels)]


def store_labels(connection: sa.Connection, import_id: int, labels: list[CorrectedLabels]) -> None:
    """A correction that was made here stands."""
    stored = rows_by_key(connection, fact_comments, [(each.comment_id,) for each in labels])
    signed = {"corrected_by": _signature(import_id), "corrected_at": now()}
    rows = [asdict(each) | signed for each in labels if (each.comment_id,) in stored]
    insert_rows(connection, comment_corrections, rows, "ignore")


def take_back_labels(connection: sa.Connection, import_id: int) -> None:
    is_of_import = comment_corrections.c.corrected_by == _signature(import_id)
    connection.execute(comment_corrections.delete().where(is_of_import))


def _signature(import_id: int) -> str:
    return f"import {import_id}"
