"""Who had what, in what order, as integer arrays."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from scoring.consumers.matrices import from_pairs

KINDS = ("product", "brand", "category")


@dataclass(frozen=True)
class Firsts:
    """Each user's first event with each product, brand or category, in order."""

    events: np.ndarray
    users: np.ndarray
    items: np.ndarray
    ages: np.ndarray
    """How many of the user's later steps brought something new. Undated events are all of age 0."""
    shape: tuple[int, int]

    def matrix(self, values: np.ndarray | float = 1.0) -> sparse.csr_array:
        return from_pairs(self.users, self.items, values, self.shape)

    @cached_property
    def owned(self) -> sparse.csr_array:
        return self.matrix()

    @cached_property
    def popularity(self) -> np.ndarray:
        return np.bincount(self.items, minlength=self.shape[1]).astype(np.float32)


@dataclass(frozen=True)
class History:
    """`events` is in order of user and step. Its `user` and `KINDS` are places in `names`, or -1."""

    events: pd.DataFrame
    names: Mapping[str, np.ndarray]
    _firsts: dict[str, Firsts] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, table: pd.DataFrame) -> Self:
        """`table` has `user`, some of `KINDS`, and `step`: any number that rises with time, or NaN."""
        events, names = table.copy(), {}
        for kind in ("user", *KINDS):
            column = table[kind] if kind in table else pd.Series(None, table.index, object)
            column = column.astype("category")
            events[kind], names[kind] = (
                column.cat.codes.astype(int),
                np.asarray(column.cat.categories, object),
            )
        events["step"] = events["step"].astype(float).fillna(-np.inf)
        # Events of one moment are shuffled, the same way every time, or the last would be the last by name.
        shuffled = pd.util.hash_pandas_object(events[["user", "product", "brand"]], index=False)
        order = np.lexsort((shuffled, events["step"], events["user"]))
        return cls(events.iloc[order].reset_index(drop=True), names)

    def size(self, kind: str) -> int:
        return len(self.names[kind])

    def column(self, name: str) -> np.ndarray:
        """A number for each event; NaN where the table had none."""
        if name not in self.events:
            return np.full(len(self.events), np.nan)
        return self.events[name].to_numpy(float, na_value=np.nan)

    def firsts(self, kind: str) -> Firsts:
        if kind not in self._firsts:
            is_first = (self.events[kind] >= 0) & ~self.events.duplicated(["user", kind])
            events = np.flatnonzero(is_first)
            users, items, steps = (self.events[name].to_numpy()[events] for name in ("user", kind, "step"))
            moments = np.cumsum(np.concatenate([[0], steps[1:] != steps[:-1]]))[: len(events)]
            last = np.cumsum(np.bincount(users))[users] - 1
            shape = self.size("user"), self.size(kind)
            self._firsts[kind] = Firsts(events, users, items, moments[last] - moments, shape)
        return self._firsts[kind]

    def parents(self, kind: str, parent: str) -> np.ndarray:
        """The brand or category of each product; -1 where it has none."""
        known = self.events[(self.events[kind] >= 0) & (self.events[parent] >= 0)]
        known = known.drop_duplicates(kind)
        parents = np.full(self.size(kind), -1)
        parents[known[kind]] = known[parent]
        return parents

    def where(self, is_kept: np.ndarray) -> Self:
        return replace(self, events=self.events[is_kept].reset_index(drop=True), _firsts={})

    def hide_last(
        self, kind: str, fewest: int = 3, most_users: int | None = None
    ) -> tuple[Self, pd.DataFrame]:
        """Hide the last new item of users who have `fewest` or more, and all that they did after it.

        Gives what is left, and the hidden events.
        """
        firsts = self.firsts(kind)
        counts = np.bincount(firsts.users, minlength=self.size("user"))
        users = np.flatnonzero(counts >= fewest)
        if most_users is not None and len(users) > most_users:
            users = np.sort(np.random.default_rng(0).choice(users, most_users, replace=False))
        hidden = firsts.events[np.cumsum(counts)[users] - 1]
        cuts = np.full(self.size("user"), len(self.events))
        cuts[users] = hidden
        is_before = np.arange(len(self.events)) < cuts[self.events["user"]]
        return self.where(is_before), self.events.iloc[hidden]
