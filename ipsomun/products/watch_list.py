"""The watch list."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from crawlers.shops.addresses import parse_shop_address
from ipsomun.errors import UserError
from ipsomun.warehouse.facts import Change
from ipsomun.warehouse.products import (
    LIST_FIELDS,
    SaidOfProduct,
    StoredProduct,
    all_products,
    find_product,
    merged_keys,
)
from ipsomun.warehouse.provenance.product_history import Action, NamedBy, ProductChange
from ipsomun.warehouse.provenance.product_log import change_products, merge_product_rows
from ipsomun.warehouse.tables.blog import fact_posts, fact_search_hits, fact_texts
from ipsomun.warehouse.tables.campaigns import campaigns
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
    forget_kind: bool = False,
    watch: bool | None = None,
    watch_if_new: bool = True,
) -> Added:
    """Add a product, or add to what is known of it; with `replace`, its lists become the given ones.

    Without `watch`, a known product is crawled or not as before. An empty description erases the old one.
    """
    said = _checked(
        SaidOfProduct(
            name=name,
            is_it=is_it,
            description=description,
            search_phrases=list(search_phrases),
            aliases=list(aliases),
            excluded_words=list(excluded_words),
            shop_urls=list(shop_urls),
        )
    )
    with workspace.warehouse.write() as connection:
        watched = {product["product_key"]: product["is_watched"] for product in all_products(connection)}
        key = merged_keys(connection).get(squeezed(name), squeezed(name))
        said["is_watched"] = watch_if_new if watch is None and key not in watched else watch
        [change] = merge_product_rows(connection, [said], NamedBy.PERSON)
        replaced: dict[str, object] = {field: said[field] for field in LIST_FIELDS if replace}
        if description is not None:
            replaced["description"] = said["description"]
        if forget_kind:
            replaced["is_it"] = None
        if _edit(connection, find_product(connection, name), replaced):
            change = Change.UPDATED
        product = find_product(connection, name)
    return Added(product, change, product["is_watched"] and not watched.get(key))


def edit_product(workspace: Workspace, edited: SaidOfProduct) -> StoredProduct:
    """Each value that is given replaces the old one, even an empty one or None. The others stay."""
    with workspace.warehouse.write() as connection:
        product = find_product(connection, edited["name"])
        said = _checked(edited | {"name": product["name"]})
        _edit(connection, product, {field: value for field, value in said.items() if field != "name"})
        return find_product(connection, product["name"])


def set_watched(workspace: Workspace, name: str, is_watched: bool) -> Added:
    with workspace.warehouse.write() as connection:
        said = SaidOfProduct(name=find_product(connection, name)["name"], is_watched=is_watched)
        [change] = merge_product_rows(connection, [said])
        return Added(find_product(connection, name), change, is_watched and change != Change.UNCHANGED)


def _edit(connection: sa.Connection, product: StoredProduct, values: Mapping[str, object]) -> bool:
    """Only what differs is logged, so that undoing a sheet still takes back what the sheet gave."""
    if changed := {field: value for field, value in values.items() if value != product.get(field)}:
        change_products(connection, [ProductChange(Action.EDIT, product["name"], changed)])
    return bool(changed)


def _checked(given: SaidOfProduct) -> SaidOfProduct:
    said = given | {"name": checked_name(given["name"])}
    if "description" in said:
        if len(said["description"] or "") > LONGEST_DESCRIPTION:
            raise UserError("products.long_description", most=LONGEST_DESCRIPTION)
        said["description"] = readable(said["description"] or "") or None
    for field in LIST_FIELDS:
        if field in said:
            said[field] = list(dict.fromkeys(filter(None, map(readable, said[field] or ()))))
    for url in said.get("shop_urls") or ():
        parse_shop_address(url)  # Refuses a page that no crawl could read.
    for word in said.get("excluded_words") or ():
        if squeezed(word) in squeezed(said["name"]):
            raise UserError("products.excludes_itself", word=word, name=given["name"])
    return said


def checked_name(name: str) -> str:
    if not squeezed(name) or len(name) > LONGEST_NAME:
        raise UserError("products.bad_name", most=LONGEST_NAME)
    return " ".join(readable(name).split())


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


def remove_product(workspace: Workspace, name: str) -> str:
    """Stop ranking and crawling a product. Its posts stay, and come back to it if it is added again."""
    with workspace.warehouse.write() as connection:
        product = find_product(connection, name)
        name = product["name"]
        if users := campaigns_of(connection, product):
            raise UserError("products.in_campaigns", name=name, campaigns=users)
        change_products(connection, [ProductChange(Action.REMOVE, name, {})])
    return name


def campaigns_of(connection: sa.Connection, product: StoredProduct) -> list[str]:
    """A brief may hold a name that was merged into the product since."""
    merges = merged_keys(connection)
    briefs = connection.execute(sa.select(campaigns.c.name, campaigns.c.brief))
    keys = {row.name: squeezed(row.brief["product"]) for row in briefs}
    return sorted(name for name, key in keys.items() if merges.get(key, key) == product["product_key"])
