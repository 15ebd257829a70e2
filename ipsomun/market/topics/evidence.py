"""The reviews and posts behind a figure."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from ipsomun.market.topics.markets import TopicMarket
from ipsomun.market.topics.scopes import Scope
from ipsomun.warehouse.bulk import KEYS_PER_QUERY, batched
from ipsomun.warehouse.tables.blog import fact_posts
from ipsomun.warehouse.tables.market.topics import topic_quotes, topic_texts
from ipsomun.warehouse.tables.shop import fact_listings, fact_reviews
from ipsomun.warehouse.verdicts import same_post
from ipsomun.workspace import Workspace
from scoring.market.typical_quotes import typical_quotes

# Samples are chosen among the quotes of so many of the newest texts.
SAMPLED_TEXTS = 50
_QUOTES = sa.select(topic_quotes.c.quote, topic_quotes.c.chance).where(
    *(topic_quotes.c[name] == sa.bindparam(name) for name in ("market_key", "topic", "polarity")),
    topic_quotes.c.text_key.in_(
        sa.select(topic_texts.c.text_key).where(
            topic_texts.c.market_key == sa.bindparam("market_key"),
            topic_texts.c.row_key.in_(sa.bindparam("row_keys", expanding=True)),
        )
    ),
)


class Quote(NamedTuple):
    topic: str
    polarity: str
    quote: str


class Opinionated(NamedTuple):
    source: str
    brand: str | None
    written_at: datetime | None
    is_paid: bool
    rating: float | None
    skin_type: str | None
    shop: str | None
    blog_id: str | None
    log_no: str | None
    title: str | None
    """A post's title, or a review's shop product."""
    text: str | None
    """A review's."""
    quotes: list[Quote]

    def said(self, topic: str = "", polarity: str = "") -> list[Quote]:
        return [each for each in self.quotes if topic in ("", each.topic) and polarity in ("", each.polarity)]


def row_keys(market: TopicMarket, scope: Scope, topic: str = "", polarity: str = "") -> list[int]:
    """The newest first. With no topic, every text of the scope."""
    tally = scope.of(market)
    return (tally.row_keys[tally.says(topic, polarity)] if topic else tally.row_keys).tolist()


def opinionated(workspace: Workspace, market: TopicMarket, keys: Sequence[int]) -> list[Opinionated]:
    """In the order of `keys`."""
    text, review, listing, quote = topic_texts.c, fact_reviews.c, fact_listings.c, topic_quotes.c
    title = sa.func.coalesce(fact_posts.c.title, listing.name, review.product)
    texts = (
        sa.select(text.row_key, text.text_key, *text[Opinionated._fields[:-3]], title, review.text)
        .outerjoin(fact_posts, same_post(fact_posts, topic_texts))
        .outerjoin(fact_reviews, (review.shop == text.shop) & (review.review_id == text.review_id))
        .outerjoin(fact_listings, (listing.shop == review.shop) & (listing.listing_id == review.listing_id))
        .select_from(topic_texts)
        .where(text.market_key == market.key)
    )
    quotes = sa.select(quote.text_key, *quote[Quote._fields]).where(quote.market_key == market.key)
    found: dict[int, Opinionated] = {}
    with workspace.warehouse.read() as connection:
        for batch in batched(keys, KEYS_PER_QUERY):
            rows, said = connection.execute(texts.where(text.row_key.in_(batch))).all(), defaultdict(list)
            theirs = quotes.where(quote.text_key.in_({row.text_key for row in rows}))
            for text_key, *values in connection.execute(theirs.order_by(quote.text_key, quote.place)):
                said[text_key].append(Quote(*values))
            found |= {row.row_key: Opinionated._make((*row[2:], said[row.text_key])) for row in rows}
    return [found[key] for key in keys if key in found]


def sample_quotes(
    workspace: Workspace, market: TopicMarket, scope: Scope, topic: str, polarity: str, count: int = 1
) -> list[str]:
    tally = scope.of(market)
    keys = tally.row_keys[tally.says(topic, polarity)][:SAMPLED_TEXTS].tolist()
    with workspace.warehouse.read() as connection:
        asked = {"market_key": market.key, "row_keys": keys, "topic": topic, "polarity": polarity}
        return typical_quotes(dict(sorted(map(tuple, connection.execute(_QUOTES, asked)))), count)
