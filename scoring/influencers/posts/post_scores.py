"""Text, reach and tone for each pair of a post and a product, and equation 3."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from scoring.influencers.arithmetic import weighted_mean
from scoring.influencers.facts import Facts
from scoring.influencers.methods import Method, Weights
from scoring.influencers.posts import reactions
from scoring.influencers.posts.reactions import Forecast, forecast
from scoring.influencers.posts.text_score import text_parts

SCORES = ["text_score", "reach_score", "tone_score", "pcr_score"]
# One lucky post should not speak for a blog, so its counts are blended with the blog's recent ones.
OWN_POST_SHARE = 0.4


@dataclass(frozen=True)
class Audience:
    """Each post's likes and real comments, as far as they count, and each blogger's forecasts of them."""

    is_paid: np.ndarray
    counts: dict[str, np.ndarray]
    forecasts: dict[str, Forecast]

    @classmethod
    def of(cls, facts: Facts, method: Method) -> Self:
        is_paid = facts.posts["is_ad_by_paper" if method.is_literal else "is_paid"].to_numpy()
        counts = {
            "likes": facts.posts["like_count"].to_numpy(),
            "comments": reactions.real_comments(facts, is_shrunk=not method.is_literal),
        }
        is_giveaway = reactions.giveaways(facts)
        earned = {name: np.where(is_giveaway, np.nan, values) for name, values in counts.items()}
        earned["both"] = np.where(
            np.isnan(earned["likes"]), earned["comments"], earned["likes"] + np.nan_to_num(earned["comments"])
        )
        forecasts = {
            name: forecast(facts, values, facts.posts["is_paid"].to_numpy())
            for name, values in earned.items()
        }
        return cls(is_paid, counts if method.is_literal else earned, forecasts)


def score_parts(
    facts: Facts, vectors: sparse.csr_array, about: pd.DataFrame, audience: Audience, method: Method
) -> pd.DataFrame:
    """All but the weighted sums, for the pairs in `about` and then for every post that is about no product.

    Those last have `product` one past the end. They say how good a blogger is, whatever the subject.
    """
    others = np.setdiff1d(np.arange(len(facts.posts)), about["post"])
    rest = pd.DataFrame({"post": others, "product": len(facts.products), "relevance": 0.0})
    pairs = pd.concat([about, rest], ignore_index=True)
    posts, products = pairs["post"].to_numpy(), pairs["product"].to_numpy()
    pairs["blogger"] = facts.posts["blogger"].to_numpy()[posts]
    pairs["is_sponsored"] = audience.is_paid[posts]
    pairs = pairs.join(text_parts(facts, vectors, pairs, audience.is_paid, method))
    pairs["text_score"] = weighted_mean(pairs, method.text_weights)

    reach = {"visitors": facts.of_author("daily_visitors"), "neighbours": facts.of_author("neighbor_count")}
    for name in ("comments", "likes"):
        reach[name] = audience.counts[name] if method.is_literal else _blended(facts, audience, name)
    for name, values in reach.items():
        # A visitor is a visitor in any field, but some fields draw far more comments than others.
        is_compared_in_field = method.is_literal or name == "comments"
        pairs[name] = method.scale_reach(values[posts], products * is_compared_in_field)

    is_it = np.array([*(product.is_it for product in facts.products), None], float)[products]
    objective = facts.posts["objective_share"].to_numpy()[posts]
    pairs["tone_score"] = is_it * objective + (1 - is_it) * (1 - objective)
    return pairs


def weigh(pairs: pd.DataFrame, weights: Weights) -> pd.DataFrame:
    pairs = pairs.assign(reach_score=weighted_mean(pairs, weights.reach_parts))
    return pairs.assign(pcr_score=weighted_mean(pairs, weights.scores))


def cells_of(pairs: pd.DataFrame) -> pd.DataFrame:
    """The means over each blogger's scored posts on each product, in order of product and blogger."""
    grouped = pairs[pairs["pcr_score"].notna()].groupby(["product", "blogger"])
    cells = grouped[SCORES].mean()
    cells["post_count"], cells["variance"] = grouped.size(), grouped["pcr_score"].var()
    cells["evidence"] = grouped["relevance"].sum()
    return cells.reset_index()


def _blended(facts: Facts, audience: Audience, name: str) -> np.ndarray:
    ahead = audience.forecasts[name]
    usual = np.where(ahead.is_own, ahead.usual, np.nan)[facts.posts["blogger"]]
    logs = {"own": np.log1p(np.maximum(audience.counts[name], 0)), "usual": usual}
    return np.expm1(weighted_mean(logs, {"own": OWN_POST_SHARE, "usual": 1 - OWN_POST_SHARE}))
