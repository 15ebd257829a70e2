"""Which posts are on which products: by the learned model, and as people overruled it."""

import numpy as np
import pandas as pd

from scoring.influencers.facts import Facts
from scoring.subjects.relevance.model import relevance, shipped_weights

PAIR = ["product", "post"]


def mentions_by_subject(facts: Facts, least_relevance: float) -> pd.DataFrame:
    """Each post that a search for a product found, that names it or that counts, in order of both."""
    assert facts.leads is not None
    (leads, vectors), bloggers = facts.leads, facts.posts["blogger"].to_numpy()
    values = np.zeros(len(leads))
    for rows in leads.groupby("product").indices.values():
        values[rows] = relevance(leads.iloc[rows], vectors, bloggers, shipped_weights())
    # A title over a text with no word is not writing on anything.
    values[facts.posts["word_count"].to_numpy()[leads["post"]] == 0] = 0
    found = leads[[*PAIR, "is_hit", "is_excluded"]].assign(
        in_title=leads["title_share"] > 0, relevance=values
    )
    return found[leads["is_hit"] | leads["is_named"] | (values >= least_relevance)].reset_index(drop=True)


def overruled(facts: Facts, mentions: pd.DataFrame) -> pd.DataFrame:
    """A person's word replaces the method's, and an excluded word too."""
    is_open = (facts.posts["is_read"] & facts.posts["is_live"]).to_numpy()
    said = facts.topics[is_open[facts.topics["post"]]]
    if said.empty:
        return mentions
    merged = mentions.merge(said, how="outer", on=PAIR, sort=True)
    is_on = merged.pop("is_on_topic").astype(float)
    flags = {name: merged[name].eq(True) for name in ("is_hit", "is_excluded", "in_title")}
    flags["is_excluded"] = flags["is_excluded"].where(is_on.isna(), is_on == 0)
    return merged.assign(**flags, relevance=is_on.fillna(merged["relevance"]))
