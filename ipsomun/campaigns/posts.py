"""Stored posts, as a mission check reads them."""

from collections.abc import Sequence
from urllib.parse import unquote

import sqlalchemy as sa

from crawlers.records.outcome import find_tag
from ipsomun.campaigns.store import Row
from ipsomun.warehouse.database import read_rows
from ipsomun.warehouse.tables.blog import fact_posts, fact_texts
from ipsomun.warehouse.tables.sponsorship import analysis_verdicts
from scoring.campaigns.mission import Post
from scoring.text.appended_ocr import split_appended_ocr

_post, _verdict = fact_posts.c, analysis_verdicts.c


def read_posts(connection: sa.Connection, blog_id: str, log_nos: Sequence[str] | None = None) -> list[Post]:
    """A blog's public posts whose text is known."""
    query = (
        sa.select(fact_posts, fact_texts.c.text, *_verdict["sponsorship", "evidence", "disclosure_code"])
        .join_from(fact_posts, fact_texts, _post.text_key == fact_texts.c.text_key)
        .outerjoin(analysis_verdicts, (_verdict.blog_id == _post.blog_id) & (_verdict.log_no == _post.log_no))
        .where(_post.blog_id == blog_id, sa.func.coalesce(_post.state, "live") == "live")
        .order_by(_post.log_no)
    )
    return list(
        map(
            _as_post,
            read_rows(connection, query if log_nos is None else query.where(_post.log_no.in_(log_nos))),
        )
    )


def _as_post(row: Row) -> Post:
    text, links = split_appended_ocr(row["text"])[0], row["links"] or []
    addresses = [*links, *(word for word in text.split() if "=" in word)]
    return Post(
        log_no=row["log_no"],
        title=row["title"] or "",
        text=text,
        posted_on=row["posted_at"] and row["posted_at"].date(),
        photos=row["image_count"] or 0,
        videos=row["video_count"] or 0,
        maps=row["map_count"] or 0,
        links=links,
        tags=frozenset("_".join(tag) for address in addresses if (tag := find_tag(unquote(address)))),
        sponsorship=row["sponsorship"] or "unknown",
        disclosure_code=row["disclosure_code"],
        disclosure_evidence=row["evidence"],
        claims_own_purchase=bool(row["claims_own_purchase"]),
    )
