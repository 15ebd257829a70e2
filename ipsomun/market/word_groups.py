"""Which of a product's posts and reviews stand on each side of each comparison."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.messages.suggestions import did_you_mean
from ipsomun.warehouse import verdicts
from ipsomun.warehouse.products import all_products, find_product
from ipsomun.warehouse.tables.blog import fact_posts, fact_search_hits, fact_texts
from ipsomun.warehouse.tables.rankings import post_scores
from ipsomun.warehouse.tables.shop import reviews
from ipsomun.workspace import Workspace
from scoring.notes import Note
from scoring.sponsorship.evidence import PAID
from scoring.sponsorship.verdict import Post, judge
from scoring.text.appended_ocr import split_appended_ocr
from scoring.text.normalise import squeezed
from scoring.text.phrases import find_phrases

# A page waits for the report, so each side is a sample of bounded size.
MOST_POSTS = 1_000
MOST_REVIEWS = 3_000
MOST_CHARACTERS = 400_000
_MOST_SHOP_PRODUCTS = 2_000
_SHOP_PRODUCTS_NAMED = 3


@dataclass(frozen=True)
class Group:
    """`texts` are a sample where there are more."""

    name: str
    texts: list[str]
    total: int

    @property
    def label(self) -> Note:
        return Note(f"market.group.{self.name}")


@dataclass(frozen=True)
class Comparison:
    """`scope` says where the texts came from, if that is not plain."""

    name: str
    groups: tuple[Group, Group]
    scope: Note | None

    @property
    def is_shown(self) -> bool:
        first, second = self.groups
        # Without trials, the bought reviews are just all reviews.
        return bool(first.texts or (second.texts and self.name != "trials"))

    @property
    def gap(self) -> Note | None:
        if not (names := [group.label for group in self.groups if not group.texts]):
            return None
        code = "market.gap.one" if self.is_shown else "market.gap.both"
        return Note(code, names=names, remedy=Note(f"market.remedy.{self.name}"))


class _Product(NamedTuple):
    name: str
    key: str
    aliases: Sequence[str] = ()
    excluded_words: Sequence[str] = ()
    shop_urls: Sequence[str] = ()

    def excludes(self, text: str) -> bool:
        return bool(self.excluded_words and find_phrases(self.excluded_words, text))


def read_comparisons(workspace: Workspace, name: str) -> tuple[str, list[Comparison]]:
    """The product's own name, and what is compared for it."""
    with workspace.warehouse.read() as connection:
        sold = sorted(filter(None, connection.scalars(sa.select(reviews.c.product).distinct())))
        product = _product(connection, name, sold)
        posts = _posts(connection, product, workspace.settings.ranking.method)
        shop_products = _shop_products(connection, product, sold)
        review = reviews.c

        def where(group: str, condition: sa.ColumnElement[bool]) -> Group:
            return _reviews(connection, group, review.product.in_(shop_products) & condition)

        stars = where("one", review.rating < 1.5), where("five", review.rating >= 4.5)
        is_trial = review.is_sponsored.is_(True)
        trials = where("trial", is_trial), where("bought", ~is_trial)
    names, more = shop_products[:_SHOP_PRODUCTS_NAMED], len(shop_products[_SHOP_PRODUCTS_NAMED:])
    scope = Note(
        "market.scope.many_shop_products" if more else "market.scope.shop_products", names=names, more=more
    )
    return product.name, [posts, Comparison("stars", stars, scope), Comparison("trials", trials, scope)]


def _product(connection: sa.Connection, name: str, sold: list[str]) -> _Product:
    try:
        known = find_product(connection, name)
    except UserError:
        if any(find_phrases([name], other) for other in sold):
            return _Product(name, squeezed(name))
        near = did_you_mean(name, [*(known["name"] for known in all_products(connection)), *sold])
        raise UserError("market.no_product", name=name, suggestion=near) from None
    return _Product(
        known["name"], known["product_key"], known["aliases"], known["excluded_words"], known["shop_urls"]
    )


def _shop_products(connection: sa.Connection, product: _Product, sold: list[str]) -> list[str]:
    """Those of exactly this name, else all whose name holds it; and those of the watched shop pages."""
    names = {product.key, *map(squeezed, [product.name, *product.aliases])}
    named = [other for other in sold if squeezed(other) in names] or [
        other for other in sold if find_phrases(names, other) and not product.excludes(other)
    ]
    if pages := " ".join(product.shop_urls):
        listed = connection.execute(sa.select(reviews.c.product, reviews.c.listing_id).distinct())
        named += [other for other, listing in listed if other and listing and listing in pages]
    return sorted(set(named))[:_MOST_SHOP_PRODUCTS]


def _posts(connection: sa.Connection, product: _Product, method: str) -> Comparison:
    """The posts that the ranking found to be about the product; before any ranking, its search hits."""
    scored, hit, post = post_scores.c, fact_search_hits.c, fact_posts.c
    relevant = sa.select(scored.blog_id, scored.log_no).where(
        scored.product == product.name, scored.method == method
    )
    is_relevance_known = connection.execute(relevant.limit(1)).first() is not None
    hits = sa.select(hit.blog_id, hit.log_no).where(hit.product_key == product.key)
    chosen = (relevant if is_relevance_known else hits).subquery()
    rows = connection.execute(
        sa.select(post.text_key, post.title, post.ad_mark, verdicts.sponsorship, verdicts.is_awaited)
        .join_from(verdicts.judged_posts, chosen, verdicts.same_post(chosen, fact_posts))
        .where(post.text_length > 0)
        .order_by(post.text_key, post.blog_id, post.log_no)  # A hash: a fixed random order.
    ).all()
    sampled = sa.select(fact_texts).where(
        fact_texts.c.text_key.in_([row.text_key for row in rows[:MOST_POSTS]])
    )
    texts = {row.text_key: row.text for row in connection.execute(sampled)}
    sides: dict[bool, list[str]] = {True: [], False: []}
    totals = {True: 0, False: 0}
    for key, title, ad_mark, stored, is_awaited in rows:
        text = texts.get(key)
        sponsorship = judge(Post(text, title, ad_mark=ad_mark)).sponsorship if is_awaited else stored
        if sponsorship != "unknown" and not product.excludes(f"{title or ''} {text or ''}"):
            totals[sponsorship in PAID] += 1
            sides[sponsorship in PAID] += [split_appended_ocr(text)[0]] if text else []
    groups = (
        Group("sponsored", _bounded(sides[True]), totals[True]),
        Group("direct", _bounded(sides[False]), totals[False]),
    )
    return Comparison("posts", groups, None if is_relevance_known else Note("market.scope.search_hits"))


def _reviews(connection: sa.Connection, name: str, condition: sa.ColumnElement[bool]) -> Group:
    review = reviews.c
    written = sa.select(review.text).where(condition, review.text != "")
    newest = written.order_by(review.written_at.desc().nulls_last(), review.shop, review.review_id)
    total = connection.scalar(sa.select(sa.func.count()).select_from(written.subquery())) or 0
    return Group(name, _bounded(list(connection.scalars(newest.limit(MOST_REVIEWS)))), total)


def _bounded(texts: list[str]) -> list[str]:
    characters = 0
    for count, text in enumerate(texts, 1):
        if (characters := characters + len(text)) >= MOST_CHARACTERS:
            return texts[:count]
    return texts
