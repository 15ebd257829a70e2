"""How sure each quote is, the texts behind a brand's figures, and trials that disclose themselves."""

import sqlalchemy as sa
from alembic import op

from scoring.sponsorship.reviews import discloses_trial

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.add_column("topic_quotes", sa.Column("chance", sa.Integer, nullable=False, server_default="50"))
    op.create_table(
        "result_brand_texts",
        *(sa.Column(name, sa.Text, primary_key=True) for name in ("run_id", "brand", "tag")),
        sa.Column("place", sa.Integer, primary_key=True),
        *(sa.Column(name, sa.Text) for name in ("shop", "review_id", "user", "opinion_id")),
    )
    _mark_trials(op.get_bind())


def _mark_trials(connection: sa.Connection) -> None:
    reviews = sa.table("fact_reviews", *map(sa.column, ("shop", "review_id", "text", "is_sponsored")))
    review = reviews.c
    unmarked = sa.select(review.shop, review.review_id, review.text).where(review.is_sponsored.is_not(True))
    trials = [row[:2] for row in connection.execute(unmarked) if discloses_trial(row.text or "")]
    for shop, review_id in trials:
        connection.execute(
            reviews.update().filter_by(shop=shop, review_id=review_id).values(is_sponsored=True)
        )
