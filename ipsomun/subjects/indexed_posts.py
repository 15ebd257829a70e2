"""The subject index's rows for some posts, as the relevance model reads them."""

import numpy as np
import pandas as pd
from scipy import sparse

from ipsomun.subjects.index import SubjectIndex
from scoring.influencers.facts import Counts
from scoring.influencers.posts.vectors import unpack_counts
from scoring.subjects.postings import Postings
from scoring.subjects.relevance.evidence import IndexedPosts
from scoring.subjects.vectors import word_vectors
from scoring.subjects.word_kinds import word_kinds

LEAST_GOODS = 0.3


def indexed_posts(
    index: SubjectIndex, posts: pd.DataFrame, rows: pd.DataFrame, counts: Counts, terms: set[int]
) -> IndexedPosts:
    """`posts` have title and word_count, and `counts` are their terms.

    `rows` have the index's number, title_words and vector, and the position in `posts` as `post`. A post
    without a row has no term.
    """
    position = np.full(index.size, -1, np.int32)
    position[index.places_of(rows["number"].to_numpy(np.int64))] = rows["post"]
    postings = {}
    for term, found in index.postings(terms).items():
        own = position[found.posts]
        postings[term] = Postings(own[own >= 0], found.uses[own >= 0])
    vectors = np.zeros((len(posts), word_vectors().directions.shape[1]), np.int8)
    vectors[rows["post"]] = np.frombuffer(b"".join(rows["vector"]), np.int8).reshape(-1, vectors.shape[1])
    words = unpack_counts(
        [rows.set_index("post")["title_words"].reindex(posts.index, fill_value=b"").tolist()]
    )
    titles, lengths = posts["title"].str.casefold().to_numpy(object), posts["word_count"].fillna(0).to_numpy()
    goods = np.flatnonzero(word_kinds().goods(counts.ids) >= LEAST_GOODS)
    return IndexedPosts(
        titles,
        words.matrix,
        words.ids,
        _repeated(words, counts),
        counts.matrix[:, goods],
        counts.ids[goods],
        lengths,
        vectors,
        postings,
    )


def _repeated(titles: Counts, texts: Counts) -> sparse.csr_array:
    """How often each post's text uses each word of its title."""
    words = titles.matrix.tocoo()
    columns = pd.Index(texts.ids).get_indexer(titles.ids)[words.col]
    rows, own, columns = (part[columns >= 0] for part in (words.row, words.col, columns))
    counts = texts.matrix[rows, columns] if len(rows) else np.empty(0)
    return sparse.csr_array((counts.astype(np.float32), (rows, own)), words.shape)
