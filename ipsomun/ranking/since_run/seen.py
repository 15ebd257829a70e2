"""The corrections that a run built on. It stores them, so that one taken back later can be told."""

import pandas as pd
import sqlalchemy as sa

from ipsomun.ranking.since_run.shares import relabelled_posts
from ipsomun.warehouse.database import read_frame
from ipsomun.warehouse.tables.rankings import OF_NO_PRODUCT
from scoring.influencers.pipeline import Ranking

POST_KEY = ["blog_id", "log_no"]


def read_relabelled(connection: sa.Connection) -> pd.DataFrame:
    return read_frame(connection, sa.select(relabelled_posts.subquery()))


def seen_corrections(ranking: Ranking, relabelled: pd.DataFrame) -> pd.DataFrame:
    """The rows of `result_corrections`."""
    facts = ranking.facts
    topics = facts.topics.merge(ranking.own_mentions[["post", "product", "relevance"]], how="left")
    topics = topics.join(facts.posts[POST_KEY], on="post").fillna({"relevance": 0})
    topics["product_key"] = [facts.products[position].key for position in topics["product"]]
    return pd.concat([topics, relabelled.assign(product_key=OF_NO_PRODUCT)], ignore_index=True)
