"""Campaigns."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

MOMENT = sa.DateTime(timezone=True).with_variant(sa.Text(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "campaign_applicants",
        sa.Column("code", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("blog_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("row_number", sa.Integer(), nullable=False),
        sa.Column("fee", sa.BigInteger(), nullable=True),
        sa.Column("is_fee_unclear", sa.Boolean(), nullable=False),
        sa.Column("agreed_fee", sa.BigInteger(), nullable=True),
        sa.Column("choice", sa.Text(), nullable=True),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("vetting", sa.JSON(), nullable=True),
        sa.Column("why", sa.JSON(), nullable=True),
        sa.Column("vetted_at", MOMENT, nullable=True),
        sa.PrimaryKeyConstraint("code", "blog_id"),
    )
    op.create_table(
        "campaign_checks",
        sa.Column("code", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("blog_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("checked_at", MOMENT, nullable=False),
        sa.Column("state", sa.Text(), nullable=True),
        sa.Column("findings", sa.JSON(), nullable=True),
        sa.Column("log_no", sa.Text(), nullable=True),
        sa.Column("title", sa.Text(), nullable=True),
        sa.Column("text", sa.Text(), nullable=True),
        sa.Column("disclosure_code", sa.Text(), nullable=True),
        sa.Column("disclosure_evidence", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("code", "blog_id", "number"),
    )
    op.create_table(
        "campaign_members",
        sa.Column("code", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("blog_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("score", sa.Float(), nullable=True),
        sa.Column("daily_visitors", sa.Float(), nullable=True),
        sa.Column("cost", sa.BigInteger(), nullable=False),
        sa.Column("link", sa.Text(), nullable=True),
        sa.Column("coupon", sa.Text(), nullable=True),
        sa.Column("log_no", sa.Text(), nullable=True),
        sa.Column("is_post_given", sa.Boolean(), nullable=True),
        sa.Column("disclosure_ruling", sa.JSON(), nullable=True),
        sa.Column("state", sa.Text(), nullable=True),
        sa.Column("findings", sa.JSON(), nullable=True),
        sa.Column("checked_at", MOMENT, nullable=True),
        sa.PrimaryKeyConstraint("code", "blog_id"),
    )
    op.create_table(
        "campaign_rows",
        sa.Column("code", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("row_number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("blog_id", sa.Text(), nullable=True),
        sa.Column("problem", sa.Text(), nullable=True),
        sa.Column("first_row", sa.Integer(), nullable=True),
        sa.PrimaryKeyConstraint("code", "row_number"),
    )
    op.create_table(
        "campaigns",
        sa.Column("code", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("brief", sa.JSON(), nullable=False),
        sa.Column("created_at", MOMENT, nullable=False),
        sa.Column("frozen_at", MOMENT, nullable=True),
        sa.Column("versions", sa.JSON(), nullable=True),
        sa.PrimaryKeyConstraint("code"),
    )
