"""Each imported file has a number, by which it is listed and taken back."""

import getpass
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Any, TypedDict, cast

import sqlalchemy as sa

from crawlers.errors import InputError
from crawlers.notes import Note
from ipsomun.collecting.import_reports import ImportReport
from ipsomun.collecting.preview.changed_values import first_changes
from ipsomun.consumers.product_brands import join_brands
from ipsomun.errors import UserError
from ipsomun.warehouse.database import Warehouse, read_rows
from ipsomun.warehouse.facts import Change, Delivery
from ipsomun.warehouse.records import merge_records
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.campaigns import campaigns
from ipsomun.warehouse.tables.imports import imports
from ipsomun.workspace import Workspace
from scoring.text.normalise import storable

COUNTS = ("read", "added", "updated", "unchanged", "rejected", "changed_values")
CONSUMER_KINDS = ("reviews", "brands", "opinions", "lexicon")
LARGEST_NUMBER = 2**31 - 1


class State(StrEnum):
    UNFINISHED = "unfinished"
    """Still running, or stopped part way. What it stored can be taken back."""
    IMPORTED = "imported"
    UNDONE = "undone"


class Import(TypedDict):
    """A row of `imports`."""

    import_id: int
    imported_at: datetime
    imported_by: str
    kind: str
    file: str
    product: str | None
    state: State
    read: int | None
    added: int | None
    updated: int | None
    unchanged: int | None
    rejected: int | None
    changed_values: int | None
    undone_at: datetime | None
    undone_by: str | None


class Intake:
    """Stores one file. It takes its number with its first rows, so a refused file leaves no trace."""

    def __init__(
        self, warehouse: Warehouse, kind: str, file: str, product: str | None, user: str | None
    ) -> None:
        self._warehouse = warehouse
        self._delivery: Delivery | None = None
        self._row = {
            "imported_by": user or getpass.getuser(),
            "kind": kind,
            "file": storable(Path(file).name),
            "product": product,
            "state": State.UNFINISHED.value,
        }

    @contextmanager
    def writing(self) -> Iterator[tuple[sa.Connection, Delivery]]:
        with self._warehouse.write() as connection:
            delivery = self._delivery or self._begin(connection)
            if find_import(connection, delivery.source)["state"] == State.UNDONE:
                raise InputError("files.undo.meanwhile")
            yield connection, delivery
        self._delivery = delivery

    def store(self, records: Sequence[Any]) -> list[Change | None]:
        if not records:
            return []
        with self.writing() as (connection, delivery):
            return merge_records(connection, records, delivery)

    def finish(self, report: ImportReport) -> None:
        """Log the report's counts, and add to it the number and what became of other sources' values."""
        if not (delivery := self._delivery):
            return
        report.import_id = None if self._warehouse.is_rehearsal else delivery.source
        report.changed_values = len(delivery.changed)
        if delivery.changed:
            report.notes.append(Note("files.values.changed", count=len(delivery.changed)))
        if delivery.outdated:
            report.notes.append(Note("files.values.outdated", count=len(delivery.outdated)))
        counts = {name: getattr(report, name) for name in COUNTS}
        state = State.UNFINISHED if report.error else State.IMPORTED
        is_running = (imports.c.import_id == delivery.source) & (imports.c.state == State.UNFINISHED)
        with self._warehouse.write() as connection:
            connection.execute(imports.update().where(is_running).values(state=state, **counts))
            if delivery.changed and self._warehouse.is_rehearsal:
                report.changes = first_changes(connection, delivery.source)
            if self._row["kind"] in CONSUMER_KINDS:
                join_brands(connection)

    def _begin(self, connection: sa.Connection) -> Delivery:
        number = (connection.scalar(sa.select(sa.func.max(imports.c.import_id))) or 0) + 1
        connection.execute(imports.insert().values(import_id=number, imported_at=now(), **self._row))
        return Delivery(number)


def _named_imports() -> sa.Select[Any]:
    """A campaign's file is stored under its code, which nobody knows it by."""
    label = sa.func.coalesce(campaigns.c.name, imports.c.product).label("product")
    columns = [label if column.name == "product" else column for column in imports.c]
    return sa.select(*columns).select_from(
        imports.outerjoin(campaigns, campaigns.c.code == imports.c.product)
    )


def list_imports(workspace: Workspace) -> list[Import]:
    """Newest first."""
    query = _named_imports().order_by(imports.c.import_id.desc())
    return cast(list[Import], workspace.warehouse.rows(query))


def find_import(connection: sa.Connection, number: int) -> Import:
    query = _named_imports().where(imports.c.import_id == number)
    if not (0 < number <= LARGEST_NUMBER and (rows := read_rows(connection, query))):
        raise UserError("files.undo.unknown", number=str(number))
    return cast(Import, rows[0])
