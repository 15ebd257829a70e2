"""The nightly step: read what is new, and bring each product's quotes and tally up to date."""

from collections.abc import Collection
from typing import Any

import sqlalchemy as sa

from ipsomun.market.topics.changes import RESULTS_VERSION, inputs_mark
from ipsomun.market.topics.listings import stored_words
from ipsomun.market.topics.markets import count_tally
from ipsomun.market.topics.readings import Reader, seldom_collecting
from ipsomun.market.topics.texts import MarketTexts, market_texts
from ipsomun.warehouse.bulk import KEYS_PER_QUERY, batched, delete_by_key, insert_rows
from ipsomun.warehouse.database import read_rows
from ipsomun.warehouse.market.stale_topics import drop_unowned_quotes, drop_unowned_readings
from ipsomun.warehouse.tables.market.topics import listing_words, topic_markets, topic_quotes, topic_texts
from ipsomun.workspace import Workspace
from scoring.market.topic_tally import CountedText
from scoring.subjects.topics.mentions import find_mentions
from scoring.subjects.topics.own_topics import OwnTopic, find_own_topics
from scoring.subjects.topics.post_complaints import as_post
from scoring.subjects.topics.reading import model_version
from scoring.text.normalise import content_key

# A product's own topics are found in this many texts. Those of the lowest keys are a fair and steady sample.
TEXTS_FOR_OWN_TOPICS = 10_000
_QUOTE_FIELDS = ("text_key", "place", "topic", "polarity", "chance", "quote")


def refresh_topics(workspace: Workspace) -> int:
    """Returns how many texts were read. Each product changes in one transaction."""
    warehouse = workspace.warehouse
    with warehouse.lock("topics"), seldom_collecting():
        with warehouse.read() as connection:
            mark = inputs_mark(connection)
            markets, reviews, called = market_texts(connection, workspace.settings.ranking.method)
            columns = topic_markets.c["market_key", "stamp", "version", "own_topics"]
            stored = {row["market_key"]: row for row in read_rows(connection, sa.select(*columns))}
        reader = Reader(workspace, model_version(), reviews)
        read = reader.read_new({text.text_key for market in markets.values() for text in market.texts})
        for key, market in markets.items():
            _update_market(reader, key, market, stored.get(key, {}))
        with warehouse.write() as connection:
            for table in (topic_quotes, topic_texts, topic_markets):
                for gone in batched(stored.keys() - markets.keys(), KEYS_PER_QUERY):
                    connection.execute(table.delete().where(table.c.market_key.in_(gone)))
            whole = topic_markets.update().where(topic_markets.c.stamp.is_not(None))
            connection.execute(whole.where(topic_markets.c.inputs != mark).values(inputs=mark))
            drop_unowned_readings(connection)
            if stored_words(connection) != called:
                connection.execute(listing_words.delete())
                insert_rows(
                    connection,
                    listing_words,
                    [{"name_key": key, "word": word} for key, word in called.items()],
                )
    return read


def _update_market(reader: Reader, key: str, market: MarketTexts, stored: dict[str, Any]) -> None:
    rows = {_row_key(text): text for text in market.texts}
    version = f"{reader.version}/{RESULTS_VERSION}"
    stamp = content_key(str((version, market.name, market.unread_count, sorted(rows))))
    if stamp == stored.get("stamp"):
        return
    warehouse, text_keys = reader.workspace.warehouse, {text.text_key for text in market.texts}
    own = _own_topics(reader, market, text_keys)
    words = {topic.name: sorted(topic.words) for topic in own}
    with warehouse.read() as connection:
        had = _stored_texts(connection, key)
    are_quotes_kept = (stored.get("version"), stored.get("own_topics")) == (version, words)
    quotes = _quotes(reader, text_keys - set(had.values()) if are_quotes_kept else text_keys, own)
    with warehouse.write() as connection:
        if (
            _stored_texts(connection, key) != had
        ):  # An undo or a forget came between. The next refresh follows.
            return
        if not are_quotes_kept:
            connection.execute(topic_quotes.delete().filter_by(market_key=key))
        delete_by_key(connection, topic_texts, ((key, row_key) for row_key in had.keys() - rows.keys()))
        new = [
            {"market_key": key, "row_key": row_key, **rows[row_key]._asdict()}
            for row_key in sorted(rows.keys() - had.keys())
        ]
        insert_rows(connection, topic_texts, new)
        for batch in batched(quotes, 50_000):
            named = [dict(zip(_QUOTE_FIELDS, quote, strict=True), market_key=key) for quote in batch]
            insert_rows(connection, topic_quotes, named)
        if had:
            drop_unowned_quotes(connection, key)
        row = {
            "market_key": key,
            "name": market.name,
            "own_topics": words,
            "text_count": len(rows),
            "review_count": sum(text.source == "review" for text in market.texts),
            "unread_count": market.unread_count,
            "version": version,
            "stamp": stamp,
            "inputs": "",
            "tally": count_tally(connection, key, words, rows).pack(),
        }
        insert_rows(connection, topic_markets, [row], "replace")


def _row_key(text: CountedText) -> int:
    at = text.written_at and text.written_at.timestamp()
    return content_key(str((*text[:3], at, *text[4:])))


def _stored_texts(connection: sa.Connection, key: str) -> dict[int, int]:
    text = topic_texts.c
    return dict(
        connection.execute(sa.select(text.row_key, text.text_key).where(text.market_key == key)).all()
    )


def _own_topics(reader: Reader, market: MarketTexts, text_keys: Collection[int]) -> list[OwnTopic]:
    sample = set(sorted(text_keys)[:TEXTS_FOR_OWN_TOPICS])
    posted = {key for key in sample if key not in reader.reviews}
    reviews, posts = (
        (reading for *_, reading in reader.readings(keys)) for keys in (sample - posted, posted)
    )
    brands = sorted({text.brand for text in market.texts if text.brand})
    return find_own_topics(reviews, [market.name, *brands], posts)


def _quotes(reader: Reader, text_keys: Collection[int], own: list[OwnTopic]) -> list[tuple[object, ...]]:
    quotes: list[tuple[object, ...]] = []
    for batch in batched(reader.readings(text_keys), KEYS_PER_QUERY):
        keys, texts, _ = zip(*batch, strict=True)
        readings = [each if key in reader.reviews else as_post(text, each) for key, text, each in batch]
        for key, mentions in zip(keys, find_mentions(texts, readings, own), strict=True):
            quotes += [(key, place, *mention[:4]) for place, mention in enumerate(mentions)]
    return quotes
