"""Rules beside PyFIM, the recommender beside implicit's tuned models, and the Compatibility Index."""

import warnings
from collections.abc import Callable
from functools import partial
from itertools import pairwise, product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from benchmarks.timing.measuring import Measurement, best_seconds
from research.consumers.audience_sets import AIRLINE_TAGS, ENGLISH, airline_tweets
from research.consumers.purchase_sets import beauty_history, corpus_baskets
from scoring.consumers.audience.compatibility import match_texts
from scoring.consumers.recommendations.apriori import mine_rules
from scoring.consumers.recommendations.recommender import fit_ranker
from scoring.consumers.settings import ConsumerSettings

SUPPORT, CONFIDENCE = 0.001, 0.5


def measure(corpus: Path) -> list[Measurement]:
    return [_rules(corpus), _recommender(corpus), _compatibility(corpus)]


def _rules(corpus: Path) -> Measurement:
    import fim

    baskets = corpus_baskets(corpus, "fimi_retail")[0]
    # PyFIM gets its input made outside the timing, as ours is.
    lists = [baskets.indices[start:end].tolist() for start, end in pairwise(baskets.indptr)]

    def theirs(miner: Callable[..., list[Any]]) -> list[Any]:
        # Mode "o" counts a rule's support over all its items, as we do.
        return miner(lists, "r", 100 * SUPPORT, 100 * CONFIDENCE, zmin=2, mode="o")

    peers = {miner.__name__: best_seconds(partial(theirs, miner)) for miner in (fim.fpgrowth, fim.eclat)}
    expected = {(tuple(sorted(body)), head) for head, body, *_ in theirs(fim.fpgrowth)}
    is_same = {rule[:2] for rule in mine_rules(baskets, SUPPORT, CONFIDENCE)} == expected
    seconds, peer = best_seconds(lambda: mine_rules(baskets, SUPPORT, CONFIDENCE)), min(peers, key=peers.get)
    return Measurement(
        "association rules, fimi_retail at support 0.001",
        seconds,
        f"PyFIM's {peer}, in C",
        peers[peer],
        "twice, same rules",
        is_same and peers[peer] >= 2 * seconds,
        note=f"{len(expected):,} rules, {'the same' if is_same else 'NOT the same'}",
    )


def _recommender(corpus: Path) -> Measurement:
    """The peer is whichever of implicit's models best finds the purchase before the hidden one."""
    known, hidden = beauty_history(corpus).hide_last("product")
    earlier, tuning = known.hide_last("product")
    users, peers = np.arange(known.size("user")), _implicit_models()
    peer = max(peers, key=lambda name: _hit_rate(_implicit_lists(peers[name], earlier), tuning))

    def ours() -> np.ndarray:
        fresh = known.where(np.ones(len(known.events), bool))
        return fit_ranker(fresh, "product", ConsumerSettings()).top(users)

    theirs = partial(_implicit_lists, peers[peer], known)
    seconds, peer_seconds = best_seconds(ours), best_seconds(theirs)
    hits, peer_hits = _hit_rate(ours(), hidden), _hit_rate(theirs(), hidden)
    return Measurement(
        "recommender, fit and top 10 for all of Amazon Beauty",
        seconds,
        f"implicit's {peer}, the best of {len(peers)}",
        peer_seconds,
        "twice, at a better hit rate",
        bool(peer_seconds >= 2 * seconds and hits > peer_hits),
        note=f"hit rate@10 {hits:.3f} against {peer_hits:.3f}",
    )


def _implicit_models() -> dict[str, Callable[[], Any]]:
    from implicit.als import AlternatingLeastSquares
    from implicit.nearest_neighbours import BM25Recommender, CosineRecommender

    als = {
        f"ALS ({factors} factors, penalty {penalty}, alpha {alpha})": partial(
            AlternatingLeastSquares, factors, penalty, alpha, random_state=0
        )
        for factors, penalty, alpha in product((64, 256), (10, 100), (10, 40))
    }
    return als | {
        f"{kind.__name__} ({neighbours} neighbours)": partial(kind, neighbours)
        for kind, neighbours in product((BM25Recommender, CosineRecommender), (20, 200))
    }


def _implicit_lists(new_model: Callable[[], Any], history: Any) -> np.ndarray:
    from threadpoolctl import threadpool_limits

    owned = sparse.csr_matrix(history.firsts("product").owned, dtype=float)
    # One BLAS thread, as implicit asks: it runs threads of its own.
    with threadpool_limits(1, "blas"), warnings.catch_warnings(action="ignore"):
        model = new_model()
        model.fit(owned, show_progress=False)
        return model.recommend(np.arange(owned.shape[0], dtype=np.int32), owned)[0]


def _hit_rate(lists: np.ndarray, hidden: pd.DataFrame) -> float:
    return (lists[hidden["user"]] == hidden[["product"]].to_numpy()).any(axis=1).mean()


def _compatibility(corpus: Path) -> Measurement:
    """No library computes it, so there is no peer."""
    tweets = airline_tweets(corpus)
    texts, (users, names) = tweets["text"].tolist(), pd.factorize(tweets["user"])

    def ours() -> object:
        return match_texts(texts, users, len(names), AIRLINE_TAGS, ENGLISH).index(range(len(AIRLINE_TAGS)))

    return Measurement(
        f"Compatibility Index, from {len(texts):,} raw tweets and {len(AIRLINE_TAGS)} tags",
        best_seconds(ours, repeats=1),
        note=f"a first call, which loads dictionaries; later ones take {best_seconds(ours):.2f} s",
    )
