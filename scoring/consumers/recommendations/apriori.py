"""Association rules: Apriori's growth of frequent itemsets, shared among threads by first item."""

import math
import os
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numba
import numpy as np
import pandas as pd
from scipy import sparse

from scoring.consumers.matrices import from_pairs
from scoring.errors import ScoringError

MOST_ITEMSETS = 200_000
_OCCURRENCES_PER_TASK = 30_000

Itemsets = dict[tuple[int, ...], int]


class TooManyRulesError(ScoringError):
    pass


class Rule(NamedTuple):
    antecedent: tuple[int, ...]
    consequent: int
    basket_count: int
    support: float
    confidence: float
    lift: float


def baskets_of(baskets: pd.Series, items: pd.Series) -> tuple[sparse.csr_array, np.ndarray]:
    """Baskets by items, from a row for each item of each basket, and the items' names."""
    (rows, distinct), (columns, names) = pd.factorize(baskets), pd.factorize(items, sort=True)
    return from_pairs(rows, columns, 1, (len(distinct), len(names))), np.asarray(names, object)


def mine_rules(
    baskets: sparse.csr_array, min_support: float, min_confidence: float, longest: int | None = None
) -> list[Rule]:
    """Rules with one item on the right, from baskets by items. Both thresholds are inclusive."""
    itemsets, total = frequent_itemsets(baskets, min_support, longest), baskets.shape[0]
    rules = []
    for items, count in itemsets.items():
        for place, item in enumerate(items if len(items) > 1 else ()):
            antecedent = items[:place] + items[place + 1 :]
            if (confidence := count / itemsets[antecedent]) >= min_confidence:
                lift = confidence * total / itemsets[item,]
                rules.append(Rule(antecedent, item, count, count / total, confidence, lift))
    return sorted(rules)


def frequent_itemsets(baskets: sparse.csr_array, min_support: float, longest: int | None = None) -> Itemsets:
    """The number of baskets that hold each frequent itemset of at most `longest` items."""
    if not 0 < min_support <= 1:
        raise ScoringError("consumers.error.support")
    least = max(math.ceil(min_support * baskets.shape[0] - 1e-9), 1)
    counts = np.bincount(baskets.indices, minlength=baskets.shape[1])
    # With the rarest first, an itemset grows only by commoner items, and its list of baskets starts short.
    items = np.argsort(counts, kind="stable")[np.count_nonzero(counts < least) :]
    holders = sparse.csr_array(baskets.T.tocsr()[items])
    contents = holders.T.tocsr()
    contents.sort_indices()
    contents_parts = contents.indptr.astype(np.int64), contents.indices.astype(np.int32)
    names: list[int] = items.tolist()
    found: Itemsets = {(item,): int(counts[item]) for item in names}

    def grow(
        prefixes: list[tuple[int, ...]], lasts: np.ndarray, starts: np.ndarray, held: np.ndarray
    ) -> None:
        if longest is not None and len(prefixes[0]) >= longest:
            return
        parents, lasts, starts, held = _extend(lasts, starts, held, *contents_parts, len(items), least)
        grown = [
            (*prefixes[p], names[last]) for p, last in zip(parents.tolist(), lasts.tolist(), strict=True)
        ]
        found.update(zip((tuple(sorted(each)) for each in grown), np.diff(starts).tolist(), strict=True))
        if len(found) > MOST_ITEMSETS or (grown and 2 ** len(grown[0]) > MOST_ITEMSETS):
            raise TooManyRulesError(
                "consumers.error.too_many_rules",
                support=min_support,
                least=least,
                baskets=baskets.shape[0],
                most=MOST_ITEMSETS,
            )
        for task in _tasks(grown, lasts, starts, held):
            grow(*task)

    singles: list[tuple[int, ...]] = list(found)
    tasks = _tasks(
        singles, np.arange(len(items)), holders.indptr.astype(np.int64), holders.indices.astype(np.int32)
    )
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda task: grow(*task), tasks))
    return found


def _tasks(
    itemsets: list[tuple[int, ...]], lasts: np.ndarray, starts: np.ndarray, held: np.ndarray
) -> list[tuple[list[tuple[int, ...]], np.ndarray, np.ndarray, np.ndarray]]:
    """The itemsets in groups small enough that their children fit in memory."""
    firsts = np.unique(starts[:-1] // _OCCURRENCES_PER_TASK, return_index=True)[1].tolist()
    ends = [*firsts[1:], len(itemsets)]
    return [(itemsets[a:b], lasts[a:b], starts[a : b + 1], held) for a, b in zip(firsts, ends, strict=False)]


@numba.njit(cache=True, nogil=True)
def _extend(
    lasts: np.ndarray,
    starts: np.ndarray,
    held: np.ndarray,
    basket_starts: np.ndarray,
    basket_items: np.ndarray,
    item_count: int,
    least: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Every frequent itemset that is one of these and one later item: its parent, item and baskets.

    Itemset `i` ends in `lasts[i]`, and is in the baskets `held[starts[i] : starts[i + 1]]`.
    """
    parents, added = (
        np.empty(MOST_ITEMSETS + item_count, np.int64),
        np.empty(MOST_ITEMSETS + item_count, np.int64),
    )
    new_starts, found = np.zeros(len(parents) + 1, np.int64), 0
    counts, touched = np.zeros(item_count, np.int64), np.empty(item_count, np.int64)
    for parent in range(len(lasts)):
        touched_count = 0
        for basket in held[starts[parent] : starts[parent + 1]]:
            entry = basket_starts[basket + 1] - 1
            while basket_items[entry] > lasts[parent]:
                item = basket_items[entry]
                if counts[item] == 0:
                    touched[touched_count] = item
                    touched_count += 1
                counts[item] += 1
                entry -= 1
        for item in touched[:touched_count]:
            if counts[item] >= least:
                parents[found], added[found] = parent, item
                new_starts[found + 1] = new_starts[found] + counts[item]
                found += 1
            counts[item] = 0
        if found > MOST_ITEMSETS:
            return parents[:found], added[:found], new_starts[: found + 1], held[:0].copy()

    new_held, places, child = np.empty(new_starts[found], np.int32), np.full(item_count, -1, np.int64), 0
    while child < found:
        parent, first = parents[child], child
        while child < found and parents[child] == parent:
            places[added[child]] = new_starts[child]
            child += 1
        for basket in held[starts[parent] : starts[parent + 1]]:
            entry = basket_starts[basket + 1] - 1
            while basket_items[entry] > lasts[parent]:
                item = basket_items[entry]
                if places[item] >= 0:
                    new_held[places[item]] = basket
                    places[item] += 1
                entry -= 1
        for item in added[first:child]:
            places[item] = -1
    return parents[:found].copy(), added[:found].copy(), new_starts[: found + 1].copy(), new_held
