"""Dividing analysis between processes, by the hash of each text."""

from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa


@dataclass(frozen=True)
class Shard:
    index: int = 0
    count: int = 1

    @property
    def label(self) -> str:
        """What a progress line starts with."""
        return f"[part {self.index + 1}/{self.count}] " if self.count > 1 else ""

    def holds(self, content_key: Any) -> sa.ColumnElement[bool]:
        """The condition on a hash column that picks this shard's rows. Null belongs to the first."""
        return sa.func.coalesce(content_key, 0) % self.count == self.index


EVERYTHING = Shard()
