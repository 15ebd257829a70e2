"""The one way in for records, whether a crawl or a file gave them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import fields
from typing import Any, cast

import sqlalchemy as sa

from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.database import Warehouse
from ipsomun.warehouse.facts import Change, Delivery, merge_facts
from ipsomun.warehouse.forgotten import read_forgotten
from ipsomun.warehouse.products import SaidOfProduct
from ipsomun.warehouse.provenance.lost_letters import restore_lost_letters
from ipsomun.warehouse.provenance.product_log import merge_product_rows, product_keys
from ipsomun.warehouse.provenance.versions import NOT_IMPORTED, FactRow
from ipsomun.warehouse.schema import fact_tables, now
from ipsomun.warehouse.tables.blog import fact_bloggers, fact_search_hits, fact_texts, image_files
from ipsomun.warehouse.tables.crawls import crawl_progress
from scoring.sponsorship.reviews import discloses_trial
from scoring.text.normalise import content_key, shortened, squeezed, storable

NAME_FIELDS = frozenset(
    (
        "name",
        "product",
        "brand",
        "reviewer",
        "user",
        "shop",
        "listing_id",
        "review_id",
        "word",
        "coupon",
        "campaign",
    )
)
"""These become parts of keys."""


def store_records(warehouse: Warehouse, records: Sequence[Any]) -> list[Change | None]:
    """Merge what a crawl or a person gave, in one transaction."""
    with warehouse.write() as connection:
        return merge_records(connection, records, Delivery())


def merge_records(
    connection: sa.Connection, records: Sequence[Any], delivery: Delivery
) -> list[Change | None]:
    """Say what each record changed. None: its person was forgotten.

    A record goes to the `fact_table` that names its class.
    """
    places: dict[str, list[int]] = defaultdict(list)
    for place, record in enumerate(records):
        places[type(record).__name__].append(place)
    changes: list[Change | None] = [None] * len(records)
    forgotten = read_forgotten(connection)
    for kind, group in places.items():
        rows = _as_rows([records[place] for place in group])
        kept = {place: row for place, row in zip(group, rows, strict=True) if not forgotten.are_named_in(row)}
        for place, change in zip(kept, _merge(connection, kind, list(kept.values()), delivery), strict=True):
            changes[place] = change
    return changes


def _merge(connection: sa.Connection, kind: str, rows: list[FactRow], delivery: Delivery) -> list[Change]:
    if kind == "Product":
        return merge_product_rows(connection, cast(list[SaidOfProduct], rows), source=delivery.source)
    if kind == "SearchHit":
        return _merge_search_hits(connection, rows, delivery)
    if kind == "CrawlProgress":  # Only the last word counts, however soon it follows another.
        insert_rows(
            connection, crawl_progress, list({row["product"]: row for row in rows}.values()), "replace"
        )
        return [Change.UPDATED] * len(rows)
    if delivery.source != NOT_IMPORTED:
        restore_lost_letters(connection, kind, rows)
    if kind == "Post":
        blogs = [{"blog_id": blog_id} for blog_id in {post["blog_id"] for post in rows}]
        merge_facts(connection, fact_bloggers, blogs, delivery)
    if prepare := _PREPARATIONS.get(kind):
        prepare(connection, rows)
    [table] = (table for table in fact_tables() if table.info.get("record") == kind)
    return merge_facts(connection, table, rows, delivery)


def _merge_search_hits(connection: sa.Connection, hits: list[FactRow], delivery: Delivery) -> list[Change]:
    """Each keeps the name that was searched, so that a merge of products can be undone."""
    products = product_keys(connection, {hit["product"] for hit in hits}, delivery.source)
    keys = [(hit["blog_id"], hit["log_no"], products[hit["product"]]) for hit in hits]
    for hit in hits:
        hit["product_key"] = squeezed(hit.pop("product"))
    return merge_facts(connection, fact_search_hits, hits, delivery, keys)


def _as_rows(records: list[Any]) -> list[FactRow]:
    names = [field.name for field in fields(records[0])]
    rows = [{name: cleaned(getattr(record, name)) for name in names} for record in records]
    for name in NAME_FIELDS.intersection(names):
        for row in rows:
            row[name] = row[name] and shortened(row[name])
    return rows


def cleaned(value: Any) -> Any:
    if isinstance(value, str):
        return storable(str(value))
    if isinstance(value, list):
        return [cleaned(item) for item in value]
    if isinstance(value, dict):
        return {cleaned(name): cleaned(item) for name, item in value.items()}
    return value


def _prepare_posts(connection: sa.Connection, posts: list[FactRow]) -> None:
    texts = {}
    for post in posts:
        if (text := post.pop("text")) is not None:
            post["text_key"], post["text_length"] = content_key(text), len(text)
            texts[post["text_key"]] = text
    insert_rows(connection, fact_texts, [{"text_key": k, "text": t} for k, t in texts.items()], "ignore")


def _prepare_comments(_connection: sa.Connection, comments: list[FactRow]) -> None:
    """Files carry no comment number, so a comment is its post, its text and which repeat of that it is."""
    repeats: Counter[str] = Counter()
    numbered: dict[tuple[str, int], int] = {}
    for comment in sorted(comments, key=lambda comment: comment["position"] or 0):
        identity = f"{comment['blog_id']}/{comment['log_no']}/{squeezed(comment['text'])}"
        # The same text at the same place under a post is one comment that was handed over twice.
        repeat = numbered.get((identity, comment["position"]))
        if repeat is None:
            repeats[identity] += 1
            repeat = repeats[identity]
            if comment["position"] is not None:
                numbered[identity, comment["position"]] = repeat
        comment["comment_id"] = f"{content_key(f'{identity}/{repeat}'):016x}"
        comment["text_key"] = content_key(comment["text"])


def _prepare_reviews(_connection: sa.Connection, reviews: list[FactRow]) -> None:
    for review in reviews:
        if not review["is_sponsored"] and any(
            discloses_trial(review[name] or "") for name in ("title", "text")
        ):
            review["is_sponsored"] = True


def _prepare_images(connection: sa.Connection, images: list[FactRow]) -> None:
    files = {}
    for image in images:
        if (content := image.pop("content")) is not None:
            image["content_key"] = key = content_key(content)
            files[key] = {"content_key": key, "stored_at": now(), "content": content}
    insert_rows(connection, image_files, list(files.values()), "ignore")


_PREPARATIONS = {
    "Post": _prepare_posts,
    "Comment": _prepare_comments,
    "Review": _prepare_reviews,
    "Image": _prepare_images,
}
