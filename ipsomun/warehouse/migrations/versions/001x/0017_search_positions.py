"""Each day's order of search results, and the market's notices."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from ipsomun.warehouse.schema import Json, Moment

revision = "0017"
down_revision = "0016"


def _create_facts(name: str, *columns: sa.Column[Any]) -> None:
    op.create_table(
        name,
        sa.Column("phrase", sa.Text, primary_key=True),
        sa.Column("route", sa.Text, primary_key=True),
        sa.Column("day", sa.Date, primary_key=True),
        *columns,
        sa.Column("observed_at", Moment),
        sa.Column("older_fields", Json),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("import_id", sa.Integer, nullable=False, server_default="0"),
        sa.Column("versions", Json),
    )


def upgrade() -> None:
    _create_facts(
        "fact_search_readings", sa.Column("result_count", sa.Integer), sa.Column("has_top", sa.Boolean)
    )
    _create_facts(
        "fact_search_positions",
        sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("blog_id", sa.Text, nullable=False),
        sa.Column("log_no", sa.Text, nullable=False),
    )
    op.create_index("ix_fact_search_positions_blog_id_log_no", "fact_search_positions", ["blog_id", "log_no"])
    op.create_table(
        "market_notices",
        sa.Column("subject", sa.Text, primary_key=True),
        sa.Column("sent_at", Moment, nullable=False),
    )
