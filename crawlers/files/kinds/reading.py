"""A table's rows as batches of records, in bounded memory."""

import pickle
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from crawlers.errors import InputError
from crawlers.files.kinds.declaration import Kind, Source
from crawlers.files.tables.rows import without_contacts
from crawlers.notes import Note

BATCH_RECORDS = 6_000
BATCH_CHARACTERS = 8_000_000
SHOWN_ROWS = 10


class Entry(NamedTuple):
    """One row's records, the main one first."""

    number: int
    records: list[Any]
    characters: int
    beside: Sequence[Any] = ()
    """Stored with them, but no part of what became of the row."""


@dataclass
class _Loss:
    """The values of one column that were left out."""

    first_cause: Note
    count: int = 0
    rows: list[int | str] = field(default_factory=list)

    def add(self, number: int) -> None:
        self.count += 1
        if self.count <= SHOWN_ROWS + 1:
            self.rows.append(number if self.count <= SHOWN_ROWS else "…")


Reject = Callable[[int, Note], None]


def read_batches(kind: Kind, source: Source, reject: Reject) -> Iterator[list[Entry]]:
    """`reject` is given the number of each bad row, and the reason."""
    entries = _entries(kind, source, reject)
    keyed = _grouped(entries, kind.group) if kind.group else ((entry.number, entry) for entry in entries)
    if kind.read_group:
        keyed = _with_group_records(keyed, kind.read_group)
    batch: list[Entry] = []
    records = characters = 0
    last_key = None
    for key, entry in keyed:
        if key != last_key and (records >= BATCH_RECORDS or characters >= BATCH_CHARACTERS):
            yield batch
            batch, records, characters = [], 0, 0
        batch.append(entry)
        records, characters, last_key = records + len(entry.records), characters + entry.characters, key
    if batch:
        yield batch


def _entries(kind: Kind, source: Source, reject: Reject) -> Iterator[Entry]:
    losses: dict[int, _Loss] = {}
    for row in source.sheet.rows:
        if row.fault:
            reject(row.number, row.fault)
            continue
        try:
            if records := kind.read_row(row, source):
                yield Entry(row.number, records, sum(map(len, row.cells)))
        except InputError as error:
            reject(row.number, without_contacts(error.note))
            continue
        for place, cause in (row.lost or {}).items():
            losses.setdefault(place, _Loss(cause)).add(row.number)
    for place, loss in sorted(losses.items()):
        column, cause = source.sheet.columns.label(place), without_contacts(loss.first_cause)
        source.note("files.row.values_lost", column=column, count=loss.count, rows=loss.rows, cause=cause)


def _with_group_records(
    keyed: Iterator[tuple[Any, Entry]], read_group: Callable[[list[Any]], list[Any]]
) -> Iterator[tuple[Any, Entry]]:
    for key, pairs in groupby(keyed, itemgetter(0)):
        entries = [entry for _, entry in pairs]
        records = [record for entry in entries for record in entry.records]
        entries[0] = entries[0]._replace(beside=read_group(records))
        yield from ((key, entry) for entry in entries)


def _grouped(entries: Iterator[Entry], group: Callable[[Any], str]) -> Iterator[tuple[Any, Entry]]:
    """Sorted on disk, in a database that only this call ever sees."""
    with closing(sqlite3.connect("")) as spool:
        spool.execute("CREATE TABLE entries (name, entry)")
        rows = ((group(entry.records[0]), pickle.dumps(entry)) for entry in entries)
        spool.executemany("INSERT INTO entries VALUES (?, ?)", rows)
        for name, entry in spool.execute("SELECT name, entry FROM entries ORDER BY name, rowid"):
            yield name, pickle.loads(entry)
