"""Numbered imports, the sources of each fact, and a log of changes to products."""

import sqlalchemy as sa
from alembic import op

from ipsomun.warehouse.schema import Json, Moment, now

revision = "0007"
down_revision = "0006"

FACT_TABLES = (
    "crawl_reports",
    "fact_bloggers",
    "fact_bookmarks",
    "fact_brands",
    "fact_comments",
    "fact_images",
    "fact_listings",
    "fact_opinions",
    "fact_outcomes",
    "fact_polar_words",
    "fact_posts",
    "fact_reviews",
    "fact_search_hits",
    "fact_sememes",
    "fact_visitors",
    "fact_word_senses",
    "host_pauses",
    "kept_pages",
)
PRODUCT_LISTS = ("search_phrases", "aliases", "excluded_words", "shop_urls", "properties")


def upgrade() -> None:
    for name in FACT_TABLES:
        op.add_column(name, sa.Column("import_id", sa.Integer, nullable=False, server_default="0"))
        op.add_column(name, sa.Column("versions", Json))
        _undate_the_future(name)
    counts = ("read", "added", "updated", "unchanged", "rejected", "changed_values")
    op.create_table(
        "imports",
        sa.Column("import_id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("imported_at", Moment, nullable=False),
        sa.Column("imported_by", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("file", sa.Text, nullable=False),
        sa.Column("product", sa.Text),
        sa.Column("state", sa.Text, nullable=False),
        *(sa.Column(name, sa.Integer) for name in counts),
        sa.Column("undone_at", Moment),
        sa.Column("undone_by", sa.Text),
    )
    log = op.create_table(
        "product_changes",
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("action", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("detail", Json, nullable=False),
        sa.Column("named_by", sa.Integer, nullable=False),
        sa.Column("source", sa.Integer, nullable=False),
    )
    op.bulk_insert(log, [row | {"number": n, "source": 0} for n, row in enumerate(_changes_so_far(), 1)])


def _undate_the_future(name: str) -> None:
    """A date from a slip or a deadline would beat every later crawl. The row's values all stay."""
    observed_at = sa.column("observed_at", Moment)
    facts = sa.table(name, observed_at, sa.column("older_fields", Json))
    op.execute(facts.update().where(observed_at > now()).values(observed_at=None, older_fields=None))


def _changes_so_far() -> list[dict[str, object]]:
    products = sa.table(
        "products",
        *map(sa.column, ("product_key", "name", "named_by", "description")),
        *(sa.column(name, sa.Boolean) for name in ("is_watched", "is_it")),
        *(sa.column(name, Json) for name in PRODUCT_LISTS),
    )
    changes, names = [], {}
    for row in op.get_bind().execute(sa.select(products).order_by("product_key")).mappings():
        detail = dict(row)
        name = names[detail.pop("product_key")] = detail.pop("name")
        named_by = detail.pop("named_by") or 0
        changes.append({"action": "edit", "name": name, "detail": detail, "named_by": named_by})
    for merged_key, key in op.get_bind().exec_driver_sql(
        "SELECT merged_key, product_key FROM product_merges"
    ):
        if key in names and merged_key not in names:
            changes.append(
                {"action": "rename", "name": merged_key, "detail": {"into": names[key]}, "named_by": 0}
            )
    return changes
