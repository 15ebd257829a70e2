"""Who cannot be hired (bars), and what to look at before hiring the others (warnings)."""

import numpy as np
import pandas as pd

from scoring.influencers.arithmetic import fair_weights, known_mean, ratio
from scoring.influencers.facts import Facts
from scoring.influencers.screening.businesses import TELLING_VOICE, find_businesses
from scoring.influencers.screening.circles import comment_circles
from scoring.influencers.screening.findings import Findings
from scoring.influencers.screening.voice import KINDS, shipped_models

PAPER_WINDOW_DAYS = 5 * 365.25
# The percentile would bar somebody even where every blog is large.
HIGHEST_VISITOR_FLOOR = 100
DORMANT_DAYS = 90
DORMANT_HALF_LIFE_DAYS = 270
LEAST_ACTIVITY = 0.5
FEWEST_SIGNED_COMMENTS = 15


def paper_bars(facts: Facts, percentile: float) -> Findings:
    """Sections 1.3 and 5: more comments than average or a larger real and positive share, and visitors."""
    bars, posts = Findings(facts), facts.posts
    is_recent = ~(posts["age"] > PAPER_WINDOW_DAYS).to_numpy()
    counts = np.where(is_recent, posts["comment_count"] - posts["own_comments"], np.nan).clip(0)
    comments = ratio(facts.by_blogger(counts), facts.by_blogger(~np.isnan(counts)))
    warm = facts.by_blogger(posts["real_positive_comments"] * is_recent)
    labelled = facts.by_blogger(posts["readers_comments"] * is_recent)
    passes = (comments > known_mean(comments)) | (ratio(warm, labelled) > ratio(warm.sum(), labelled.sum()))
    # Where nobody is above average, the comments tell nobody apart.
    bars.add("few_comments", ~passes & passes.any(), average=known_mean(comments, 0))
    _bar_small_blogs(bars, facts, percentile, np.inf)
    return bars


def hiring_bars(facts: Facts, copies: pd.DataFrame, percentile: float) -> Findings:
    bars = Findings(facts)
    bars.add("closed", facts.bloggers["state"].isin(["private", "gone"]).to_numpy())
    _bar_businesses(bars, facts)
    copied, is_copy = _copied(facts, copies, from_others=True)
    read = facts.by_blogger(facts.posts["is_read"])
    bars.add("copy_ring", (copied >= 3) & (copied >= 0.5 * read), is_copy, count=copied, total=read)
    circles = comment_circles(facts)
    is_ring = (circles["comments"] >= FEWEST_SIGNED_COMMENTS) & (circles["partner_share"] >= 0.8)
    is_ring &= (circles["partners"] >= 2) & (real_comment_shares(facts) < 0.3)
    bars.add(
        "comment_ring",
        is_ring.to_numpy(),
        _empty_comments(facts),
        count=circles["partners"].to_numpy(),
        share=circles["partner_share"].to_numpy(),
    )
    _bar_small_blogs(bars, facts, percentile, HIGHEST_VISITOR_FLOOR)
    return bars


def warnings(facts: Facts, copies: pd.DataFrame) -> Findings:
    found, posts = Findings(facts), facts.posts
    circles = comment_circles(facts)
    is_circle = (circles["partner_share"] >= 0.5) | (
        (circles["regular_share"] >= 0.7) & ~(real_comment_shares(facts) >= 0.5)
    )
    found.add(
        "comment_circle",
        (is_circle & (circles["comments"] >= FEWEST_SIGNED_COMMENTS)).to_numpy(),
        _empty_comments(facts),
        count=circles["regulars"].to_numpy(),
        share=circles["regular_share"].to_numpy(),
    )
    copied, is_copy = _copied(facts, copies, from_others=True)
    found.add("copied_posts", copied > 0, is_copy, count=copied)
    repeated, is_repeat = _copied(facts, copies, from_others=False)
    found.add("templated_posts", repeated >= 2, is_repeat, count=repeated)
    paid, judged = facts.by_blogger(posts["is_paid"]), facts.by_blogger(posts["is_judged"])
    is_paid = posts["is_paid"].to_numpy()
    found.add("mostly_sponsored", (judged >= 5) & (paid >= 0.8 * judged), is_paid, count=paid, total=judged)
    has_failed = posts["has_failed_disclosure"].to_numpy()
    failed = facts.by_blogger(has_failed)
    found.add("failed_disclosures", failed > 0, has_failed, count=failed)
    found.add("dormant", silent_days(facts) > DORMANT_DAYS, days=silent_days(facts).round())
    return found


def real_comment_shares(facts: Facts) -> np.ndarray:
    return ratio(
        facts.by_blogger(facts.posts["real_comments"]), facts.by_blogger(facts.posts["readers_comments"])
    )


def last_post_ages(facts: Facts) -> np.ndarray:
    return facts.posts.groupby("blogger")["age"].min().reindex(range(len(facts.bloggers))).to_numpy()


def silent_days(facts: Facts) -> np.ndarray:
    """From the last post to the day that the post list was fetched. Without the list, silence is unknown."""
    return last_post_ages(facts) - facts.bloggers["list_age"].to_numpy()


def activity(facts: Facts) -> np.ndarray:
    overdue = np.nan_to_num(silent_days(facts) - DORMANT_DAYS).clip(0)
    return np.maximum(0.5 ** (overdue / DORMANT_HALF_LIFE_DAYS), LEAST_ACTIVITY)


def _bar_small_blogs(bars: Findings, facts: Facts, percentile: float, highest: float) -> None:
    visitors = facts.bloggers["daily_visitors"].to_numpy()
    if not np.isnan(visitors).all():
        order = np.argsort(visitors)
        counted = np.cumsum(fair_weights(visitors, facts.weights)[order])
        place = np.searchsorted(counted, np.floor((counted[-1] - 1) * percentile / 100), side="right")
        floor = min(visitors[order[place]], highest)
        bars.add("few_visitors", visitors < floor, visitors=visitors, floor=floor)


def _bar_businesses(bars: Findings, facts: Facts) -> None:
    found = find_businesses(facts.bloggers, facts.posts, facts.terms, shipped_models())
    is_telling = found.voices >= TELLING_VOICE
    telling, heard = facts.by_blogger(is_telling), facts.by_blogger(~np.isnan(found.voices))
    evidence = np.where(is_telling, found.voices, 0)
    for kind in KINDS:
        is_kind = found.is_business & (found.kinds == kind)
        code = "business_voice" if kind == "business" else kind
        bars.add(code, is_kind & ~found.is_by_name, evidence, count=telling, total=heard)
        bars.add(f"{kind}_by_name", is_kind & found.is_by_name, evidence, name=found.names)


def _copied(facts: Facts, copies: pd.DataFrame, *, from_others: bool) -> tuple[np.ndarray, np.ndarray]:
    bloggers = facts.posts["blogger"].to_numpy()
    is_copy = np.zeros(len(bloggers), bool)
    is_copy[copies["post"]] = (bloggers[copies["post"]] != bloggers[copies["earlier"]]) == from_others
    return facts.by_blogger(is_copy), is_copy


def _empty_comments(facts: Facts) -> np.ndarray:
    return (facts.posts["readers_comments"] - facts.posts["real_comments"]).to_numpy()
