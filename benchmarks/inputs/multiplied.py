"""A read workspace, grown by copying its rows. Reading that many texts would take an hour.

Each copy has bloggers, text keys and fingerprints of its own, so that a run takes it for other texts.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from ipsomun.warehouse.schema import load_declarations
from ipsomun.workspace import Workspace

TABLES = (
    *("fact_texts", "fact_bloggers", "fact_posts", "fact_search_hits", "fact_comments"),
    *("analysis_profiles", "analysis_signals", "analysis_comments", "analysis_verdicts"),
    *("analysis_brand_posts", "analysis_brand_names"),
)
NAMES = ("blog_id", "comment_id", "author_id")


def multiply(home: Path, numbers: Iterable[int], originals: dict[str, int]) -> None:
    """Adds a copy for each of `numbers`, from 1 to 254. `originals` are the `last_rows` before any copy."""
    warehouse, tables = Workspace.open(home).warehouse, load_declarations().tables
    for number in numbers:
        with warehouse.write() as connection:
            driver: Any = connection.connection.driver_connection
            shifted = bytes([0, *((byte + number) % 255 + 1 for byte in range(255))])
            driver.create_function("shifted", 1, lambda content, table=shifted: content.translate(table))
            for table in map(tables.__getitem__, TABLES):
                rows = sa.select(*(_copied(column, number) for column in table.c))
                rows = rows.where(sa.literal_column("rowid") <= originals[table.name])
                connection.execute(table.insert().from_select(table.c.keys(), rows))


def last_rows(home: Path) -> dict[str, int]:
    warehouse = Workspace.open(home).warehouse
    return {name: warehouse.scalar(sa.text(f"SELECT max(rowid) FROM {name}")) or 0 for name in TABLES}


def _copied(column: sa.Column[Any], number: int) -> Any:
    if column.name in NAMES:
        return column + f"-{number}"
    if column.name == "text_key":
        return column + number
    return sa.func.shifted(column) if column.name == "fingerprint" else column
