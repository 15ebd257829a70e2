"""Uploads that wait for their import, remembered choices of columns, and the verdicts of exports."""

import sqlalchemy as sa
from alembic import op

from ipsomun.warehouse.schema import Json, Moment

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("fact_posts", sa.Column("exported_verdict", Json))
    op.create_table(
        "pending_uploads",
        sa.Column("upload_id", sa.Text, primary_key=True),
        sa.Column("held_by", sa.Text, nullable=False),
        sa.Column("held_at", Moment, nullable=False),
        sa.Column("is_taken", sa.Boolean, nullable=False),
        sa.Column("content", sa.LargeBinary),
        sa.Column("answer", sa.LargeBinary),
    )
    op.create_table(
        "column_choices",
        sa.Column("import_id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("layout", sa.Text, primary_key=True),
        sa.Column("positions", Json, nullable=False),
    )
