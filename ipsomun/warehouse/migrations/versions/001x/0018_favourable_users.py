"""A brand's favourable users, apart from the length of its list."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("result_brands", sa.Column("favourable_count", sa.Integer))
    op.execute("UPDATE result_brands SET favourable_count = audience_count")
