"""Korean reviews' topics, as the tags that the consumer models match on."""

import pandas as pd
import sqlalchemy as sa

from ipsomun.messages.wording import Wording
from ipsomun.warehouse.bulk import KEYS_PER_QUERY
from ipsomun.warehouse.tables.market.topics import topic_markets, topic_quotes
from ipsomun.workspace import Workspace
from scoring.consumers.evidence import TopicTags
from scoring.market.topic_tally import OF_THE_SHOP
from scoring.subjects.topics.opinions import COMMON_TOPICS


def among_few(column: sa.ColumnElement[int], keys: pd.Series) -> sa.ColumnElement[bool]:
    """Narrows a query to some texts, unless they are so many that reading all rows is quicker."""
    return column.in_(keys.dropna().tolist()) if len(keys) <= KEYS_PER_QUERY else sa.true()


def load_topic_tags(workspace: Workspace, text_keys: pd.Series) -> TopicTags:
    """A tag is the topic's Korean name, which is the language of the texts that it is matched in."""
    reviewed = sa.select(topic_markets.c.market_key).where(topic_markets.c.review_count > 0)
    quote, korean = topic_quotes.c, Wording("ko")
    query = sa.select(quote.text_key, quote.topic, quote.polarity).distinct()
    query = query.where(quote.market_key.in_(reviewed), quote.topic.not_in(OF_THE_SHOP))
    said = workspace.warehouse.frame(query.where(among_few(quote.text_key, text_keys)))
    topics = {*COMMON_TOPICS, *said["topic"].unique()} - set(OF_THE_SHOP)
    names = {topic: korean.term("topics.topic", topic) for topic in topics}
    found = text_keys.rename("text_key").rename_axis("text").reset_index().merge(said)
    opinions = found.assign(tag=found["topic"].map(names), is_praise=found["polarity"] == "positive")
    order = ["text", "tag", "is_praise"]
    return TopicTags(sorted(set(names.values())), opinions[order].sort_values(order))
