"""The reviews and posts that are counted for each product."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple

import sqlalchemy as sa

from ipsomun.market.topics.listings import called_words, review_markets, reviewed_listings
from ipsomun.warehouse import verdicts
from ipsomun.warehouse.products import merged_keys
from ipsomun.warehouse.tables.blog import fact_posts
from ipsomun.warehouse.tables.campaigns import campaigns
from ipsomun.warehouse.tables.market.brands import brand_links, brand_spellings, own_brands
from ipsomun.warehouse.tables.market.topics import topic_requests
from ipsomun.warehouse.tables.products import products
from ipsomun.warehouse.tables.rankings import result_post_scores
from ipsomun.warehouse.tables.runs import publications
from ipsomun.warehouse.tables.shop import reviews
from scoring.consumers.listing_names import SHORTEST_COPY
from scoring.market.skin_types import skin_type
from scoring.market.topic_tally import CountedText
from scoring.subjects.brands.names import name_key
from scoring.text.normalise import content_key, squeezed

SAMPLED_CHARACTERS = 1_500_000
"""Of posts, shared evenly among the products that nobody has asked about."""
SAMPLED_REVIEWS = 100
"""Of each shop product, to learn what its reviewers call it."""
_HANGUL = re.compile("[가-힣]")


class MarketTexts(NamedTuple):
    name: str
    texts: list[CountedText]
    unread_count: int


class AllTexts(NamedTuple):
    markets: dict[str, MarketTexts]
    reviews: dict[int, str]
    """Their texts, by their keys."""
    called: dict[str, str]
    """What `listing_words` should hold."""


def market_texts(connection: sa.Connection, method: str) -> AllTexts:
    (reviewed, written), listings = _reviews(connection), reviewed_listings(connection)
    samples = {
        name: [written[key] for key in sorted({text.text_key for text in texts})[:SAMPLED_REVIEWS]]
        for name, texts in reviewed.items()
        if name
    }
    called = called_words(connection, listings, samples)
    markets = review_markets(connection, listings, called)
    posts, lengths = _posts(connection, method)
    whole = _asked_about(connection)
    sums = {key: list(accumulate(lengths[post.text_key] for post in own)) for key, own in posts.items()}
    share = _even_share([own[-1] for key, own in sums.items() if key not in whole], SAMPLED_CHARACTERS)
    found = {}
    for key, market in markets.items():
        own = posts.get(key, [])
        read = own if key in whole else own[: max(bisect_right(sums.get(key, []), share), 1)]
        texts = _once_each([text for name in market.listings for text in reviewed.get(name, ())], written)
        if texts or read:
            found[key] = MarketTexts(market.name, texts + read, len(own) - len(read))
    return AllTexts(found, written, called)


def _reviews(connection: sa.Connection) -> tuple[dict[str, list[CountedText]], dict[int, str]]:
    """By shop product. Only Korean is read, and a review in any other language would dilute every rate."""
    review = reviews.c
    names = "product", "text", "brand", "written_at", "is_sponsored", "rating", "shop", "review_id"
    query: sa.Executable = sa.select(*review[names], review.reviewer_traits["skin_type"].as_string())
    spelt, found, written = _brand_names(connection), defaultdict(list), {}
    for product, text, brand, at, is_trial, rating, shop, review_id, skin in connection.execute(query):
        if text and _HANGUL.search(text):
            written[key := content_key(text)] = text
            found[product].append(
                CountedText(
                    "review",
                    key,
                    spelt.get(brand),
                    at,
                    bool(is_trial),
                    rating,
                    skin_type(skin),
                    shop,
                    review_id,
                )
            )
    return found, written


def _brand_names(connection: sa.Connection) -> dict[str, str]:
    """Each spelling in the reviews, as posts or a person name that brand, else as most reviews do."""
    named = {row.name_key: row.brand for row in connection.execute(sa.select(brand_spellings))}
    counted = (
        sa.select(sa.func.count(), reviews.c.brand).where(reviews.c.brand != "").group_by(reviews.c.brand)
    )
    commonest_first = [brand for _, brand in sorted(connection.execute(counted), reverse=True)]
    return {brand: named.setdefault(name_key(brand) or brand, brand) for brand in commonest_first}


def _once_each(texts: list[CountedText], written: Mapping[int, str]) -> list[CountedText]:
    """A shop shows one review under each of a product's sizes and bundles."""
    kept: dict[object, CountedText] = {}
    for text in sorted(texts, key=lambda text: (text.shop, text.review_id)):
        is_long = len(written[text.text_key]) >= SHORTEST_COPY
        kept.setdefault((text.text_key, text.brand) if is_long else text, text)
    return list(kept.values())


def _posts(connection: sa.Connection, method: str) -> tuple[dict[str, list[CountedText]], dict[int, int]]:
    """Those that count for each product in the ranking: those with a brand first, then the newest.

    And the length of each text.
    """
    shown = dict(connection.execute(sa.select(publications.c.name, publications.c.run_id)).all())
    run_id = shown.get(method) or shown.get("improved") or shown.get("paper")
    scored, post, link = result_post_scores.c, fact_posts.c, brand_links.c
    query = (
        sa.select(scored.product_key, post.text_key, link.brand, post.posted_at, verdicts.is_paid)
        .add_columns(post.blog_id, post.log_no, post.text_length)
        .select_from(
            verdicts.judged_posts.join(
                result_post_scores, verdicts.same_post(result_post_scores, fact_posts)
            ).outerjoin(brand_links, verdicts.same_post(brand_links, fact_posts) & link.is_main)
        )
        .where(scored.run_id == run_id, post.text_length > 0)
    )
    moved, found, lengths = merged_keys(connection), defaultdict(set), {}
    for key, text_key, brand, at, is_paid, blog_id, log_no, length in connection.execute(query):
        lengths[text_key] = length
        text = CountedText("post", text_key, brand, at, bool(is_paid), blog_id=blog_id, log_no=log_no)
        found[moved.get(key, key)].add(text)
    return {key: sorted(own, key=_reading_order) for key, own in found.items()}, lengths


def _reading_order(post: CountedText) -> tuple[object, ...]:
    return not post.brand, -post.written_at.timestamp() if post.written_at else 0, post.blog_id, post.log_no


def _asked_about(connection: sa.Connection) -> set[str]:
    keys = sa.union(
        sa.select(products.c.product_key).where(products.c.is_watched),
        sa.select(topic_requests.c.product_key),
        sa.select(own_brands.c.product_key),
    )
    hired_for = [squeezed(brief["product"]) for brief in connection.scalars(sa.select(campaigns.c.brief))]
    moved = merged_keys(connection)
    return {moved.get(key, key) for key in (*connection.scalars(keys), *hired_for)}


def _even_share(sizes: list[int], total: int) -> int:
    """The most that each may take, where what a small one leaves goes to the others."""
    for done, size in enumerate(sorted(sizes)):
        if size > (share := total // (len(sizes) - done)):
            return share
        total -= size
    return max(sizes, default=0)
