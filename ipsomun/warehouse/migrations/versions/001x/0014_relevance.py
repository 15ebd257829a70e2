"""Titles' words in the subject index, corrections of topic, and the paper's names apart from the cues."""

import sqlalchemy as sa
from alembic import op

from ipsomun.warehouse.schema import Moment

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("subject_posts", sa.Column("title_words", sa.LargeBinary))
    op.create_table(
        "analysis_names",
        sa.Column("text_key", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("version", sa.Text, nullable=False),
        sa.Column("names", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "topic_corrections",
        sa.Column("blog_id", sa.Text, primary_key=True),
        sa.Column("log_no", sa.Text, primary_key=True),
        sa.Column("product_key", sa.Text, primary_key=True),
        sa.Column("is_on_topic", sa.Boolean, nullable=False),
        sa.Column("corrected_by", sa.Text),
        sa.Column("corrected_at", Moment, nullable=False),
    )
