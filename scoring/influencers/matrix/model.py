"""All that scoring a cell on demand needs, and its form in the warehouse."""

import io
from dataclasses import dataclass, fields, is_dataclass
from types import NoneType
from typing import Any, get_args, get_type_hints

import numpy as np

from scoring.influencers.matrix.column import (
    BASES,
    CLOSE_POSTS,
    DECIMALS,
    NO_CLOSE_WRITERS,
    OBSERVED,
    Column,
    Target,
)
from scoring.influencers.matrix.fill import Fill, PaperFill, ResidualFill
from scoring.influencers.matrix.rows import Rows, values_at


@dataclass(frozen=True)
class RankingModel:
    fill: Fill
    post_counts: Rows
    """Products by bloggers."""
    similar: Rows
    daily_visitors: np.ndarray
    sponsored_share: np.ndarray
    is_unbarred: np.ndarray
    """By the run's own rules, before any person's ruling."""
    has_posts: np.ndarray

    @property
    def has_cells(self) -> np.ndarray:
        return np.diff(self.post_counts.starts) > 0

    def writers(self, target: Target) -> np.ndarray:
        """The bloggers with a post that counts for the product."""
        seen, _ = self.post_counts.row(target.position)
        return target.recount.writers(seen) if target.recount else seen

    def is_on_subject(self, target: Target) -> np.ndarray:
        """By blogger: they have a post on the product or close to it. Everybody, where that is not known."""
        if target.close is None:
            return np.ones(len(self.has_posts), bool)
        is_on = np.zeros(len(self.has_posts), bool)
        is_on[self.writers(target)] = is_on[target.close.bloggers] = True
        return is_on

    def placings(self, target: Target, column: Column, rows: np.ndarray) -> dict[str, np.ndarray]:
        """What a list shows of some rows of a column. `nearest` is a product's position, or -1."""
        bloggers = column.bloggers[rows]
        close = target.close or NO_CLOSE_WRITERS
        low, high = column.interval(rows)
        nearest = np.full(len(rows), -1)
        alike, similarity = target.similar or self.similar.row(target.position)
        for product in alike[np.argsort(similarity, kind="stable")]:
            nearest[self.posts_on(product, bloggers) > 0] = product
        post_counts = self.posts_on(target.position, bloggers)
        if target.recount:
            post_counts = target.recount.replaced(bloggers, post_counts, target.recount.post_counts)
        return {
            "blogger": bloggers,
            "pcr_score": column.score[rows],
            "score_low": np.minimum(low, column.score[rows]),
            "score_high": np.maximum(high, column.score[rows]),
            "expected_score": column.expected[rows].round(DECIMALS),
            "subject_fit": column.fit[rows].round(DECIMALS),
            "basis": np.array(BASES)[column.basis[rows]],
            "post_count": post_counts,
            "close_post_count": values_at(bloggers, close.bloggers, close.post_counts),
            "nearest": np.where(np.isin(column.basis[rows], (OBSERVED, CLOSE_POSTS)), -1, nearest),
        }

    def posts_on(self, product: int, bloggers: np.ndarray) -> np.ndarray:
        return self.post_counts.values_at(product, bloggers)


def pack(value: Any) -> bytes:
    """A dataclass of arrays, of `Rows` and of other such dataclasses, as a .npz file."""
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **_flattened(value, ""))
    return buffer.getvalue()


def unpack(kind: Any, content: bytes) -> Any:
    return _rebuilt(kind, dict(np.load(io.BytesIO(content))), "")


def _part_names(kind: Any) -> list[str]:
    return [part.name for part in fields(kind)] if is_dataclass(kind) else list(kind._fields)


def _flattened(value: Any, path: str) -> dict[str, np.ndarray]:
    if value is None:
        return {}
    if isinstance(value, np.ndarray):
        return {path: value}
    parts = [_flattened(getattr(value, name), f"{path}.{name}") for name in _part_names(type(value))]
    return {name: array for part in parts for name, array in part.items()}


def _rebuilt(kind: Any, arrays: dict[str, np.ndarray], path: str) -> Any:
    if path in arrays:
        return arrays[path]
    if NoneType in get_args(kind):
        is_stored = any(name.startswith(f"{path}.") for name in arrays)
        return _rebuilt(get_args(kind)[0], arrays, path) if is_stored else None
    if kind == Fill:
        kind = ResidualFill if f"{path}.offsets" in arrays else PaperFill
    kinds = get_type_hints(kind)
    return kind(*(_rebuilt(kinds[name], arrays, f"{path}.{name}") for name in _part_names(kind)))
