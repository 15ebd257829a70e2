"""bm25s over the same posts and morphemes: `python -m benchmarks.bm25s_peer FOLDER QUERY`.

It gives the numbers of the best posts, with no filter, blogger or passage.
"""

import sys
from pathlib import Path
from typing import Any

import bm25s
import numpy as np

from scoring.text.morphemes import tokenise
from scoring.text.terms import PACKED_TERM, pack_terms

TOP = 10


def build(packed_terms: list[bytes], copies: int, folder: Path) -> None:
    """The copies' scores are the originals', so its matrix is repeated instead of computed again."""
    from scipy import sparse

    counted = (np.frombuffer(packed, PACKED_TERM) for packed in packed_terms)
    peer = bm25s.BM25()
    peer.index(
        [list(map(str, own["term"].repeat(own["count"]).tolist())) for own in counted], show_progress=False
    )
    once = sparse.csc_array(tuple(peer.scores[part] for part in ("data", "indices", "indptr")))
    whole = sparse.vstack([once] * copies, "csc")
    peer.scores = {
        "data": whole.data,
        "indices": whole.indices,
        "indptr": whole.indptr,
        "num_docs": whole.shape[0],
    }
    peer.save(folder, show_progress=False)


def load(folder: Path) -> Any:
    return bm25s.BM25.load(folder, mmap=True)


def best_posts(peer: Any, query: str) -> Any:
    terms = np.frombuffer(pack_terms(tokenise([query]))[0], PACKED_TERM)["term"]
    return peer.retrieve([list(map(str, terms))], k=TOP, show_progress=False).documents


if __name__ == "__main__":
    print(best_posts(load(Path(sys.argv[1])), sys.argv[2]))
