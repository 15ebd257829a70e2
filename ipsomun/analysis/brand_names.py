"""Reading each new or changed post for the names that it may be about, and for an agency's banner."""

import logging
from typing import Any

import sqlalchemy as sa

from ipsomun.analysis.shards import EVERYTHING, Shard
from ipsomun.warehouse.bulk import KEYS_PER_QUERY, batched, insert_rows
from ipsomun.warehouse.tables.blog import fact_posts, fact_texts
from ipsomun.warehouse.tables.market.brands import analysis_brand_names, analysis_brand_posts
from ipsomun.warehouse.verdicts import is_among, same_post
from ipsomun.workspace import Workspace
from scoring.notes import Note
from scoring.sponsorship.agencies import MARKED_AGENCIES, banner_agency
from scoring.subjects.brands.model import Post, model_version, read_names
from scoring.text.appended_ocr import split_appended_ocr

log = logging.getLogger(__name__)

_post, _read = fact_posts.c, analysis_brand_posts.c


def read_brand_names(workspace: Workspace, shard: Shard = EVERYTHING) -> int:
    """Return how many posts were read."""
    is_read = sa.exists().where(
        same_post(fact_posts, analysis_brand_posts),
        _read.post_revision == _post.revision,
        _read.version == model_version(),
    )
    unread = sa.select(_post.blog_id, _post.log_no).where(shard.holds(_post.text_key), ~is_read)
    with workspace.warehouse.read() as connection:
        keys = sorted((blog_id, log_no) for blog_id, log_no in connection.execute(unread))
    for batch in batched(keys, KEYS_PER_QUERY):
        _read_and_store(workspace, batch)
    if keys:
        log.info(Note("brands.progress.read", part=shard.label, count=len(keys)))
    return len(keys)


def _read_and_store(workspace: Workspace, keys: list[tuple[str, str]]) -> None:
    fields = "blog_id", "log_no", "revision", "title", "tags", "links", "images", "ad_mark"
    query = sa.select(*_post[fields], fact_texts.c.text).where(is_among(fact_posts, keys))
    with workspace.warehouse.read() as connection:
        rows = connection.execute(
            query.outerjoin_from(fact_posts, fact_texts, _post.text_key == fact_texts.c.text_key)
        ).all()
    posts = [
        Post(row.title or "", split_appended_ocr(row.text or "")[0], row.tags or (), row.links or ())
        for row in rows
    ]
    names = [
        {"blog_id": row.blog_id, "log_no": row.log_no, "name_key": key, "written": written}
        | {"uses": uses, "chance": chance, "twin": twin}
        for row, found in zip(rows, read_names(posts), strict=True)
        for key, written, uses, chance, twin in found
    ]
    with workspace.warehouse.write() as connection:
        connection.execute(analysis_brand_names.delete().where(is_among(analysis_brand_names, keys)))
        insert_rows(connection, analysis_brand_names, names, "replace")
        insert_rows(connection, analysis_brand_posts, list(map(_post_row, rows)), "replace")


def _post_row(row: sa.Row[*tuple[Any, ...]]) -> dict[str, Any]:
    banners = (
        (agency, image["url"]) for image in row.images or () if (agency := banner_agency(image["url"]))
    )
    agency, banner_url = next(banners, (MARKED_AGENCIES.get((row.ad_mark or "").strip().lower()), None))
    return {
        "blog_id": row.blog_id,
        "log_no": row.log_no,
        "post_revision": row.revision,
        "version": model_version(),
        "agency": agency,
        "banner_url": banner_url,
    }
