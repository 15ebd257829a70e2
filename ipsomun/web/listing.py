"""Sorting and paging the rows of a table."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

Row = TypeVar("Row", bound=Mapping[str, Any])
PAGE_ROWS = 50


@dataclass(frozen=True)
class Slice:
    rows: Sequence[Any]
    number: int
    last: int
    total: int


def page_of(rows: Sequence[Any], number: int, size: int = PAGE_ROWS) -> Slice:
    last = max(math.ceil(len(rows) / size), 1)
    number = min(max(number, 1), last)
    return Slice(rows[(number - 1) * size : number * size], number, last, len(rows))


def in_order(rows: Sequence[Row], order: str, columns: Sequence[str]) -> list[Row]:
    """`order` is one of `columns`, after a minus for largest first. Unknown values come last either way."""
    column = order.removeprefix("-")
    if column not in columns:
        return list(rows)
    known = [row for row in rows if row[column] is not None]
    known.sort(key=lambda row: row[column], reverse=order.startswith("-"))
    return known + [row for row in rows if row[column] is None]
