"""The brands that posts are about, their agencies, and what people said of them."""

import sqlalchemy as sa
from alembic import op

from ipsomun.warehouse.schema import Moment

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.create_table(
        "analysis_brand_posts",
        sa.Column("blog_id", sa.Text, primary_key=True),
        sa.Column("log_no", sa.Text, primary_key=True),
        sa.Column("post_revision", sa.Integer, nullable=False),
        sa.Column("version", sa.Text, nullable=False),
        sa.Column("agency", sa.Text),
        sa.Column("banner_url", sa.Text),
    )
    op.create_table(
        "analysis_brand_names",
        sa.Column("blog_id", sa.Text, primary_key=True),
        sa.Column("log_no", sa.Text, primary_key=True),
        sa.Column("name_key", sa.Text, primary_key=True),
        sa.Column("written", sa.Text, nullable=False),
        sa.Column("uses", sa.Integer, nullable=False),
        sa.Column("chance", sa.Float, nullable=False),
        sa.Column("twin", sa.Text),
    )
    op.create_table(
        "brand_links",
        sa.Column("blog_id", sa.Text, primary_key=True),
        sa.Column("log_no", sa.Text, primary_key=True),
        sa.Column("brand", sa.Text, primary_key=True),
        sa.Column("is_main", sa.Boolean, nullable=False),
        sa.Column("chance", sa.Float),
    )
    op.create_index("ix_brand_links_brand", "brand_links", ["brand"])
    op.create_table(
        "brand_spellings",
        sa.Column("name_key", sa.Text, primary_key=True),
        sa.Column("written", sa.Text, nullable=False),
        sa.Column("brand", sa.Text, nullable=False),
        sa.Column("is_vouched_for", sa.Boolean, nullable=False),
    )
    op.create_index("ix_brand_spellings_brand", "brand_spellings", ["brand"])
    op.create_table(
        "brand_rulings",
        sa.Column("name_key", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("brand", sa.Text),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("corrected_by", sa.Text),
        sa.Column("corrected_at", Moment, nullable=False),
    )
    op.create_table(
        "post_brand_corrections",
        sa.Column("blog_id", sa.Text, primary_key=True),
        sa.Column("log_no", sa.Text, primary_key=True),
        sa.Column("brand", sa.Text),
        sa.Column("corrected_by", sa.Text),
        sa.Column("corrected_at", Moment, nullable=False),
    )
    op.create_table(
        "own_brands",
        sa.Column("product_key", sa.Text, primary_key=True),
        sa.Column("name_key", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("corrected_by", sa.Text),
        sa.Column("corrected_at", Moment, nullable=False),
    )
