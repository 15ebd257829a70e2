"""People who asked to be erased. Only a hash of each is kept, to keep them out."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.tables.corrections import forgotten_people
from scoring.text.normalise import content_key, squeezed

PERSON_FIELDS = ("blog_id", "author_id", "reviewer", "user")


@dataclass(frozen=True)
class Forgotten:
    """`blog_id in forgotten` ignores spacing and letter case."""

    keys: frozenset[int]

    def __contains__(self, person: str | None) -> bool:
        return bool(self.keys and person and _key(person) in self.keys)

    def are_named_in(self, row: Mapping[str, Any]) -> bool:
        return bool(self.keys) and any(row.get(name) in self for name in PERSON_FIELDS)

    def __len__(self) -> int:
        return len(self.keys)


def read_forgotten(connection: sa.Connection) -> Forgotten:
    return Forgotten(frozenset(connection.scalars(sa.select(forgotten_people.c.person_key))))


def add_forgotten(connection: sa.Connection, person: str) -> None:
    insert_rows(connection, forgotten_people, [{"person_key": _key(person)}], "ignore")


def _key(person: str) -> int:
    return content_key(squeezed(person))
