"""Judging whether each new or changed post was paid for."""

import logging
from typing import NamedTuple

import sqlalchemy as sa

from crawlers.korean_time import SEOUL
from crawlers.records.blog import ExportedVerdict
from ipsomun.analysis.exported_verdicts import with_exported
from ipsomun.analysis.image_readings import ImageReadings
from ipsomun.analysis.shards import EVERYTHING, Shard
from ipsomun.messages.wording import Wording
from ipsomun.warehouse.bulk import batched, insert_rows
from ipsomun.warehouse.tables.blog import fact_images, fact_posts, fact_texts
from ipsomun.warehouse.tables.sponsorship import analysis_verdicts, awaited_images
from ipsomun.warehouse.verdicts import is_among
from ipsomun.workspace import Workspace
from scoring.notes import Note
from scoring.sponsorship.findings import FINDINGS, disclosure_reason
from scoring.sponsorship.verdict import RULES_VERSION, Post, Verdict, judge

log = logging.getLogger(__name__)

POSTS_PER_BATCH = 2_000
# Few enough that a killed run loses little OCR, and that progress shows.
PICTURED_POSTS_PER_BATCH = 100

_post = fact_posts.c
_english = Wording("en")
PostKey = tuple[str, str]


class StoredPost(NamedTuple):
    blog_id: str
    log_no: str
    revision: int
    post: Post
    exported: ExportedVerdict | None
    is_crawled: bool


def detect_ads(workspace: Workspace, shard: Shard = EVERYTHING) -> int:
    """Judge the shard's posts whose facts, images or rules changed, and return how many there were."""
    keys = _stale_posts(workspace, shard)
    done = 0
    for batch in batched(keys, POSTS_PER_BATCH):
        stored = _read_posts(workspace, batch)
        plain = [each for each in stored if not each.post.images]
        pictured = [each for each in stored if each.post.images]
        for part in filter(None, (plain, *batched(pictured, PICTURED_POSTS_PER_BATCH))):
            _judge_and_store(workspace, part)
            done += len(part)
            log.info(Note("analysis.progress.judged", part=shard.label, done=done, total=len(keys)))
    return done


def _stale_posts(workspace: Workspace, shard: Shard) -> list[PostKey]:
    verdict, awaited = analysis_verdicts.c, awaited_images.c
    is_judged = sa.exists().where(
        verdict.blog_id == _post.blog_id,
        verdict.log_no == _post.log_no,
        verdict.post_revision == _post.revision,
        verdict.version == str(RULES_VERSION),
    )
    posts = sa.select(_post.blog_id, _post.log_no).where(shard.holds(_post.text_key))
    with_new_images = posts.where(
        awaited.blog_id == _post.blog_id,
        awaited.log_no == _post.log_no,
        awaited.url == fact_images.c.url,
        awaited.image_revision != fact_images.c.revision,
    )
    with workspace.warehouse.read() as connection:
        return sorted(map(tuple, connection.execute(sa.union(posts.where(~is_judged), with_new_images))))


def _read_posts(workspace: Workspace, keys: list[PostKey]) -> list[StoredPost]:
    fields = "blog_id", "log_no", "revision", "title", "posted_at", "images", "ad_mark", "claims_own_purchase"
    query = (
        sa.select(*_post[fields], fact_texts.c.text, _post.exported_verdict, _post.page_read_at)
        .outerjoin_from(fact_posts, fact_texts, _post.text_key == fact_texts.c.text_key)
        .where(is_among(fact_posts, keys))
        .order_by(_post.blog_id, _post.log_no)
    )
    stored = []
    with workspace.warehouse.read() as connection:
        for row in connection.execute(query):
            posted_on = row.posted_at and row.posted_at.astimezone(SEOUL).date()
            post = Post(row.text, row.title, posted_on, row.images, row.ad_mark, row.claims_own_purchase)
            exported = row.exported_verdict, row.page_read_at is not None
            stored.append(StoredPost(row.blog_id, row.log_no, row.revision, post, *exported))
    return stored


def _judge_and_store(workspace: Workspace, rows: list[StoredPost]) -> None:
    posts = [row.post for row in rows]
    images = ImageReadings(workspace, {image["url"] for post in posts for image in post.images or ()})
    verdicts = [judge(post, images.readings) for post in posts]
    # One image of each open post a round, because each may make the rest needless.
    while wanted := {
        index: url
        for index, verdict in enumerate(verdicts)
        if (url := images.first_ready(verdict.wanted_images))
    }:
        images.read(wanted.values())
        for index, verdict in enumerate(verdicts):
            if any(url in images.readings for url in verdict.wanted_images):
                verdicts[index] = judge(posts[index], images.readings)

    awaited = [
        {"blog_id": row.blog_id, "log_no": row.log_no, "url": url, "image_revision": revision}
        for row, verdict in zip(rows, verdicts, strict=True)
        for url, revision in images.awaited(verdict.wanted_images, row.post.images or ()).items()
    ]
    pictured = [(row.blog_id, row.log_no) for row in rows if row.post.images is not None]
    with workspace.warehouse.write() as connection:
        insert_rows(connection, analysis_verdicts, list(map(_verdict_row, rows, verdicts)), "replace")
        if pictured:
            connection.execute(awaited_images.delete().where(is_among(awaited_images, pictured)))
        insert_rows(connection, awaited_images, awaited)


def _verdict_row(row: StoredPost, verdict: Verdict) -> dict[str, object]:
    verdict = with_exported(verdict, row.exported, row.is_crawled)
    code = verdict.disclosure_code
    return {
        "blog_id": row.blog_id,
        "log_no": row.log_no,
        "post_revision": row.revision,
        "version": str(RULES_VERSION),
        "sponsorship": verdict.sponsorship,
        "evidence": verdict.evidence,
        "sponsorship_evidence": _english(verdict.evidence) or None,
        "is_ad_by_paper": verdict.is_ad_by_paper,
        "disclosure_finding": code and FINDINGS[code],
        "disclosure_reason": code and _english(disclosure_reason(code)),
        "disclosure_code": code,
    }
