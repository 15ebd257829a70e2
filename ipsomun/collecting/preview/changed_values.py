"""Which stored values an import replaced, with what they were."""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice

import sqlalchemy as sa

from crawlers.files.tables.columns import field_words
from crawlers.notes import Note
from ipsomun.messages.entries import find_entry
from ipsomun.warehouse.provenance.versions import FactRow, Layout, without_source
from ipsomun.warehouse.schema import fact_tables
from ipsomun.warehouse.tables.blog import fact_texts

SHOWN_CHANGES = 5
SHOWN_CHARACTERS = 40
_FIELDS = {"text_key": "text", "mean_daily_visitors": "daily_visitors"}
_NAMING = ("title", "nickname", "name", "product")


def first_changes(connection: sa.Connection, source: int) -> list[Note]:
    """For the newest import: each row as it is, against what its other sources add up to."""
    changes = (change for table in fact_tables() for change in _changes(connection, table, source))
    return list(islice(changes, SHOWN_CHANGES))


def _changes(connection: sa.Connection, table: sa.Table, source: int) -> Iterator[Note]:
    layout = Layout(table)
    fields = {name: _FIELDS.get(name, name) for name in layout.values}
    if "text" in fields:
        fields.pop("text_key", None)
    known = {name: field for name, field in fields.items() if find_entry(f"files.field.{field}")}
    shared = sa.select(table).where(table.c.import_id == source, table.c.versions.is_not(None))
    with connection.execute(shared.order_by(*table.primary_key)) as rows:
        for after in map(dict, rows.mappings()):
            if not (others := without_source(layout.versions(after), source)):
                continue
            before = layout.combined(layout.key(after), others)
            for name, field in known.items():
                if before[name] not in (None, after[name]):
                    old, new = (_shown(connection, name, row[name]) for row in (before, after))
                    row = _row_name(layout, before)
                    yield Note("files.preview.change", row=row, field=field_words(field), old=old, new=new)


def _row_name(layout: Layout, row: FactRow) -> str:
    key = "/".join(map(str, layout.key(row)))
    return next((f"{_cut(row[name])} ({key})" for name in _NAMING if row.get(name)), key)


def _shown(connection: sa.Connection, name: str, value: object) -> str | Note:
    if name == "text_key":
        text = connection.scalar(sa.select(fact_texts.c.text).where(fact_texts.c.text_key == value)) or ""
        return Note("files.preview.text", opening=_cut(text), length=len(text))
    if isinstance(value, bool):
        return Note("files.preview.yes" if value else "files.preview.no")
    if isinstance(value, int | float):
        return f"{value:,.12g}"
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M}"
    return _cut(", ".join(map(str, value)) if isinstance(value, list) else str(value))


def _cut(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= SHOWN_CHARACTERS else text[: SHOWN_CHARACTERS - 1] + "…"
