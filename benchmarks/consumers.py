"""Rules beside mlxtend, the recommender beside implicit, and the Compatibility Index beside VADER."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from benchmarks.measuring import Measurement, best_seconds
from research.consumers.audience_sets import AIRLINE_TAGS, ENGLISH, airline_tweets
from research.consumers.purchase_sets import beauty_history, corpus_baskets
from scoring.consumers.audience.compatibility import match_texts
from scoring.consumers.english_sentiment import vader
from scoring.consumers.recommendations.apriori import mine_rules
from scoring.consumers.recommendations.recommender import fit_ranker
from scoring.consumers.settings import ConsumerSettings

SUPPORT, CONFIDENCE = 0.001, 0.5


def measure(corpus: Path) -> list[Measurement]:
    return [_rules(corpus), _recommender(corpus), _compatibility(corpus)]


def _rules(corpus: Path) -> Measurement:
    from mlxtend.frequent_patterns import apriori, association_rules, fpgrowth

    baskets = corpus_baskets(corpus, "fimi_retail")[0]
    # mlxtend gets its quickest input, made outside the timing: a dense table of the frequent items alone.
    frequent = np.flatnonzero(baskets.sum(axis=0) >= SUPPORT * baskets.shape[0])
    table = pd.DataFrame(baskets[:, frequent].astype(bool).toarray())
    found = {}

    def theirs(miner, **options):
        itemsets = miner(table, SUPPORT, **options)
        # It divides two rounded shares, so a confidence of exactly one half can fall just short.
        found["rules"] = association_rules(itemsets, len(table), min_threshold=CONFIDENCE - 1e-9)

    peers = {
        "fpgrowth": best_seconds(lambda: theirs(fpgrowth), 1),
        # Without low_memory, apriori asks for hundreds of gigabytes here.
        "apriori": best_seconds(lambda: theirs(apriori, low_memory=True), 1),
    }
    expected = {
        (tuple(frequent[sorted(left)]), frequent[min(right)])
        for left, right in zip(found["rules"]["antecedents"], found["rules"]["consequents"], strict=True)
        if len(right) == 1
    }
    is_same = {rule[:2] for rule in mine_rules(baskets, SUPPORT, CONFIDENCE)} == expected
    seconds, peer = best_seconds(lambda: mine_rules(baskets, SUPPORT, CONFIDENCE)), min(peers, key=peers.get)
    return Measurement(
        "association rules, fimi_retail at support 0.001",
        seconds,
        f"mlxtend's {peer}",
        peers[peer],
        "5 times, same rules",
        is_same and peers[peer] >= 5 * seconds,
        note=f"{len(expected):,} rules, {'the same' if is_same else 'NOT the same'}",
    )


def _recommender(corpus: Path) -> Measurement:
    from implicit.als import AlternatingLeastSquares
    from threadpoolctl import threadpool_limits

    known, hidden = beauty_history(corpus).hide_last("product")
    users, owned = np.arange(known.size("user")), sparse.csr_matrix(known.firsts("product").owned)
    lists = {}

    def ours():
        fresh = known.where(np.ones(len(known.events), bool))
        lists["ours"] = fit_ranker(fresh, "product", ConsumerSettings()).top(users)

    def theirs():
        with threadpool_limits(1, "blas"):  # As implicit asks: it runs threads of its own.
            model = AlternatingLeastSquares(random_state=0)
            model.fit(owned, show_progress=False)
            lists["theirs"] = model.recommend(users, owned)[0]

    seconds, peer_seconds = best_seconds(ours), best_seconds(theirs)
    hits = {
        name: (top[hidden["user"]] == hidden[["product"]].to_numpy()).any(axis=1).mean()
        for name, top in lists.items()
    }
    return Measurement(
        "recommender, fit and top 10 for all of Amazon Beauty",
        seconds,
        "implicit's ALS with its defaults",
        peer_seconds,
        "twice, at a better hit rate",
        bool(peer_seconds >= 2 * seconds and hits["ours"] > hits["theirs"]),
        note=f"hit rate@10 {hits['ours']:.3f} against {hits['theirs']:.3f}",
    )


def _compatibility(corpus: Path) -> Measurement:
    tweets = airline_tweets(corpus)
    texts, (users, names) = tweets["text"].tolist(), pd.factorize(tweets["user"])

    def ours():
        return match_texts(texts, users, len(names), AIRLINE_TAGS, ENGLISH).index(range(len(AIRLINE_TAGS)))

    seconds = best_seconds(ours)
    peer_seconds = best_seconds(lambda: [vader().polarity_scores(text) for text in texts])
    return Measurement(
        f"Compatibility Index, from {len(texts):,} raw tweets and {len(AIRLINE_TAGS)} tags",
        seconds,
        "VADER over every text",
        peer_seconds,
        "twice",
        peer_seconds >= 2 * seconds,
        note="cleaning, lemmas and clauses included; dictionaries loaded and per-word caches warm",
    )
