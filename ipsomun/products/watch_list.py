"""The watch list."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from crawlers.shops.addresses import parse_shop_address
from ipsomun.errors import UserError
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.checks import expect_fall
from ipsomun.warehouse.database import read_rows
from ipsomun.warehouse.facts import Change, merge_facts
from ipsomun.warehouse.products import (
    LIST_FIELDS,
    NamedBy,
    SaidOfProduct,
    StoredProduct,
    all_products,
    find_product,
    merge_product_rows,
)
from ipsomun.warehouse.schema import load_declarations
from ipsomun.warehouse.tables.blog import fact_posts, fact_search_hits, fact_texts
from ipsomun.warehouse.tables.products import product_merges, products
from ipsomun.workspace import Workspace
from scoring.classifiers.product_kind import MOST_POSTS, POST_CHARACTERS, Suggestion, suggest_is_it
from scoring.text.normalise import readable, squeezed

LONGEST_NAME = 200
LONGEST_DESCRIPTION = 20_000


class Added(NamedTuple):
    product: StoredProduct
    change: Change
    is_newly_watched: bool
    """Then the user must be told of Naver's terms."""


class CountedProduct(StoredProduct):
    post_count: int
    """The posts that searches for it have found."""


def add_product(
    workspace: Workspace,
    name: str,
    *,
    is_it: bool | None = None,
    search_phrases: Sequence[str] = (),
    aliases: Sequence[str] = (),
    excluded_words: Sequence[str] = (),
    description: str | None = None,
    shop_urls: Sequence[str] = (),
    replace: bool = False,
) -> Added:
    """Watch a product, or add to what is known of it; with `replace`, its lists become the given ones."""
    if not squeezed(name) or len(name) > LONGEST_NAME:
        raise UserError("products.bad_name", most=LONGEST_NAME)
    if len(description or "") > LONGEST_DESCRIPTION:
        raise UserError("products.long_description", most=LONGEST_DESCRIPTION)
    given = zip(LIST_FIELDS, (search_phrases, aliases, excluded_words, shop_urls), strict=True)
    lists: dict[str, list[str]] = {
        field: [readable(item) for item in items if readable(item)] for field, items in given
    }
    for url in lists["shop_urls"]:
        parse_shop_address(url)  # Refuses a page that no crawl could read.
    if clash := [word for word in lists["excluded_words"] if squeezed(word) in squeezed(name)]:
        raise UserError("products.excludes_itself", word=clash[0], name=name)
    description = readable(description or "") or None
    said = SaidOfProduct(name=readable(name), is_it=is_it, description=description, is_watched=True)
    for field in LIST_FIELDS:
        said[field] = lists[field]
    with workspace.warehouse.write() as connection:
        watched = {product["product_key"] for product in all_products(connection) if product["is_watched"]}
        [change] = merge_product_rows(connection, [said], NamedBy.PERSON)
        product = find_product(connection, name)
        if replace and (replaced := _with_lists(product, lists)) != product:
            insert_rows(connection, products, [replaced], "replace")
            product, change = replaced, Change.UPDATED
    return Added(product, change, product["product_key"] not in watched)


def _with_lists(product: StoredProduct, lists: Mapping[str, list[str]]) -> StoredProduct:
    product = product.copy()
    for field in LIST_FIELDS:
        product[field] = lists[field]
    return product


def add_words(workspace: Workspace, name: str, aliases: Sequence[str], search_phrases: Sequence[str]) -> None:
    """Whether the product is watched stays as it is."""
    with workspace.warehouse.write() as connection:
        said = SaidOfProduct(name=find_product(connection, name)["name"])
        said["aliases"] = [word for word in map(readable, aliases) if word]
        said["search_phrases"] = [word for word in map(readable, search_phrases) if word]
        merge_product_rows(connection, [said], NamedBy.SHEET)


def list_products(workspace: Workspace) -> list[CountedProduct]:
    key = fact_search_hits.c.product_key
    with workspace.warehouse.read() as connection:
        counts = dict(connection.execute(sa.select(key, sa.func.count()).group_by(key)).all())
        return [{**row, "post_count": counts.get(row["product_key"], 0)} for row in all_products(connection)]


def suggest_kind(workspace: Workspace, product: StoredProduct) -> Suggestion:
    """Whether a product looks like IT. Only a suggestion: no score uses it until a person agrees."""
    hit, post = fact_search_hits.c, fact_posts.c
    openings = (
        sa.select(sa.func.substr(fact_texts.c.text, 1, POST_CHARACTERS))
        .select_from(fact_search_hits)
        .join(fact_posts, (post.blog_id == hit.blog_id) & (post.log_no == hit.log_no))
        .join(fact_texts, fact_texts.c.text_key == post.text_key)
        .where(hit.product_key == product["product_key"])
        .order_by(hit.log_no.desc())
        .limit(MOST_POSTS)
    )
    with workspace.warehouse.read() as connection:
        return suggest_is_it(product["name"], product["description"], connection.scalars(openings))


def merge_products(workspace: Workspace, sources: Sequence[str], into: str) -> StoredProduct:
    """Fold `sources` into one product. Their names become its search phrases, and later imports follow."""
    with workspace.warehouse.write() as connection:
        target = find_product(connection, into)
        for name in sources:
            source = find_product(connection, name)
            if source["product_key"] != target["product_key"]:
                target = _absorb(connection, source, target)
            elif squeezed(name) == target["product_key"]:
                raise UserError("products.merged_into_itself", name=name)
        expect_fall(connection)
    return target


def remove_product(workspace: Workspace, name: str) -> str:
    """Stop ranking and crawling a product. Its posts stay, and come back to it if it is added again."""
    with workspace.warehouse.write() as connection:
        product = find_product(connection, name)
        for table in (products, product_merges):
            connection.execute(table.delete().where(table.c.product_key == product["product_key"]))
        expect_fall(connection)
    return product["name"]


def _absorb(connection: sa.Connection, source: StoredProduct, target: StoredProduct) -> StoredProduct:
    old_key, key = source["product_key"], target["product_key"]
    hit = fact_search_hits.c
    hits = sa.select(hit.blog_id, hit.log_no, hit.position, hit.observed_at).where(hit.product_key == old_key)
    merge_facts(
        connection, fact_search_hits, [row | {"product_key": key} for row in read_rows(connection, hits)]
    )
    for table in (fact_search_hits, products):
        connection.execute(table.delete().where(table.c.product_key == old_key))
    for table in load_declarations().sorted_tables:
        if (
            "product_key" in table.c
            and not table.c.product_key.primary_key
            and not table.info.get("is_result")
        ):
            connection.execute(table.update().where(table.c.product_key == old_key).values(product_key=key))
    insert_rows(connection, product_merges, [{"merged_key": old_key, "product_key": key}], "replace")
    merged: SaidOfProduct = {
        "name": target["name"],
        "search_phrases": [source["name"], *source["search_phrases"]],
        "aliases": source["aliases"],
        "excluded_words": source["excluded_words"],
        "shop_urls": source["shop_urls"],
        "is_watched": target["is_watched"] or source["is_watched"],
        "is_it": source["is_it"] if target["is_it"] is None else None,
        "description": target["description"] or source["description"],
        "properties": source["properties"] | target["properties"],
    }
    merge_product_rows(connection, [merged])
    return find_product(connection, target["name"])
