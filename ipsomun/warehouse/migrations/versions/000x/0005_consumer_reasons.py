"""Consumers' reasons as codes with values. The next refresh fills them in."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for table in ("result_audiences", "result_brand_preferences", "result_recommendations"):
        op.add_column(table, sa.Column("reason_note", sa.JSON(none_as_null=True), nullable=True))
