"""PITF on people's own tags: MovieLens and Last.fm. Films and artists stand for brands."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from research.models.corpus import read_table
from scoring.consumers.matrices import from_pairs, values_at
from scoring.consumers.preference.tag_ranking import Tagging, TagRanker
from scoring.consumers.recommendations.history import History
from scoring.consumers.recommendations.metrics import Trial, trials_of

CORE = 5
LIST_LENGTH = 5


@dataclass(frozen=True)
class TagSet:
    history: History
    tagging: Tagging
    tests: pd.DataFrame

    @classmethod
    def of(cls, triples: pd.DataFrame) -> Self:
        """From `user`, `item`, `tag`, `step` and `is_test`."""
        posts = triples.groupby(["is_test", "user", "item"])
        tags, names = pd.factorize(triples["tag"], sort=True)
        table = posts["step"].min().reset_index().rename(columns={"item": "brand"})
        positive = from_pairs(posts.ngroup().to_numpy(), tags, 1, (len(table), len(names)))
        history = History.of(table.assign(row=np.arange(len(table))))
        is_test = history.events["is_test"].to_numpy()
        return cls(
            history.where(~is_test),
            Tagging(positive, sparse.csr_array(positive.shape)),
            history.events[is_test],
        )


def movielens(corpus: Path) -> TagSet:
    rows = read_table(
        corpus, "consumer/movielens_tags_core3/triples.csv.gz", "user", "item", "tag", "time_ms", "split"
    )
    triples = rows.drop(columns="split").astype(int).rename(columns={"time_ms": "step"})
    return TagSet.of(triples.assign(is_test=rows["split"] == "test"))


def lastfm(corpus: Path) -> TagSet:
    """The 5-core, with each user's last post held out. Days are coarse, so the item's id breaks ties."""
    columns = "user", "item", "tag", "year", "month", "day"
    rows = read_table(corpus, "consumer/lastfm_hetrec/tag_assignments.csv.gz", *columns).astype(int)
    while True:
        posts = rows.drop_duplicates(["user", "item"])
        counts = {"user": posts["user"], "item": posts["item"], "tag": rows["tag"]}
        is_kept = np.all(
            [rows[name].map(each.value_counts()) >= CORE for name, each in counts.items()], axis=0
        )
        if is_kept.all():
            break
        rows = rows[is_kept]
    rows = rows.assign(step=(rows["year"] * 100 + rows["month"]) * 100 + rows["day"])
    last = rows.sort_values(["step", "item"]).groupby("user")["item"].last()
    return TagSet.of(rows.assign(is_test=rows["item"] == rows["user"].map(last)))


def tag_trials(task: str, tags: TagSet) -> list[Trial]:
    users, brands = tags.tests["user"].to_numpy(), tags.tests["brand"].to_numpy()
    ranker = TagRanker.fit(tags.history, tags.tagging)
    lists = {
        "blend": ranker.top(users, brands, LIST_LENGTH),
        "pitf": ranker.top(users, brands, LIST_LENGTH, method="pitf"),
        "popular tags": _popular_tags(tags, users, brands),
    }
    wanted = tags.tagging.positive[tags.tests["row"].to_numpy()]
    return [
        each
        for name, top in lists.items()
        for each in trials_of(task, name, {"F1@5": _f1_at(top, wanted)}, len(users))
    ]


def _f1_at(lists: np.ndarray, wanted: sparse.csr_array) -> float:
    """The harmonic mean of the average precision and the average recall of each row's list."""
    rows = np.repeat(np.arange(len(lists)), lists.shape[1])
    hits = ((values_at(wanted, rows, lists.ravel()).reshape(lists.shape) > 0) & (lists >= 0)).sum(axis=1)
    precision, recall = hits.mean() / lists.shape[1], (hits / np.diff(wanted.indptr)).mean()
    return float(2 * precision * recall / (precision + recall)) if hits.any() else 0.0


def _popular_tags(tags: TagSet, users: np.ndarray, brands: np.ndarray) -> np.ndarray:
    """Half the user's and half the item's tag counts, each over its greatest. Ties go to the commoner tag."""
    firsts, positive = tags.history.firsts("brand"), tags.tagging.of_pairs(tags.history)[0]
    scores, pairs = 1e-9 * positive.sum(axis=0).astype(float), np.arange(len(firsts.events))
    for groups, size, asked in zip((firsts.users, firsts.items), firsts.shape, (users, brands), strict=True):
        counts = (from_pairs(groups, pairs, 1, (size, len(pairs)))[asked] @ positive).toarray().astype(float)
        scores = scores + counts / np.maximum(counts.max(axis=1, keepdims=True), 1)
    return np.argsort(-scores, axis=1, kind="stable")[:, :LIST_LENGTH]
