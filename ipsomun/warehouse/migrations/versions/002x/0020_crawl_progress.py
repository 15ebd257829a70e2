"""A crawl's progress, the bloggers that it drew at random, and provisional lists."""

import sqlalchemy as sa
from alembic import op

from ipsomun.warehouse.schema import Json, Moment

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.add_column("fact_search_hits", sa.Column("is_drawn", sa.Boolean))
    op.add_column("result_products", sa.Column("is_provisional", sa.Boolean))
    op.create_table(
        "crawl_progress",
        sa.Column("product", sa.Text, primary_key=True),
        sa.Column("state", sa.Text),
        sa.Column("is_first", sa.Boolean),
        sa.Column("has_first_list", sa.Boolean),
        sa.Column("request_count", sa.Integer),
        sa.Column("requests_left", sa.Integer),
        sa.Column("seconds_left", sa.Integer),
        sa.Column("found_count", sa.Integer),
        sa.Column("read_count", sa.Integer),
        sa.Column("deep_searches", Json),
        sa.Column("observed_at", Moment),
    )
