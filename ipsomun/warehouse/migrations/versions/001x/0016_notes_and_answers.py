"""The team's notes on bloggers, and what a campaign's rules need from its sheets."""

import sqlalchemy as sa
from alembic import op

from ipsomun.warehouse.schema import Json, Moment

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column("fact_applications", sa.Column("shared_rows", Json))
    op.create_table(
        "fact_answers",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("heading", sa.Text, primary_key=True),
        sa.Column("sheet", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("blog_id", sa.Text, primary_key=True),
        sa.Column("answer", sa.Text),
        sa.Column("observed_at", Moment),
        sa.Column("older_fields", Json),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("import_id", sa.Integer, nullable=False, server_default="0"),
        sa.Column("versions", Json),
    )
    op.create_table(
        "team_notes",
        sa.Column("blog_id", sa.Text, primary_key=True),
        sa.Column("note_id", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("advice", sa.Text),
        sa.Column("written_by", sa.Text, nullable=False),
        sa.Column("written_at", Moment, nullable=False),
    )
