"""Which of a product's posts and reviews stand on each side of each comparison."""

from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.messages.suggestions import did_you_mean
from ipsomun.warehouse import verdicts
from ipsomun.warehouse.products import all_products, find_product
from ipsomun.warehouse.tables.blog import fact_posts, fact_search_hits, fact_texts
from ipsomun.warehouse.tables.rankings import post_scores
from ipsomun.warehouse.tables.shop import reviews
from ipsomun.workspace import Workspace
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


@dataclass(frozen=True)
class Group:
    """`texts` are a sample where there are more."""

    name: str
    texts: list[str]
    total: int


@dataclass(frozen=True)
class Groups:
    product: str
    shop_products: list[str]
    is_relevance_known: bool
    comparisons: dict[str, tuple[Group, Group]]


def read_groups(workspace: Workspace, name: str) -> Groups:
    with workspace.warehouse.read() as connection:
        sold = sorted(filter(None, connection.scalars(sa.select(reviews.c.product).distinct())))
        product = _product(connection, name, sold)
        is_relevance_known, posts = _posts(connection, product, workspace.settings.ranking.method)
        shop_products = _shop_products(connection, product, sold)
        review = reviews.c

        def reviews_where(group: str, condition: Any) -> Group:
            return _reviews(connection, group, review.product.in_(shop_products) & condition)

        comparisons = {
            "posts": posts,
            "stars": (reviews_where("one", review.rating < 1.5), reviews_where("five", review.rating >= 4.5)),
            "trials": (
                reviews_where("trial", review.is_sponsored.is_(True)),
                reviews_where("bought", review.is_sponsored.is_not(True)),
            ),
        }
    return Groups(product["name"], shop_products, is_relevance_known, comparisons)


def _product(connection: sa.Connection, name: str, sold: list[str]) -> dict[str, Any]:
    try:
        return find_product(connection, name)
    except UserError:
        if not any(find_phrases([name], other) for other in sold):
            near = did_you_mean(name, [*(known["name"] for known in all_products(connection)), *sold])
            raise UserError(
                f"No product or review is named {name}.{near} `ipsomun product list` shows the products, "
                "and `ipsomun import posts` or `import reviews` brings in more."
            ) from None
    return {"name": name, "product_key": squeezed(name), "aliases": [], "excluded_words": [], "shop_urls": []}


def _shop_products(connection: sa.Connection, product: dict[str, Any], sold: list[str]) -> list[str]:
    """Those of exactly this name, else all whose name holds it; and those of the watched shop pages."""
    names = {product["product_key"], *map(squeezed, [product["name"], *product["aliases"]])}
    named = [other for other in sold if squeezed(other) in names] or [
        other
        for other in sold
        if find_phrases(names, other) and not find_phrases(product["excluded_words"], other)
    ]
    if pages := " ".join(product["shop_urls"]):
        listed = connection.execute(sa.select(reviews.c.product, reviews.c.listing_id).distinct())
        named += [other for other, listing in listed if other and listing and listing in pages]
    return sorted(set(named))[:_MOST_SHOP_PRODUCTS]


def _posts(
    connection: sa.Connection, product: dict[str, Any], method: str
) -> tuple[bool, tuple[Group, Group]]:
    """The posts that the ranking found to be about the product; before any ranking, its search hits."""
    scored, hit, post = post_scores.c, fact_search_hits.c, fact_posts.c
    relevant = sa.select(scored.blog_id, scored.log_no).where(
        scored.product == product["name"], scored.method == method
    )
    is_relevance_known = connection.execute(relevant.limit(1)).first() is not None
    hits = sa.select(hit.blog_id, hit.log_no).where(hit.product_key == product["product_key"])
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
        if sponsorship != "unknown" and not find_phrases(
            product["excluded_words"], f"{title or ''} {text or ''}"
        ):
            totals[sponsorship in PAID] += 1
            sides[sponsorship in PAID] += [split_appended_ocr(text)[0]] if text else []
    return is_relevance_known, (
        Group("sponsored", _bounded(sides[True]), totals[True]),
        Group("direct", _bounded(sides[False]), totals[False]),
    )


def _reviews(connection: sa.Connection, name: str, condition: Any) -> Group:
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
