"""The one way in for records, whether a crawl or a file gave them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import fields
from typing import Any, cast

import sqlalchemy as sa

from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.database import Warehouse
from ipsomun.warehouse.facts import Change, FactRow, merge_facts
from ipsomun.warehouse.forgotten import PERSON_FIELDS, Forgotten, read_forgotten
from ipsomun.warehouse.products import SaidOfProduct, merge_product_rows, product_keys
from ipsomun.warehouse.schema import load_declarations, now
from ipsomun.warehouse.tables.blog import fact_bloggers, fact_texts, image_files
from scoring.text.normalise import content_key, squeezed, storable


def store_records(warehouse: Warehouse, records: Sequence[Any]) -> list[Change | None]:
    """Merge records in one transaction, and say what each changed. None: its person was forgotten.

    A record goes to the `fact_table` that names its class.
    """
    tables = {table.info.get("record"): table for table in load_declarations().tables.values()}
    places: dict[str, list[int]] = defaultdict(list)
    for place, record in enumerate(records):
        places[type(record).__name__].append(place)
    rows = {kind: _as_rows([records[place] for place in group]) for kind, group in places.items()}
    changes: list[Change | None] = [None] * len(records)
    with warehouse.write() as connection:
        forgotten = read_forgotten(connection)
        for kind, group in places.items():
            kept = {p: row for p, row in zip(group, rows[kind], strict=True) if not _is_of(row, forgotten)}
            if kind == "Product":
                merged = merge_product_rows(connection, cast(list[SaidOfProduct], list(kept.values())))
            else:
                if prepare := _PREPARATIONS.get(kind):
                    prepare(connection, list(kept.values()))
                merged = merge_facts(connection, tables[kind], list(kept.values()))
            for place, change in zip(kept, merged, strict=True):
                changes[place] = change
    return changes


def _as_rows(records: list[Any]) -> list[FactRow]:
    names = [field.name for field in fields(records[0])]
    return [{name: _cleaned(getattr(record, name)) for name in names} for record in records]


def _cleaned(value: Any) -> Any:
    if isinstance(value, str):
        return storable(str(value))
    if isinstance(value, list):
        return [_cleaned(item) for item in value]
    if isinstance(value, dict):
        return {_cleaned(name): _cleaned(item) for name, item in value.items()}
    return value


def _is_of(row: FactRow, people: Forgotten) -> bool:
    return bool(people) and any(row.get(name) in people for name in PERSON_FIELDS)


def _prepare_posts(connection: sa.Connection, posts: list[FactRow]) -> None:
    texts = {}
    for post in posts:
        if (text := post.pop("text")) is not None:
            post["text_key"], post["text_length"] = content_key(text), len(text)
            texts[post["text_key"]] = text
    insert_rows(connection, fact_texts, [{"text_key": k, "text": t} for k, t in texts.items()], "ignore")
    blogs = [{"blog_id": blog_id, "revision": 1} for blog_id in {post["blog_id"] for post in posts}]
    insert_rows(connection, fact_bloggers, blogs, "ignore")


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


def _prepare_search_hits(connection: sa.Connection, hits: list[FactRow]) -> None:
    keys = product_keys(connection, {hit["product"] for hit in hits})
    for hit in hits:
        hit["product_key"] = keys[hit.pop("product")]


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
    "SearchHit": _prepare_search_hits,
    "Image": _prepare_images,
}
