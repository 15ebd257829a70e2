"""Dividing analysis between processes, by the hash of each text."""

from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from scoring.notes import Note


@dataclass(frozen=True)
class Shard:
    index: int = 0
    count: int = 1

    @property
    def label(self) -> Note | None:
        """What a progress line starts with."""
        return (
            Note("analysis.progress.part", number=self.index + 1, total=self.count)
            if self.count > 1
            else None
        )

    def holds(self, content_key: Any) -> sa.ColumnElement[bool]:
        """The condition on a hash column that picks this shard's rows. Null belongs to the first."""
        return sa.func.coalesce(content_key, 0) % self.count == self.index


EVERYTHING = Shard()
