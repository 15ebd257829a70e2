"""Whether a product's own words will leave its list nearly empty, judged on a sample of its posts."""

from collections.abc import Iterable
from typing import Any

import sqlalchemy as sa

from ipsomun.analysis.user_dictionary import user_dictionary
from ipsomun.warehouse.products import StoredProduct
from ipsomun.warehouse.tables.blog import fact_posts, fact_search_hits, fact_texts
from ipsomun.warehouse.tables.rankings import result_post_scores
from ipsomun.warehouse.tables.runs import published
from ipsomun.warehouse.verdicts import same_post
from ipsomun.workspace import Workspace
from scoring.influencers.product import Product
from scoring.notes import Note
from scoring.text.phrases import PhraseCounter, phrase_key, spellings

SAMPLE = 50
FEWEST_TO_JUDGE_A_NAME = 5
LEAST_NAMED, MOST_EXCLUDED = 0.15, 0.75

Spelled = tuple[str, str]
Posts = sa.Select[Any, Any]
"""Titles and text keys."""


def product_warnings(workspace: Workspace, product: StoredProduct) -> list[Note]:
    hits = _linked(fact_search_hits, fact_search_hits, product)
    if not product["excluded_words"] and _is_named_in_titles(workspace, product, hits):
        return []
    found = _sample(workspace, hits)
    warnings = _of_name(workspace, product, found) if len(found) >= FEWEST_TO_JUDGE_A_NAME else []
    if product["excluded_words"]:
        warnings += _of_excluded_words(product, found or _unsearched_sample(workspace, product))
    return warnings


def is_emptied_by_excluded_words(workspace: Workspace, product: StoredProduct) -> bool:
    return any(note["code"] == "products.warning.excluded" for note in product_warnings(workspace, product))


def _is_named_in_titles(workspace: Workspace, product: StoredProduct, hits: Posts) -> bool:
    """As most products are, which spares a list of products the sampling and reading of their texts."""
    titles = [spellings(row["title"] or "") for row in workspace.warehouse.rows(hits.limit(SAMPLE))]
    return len(_having([product["name"], *product["aliases"]], titles)) > 2 * LEAST_NAMED * len(titles)


def _unsearched_sample(workspace: Workspace, product: StoredProduct) -> list[Spelled]:
    """Of the posts that it would have if nothing were excluded. A run keeps only those that were left."""
    from ipsomun.subjects.index import SubjectIndex
    from ipsomun.subjects.product_posts import posts_on_subject

    with workspace.warehouse.read() as connection:
        index = SubjectIndex(workspace, connection)
        surest = posts_on_subject(index, product | {"excluded_words": []})[:SAMPLE] if index.size else []
    if not surest:
        return _sample(workspace, _linked(published(result_post_scores), result_post_scores, product))
    post = fact_posts.c
    return _sample(
        workspace,
        sa.select(post.title, post.text_key).where(
            post.blog_id.in_({each.blog_id for each in surest}),
            sa.tuple_(post.blog_id, post.log_no).in_([each[:2] for each in surest]),
        ),
    )


def _of_name(workspace: Workspace, product: StoredProduct, posts: list[Spelled]) -> list[Note]:
    named = _having([product["name"], *product["aliases"]], posts)
    if len(named) < LEAST_NAMED * len(posts):
        for words in Product.from_row(product, user_dictionary(workspace)).name_words:
            named |= set.intersection(*(_having([word], posts) for word in words))
    if len(named) >= LEAST_NAMED * len(posts):
        return []
    return [Note("products.warning.rare_name", name=product["name"], named=len(named), read=len(posts))]


def _of_excluded_words(product: StoredProduct, posts: list[Spelled]) -> list[Note]:
    having = {word: found for word in product["excluded_words"] if (found := _having([word], posts))}
    lost = len(set().union(*having.values()))
    if lost <= MOST_EXCLUDED * len(posts):
        return []
    words = sorted(having, key=lambda word: -len(having[word]))
    return [Note("products.warning.excluded", name=product["name"], words=words, lost=lost, read=len(posts))]


def _having(phrases: Iterable[str], posts: list[Spelled]) -> set[int]:
    counter = PhraseCounter(sorted(set(map(phrase_key, phrases)) - {""}))
    return {number for number, post in enumerate(posts) if counter.count(*post)}


def _linked(source: sa.FromClause, links: sa.Table, product: StoredProduct) -> Posts:
    return (
        sa.select(*fact_posts.c["title", "text_key"])
        .select_from(source.join(fact_posts, same_post(links, fact_posts)))
        .where(links.c.product_key == product["product_key"])
    )


def _sample(workspace: Workspace, posts: Posts) -> list[Spelled]:
    """A text's key is a hash, so its order is as good as random and always the same."""
    text_key = fact_posts.c.text_key
    picked = posts.where(text_key.is_not(None)).distinct().order_by(text_key).limit(SAMPLE).subquery()
    query = sa.select(picked.c.title, fact_texts.c.text).where(fact_texts.c.text_key == picked.c.text_key)
    return [spellings(f"{row['title'] or ''}\n{row['text']}") for row in workspace.warehouse.rows(query)]
