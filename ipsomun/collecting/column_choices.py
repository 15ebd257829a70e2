"""A person's choice of columns holds for the next file with the same header."""

import sqlalchemy as sa

from crawlers.files.tables.columns import ColumnChoice
from ipsomun.collecting.import_log import State
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.database import Warehouse
from ipsomun.warehouse.tables.imports import imports
from ipsomun.warehouse.tables.uploads import column_choices


def remembered_choices(warehouse: Warehouse, kind: str) -> list[ColumnChoice]:
    """The newest for each header, of the imports that still stand."""
    query = (
        sa.select(column_choices)
        .join(imports, imports.c.import_id == column_choices.c.import_id)
        .where(imports.c.kind == kind, imports.c.state != State.UNDONE)
        .order_by(column_choices.c.import_id)
    )
    newest = {row["layout"]: row["positions"] for row in warehouse.rows(query)}
    return [ColumnChoice(layout, positions) for layout, positions in newest.items()]


def remember_choices(warehouse: Warehouse, import_id: int, choices: list[ColumnChoice]) -> None:
    rows = {choice.layout: {"import_id": import_id, **choice._asdict()} for choice in choices}
    with warehouse.write() as connection:
        insert_rows(connection, column_choices, list(rows.values()))
