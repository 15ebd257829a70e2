"""A crawl reads a search's best bloggers first, which is no fair sample of them. Weights make it one."""

from collections import defaultdict

import sqlalchemy as sa

from ipsomun.warehouse.tables.blog import fact_posts, fact_search_hits
from ipsomun.warehouse.tables.crawls import crawl_progress
from ipsomun.warehouse.tables.products import products

# Fewer are too much a matter of luck to stand for others.
FEWEST_DRAWN = 10

_hit, _post = fact_search_hits.c, fact_posts.c


def blogger_weights(connection: sa.Connection) -> dict[str, float]:
    """How many bloggers each one stands for in an average or a share. Whoever is left out counts once.

    Those whom a product's searches found but nobody has read count for nothing, and their weight is shared
    among those drawn by lot from them. So every weight returns to one as the rest are read.
    """
    sampled = sa.select(_hit.product_key).where(_hit.is_drawn)
    is_read = sa.exists().where(_post.blog_id == _hit.blog_id, _post.text_key.is_not(None))
    query = sa.select(_hit.product_key, _hit.blog_id, is_read, _hit.is_drawn)
    drawn: dict[str, set[str]] = defaultdict(set)
    unread: dict[str, set[str]] = defaultdict(set)
    for product, blog_id, has_text, is_drawn in connection.execute(
        query.where(_hit.product_key.in_(sampled))
    ):
        if not has_text:
            unread[blog_id].add(product)
        elif is_drawn:
            drawn[product].add(blog_id)
    weights: dict[str, float] = {}
    passed_on: dict[str, float] = defaultdict(float)
    for blog_id, found_for in sorted(unread.items()):
        for product in (heirs := [each for each in found_for if len(drawn[each]) >= FEWEST_DRAWN]):
            weights[blog_id] = 0
            passed_on[product] += 1 / len(heirs)
    for product, weight in sorted(passed_on.items()):
        for blog_id in drawn[product]:
            weights[blog_id] = weights.get(blog_id, 1) + weight / len(drawn[product])
    return weights


def found_only_by_first_crawls(connection: sa.Connection) -> set[str]:
    """Until such a crawl ends, it has read its best bloggers and no others."""
    first = sa.select(products.c.product_key).where(
        products.c.name == crawl_progress.c.product, crawl_progress.c.is_first
    )
    if not (keys := connection.scalars(first).all()):
        return set()
    found = sa.select(_hit.blog_id)
    only = found.where(_hit.product_key.in_(keys)).except_(found.where(_hit.product_key.not_in(keys)))
    return set(connection.scalars(only))
