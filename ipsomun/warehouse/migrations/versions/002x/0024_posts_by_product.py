"""A product's scored posts are found without reading every product's."""

from alembic import op

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    op.create_index(
        "ix_result_post_scores_run_id_product_key_blog_id_log_no",
        "result_post_scores",
        ["run_id", "product_key", "blog_id", "log_no"],
    )
