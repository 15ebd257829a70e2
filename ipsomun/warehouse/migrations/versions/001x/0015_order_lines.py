"""Orders stored line by line, and their sums."""

import sqlalchemy as sa
from alembic import op

from ipsomun.warehouse.schema import Json

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    added = {
        "line_key": sa.BigInteger,
        "item_key": sa.BigInteger,
        "is_order_total": sa.Boolean,
        "shop": sa.Text,
    }
    for name, kind in added.items():
        op.add_column("fact_outcomes", sa.Column(name, kind))
    for name in ("campaign", "coupon", "order_key"):
        op.create_index(f"ix_fact_outcomes_{name}", "fact_outcomes", [name])
    op.create_table(
        "order_sums",
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("stamp", sa.BigInteger, nullable=False),
        *(sa.Column(name, sa.Text) for name in ("blog_id", "log_no", "tag", "coupon")),
        sa.Column("labels", Json),
        *(sa.Column(name, sa.Date) for name in ("first_day", "last_day")),
        *(sa.Column(name, sa.BigInteger) for name in ("orders", "refunded_orders")),
        *(sa.Column(name, sa.Float) for name in ("revenue", "refunds")),
    )
