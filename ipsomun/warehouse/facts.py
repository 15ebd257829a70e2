"""Merging observations into facts, so that the order in which they arrive does not matter.

Field by field: a null never erases a value, newer beats older, dated beats undated, and between equals the
greater value wins.
"""

import json
from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from crawlers.korean_time import SEOUL
from ipsomun.warehouse.bulk import insert_rows, rows_by_key

UNDATED = -1
BOOKKEEPING = ("observed_at", "older_fields", "revision")

FactRow = dict[str, Any]
"""A row of whichever fact table is being merged: its declaration, not this module, knows the columns."""


class Change(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    UNCHANGED = "unchanged"


def merge_facts(connection: sa.Connection, table: sa.Table, observations: Sequence[FactRow]) -> list[Change]:
    """Merge rows into a `fact_table` inside `Warehouse.write`, and say what each one changed."""
    key_names = [column.name for column in table.primary_key]
    # A follower is stored with its leader, whose value decides ties first.
    followers: dict[str, str] = table.info.get("followers", {})
    fields = [c.name for c in table.c if c.name not in (*key_names, *BOOKKEEPING, *followers.values())]
    blank = dict.fromkeys(column.name for column in table.c)
    keys = [tuple(observation[name] for name in key_names) for observation in observations]
    stored = rows_by_key(connection, table, keys)
    touched: dict[tuple[Any, ...], FactRow] = {}
    changes = []
    for key, observation in zip(keys, observations, strict=True):
        observation = {name: _storable(value) for name, value in observation.items()}
        row = stored.get(key)
        if row is None:
            stored[key] = touched[key] = blank | observation | {"revision": 1}
            changes.append(Change.ADDED)
            continue
        times_before = row["observed_at"], row["older_fields"]
        is_changed = _merge(row, observation, fields, followers)
        row["revision"] += is_changed
        if is_changed or times_before != (row["observed_at"], row["older_fields"]):
            touched[key] = row
        changes.append(Change.UPDATED if is_changed else Change.UNCHANGED)
    insert_rows(connection, table, list(touched.values()), "replace")
    return changes


def _merge(row: FactRow, observation: FactRow, fields: list[str], followers: dict[str, str]) -> bool:
    row_time, seen_time = _seconds(row["observed_at"]), _seconds(observation.get("observed_at"))
    newest = max(row_time, seen_time)
    older_before, older = row["older_fields"] or {}, {}
    is_changed = False
    for name in fields:
        held, seen = row[name], observation.get(name)
        if held is None and seen is None:
            continue
        time = older_before.get(name, row_time)
        follower = followers.get(name, name)
        held_pair, seen_pair = (held, row[follower]), (seen, observation.get(follower))
        if seen is not None and (held is None or seen_time >= time):
            if seen_pair != held_pair and (
                held is None or seen_time > time or _ordered(seen_pair) > _ordered(held_pair)
            ):
                row[name], row[follower] = seen_pair
                is_changed = True
            time = seen_time
        if time != newest:
            older[name] = time
    if seen_time > row_time:
        row["observed_at"] = observation["observed_at"]
    row["older_fields"] = older or None
    return is_changed


def _seconds(moment: datetime | None) -> int:
    return UNDATED if moment is None else int(moment.timestamp())


def _ordered(values: tuple[Any, ...]) -> list[Any]:
    """Longer text is greater, because the shorter of two is most often a cut-off copy."""
    texts = [json.dumps(v, sort_keys=True) if isinstance(v, list | dict) else v for v in values]
    return [(len(value), value) if isinstance(value, str) else value for value in texts]


def _storable(value: Any) -> Any:
    """The value as the warehouse will give it back."""
    if isinstance(value, datetime):
        return value.astimezone(SEOUL).replace(microsecond=0) if value.tzinfo else value
    return value
