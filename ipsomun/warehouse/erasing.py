"""Deleting what belongs to forgotten people, and what nothing refers to any more."""

from collections import Counter

import sqlalchemy as sa

from ipsomun.warehouse.bulk import KEYS_PER_QUERY, batched
from ipsomun.warehouse.facts import drop_versions, overruled_values
from ipsomun.warehouse.forgotten import PERSON_FIELDS, Forgotten, read_forgotten
from ipsomun.warehouse.market.stale_topics import drop_stale_topics
from ipsomun.warehouse.schema import fact_tables, load_declarations
from ipsomun.warehouse.tables.blog import fact_comments, fact_images, fact_posts, fact_texts, image_files
from ipsomun.warehouse.tables.consumers.facts import fact_opinions
from ipsomun.warehouse.tables.corrections import comment_corrections
from ipsomun.warehouse.tables.crawls import kept_pages
from ipsomun.warehouse.tables.market.brands import analysis_brand_names, analysis_brand_posts, brand_links
from ipsomun.warehouse.tables.profiles import (
    analysis_comments,
    analysis_names,
    analysis_profiles,
    analysis_signals,
)
from ipsomun.warehouse.tables.shop import fact_reviews
from ipsomun.warehouse.tables.sponsorship import analysis_images, analysis_verdicts, awaited_images

# Each cache or dependent table, and the column that must still hold its key.
OWNERS = (
    (analysis_profiles.c.text_key, fact_posts.c.text_key),
    (analysis_signals.c.text_key, fact_posts.c.text_key),
    (analysis_names.c.text_key, fact_posts.c.text_key),
    (analysis_comments.c.text_key, fact_comments.c.text_key),
    (comment_corrections.c.comment_id, fact_comments.c.comment_id),
    (image_files.c.content_key, fact_images.c.content_key),
    (analysis_images.c.content_key, fact_images.c.content_key),
)


def erase_forgotten(connection: sa.Connection) -> Counter[str]:
    """Delete every row that names a forgotten person, and count them by table."""
    erased: Counter[str] = Counter()
    if not (forgotten := read_forgotten(connection)):
        return erased
    for table in reversed(load_declarations().sorted_tables):
        for column in (table.c[name] for name in PERSON_FIELDS if name in table.c):
            known = connection.scalars(sa.select(column).distinct().where(column.is_not(None))).all()
            for person in (person for person in known if forgotten.are_named_by(column.name, person)):
                if table is fact_posts:
                    erased.update(_erase_pictures_and_pages(connection, person))
                theirs = table.delete().where(column == person)
                if column.name == "tag":  # Where the blog is known, that decides: lee_kim is not kim.
                    theirs = theirs.where(table.c.blog_id.is_(None))
                erased[table.name] += connection.execute(theirs).rowcount
    erased.update(_erase_namesakes(connection, forgotten))
    for table in fact_tables():
        erased[table.name] += _erase_overruled_versions(connection, table, forgotten)
    erased.update(drop_orphans(connection))
    return +erased


def drop_orphans(connection: sa.Connection) -> Counter[str]:
    dropped = drop_unowned_texts_and_verdicts(connection)
    dropped.update(drop_stale_topics(connection))
    for key, owner in OWNERS:
        orphans = sa.select(key).except_(sa.select(owner))
        dropped[key.table.name] = connection.execute(sa.delete(key.table).where(key.in_(orphans))).rowcount
    return +dropped


def drop_unowned_texts_and_verdicts(connection: sa.Connection) -> Counter[str]:
    """A text that a later one replaced stays, for an undo. A verdict goes, as its post may return changed."""
    replaced = {key for keys in overruled_values(connection, fact_posts, "text_key").values() for key in keys}
    unused = connection.scalars(sa.select(fact_texts.c.text_key).except_(sa.select(fact_posts.c.text_key)))
    dropped: Counter[str] = Counter()
    for batch in batched(set(unused) - replaced, KEYS_PER_QUERY):
        dropped[fact_texts.name] += connection.execute(
            fact_texts.delete().where(fact_texts.c.text_key.in_(batch))
        ).rowcount
    for table in (analysis_verdicts, awaited_images, analysis_brand_posts, analysis_brand_names, brand_links):
        has_post = sa.exists().where(
            fact_posts.c.blog_id == table.c.blog_id, fact_posts.c.log_no == table.c.log_no
        )
        dropped[table.name] = connection.execute(table.delete().where(~has_post)).rowcount
    return dropped


def _erase_namesakes(connection: sa.Connection, forgotten: Forgotten) -> Counter[str]:
    """Reviewers who were forgotten in one shop, while another's of the same name stays."""
    erased: Counter[str] = Counter()
    review, user = fact_reviews.c, fact_opinions.c.user
    for name, shop in connection.execute(sa.select(review.reviewer, review.shop).distinct()).all():
        if forgotten.is_reviewer_in(name, shop):
            theirs = fact_reviews.delete().filter_by(reviewer=name, shop=shop)
            erased[fact_reviews.name] += connection.execute(theirs).rowcount
    for name in connection.scalars(sa.select(user).distinct()).all():
        if forgotten.is_reviewer_in(name, None):
            erased[fact_opinions.name] += connection.execute(
                fact_opinions.delete().where(user == name)
            ).rowcount
    return erased


def _erase_overruled_versions(connection: sa.Connection, table: sa.Table, forgotten: Forgotten) -> int:
    """Rows that name the person only in a version that an undo could bring back."""
    keys = {
        key
        for name in PERSON_FIELDS
        if name in table.c
        for key, people in overruled_values(connection, table, name).items()
        if any(
            forgotten.are_named_by(name, person)
            or (table is fact_reviews and forgotten.is_reviewer_in(person, key[0]))
            for person in people
        )
    }
    drop_versions(connection, table, keys, forgotten.are_named_in)
    return len(keys)


def _erase_pictures_and_pages(connection: sa.Connection, blog_id: str) -> Counter[str]:
    """These are known by address. Stickers stay, since many blogs share them."""
    listed = connection.scalars(sa.select(fact_posts.c.images).where(fact_posts.c.blog_id == blog_id))
    urls = {image["url"] for images in listed for image in images or () if not image["is_sticker"]}
    erased: Counter[str] = Counter()
    for batch in batched(urls, KEYS_PER_QUERY):
        erased[fact_images.name] += connection.execute(
            fact_images.delete().where(fact_images.c.url.in_(batch))
        ).rowcount
    mentions = kept_pages.delete().where(kept_pages.c.url.contains(blog_id, autoescape=True))
    erased[kept_pages.name] = connection.execute(mentions).rowcount
    return erased
