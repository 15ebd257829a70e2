"""What reviews and posts praise and complain of."""

import sqlalchemy as sa
from alembic import op

from ipsomun.warehouse.schema import Json, Moment

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.create_table(
        "analysis_topics",
        sa.Column("text_key", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("version", sa.Text, nullable=False),
        sa.Column("reading", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "topic_markets",
        sa.Column("market_key", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("own_topics", Json, nullable=False),
        *(
            sa.Column(name, sa.Integer, nullable=False)
            for name in ("text_count", "review_count", "unread_count")
        ),
        sa.Column("version", sa.Text, nullable=False),
        sa.Column("stamp", sa.BigInteger),
        sa.Column("inputs", sa.Text, nullable=False),
        sa.Column("tally", sa.LargeBinary),
    )
    op.create_table(
        "topic_texts",
        sa.Column("market_key", sa.Text, primary_key=True),
        sa.Column("row_key", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("text_key", sa.BigInteger, nullable=False),
        sa.Column("brand", sa.Text),
        sa.Column("written_at", Moment),
        sa.Column("is_paid", sa.Boolean, nullable=False),
        sa.Column("rating", sa.Float),
        *(sa.Column(name, sa.Text) for name in ("skin_type", "shop", "review_id", "blog_id", "log_no")),
    )
    op.create_table(
        "topic_quotes",
        sa.Column("market_key", sa.Text, primary_key=True),
        sa.Column("text_key", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("place", sa.Integer, primary_key=True, autoincrement=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("topic", "polarity", "quote")),
    )
    op.create_table(
        "listing_choices",
        *(sa.Column(name, sa.Text, primary_key=True) for name in ("product_key", "name_key")),
        sa.Column("is_counted", sa.Boolean, nullable=False),
        sa.Column("corrected_by", sa.Text),
        sa.Column("corrected_at", Moment, nullable=False),
    )
    op.create_table(
        "listing_words",
        sa.Column("name_key", sa.Text, primary_key=True),
        sa.Column("word", sa.Text, nullable=False),
    )
    op.create_table("topic_requests", sa.Column("product_key", sa.Text, primary_key=True))
