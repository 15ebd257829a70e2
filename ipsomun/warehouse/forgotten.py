"""People who asked to be erased. Only a hash of each is kept, to keep them out."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.tables.corrections import forgotten_people
from scoring.consumers.namesakes import OPINIONS, name_in_shop
from scoring.text.normalise import content_key, shortened, squeezed

Role = Literal["blog", "reviewer"]
"""A blog and a reviewer who share a name are two people."""

PERSON_FIELDS: dict[str, Role] = {
    "blog_id": "blog",
    "author_id": "blog",
    "target": "blog",
    "tag": "blog",
    "reviewer": "reviewer",
    "user": "reviewer",
}


class Person(NamedTuple):
    name: str
    role: Role | None
    """None stands for whoever has the name."""
    shop: str | None = None
    """Given for one of the reviewers whom different shops know by one name."""


@dataclass(frozen=True)
class Forgotten:
    """Spacing and letter case are ignored."""

    keys: frozenset[int]

    def __contains__(self, blog_id: str | None) -> bool:
        return self.are_named_by("blog_id", blog_id)

    def are_named_by(self, field: str, value: str | None) -> bool:
        if not (self.keys and value):
            return False
        names = _ids_in_tag(value) if field == "tag" else [value]
        return any(
            _key(Person(name, role)) in self.keys for name in names for role in (PERSON_FIELDS[field], None)
        )

    def is_reviewer_in(self, name: str | None, shop: str | None) -> bool:
        return (
            bool(self.keys and name) and _key(Person(name or "", "reviewer", shop or OPINIONS)) in self.keys
        )

    def are_named_in(self, row: Mapping[str, Any]) -> bool:
        if self.is_reviewer_in(row.get("reviewer") or row.get("user"), row.get("shop")):
            return True
        fields = (field for field in PERSON_FIELDS if field != "tag" or not row.get("blog_id"))
        return bool(self.keys) and any(self.are_named_by(field, row.get(field)) for field in fields)

    def __len__(self) -> int:
        return len(self.keys)


def read_forgotten(connection: sa.Connection) -> Forgotten:
    return Forgotten(frozenset(connection.scalars(sa.select(forgotten_people.c.person_key))))


def add_forgotten(connection: sa.Connection, people: list[Person]) -> None:
    insert_rows(
        connection, forgotten_people, [{"person_key": key} for key in set(map(_key, people))], "ignore"
    )


def _key(person: Person) -> int:
    name = squeezed(shortened(person.name))
    name = name_in_shop(name, person.shop) if person.shop else name
    return content_key(f"{person.role} {name}" if person.role else name)


def _ids_in_tag(tag: str) -> set[str]:
    """A link's tag may be a blog's id, or end with one after a campaign's name."""
    words = re.findall(r"[\w-]+", tag)
    return {*words, *(word[gap.end() :] for word in words for gap in re.finditer("[_-]", word))} - {""}
