"""How many of a report's readings ended in each way."""

import sqlalchemy as sa
from alembic import op

from ipsomun.warehouse.schema import Json

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("crawl_reports", sa.Column("endings", Json))
