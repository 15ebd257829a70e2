"""The subject index, the posts close to each product, and applicants who were picked from a list."""

import sqlalchemy as sa
from alembic import op

from ipsomun.warehouse.schema import Moment

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("analysis_profiles", sa.Column("compounds", sa.LargeBinary))
    op.add_column("result_products", sa.Column("subject_key", sa.Text))
    op.add_column("campaign_applicants", sa.Column("picked_at", Moment))
    op.create_table(
        "subject_segments",
        sa.Column("segment", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("version", sa.Text, nullable=False),
        sa.Column("post_count", sa.Integer, nullable=False),
    )
    op.create_table(
        "subject_posts",
        sa.Column("blog_id", sa.Text, primary_key=True),
        sa.Column("log_no", sa.Text, primary_key=True),
        sa.Column("number", sa.BigInteger, nullable=False, index=True),
        sa.Column("text_key", sa.BigInteger, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("profile_version", sa.Text, nullable=False),
        sa.Column("vector", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "subject_postings",
        sa.Column("segment", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("bucket", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "result_close_posts",
        sa.Column("run_id", sa.Text, primary_key=True),
        sa.Column("product_key", sa.Text, primary_key=True),
        sa.Column("blog_id", sa.Text, primary_key=True),
        sa.Column("log_no", sa.Text, primary_key=True),
        sa.Column("certainty", sa.Float, nullable=False),
    )
