"""All that scoring a cell on demand needs, and its form in the warehouse."""

import io
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, get_type_hints

import numpy as np

from scoring.influencers.arithmetic import ratio
from scoring.influencers.matrix.column import BASES, DECIMALS, OBSERVED, Column, Target
from scoring.influencers.matrix.fill import Fill, PaperFill, ResidualFill
from scoring.influencers.matrix.rows import Rows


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

    def whole_column(self, target: Target) -> Column:
        return self.fill.column(target, np.flatnonzero(self.has_posts))

    def placings(self, target: Target, column: Column, rows: np.ndarray) -> dict[str, np.ndarray]:
        """What a list shows of some rows of a column. `nearest` is a product's position, or -1."""
        bloggers = column.bloggers[rows]
        low, high = column.interval(rows)
        nearest = np.full(len(rows), -1)
        alike, similarity = target.similar or self.similar.row(target.position)
        for product in alike[np.argsort(similarity, kind="stable")]:
            nearest[self._posts_on(product, bloggers) > 0] = product
        return {
            "blogger": bloggers,
            "pcr_score": column.score[rows],
            "score_low": np.minimum(low, column.score[rows]),
            "score_high": np.maximum(high, column.score[rows]),
            "expected_score": column.expected[rows].round(DECIMALS),
            "subject_fit": column.fit[rows].round(DECIMALS),
            "basis": np.array(BASES)[column.basis[rows]],
            "post_count": self._posts_on(target.position, bloggers),
            "nearest": np.where(column.basis[rows] == OBSERVED, -1, nearest),
        }

    def similar_bloggers(self, blogger: int) -> np.ndarray:
        """Everyone's cosine with one blogger, over how much each wrote on each product."""
        from scipy import sparse

        starts, bloggers, counts = self.post_counts
        written = sparse.csr_array(
            (np.sqrt(counts), bloggers, starts), (len(starts) - 1, len(self.has_posts))
        )
        shared = written[:, [blogger]].toarray().ravel() @ written
        shared[blogger] = 0
        lengths = np.sqrt(written.power(2).sum(axis=0))
        return ratio(shared, lengths * lengths[blogger], 0).round(DECIMALS)

    def _posts_on(self, product: int, bloggers: np.ndarray) -> np.ndarray:
        writers, counts = self.post_counts.row(product)
        if not len(writers):
            return np.zeros(len(bloggers), int)
        places = np.searchsorted(writers, bloggers).clip(0, len(writers) - 1)
        return np.where(writers[places] == bloggers, counts[places], 0)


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
    if isinstance(value, np.ndarray):
        return {path: value}
    parts = [_flattened(getattr(value, name), f"{path}.{name}") for name in _part_names(type(value))]
    return {name: array for part in parts for name, array in part.items()}


def _rebuilt(kind: Any, arrays: dict[str, np.ndarray], path: str) -> Any:
    if path in arrays:
        return arrays[path]
    if kind == Fill:
        kind = ResidualFill if f"{path}.offsets" in arrays else PaperFill
    kinds = get_type_hints(kind)
    return kind(*(_rebuilt(kinds[name], arrays, f"{path}.{name}") for name in _part_names(kind)))
