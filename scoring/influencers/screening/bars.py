"""Who cannot be hired (bars), and what to look at before hiring the others (warnings)."""

from functools import partial

import numpy as np
import pandas as pd
from scipy import sparse

from scoring.influencers.arithmetic import known_mean, ratio
from scoring.influencers.facts import Facts
from scoring.influencers.posts.reactions import cue_points, cues_found
from scoring.influencers.screening.circles import comment_circles
from scoring.influencers.screening.cues import BUYER, PERSONAL, TRADE_NAMES, TRADES
from scoring.influencers.screening.findings import Findings

PAPER_WINDOW_DAYS = 5 * 365.25
# The percentile would bar somebody even where every blog is large.
HIGHEST_VISITOR_FLOOR = 100
TRADE_SHARE, HINT_STRENGTH = 0.25, 0.25
# The mean voice that bars a blog: 0.6 for one post, falling toward 0.45 with more.
VOICE_SHARE, VOICE_MARGIN = 0.45, 0.15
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
    _bar_business_voices(bars, facts, ~_bar_trades(bars, facts))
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
        floor = min(np.nanpercentile(visitors, percentile, method="lower"), highest)
        bars.add("few_visitors", visitors < floor, visitors=visitors, floor=floor)


def _bar_trades(bars: Findings, facts: Facts) -> np.ndarray:
    """Return who was barred. A paid post quotes its sponsor's sales talk, so it is no evidence of a trade."""
    posts = facts.posts
    found = {trade: cues_found(facts, cues) for trade, cues in TRADES.items()}
    weights = {trade: np.fromiter(cues.values(), float) for trade, cues in TRADES.items()}
    points = {trade: found[trade] @ weights[trade] * ~posts["is_paid"].to_numpy() for trade in TRADES}
    total = sum(points.values())
    has_sure_cue = sum(found[trade] @ (weights[trade] - 1) for trade in TRADES) > 0
    is_impersonal = (cue_points(facts, PERSONAL) == 0) & (total > 0)
    total = total + is_impersonal - cue_points(facts, BUYER)
    is_telling = (total >= 3) | (has_sure_cue & (total >= 2))
    strength = np.where(is_telling, total.clip(0, 4) / 4, HINT_STRENGTH * (total > 0))
    read, telling = facts.by_blogger(posts["is_read"]), facts.by_blogger(is_telling)
    # A blog's only known post is enough if it is telling. Many posts with a hint need few that are.
    is_trader = (facts.by_blogger(strength) >= TRADE_SHARE * (read + 0.5)) & (telling > 0)
    leading = np.argmax([facts.by_blogger(points[trade] * is_telling) for trade in TRADES], axis=0)
    names, is_barred = facts.bloggers["names"], is_trader.copy()
    for index, (trade, cues) in enumerate(TRADES.items()):
        is_trade, words = is_trader & (leading == index), partial(_quoted, found[trade], cues)
        bars.add(trade, is_trade, points[trade] * is_telling, count=telling, total=read, words=words)
        is_named = names.str.contains(TRADE_NAMES[trade], case=False).to_numpy(bool)
        bars.add(f"{trade}_by_name", is_named & ~is_trader, name=names.to_numpy())
        is_barred |= is_named
    return is_barred


def _bar_business_voices(bars: Findings, facts: Facts, is_open: np.ndarray) -> None:
    """A post that says who paid for the product is a reviewer's, however it reads."""
    posts = facts.posts
    voices = posts["business_voice"].to_numpy() * ~(posts["is_paid"] | (posts["sponsorship"] == "self_paid"))
    heard, is_telling = facts.by_blogger(voices.notna()), voices > VOICE_SHARE
    bars.add(
        "business_voice",
        is_open & (facts.by_blogger(voices) >= VOICE_SHARE * heard + VOICE_MARGIN),
        voices.where(is_telling, 0).to_numpy(),
        count=facts.by_blogger(is_telling),
        total=heard,
    )


def _quoted(found: sparse.csr_array, cues: dict[str, int], post: int) -> str:
    phrases = list(cues)
    present = [phrases[cue] for cue in found.indices[found.indptr[post] : found.indptr[post + 1]]]
    return ", ".join(sorted(present, key=lambda phrase: (-cues[phrase], phrase))[:3])


def _copied(facts: Facts, copies: pd.DataFrame, *, from_others: bool) -> tuple[np.ndarray, np.ndarray]:
    bloggers = facts.posts["blogger"].to_numpy()
    is_copy = np.zeros(len(bloggers), bool)
    is_copy[copies["post"]] = (bloggers[copies["post"]] != bloggers[copies["earlier"]]) == from_others
    return facts.by_blogger(is_copy), is_copy


def _empty_comments(facts: Facts) -> np.ndarray:
    return (facts.posts["readers_comments"] - facts.posts["real_comments"]).to_numpy()
