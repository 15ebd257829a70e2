"""Dropping the quotes and readings of reviews and posts that are gone, or whose text has changed."""

from collections import Counter

import sqlalchemy as sa

from ipsomun.warehouse.bulk import delete_by_key
from ipsomun.warehouse.tables.blog import fact_posts
from ipsomun.warehouse.tables.market.topics import analysis_topics, topic_markets, topic_quotes, topic_texts
from ipsomun.warehouse.tables.shop import fact_reviews
from ipsomun.warehouse.verdicts import same_post
from scoring.text.normalise import content_key


def drop_stale_topics(connection: sa.Connection) -> Counter[str]:
    text, review, market = topic_texts.c, fact_reviews.c, topic_markets.c
    has_post = sa.exists().where(same_post(fact_posts, topic_texts), fact_posts.c.text_key == text.text_key)
    posts = connection.execute(topic_texts.delete().where(text.source == "post", ~has_post)).rowcount
    reviewed = sa.select(text.market_key, text.row_key, text.text_key, review.text).outerjoin_from(
        topic_texts, fact_reviews, (review.shop == text.shop) & (review.review_id == text.review_id)
    )
    reviews = [
        (market_key, row_key)
        for market_key, row_key, read, now in connection.execute(reviewed.where(text.source == "review"))
        if read != content_key(now or "")
    ]
    delete_by_key(connection, topic_texts, reviews)
    dropped = Counter({topic_texts.name: posts + len(reviews)})
    its_texts = sa.select(sa.func.count()).where(text.market_key == market.market_key)
    left = its_texts.scalar_subquery()
    shrunk = connection.scalars(sa.select(market.market_key).where(market.text_count != left)).all()
    for market_key in shrunk:
        dropped[topic_quotes.name] += drop_unowned_quotes(connection, market_key)
    reviews_left = its_texts.where(text.source == "review").scalar_subquery()
    changes = {"text_count": left, "review_count": reviews_left, "stamp": None, "inputs": "", "tally": None}
    connection.execute(topic_markets.update().where(market.text_count != left).values(changes))
    connection.execute(topic_markets.delete().where(market.text_count == 0))
    dropped[analysis_topics.name] = drop_unowned_readings(connection)
    return +dropped


def drop_unowned_quotes(connection: sa.Connection, market_key: str) -> int:
    quote, text = topic_quotes.c, topic_texts.c
    unowned = sa.except_(*(sa.select(c.text_key).where(c.market_key == market_key) for c in (quote, text)))
    theirs = topic_quotes.delete().where(quote.market_key == market_key, quote.text_key.in_(unowned))
    return connection.execute(theirs).rowcount


def drop_unowned_readings(connection: sa.Connection) -> int:
    key = analysis_topics.c.text_key
    unowned = sa.select(key).except_(sa.select(topic_texts.c.text_key))
    return connection.execute(analysis_topics.delete().where(key.in_(unowned))).rowcount
