"""BM25 over the same morphemes, with constants that were the best of five on the development searches."""

import numpy as np
import pandas as pd

from research.subjects.posts import ReadPosts
from scoring.subjects.closeness import blogger_closeness
from scoring.text.morphemes import tokenise
from scoring.text.terms import term_id, term_of

SATURATION, LENGTH_SHARE, TITLE_USES = 3.0, 0.5, 3
POSTS_KEPT = 3_000


class Bm25:
    def __init__(self, read: ReadPosts) -> None:
        self._read = read
        self._counts = (read.body_terms + TITLE_USES * read.title_terms).astype(float).tocsc()
        lengths = read.body_terms.sum(axis=1)
        self._halves = SATURATION * (1 - LENGTH_SHARE + LENGTH_SHARE * lengths / lengths.mean())

    def bloggers(self, query: str) -> pd.DataFrame:
        """Indexed by blog_id, best first: score, and their best post's log_no. Posts add up as in search."""
        terms = [term_id(term_of(morpheme)) for morpheme in tokenise([query]).vocabulary]
        uses = self._counts[:, np.flatnonzero(np.isin(self._read.ids, terms))].toarray()
        having = np.count_nonzero(uses, axis=0)
        idf = np.log1p((len(uses) - having + 0.5) / (having + 0.5))
        scores = uses / (uses + self._halves[:, None]) @ idf
        posts = self._read.posts.assign(score=scores)[scores > 0].nlargest(POSTS_KEPT, "score")
        found = posts.groupby("blog_id").agg(
            score=("score", lambda own: blogger_closeness(own.tolist())), log_no=("log_no", "first")
        )
        return found.sort_values("score", ascending=False, kind="stable")
