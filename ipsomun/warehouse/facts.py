"""Writing to fact tables. Every write goes through here, so that each value keeps its source."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from crawlers.korean_time import SEOUL
from ipsomun.warehouse.bulk import KEYS_PER_QUERY, batched, delete_by_key, insert_rows, rows_by_key
from ipsomun.warehouse.provenance.versions import NOT_IMPORTED, FactRow, Key, Layout, Version, without_source


class Change(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    UNCHANGED = "unchanged"


@dataclass
class Delivery:
    """The records of one source, and what they did to the values of other sources."""

    source: int = NOT_IMPORTED
    changed: dict[int, Any] = field(default_factory=dict)
    """What each was before, by a hash of its place: many rows of a file can give one blogger's figures."""
    outdated: set[int] = field(default_factory=set)
    """Its own values that gave way to a newer observation."""


def merge_facts(
    connection: sa.Connection,
    table: sa.Table,
    observations: Sequence[FactRow],
    delivery: Delivery | None = None,
    keys: Sequence[Key] | None = None,
) -> list[Change]:
    """Merge rows into a `fact_table` inside `Warehouse.write`, and say what each one changed.

    `keys` files them elsewhere than under their own.
    """
    layout, delivery = Layout(table), delivery or Delivery()
    keys = keys or [layout.key(observation) for observation in observations]
    stored = rows_by_key(connection, table, keys)
    at_first = stored.copy()
    touched: dict[Key, FactRow] = {}
    changes = []
    for key, observation in zip(keys, observations, strict=True):
        said = layout.blank | {name: _storable(value) for name, value in observation.items()}
        before = stored.get(key)
        if before is None and key == layout.key(said):
            after = said | {"import_id": delivery.source, "versions": None, "revision": 1}
        else:
            versions = layout.versions(before) if before else []
            after = _revised(layout, before, key, layout.with_version(versions, delivery.source, said))
            if before and without_source(versions, delivery.source):
                _count_conflicts(layout, delivery, before, said, after)
        if after != before:
            stored[key] = touched[key] = after
        is_changed = before and after["revision"] != before["revision"]
        changes.append(Change.UPDATED if is_changed else Change.UNCHANGED if before else Change.ADDED)
    # A source's later row may have put back what its earlier one changed.
    as_before = {key for key in touched.keys() & at_first if not _differ(layout, touched[key], at_first[key])}
    for key in as_before:
        touched[key]["revision"] = at_first[key]["revision"]
    insert_rows(connection, table, list(touched.values()), "replace")
    return [
        Change.UNCHANGED if key in as_before else change for key, change in zip(keys, changes, strict=True)
    ]


def refile_facts(
    connection: sa.Connection, table: sa.Table, keys: Sequence[Key], home: Callable[[Key, Key], Key]
) -> None:
    """Move each version of the facts under `keys` to `home(the key that it is under, its own key)`."""
    layout = Layout(table)
    for batch in batched(keys, KEYS_PER_QUERY):
        taken = rows_by_key(connection, table, batch)
        placed: dict[Key, list[Version]] = defaultdict(list)
        for key, row in taken.items():
            for version in layout.versions(row):
                placed[home(key, layout.key(version.row))].append(version)
        _replace(connection, table, taken, placed)


def take_back_facts(connection: sa.Connection, table: sa.Table, source: int) -> None:
    """Leave a table as if `source` had said nothing."""
    layout = Layout(table)
    connection.execute(table.delete().where(table.c.import_id == source, table.c.versions.is_(None)))
    # A row's source is the latest of its versions'.
    shared = sa.select(table.c.versions, *table.primary_key).where(
        table.c.import_id >= source, table.c.versions.is_not(None)
    )
    keys = [
        tuple(key)
        for versions, *key in connection.execute(shared)
        if any(source in sources for sources, _ in versions)
    ]
    for batch in batched(keys, KEYS_PER_QUERY):
        taken = rows_by_key(connection, table, batch)
        placed: dict[Key, list[Version]] = defaultdict(list)
        for row in taken.values():
            if left := without_source(layout.versions(row), source):
                # The source may have been what moved the fact to its key.
                latest = max(left, key=lambda version: version.sources[-1])
                placed[layout.key(latest.row)] += left
        _replace(connection, table, taken, placed)


def drop_versions(
    connection: sa.Connection, table: sa.Table, keys: Iterable[Key], is_unwanted: Callable[[FactRow], bool]
) -> None:
    layout, taken = Layout(table), rows_by_key(connection, table, keys)
    left = {
        key: [each for each in layout.versions(row) if not is_unwanted(each.row)]
        for key, row in taken.items()
    }
    _replace(connection, table, taken, {key: versions for key, versions in left.items() if versions})


def overruled_values(connection: sa.Connection, table: sa.Table, name: str) -> dict[Key, list[Any]]:
    """For each row, the other values of a field that an undo could bring back."""
    mentions_field = sa.cast(table.c.versions, sa.Text).contains(f'"{name}"', autoescape=True)
    rows = connection.execute(sa.select(table.c.versions, *table.primary_key).where(mentions_field))
    return {
        tuple(key): [changes[name] for _, changes in versions if changes.get(name) is not None]
        for versions, *key in rows
    }


def _replace(
    connection: sa.Connection, table: sa.Table, taken: dict[Key, FactRow], placed: dict[Key, list[Version]]
) -> None:
    """Put `placed` in the stead of the `taken` rows, together with whatever else is under their keys."""
    layout = Layout(table)
    met = rows_by_key(connection, table, placed.keys() - taken.keys())
    rows = []
    for key, arriving in placed.items():
        versions = layout.versions(met[key]) if key in met else []
        for version in arriving:
            for source in version.sources:
                versions = layout.with_version(versions, source, version.row)
        rows.append(_revised(layout, taken.get(key) or met.get(key), key, versions))
    delete_by_key(connection, table, taken.keys() - placed.keys())
    insert_rows(connection, table, rows, "replace")


def _revised(layout: Layout, before: FactRow | None, key: Key, versions: list[Version]) -> FactRow:
    row = layout.combined(key, versions)
    if before is None:
        return row | {"revision": 1}
    return row | {"revision": before["revision"] + _differ(layout, row, before)}


def _differ(layout: Layout, row: FactRow, other: FactRow) -> bool:
    return any(row[name] != other[name] for name in layout.values)


def _count_conflicts(
    layout: Layout, delivery: Delivery, before: FactRow, said: FactRow, after: FactRow
) -> None:
    own = next(version.row for version in layout.versions(after) if delivery.source in version.sources)
    for name in layout.fields:
        if said[name] is not None and before[name] is not None:
            place = hash((layout.table_name, layout.key(after), name))
            was, given, stands, own_value = (layout.value(row, name) for row in (before, said, after, own))
            if stands != was and delivery.changed.setdefault(place, was) == stands:
                del delivery.changed[place]
            if stands not in (given, own_value):
                delivery.outdated.add(place)


def _storable(value: Any) -> Any:
    """The value as the warehouse will give it back."""
    if isinstance(value, datetime):
        return value.astimezone(SEOUL).replace(microsecond=0) if value.tzinfo else value
    return value
