"""Text, reach and tone for each pair of a post and a product, and equation 3."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from scoring.influencers.arithmetic import ratio, weighted_mean
from scoring.influencers.facts import Facts
from scoring.influencers.matrix.fading import evidence_of
from scoring.influencers.methods import Method, Weights
from scoring.influencers.posts import reactions
from scoring.influencers.posts.reactions import Forecast, forecast
from scoring.influencers.posts.scaling import on_curve_of
from scoring.influencers.posts.text_score import text_parts
from scoring.influencers.posts.vectors import Tfidf

SCORES = ["text_score", "reach_score", "tone_score", "pcr_score"]
# One lucky post should not speak for a blog, so its counts are blended with the blog's recent ones.
OWN_POST_SHARE = 0.4
COUNTED_IN = {"likes": "like_count", "comments": "comment_count"}


@dataclass(frozen=True)
class Audience:
    """Each post's likes and real comments, as far as they count, and each blogger's forecasts of them."""

    is_paid: np.ndarray
    counts: dict[str, np.ndarray]
    forecasts: dict[str, Forecast]
    is_giveaway: np.ndarray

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
        return cls(is_paid, counts if method.is_literal else earned, forecasts, is_giveaway)


def score_parts(
    facts: Facts, vectors: Tfidf, about: pd.DataFrame, audience: Audience, method: Method
) -> pd.DataFrame:
    """All but the weighted sums, for the pairs in `about` and then for every post that is about no product.

    Those last have `product` one past the end. They say how good a blogger is, whatever the subject.
    """
    others = np.setdiff1d(np.arange(len(facts.posts)), about["post"])
    rest = pd.DataFrame({"post": others, "product": len(facts.products), "relevance": 0.0})
    pairs = pd.concat([about, rest], ignore_index=True)
    posts, products = pairs["post"].to_numpy(), pairs["product"].to_numpy()
    pairs["blogger"] = facts.posts["blogger"].to_numpy()[posts]
    pairs["posted_at"] = facts.posts["posted_at"].array[posts]
    pairs["is_sponsored"] = audience.is_paid[posts]
    pairs = pairs.join(text_parts(facts, vectors, pairs, audience.is_paid, method))
    pairs["text_score"] = weighted_mean(pairs, method.text_weights)

    weights = facts.weights[pairs["blogger"]]
    for name, column in (("visitors", "daily_visitors"), ("neighbours", "neighbor_count")):
        pairs[name] = method.scale_reach(
            facts.of_author(column)[posts], products * method.is_literal, weights
        )
    for name in ("comments", "likes"):
        if method.is_literal:
            pairs[name] = method.scale_reach(audience.counts[name][posts], products)
            continue
        # A visitor is a visitor in any field, but some fields draw far more comments than others.
        fields = products * (name == "comments")
        least, most = (logs[posts] for logs in _blended(facts, audience, name))
        pairs[name] = on_curve_of(least, fields, least, weights)
        pairs[f"{name}_gap"] = np.nan_to_num(on_curve_of(least, fields, most, weights) - pairs[name])

    is_it = np.array([*(product.is_it for product in facts.products), None], float)[products]
    objective = facts.posts["objective_share"].to_numpy()[posts]
    pairs["tone_score"] = is_it * objective + (1 - is_it) * (1 - objective)
    return pairs


def weigh(pairs: pd.DataFrame, weights: Weights, method: Method) -> pd.DataFrame:
    """The paper reweighs the known parts of reach. Otherwise an unknown part earns nothing.

    The score could still gain `withheld` from parts unknown of the blogger, and `gap` from posts' counts.
    """
    if method.is_literal:
        pairs = pairs.assign(reach_score=weighted_mean(pairs, weights.reach_parts))
        return pairs.assign(pcr_score=weighted_mean(pairs, weights.scores), withheld=0.0, gap=0.0)
    reach = pairs[list(weights.reach_parts)]
    is_known = reach.notna().any(axis=1) | pairs["text_score"].notna()
    is_scored = is_known.groupby(pairs["blogger"]).transform("any")
    pairs = pairs.assign(reach_score=weighted_mean(reach.fillna(0), weights.reach_parts))
    pairs["reach_score"] = pairs["reach_score"].where(is_scored)
    known_weight = sum(share * pairs[name].notna() for name, share in weights.scores.items())
    of_score = ratio(weights.scores["reach_score"], known_weight)
    gaps = {name: pairs.get(f"{name}_gap", np.zeros(len(pairs))) for name in reach}
    return pairs.assign(
        pcr_score=weighted_mean(pairs, weights.scores),
        withheld=of_score * weighted_mean(reach.isna(), weights.reach_parts),
        gap=of_score * weighted_mean(gaps, weights.reach_parts),
    )


def cells_of(pairs: pd.DataFrame) -> pd.DataFrame:
    """The means over each blogger's scored posts on each product, in order of product and blogger."""
    pairs = pairs.assign(evidence=evidence_of(pairs["relevance"]))
    grouped = pairs[pairs["pcr_score"].notna()].groupby(["product", "blogger"])
    cells = grouped[[*SCORES, "withheld", "gap"]].mean()
    cells["post_count"], cells["variance"] = grouped.size(), grouped["pcr_score"].var()
    cells["evidence"], cells["last_posted_at"] = grouped["evidence"].sum(), grouped["posted_at"].max()
    cells["relevance"] = grouped["relevance"].max()
    return cells.reset_index()


def _blended(facts: Facts, audience: Audience, name: str) -> tuple[np.ndarray, np.ndarray]:
    """Logarithms, with a missing count at its least and at the highest known. NaN for a blogger with none.

    The least is zero, or the comments that were read. A post that was only listed was never asked for its
    counts, so it misses none.
    """
    counts, bloggers = audience.counts[name].clip(0), facts.posts["blogger"]
    is_missing = (facts.posts[COUNTED_IN[name]].isna() & facts.posts["is_read"]).to_numpy()
    is_missing = is_missing & ~audience.is_giveaway & (facts.by_blogger(~np.isnan(counts)) > 0)[bloggers]
    least = np.where(is_missing, np.nan_to_num(counts), counts)
    most = np.where(is_missing, np.nanmax(counts, initial=0), counts)
    by_size = reactions.proven_by_size(facts, least)

    def blend(counts: np.ndarray) -> np.ndarray:
        logs = {"own": np.log1p(counts), "usual": reactions.own_level(facts, counts, by_size)[bloggers]}
        return weighted_mean(logs, {"own": OWN_POST_SHARE, "usual": 1 - OWN_POST_SHARE})

    return blend(least), blend(most)
