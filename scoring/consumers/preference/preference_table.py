"""The preference model's results: each user's brands, observed and predicted, with their tags."""

import numpy as np
import pandas as pd
from scipy import sparse

from scoring.consumers.audience.audience_tables import topic_columns
from scoring.consumers.audience.compatibility import CLEAR_LEANING
from scoring.consumers.evidence import Evidence, Report
from scoring.consumers.matrices import from_pairs, padded, pruned, with_values
from scoring.consumers.preference.tag_ranking import Tagging, TagRanker
from scoring.consumers.reasons import observed_reason
from scoring.consumers.recommendations.blend import Signal
from scoring.consumers.recommendations.history import History
from scoring.consumers.recommendations.recommendation_tables import ranked_lists
from scoring.consumers.settings import ConsumerSettings

COMMON_TAGS = 300
SHOWN_TAGS = 5
POTENTIAL_TAGS = 3


def preference_table(
    evidence: Evidence, history: History, brands: pd.DataFrame, settings: ConsumerSettings, report: Report
) -> pd.DataFrame:
    tags = _tags(evidence, brands)
    leanings = evidence.tag_matches(tags).leanings
    tagging = Tagging(*(with_values(sign * leanings >= CLEAR_LEANING, 1) for sign in (1, -1)))
    stated = _stated_tags(brands, tags)

    def more_signals(known: History) -> list[Signal]:
        return [*tagging.brand_signals(known), *_compatibility_signals(known, leanings, stated)]

    predicted = ranked_lists(history, "brand", settings, report, more_signals).assign(basis="predicted")
    table = pd.concat([_observed(history), predicted], ignore_index=True)
    users, items = table["user"].to_numpy(int), table["item"].to_numpy(int)
    blank = sparse.csr_array((len(predicted), len(tags)), dtype=np.float32)
    positive, negative = (sparse.vstack([each, blank], format="csr") for each in tagging.of_pairs(history))
    potential = np.full((len(table), 0), -1)
    if positive.nnz:
        potential = TagRanker.fit(history, tagging).top(users, items, POTENTIAL_TAGS, positive + negative)
    # Of a pair's many tags, those that fewer texts have say more.
    rarity = 1 / (1 + (tagging.positive + tagging.negative).sum(axis=0))
    shown = [
        padded(pruned(with_values(each, rarity[each.indices]), SHOWN_TAGS), SHOWN_TAGS)
        for each in (positive, negative)
    ]
    lists = {
        f"{name}_tags": pd.Series(
            [[tags[tag] for tag in row if tag >= 0] for row in each.tolist()], dtype=object
        )
        for name, each in zip(("positive", "negative", "potential"), (*shown, potential), strict=True)
    }
    return table.drop(columns="item").assign(
        user=history.names["user"][users], brand=history.names["brand"][items], **lists
    )


def _compatibility_signals(
    history: History, leanings: sparse.csr_array, stated: sparse.csr_array
) -> list[Signal]:
    """Weights are learned from users who have a brand. For one who has none, their words are all there is."""
    if not stated.nnz:
        return []
    events, shape = history.events, (history.size("user"), leanings.shape[0])
    is_new = np.diff(history.firsts("brand").owned.indptr)[events["user"]] == 0
    signals = []
    for name, is_own, prior in (("compatibility", ~is_new, 2), ("compatibility alone", is_new, 20)):
        members = from_pairs(events["user"][is_own], events["row"][is_own], 1, shape)
        felt = sparse.csr_array(4 * members @ leanings).tanh()
        signals.append(Signal(name, felt, stated, prior=prior, reach=1))
    return signals


def _tags(evidence: Evidence, brands: pd.DataFrame) -> list[str]:
    """Every brand's tags, the topics, and the commonest words of other languages than Korean."""
    topics, words = topic_columns(evidence, telling=True), evidence.readings.words
    counts = np.bincount(words.ids, minlength=len(words.vocabulary))[topics]
    common = words.vocabulary[topics[np.argsort(-counts, kind="stable")[:COMMON_TAGS]]]
    return sorted({*common, *evidence.topics.names, *(tag for tags in brands["tags"] for tag in tags)})


def _stated_tags(brands: pd.DataFrame, tags: list[str]) -> sparse.csr_array:
    """Tags by brands. Tags drawn from reviews are left out: they tell of those that a trial hides."""
    own = brands["tags"][brands["tag_source"].isin(["given", "description"])]
    pairs = own.explode()
    shares = 1 / own.map(len)[pairs.index].to_numpy(float)
    return from_pairs(pd.Index(tags).get_indexer(pairs), pairs.index, shares, (len(tags), len(brands)))


def _observed(history: History) -> pd.DataFrame:
    """In the order of `history.firsts("brand")`."""
    firsts, events = history.firsts("brand"), history.events
    pairs = events.groupby(["user", "brand"]).agg(
        liking=("liking", "mean"), texts=("step", "size"), stars=("rating", "mean")
    )
    pairs = pairs.reindex(pd.MultiIndex.from_arrays([firsts.users, firsts.items]))
    table = pd.DataFrame(
        {"user": firsts.users, "item": firsts.items, "score": pairs["liking"].to_numpy().round(3)}
    )
    reasons = list(map(observed_reason, pairs["texts"].tolist(), pairs["stars"].tolist()))
    order = table["score"].fillna(-1) + 1e-6 * pairs["texts"].to_numpy()
    ranks = order.groupby(table["user"]).rank(method="first", ascending=False).astype(int)
    return table.assign(rank=ranks, reason=reasons, basis="observed")
