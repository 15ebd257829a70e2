"""The texts that a step has not read yet, a batch at a time."""

from collections.abc import Iterator

import sqlalchemy as sa

from ipsomun.analysis.shards import Shard
from ipsomun.warehouse.bulk import batched
from ipsomun.warehouse.tables.blog import fact_posts, fact_texts
from ipsomun.workspace import Workspace
from scoring.text.appended_ocr import split_appended_ocr


def unread_keys(workspace: Workspace, readings: sa.Table, version: str, shard: Shard) -> list[int]:
    """The shard's texts that have no row of this version in `readings`."""
    key = fact_posts.c.text_key
    is_read = sa.exists().where(readings.c.text_key == key, readings.c.version == version)
    query = sa.select(key).distinct().where(key.is_not(None), shard.holds(key), ~is_read).order_by(key)
    with workspace.warehouse.read() as connection:
        return list(connection.scalars(query))


def text_batches(workspace: Workspace, keys: list[int], size: int) -> Iterator[dict[int, str]]:
    """Texts by their keys, without appended OCR output."""
    for batch in batched(keys, size):
        rows = workspace.warehouse.rows(sa.select(fact_texts).where(fact_texts.c.text_key.in_(batch)))
        yield {row["text_key"]: split_appended_ocr(row["text"])[0] for row in rows}
