"""What people said of whether a post is on a product."""

from typing import Any, NamedTuple

import sqlalchemy as sa

from ipsomun.warehouse.products import merged_keys
from ipsomun.warehouse.tables.corrections import topic_corrections


class Topic(NamedTuple):
    blog_id: str
    log_no: str
    product_key: str


def corrected_topics(connection: sa.Connection, *conditions: Any) -> dict[Topic, bool]:
    """Under today's products. Where two were merged, the later word stands."""
    said, moved = topic_corrections.c, merged_keys(connection)
    query = sa.select(topic_corrections).where(*conditions).order_by(said.corrected_at, said.product_key)
    return {
        Topic(row.blog_id, row.log_no, moved.get(row.product_key, row.product_key)): row.is_on_topic
        for row in connection.execute(query)
    }
