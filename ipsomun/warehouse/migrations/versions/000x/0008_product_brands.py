"""The brands of reviewed products that name none, and people's corrections of them."""

import sqlalchemy as sa
from alembic import op

from ipsomun.warehouse.schema import Moment

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "product_brands",
        sa.Column("product", sa.Text, primary_key=True),
        sa.Column("brand", sa.Text),
        sa.Column("basis", sa.Text, nullable=False),
    )
    op.create_table(
        "brand_corrections",
        sa.Column("name_key", sa.Text, primary_key=True),
        sa.Column("brand", sa.Text),
        sa.Column("corrected_by", sa.Text),
        sa.Column("corrected_at", Moment, nullable=False),
    )
