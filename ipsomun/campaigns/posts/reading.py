"""Stored posts, as a mission check reads them."""

from collections.abc import Sequence
from urllib.parse import unquote

import sqlalchemy as sa

from crawlers.records.outcome import find_tag, tracking_tag
from ipsomun.campaigns.rows import Member
from ipsomun.campaigns.store import Campaign
from ipsomun.warehouse import verdicts
from ipsomun.warehouse.tables.blog import fact_posts, fact_texts
from scoring.campaigns.mission import Post, check_post
from scoring.notes import Note
from scoring.text.appended_ocr import split_appended_ocr
from scoring.text.normalise import content_key

_post = fact_posts.c


def read_posts(connection: sa.Connection, blog_id: str, log_nos: Sequence[str] | None = None) -> list[Post]:
    """A blog's public posts whose text is known. A person's correction of a verdict holds."""
    query = (
        sa.select(
            fact_posts, fact_texts.c.text, verdicts.sponsorship, verdicts.disclosure_code, verdicts.evidence
        )
        .select_from(verdicts.judged_posts.join(fact_texts, _post.text_key == fact_texts.c.text_key))
        .where(_post.blog_id == blog_id, sa.func.coalesce(_post.state, "live") == "live")
        .order_by(_post.log_no)
    )
    if log_nos is not None:
        query = query.where(_post.log_no.in_(log_nos))
    return [_as_post(row) for row in connection.execute(query).mappings()]


def member_findings(campaign: Campaign, member: Member, post: Post) -> list[Note]:
    """A person's ruling on the disclosure stands until the text is edited."""
    ruling = member["disclosure_ruling"]
    is_adequate = ruling["is_adequate"] if ruling and ruling["text_key"] == content_key(post.text) else None
    tag = tracking_tag(campaign.code, member["blog_id"]) if member["link"] else None
    return check_post(post, campaign.brief, tag, is_adequate)


def _as_post(row: sa.RowMapping) -> Post:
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
        sponsorship=row["sponsorship"],
        disclosure_code=row["disclosure_code"],
        disclosure_evidence=row["evidence"],
        claims_own_purchase=bool(row["claims_own_purchase"]),
    )
