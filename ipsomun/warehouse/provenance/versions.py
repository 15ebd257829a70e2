"""What each source said of one fact, and the row that their versions add up to.

Field by field: a null erases nothing, newer beats older and dated beats undated. At one time the later
source wins, as that is how people correct a sheet. Within one source the greater value does, so that the
order of its rows cannot matter.

Most rows have one source, and are their own version. The others list how each version differs from the row.
"""

import json
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

import sqlalchemy as sa

from ipsomun.warehouse.schema import BOOKKEEPING, Moment

UNDATED = -1
NOT_IMPORTED = 0
"""The source of what crawls and people gave, and of what was stored before imports had numbers."""

FactRow = dict[str, Any]
"""A row of whichever fact table is being merged: its declaration, not this module, knows the columns."""
Key = tuple[Any, ...]


@dataclass
class Version:
    sources: list[int]
    """All that said exactly this, so that importing a file again and again costs a number each time."""
    row: FactRow
    """It has the key that the sources gave, even where the fact is filed under another."""


class Layout:
    """The columns of one fact table, by their part in merging."""

    def __init__(self, table: sa.Table) -> None:
        self.table_name = table.name
        self.key_names = [column.name for column in table.primary_key]
        self.values = [c.name for c in table.c if c.name not in (*self.key_names, *BOOKKEEPING)]
        # A follower is stored with its leader, whose value decides ties first.
        self._followers: dict[str, str] = table.info.get("followers", {})
        self.fields = [name for name in self.values if name not in self._followers.values()]
        self.blank: FactRow = dict.fromkeys([*self.key_names, *self.values, "observed_at", "older_fields"])
        kinds: dict[type, type[date]] = {Moment: datetime, sa.Date: date}
        self._times = {c.name: kinds[type(c.type)] for c in table.c if type(c.type) in kinds}

    def key(self, row: FactRow) -> Key:
        return tuple(row[name] for name in self.key_names)

    def value(self, row: FactRow, field: str) -> tuple[Any, Any]:
        """With its follower: two texts may have one length."""
        return row[field], row[self._followers.get(field, field)]

    def versions(self, row: FactRow) -> list[Version]:
        said = {name: row[name] for name in self.blank}
        if row["versions"] is None:
            return [Version([row["import_id"]], said)]
        return [Version(sources, said | self._decoded(changes)) for sources, changes in row["versions"]]

    def with_version(self, versions: list[Version], source: int, said: FactRow) -> list[Version]:
        """`said` is added to whatever the source has said before under the same key."""
        others = []
        for version in versions:
            if source in version.sources and self.key(version.row) == self.key(said):
                said = self._overlaid(version.row, said, wins_ties=False)
                others += without_source([version], source)
            else:
                others.append(version)
        alike = [number for version in others if version.row == said for number in version.sources]
        return [*(other for other in others if other.row != said), Version(sorted([*alike, source]), said)]

    def combined(self, key: Key, versions: list[Version]) -> FactRow:
        """The row to store under `key`, but for its revision."""
        first, *later = versions = sorted(versions, key=lambda each: (each.sources[-1], self.key(each.row)))
        row = first.row
        for version in later:
            row = self._overlaid(row, version.row, wins_ties=True)
        row = row | dict(zip(self.key_names, key, strict=True))
        is_plain = not later and len(first.sources) == 1 and row == first.row
        listed = None if is_plain else [[each.sources, self._changes(each.row, row)] for each in versions]
        return row | {"import_id": versions[-1].sources[-1], "versions": listed}

    def _overlaid(self, held: FactRow, seen: FactRow, *, wins_ties: bool) -> FactRow:
        held_time, seen_time = _seconds(held["observed_at"]), _seconds(seen["observed_at"])
        held_older, seen_older = held["older_fields"] or {}, seen["older_fields"] or {}
        row, older = held.copy(), {}
        for name in self.fields:
            if held[name] is None and seen[name] is None:
                continue
            follower = self._followers.get(name, name)
            held_pair, seen_pair = (held[name], held[follower]), (seen[name], seen[follower])
            time, other_time = held_older.get(name, held_time), seen_older.get(name, seen_time)
            if seen[name] is not None and (
                held[name] is None
                or other_time > time
                or (other_time == time and (wins_ties or _is_greater(seen_pair, held_pair)))
            ):
                (row[name], row[follower]), time = seen_pair, other_time
            if time != max(held_time, seen_time):
                older[name] = time
        if seen_time > held_time:
            row["observed_at"] = seen["observed_at"]
        row["older_fields"] = older or None
        return row

    def _changes(self, said: FactRow, row: FactRow) -> FactRow:
        return {
            name: value.isoformat() if isinstance(value, date) else value
            for name, value in said.items()
            if value != row[name]
        }

    def _decoded(self, changes: FactRow) -> FactRow:
        return {
            name: self._times[name].fromisoformat(value) if value and name in self._times else value
            for name, value in changes.items()
        }


def without_source(versions: list[Version], source: int) -> list[Version]:
    left = (
        Version([each for each in version.sources if each != source], version.row) for version in versions
    )
    return [version for version in left if version.sources]


def first_source(latest: int, versions: list[Any] | None) -> int:
    """From a stored row's `import_id` and `versions`."""
    return min(sources[0] for sources, _ in versions) if versions else latest


def _seconds(moment: datetime | None) -> int:
    return UNDATED if moment is None else int(moment.timestamp())


def _is_greater(values: tuple[Any, ...], others: tuple[Any, ...]) -> bool:
    return values != others and _ordered(values) > _ordered(others)


def _ordered(values: tuple[Any, ...]) -> list[Any]:
    """Longer text is greater, because the shorter of two is most often a cut-off copy."""
    texts = [json.dumps(v, sort_keys=True) if isinstance(v, list | dict) else v for v in values]
    return [(value is not None, (len(value), value) if isinstance(value, str) else value) for value in texts]
