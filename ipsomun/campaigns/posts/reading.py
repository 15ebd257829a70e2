"""Stored posts, as a mission check reads them."""

from collections.abc import Sequence
from urllib.parse import unquote

import sqlalchemy as sa

from crawlers.records.outcome import find_tag
from ipsomun.campaigns.store import Campaign
from ipsomun.warehouse import verdicts
from ipsomun.warehouse.tables.blog import fact_images, fact_posts, fact_texts
from scoring.campaigns.mission import Post, check_post, shortened_links
from scoring.campaigns.standing import Standing
from scoring.notes import Note
from scoring.sponsorship.agencies import banner_agency
from scoring.text.appended_ocr import split_appended_ocr
from scoring.text.normalise import content_key

_post = fact_posts.c


def read_posts(connection: sa.Connection, blog_id: str, log_nos: Sequence[str] | None = None) -> list[Post]:
    """A blog's public posts whose text is known. A person's correction of a verdict holds."""
    query = (
        sa.select(
            fact_posts,
            fact_texts.c.text,
            verdicts.sponsorship,
            verdicts.correction,
            verdicts.disclosure_code,
            verdicts.evidence,
        )
        .select_from(verdicts.judged_posts.join(fact_texts, _post.text_key == fact_texts.c.text_key))
        .where(_post.blog_id == blog_id, sa.func.coalesce(_post.state, "live") == "live")
        .order_by(_post.log_no)
    )
    if log_nos is not None:
        query = query.where(_post.log_no.in_(log_nos))
    rows = connection.execute(query).mappings().all()
    first_images = {url for row in rows for url in _first_images(row)}
    image = fact_images.c
    fetched = sa.select(image.url).where(image.url.in_(first_images), image.content_key.is_not(None))
    unfetched = first_images.difference(connection.scalars(fetched))
    return [_as_post(row, unfetched) for row in rows]


def member_findings(campaign: Campaign, member: Standing, post: Post) -> list[Note]:
    """A person's rulings stand until the text is edited, or the shortened links are changed."""
    disclosure, link = member.disclosure_ruling, member.link_ruling
    return check_post(
        post,
        campaign.brief,
        campaign.tag(member.blog_id) if campaign.link(member) else None,
        disclosure.is_adequate if disclosure and disclosure.text_key == content_key(post.text) else None,
        link.is_right if link and list(link.links) == shortened_links(post) else None,
        has_fee=member.fee > 0,
    )


def tracking_tags(text: str, links: Sequence[str] | None) -> frozenset[str]:
    addresses = [*(links or ()), *(word for word in text.split() if "=" in word)]
    return frozenset("_".join(tag) for address in addresses if (tag := find_tag(unquote(address))))


def _first_images(row: sa.RowMapping) -> list[str]:
    urls = (image["url"] for image in row["images"] or () if image["place"] == "start")
    return [url for url in urls if not banner_agency(url)]


def _as_post(row: sa.RowMapping, unfetched: set[str]) -> Post:
    # A post from a file names no images.
    are_images_unnamed = row["images"] is None and row["image_count"] != 0
    text, links = split_appended_ocr(row["text"])[0], row["links"]
    return Post(
        log_no=row["log_no"],
        title=row["title"] or "",
        text=text,
        posted_on=row["posted_at"] and row["posted_at"].date(),
        photos=row["image_count"],
        videos=row["video_count"],
        maps=row["map_count"],
        links=links,
        tags=tracking_tags(text, links),
        hashtags=row["tags"],
        sponsorship=row["sponsorship"],
        disclosure_code=row["disclosure_code"],
        disclosure_evidence=row["evidence"],
        claims_own_purchase=bool(row["claims_own_purchase"]),
        is_start_unseen=not row["correction"]
        and (are_images_unnamed or not unfetched.isdisjoint(_first_images(row))),
    )
