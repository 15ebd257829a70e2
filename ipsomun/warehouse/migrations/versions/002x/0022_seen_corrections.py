"""The corrections that a run built on, so that its lists can show later ones at once."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.create_table(
        "result_corrections",
        sa.Column("run_id", sa.Text, primary_key=True),
        sa.Column("product_key", sa.Text, primary_key=True),
        sa.Column("blog_id", sa.Text, primary_key=True),
        sa.Column("log_no", sa.Text, primary_key=True),
        sa.Column("is_on_topic", sa.Boolean),
        sa.Column("relevance", sa.Float),
    )
