"""A product's stored tally, and which of its brands are ours."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.market.brands.ours import brands_of_ours
from ipsomun.market.topics.changes import topics_are_behind
from ipsomun.market.topics.listings import find_kind, markets_holding
from ipsomun.messages.suggestions import did_you_mean
from ipsomun.messages.wording import LANGUAGES, Wording
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.products import all_products, find_product, merged_keys
from ipsomun.warehouse.tables.market.topics import topic_markets, topic_quotes, topic_requests, topic_texts
from ipsomun.workspace import Workspace
from scoring.market.topic_tally import CountedText, Tally
from scoring.subjects.brands.names import name_key
from scoring.subjects.topics.opinions import COMMON_TOPICS
from scoring.text.normalise import shortened, squeezed

MOST_NAMED = 10


@dataclass(frozen=True)
class TopicMarket:
    key: str
    name: str
    is_product: bool
    """Else it is a kind of shop product."""
    tally: Tally
    unread_count: int
    ours: list[str]


def market_names(workspace: Workspace) -> list[str]:
    """The most reviewed first."""
    market = topic_markets.c
    rows = workspace.warehouse.rows(sa.select(market.name, market.review_count, market.text_count))
    rows.sort(key=lambda row: (-row["review_count"], -row["text_count"], row["name"]))
    return [row["name"] for row in rows]


def load_market(workspace: Workspace, name: str) -> TopicMarket:
    """A product or kind with no text read yet has an empty tally."""
    market, product = topic_markets.c, None
    with workspace.warehouse.read() as connection:
        with suppress(UserError):
            product = find_product(connection, name)
        key = product["product_key"] if product else shortened(squeezed(name))
        # Until the next refresh, a renamed product's texts stand under its old key.
        keys = [key, *(old for old, new in merged_keys(connection).items() if new == key)]
        found = sa.select(topic_markets).where(market.market_key.in_(keys)).order_by(market.market_key != key)
        row = connection.execute(found).first()
        ours = sorted(brands_of_ours(connection, key)) if product else []
        if row is None and product:
            return TopicMarket(key, product["name"], True, Tally.of({}, COMMON_TOPICS, ()), 0, ours)
        if row is None and (kind := find_kind(connection, name)):
            return TopicMarket(key, kind.name, False, Tally.of({}, COMMON_TOPICS, ()), 0, [])
        if row is None:
            known = {
                *connection.scalars(sa.select(market.name)),
                *(each["name"] for each in all_products(connection)),
            }
            raise UserError("topics.no_product", name=name, suggestion=did_you_mean(name, sorted(known)))
        tally = (
            Tally.unpack(row.tally) if row.tally else count_tally(connection, row.market_key, row.own_topics)
        )
    shown = product["name"] if product else row.name
    return TopicMarket(row.market_key, shown, bool(product), tally, row.unread_count, ours)


def read_market(workspace: Workspace, name: str) -> TopicMarket:
    """With all its posts read, and nothing behind. A shop product's name leads to its product."""
    with suppress(UserError):  # A kind of shop product has no posts.
        ask_for_all_posts(workspace, name)
    if topics_are_behind(workspace):
        from ipsomun.market.topics.refresh import refresh_topics

        refresh_topics(workspace)
    try:
        market = load_market(workspace, name)
    except UserError:
        if not (holders := markets_holding(workspace, name)):
            raise
        if len(holders) > 1:
            raise UserError("topics.several", name=name, names=holders[:MOST_NAMED]) from None
        market = load_market(workspace, holders[0])
    if not len(market.tally):
        raise UserError("topics.no_texts", name=market.name)
    return market


def find_brand(market: TopicMarket, name: str) -> str:
    brands = list(filter(None, market.tally.brands))
    for brand in (brand for brand in brands if name_key(brand) == name_key(name)):
        return brand
    raise UserError("topics.no_brand", name=name, suggestion=did_you_mean(name, brands))


def find_topic(market: TopicMarket, name: str) -> str:
    """By its code, or as either language shows it."""
    for topic in market.tally.topics:
        shown = (Wording(language).term("topics.topic", topic) for language in LANGUAGES)
        if squeezed(name) in map(squeezed, (topic, *shown)):
            return topic
    raise UserError("topics.no_topic", name=name, suggestion=did_you_mean(name, market.tally.topics))


def count_tally(
    connection: sa.Connection,
    key: str,
    own_topics: Iterable[str],
    texts: dict[int, CountedText] | None = None,
) -> Tally:
    """From the stored quotes, and the stored texts unless they are given."""
    text, quote = topic_texts.c, topic_quotes.c
    if texts is None:
        rows = connection.execute(
            sa.select(text.row_key, *text[CountedText._fields]).where(text.market_key == key)
        )
        texts = {row_key: CountedText(*values) for row_key, *values in rows}
    opinions = sa.select(quote.text_key, quote.topic, quote.polarity).where(quote.market_key == key)
    topics = list(dict.fromkeys([*COMMON_TOPICS, *own_topics]))
    return Tally.of(texts, topics, connection.execute(opinions))


def ask_for_all_posts(workspace: Workspace, name: str) -> None:
    """From the next refresh on, every post of this product is read, as if it were watched."""
    with workspace.warehouse.write() as connection:
        row = {"product_key": find_product(connection, name)["product_key"]}
        insert_rows(connection, topic_requests, [row], "ignore")
