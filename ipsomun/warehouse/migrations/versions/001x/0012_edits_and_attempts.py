"""The edits that each run saw, and the runs that began and did not publish."""

import sqlalchemy as sa
from alembic import op

from ipsomun.warehouse.schema import Json, Moment

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("runs", sa.Column("edits", Json))
    op.create_table(
        "run_attempts",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("noted_at", Moment, nullable=False),
        sa.Column("cause", Json),
    )
