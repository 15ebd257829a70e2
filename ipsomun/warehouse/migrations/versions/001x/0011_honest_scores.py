"""Whole readings of a post's comments, bloggers' traits, and each list's own date."""

import sqlalchemy as sa
from alembic import op

from ipsomun.warehouse.schema import Json, Moment

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "fact_comment_readings",
        sa.Column("blog_id", sa.Text, primary_key=True),
        sa.Column("log_no", sa.Text, primary_key=True),
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("began_at", Moment),
        sa.Column("first_written_at", Moment),
        sa.Column("unordered_count", sa.Integer),
        sa.Column("observed_at", Moment),
        sa.Column("older_fields", Json),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("import_id", sa.Integer, nullable=False, server_default="0"),
        sa.Column("versions", Json),
    )
    op.add_column("result_bloggers", sa.Column("niche", Json))
    op.add_column("result_bloggers", sa.Column("reactions_for_size", sa.Float))
    op.add_column("result_bloggers", sa.Column("ad_like_share", sa.Float))
    op.add_column("result_products", sa.Column("as_of", Moment))
    op.execute(
        "UPDATE result_products"
        " SET as_of = (SELECT as_of FROM runs WHERE runs.run_id = result_products.run_id)"
    )
