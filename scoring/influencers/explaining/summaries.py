"""What a run says of each blogger, whatever the product."""

import numpy as np
import pandas as pd

from scoring.influencers.arithmetic import group_means, ratio
from scoring.influencers.facts import Facts
from scoring.influencers.posts.post_scores import SCORES, Audience
from scoring.influencers.posts.reactions import as_count
from scoring.influencers.screening.bars import last_post_ages, real_comment_shares
from scoring.influencers.settings import SIZE_BANDS

RECENT_DAYS = 183
MONTH_DAYS = 30.5


def summarise_bloggers(facts: Facts, pairs: pd.DataFrame, audience: Audience) -> pd.DataFrame:
    bloggers, posts = facts.bloggers, facts.posts
    bands = pd.cut(
        bloggers["daily_visitors"], [*SIZE_BANDS.values(), np.inf], right=False, labels=list(SIZE_BANDS)
    )
    columns = {
        "blog_id": bloggers["blog_id"],
        "position": np.arange(len(bloggers)),
        "daily_visitors": bloggers["daily_visitors"],
        "size_band": bands.astype("str"),
        "post_count": np.bincount(posts["blogger"], minlength=len(bloggers)),
        "last_post_at": posts.groupby("blogger")["posted_at"].max().reindex(bloggers.index),
        "posts_per_month": _posts_per_month(facts),
        "sponsored_share": sponsored_shares(facts),
        "real_comment_share": real_comment_shares(facts),
    }
    for count in ("likes", "comments"):
        columns[f"organic_{count}"] = as_count(audience.forecasts[count].organic).round(1)
        columns[f"sponsored_{count}"] = as_count(audience.forecasts[count].sponsored).round(1)
    columns["reactions_low"], columns["reactions_high"] = np.round(
        audience.forecasts["both"].sponsored_interval(), 1
    )
    columns |= {score: group_means(pairs[score], pairs["blogger"], len(bloggers)) for score in SCORES}
    return pd.DataFrame(columns)


def without_borrowed_forecasts(summaries: pd.DataFrame, facts: Facts, audience: Audience) -> pd.DataFrame:
    """Without one count of their own, a forecast would be other people's figure under their name."""
    resting_on = {
        "likes": ["organic_likes", "sponsored_likes"],
        "comments": ["organic_comments", "sponsored_comments"],
        "both": ["reactions_low", "reactions_high"],
    }
    summaries = summaries.copy()
    for count, columns in resting_on.items():
        summaries.loc[facts.by_blogger(~np.isnan(audience.counts[count])) == 0, columns] = np.nan
    return summaries


def sponsored_shares(facts: Facts) -> np.ndarray:
    return ratio(facts.by_blogger(facts.posts["is_paid"]), facts.by_blogger(facts.posts["is_judged"]))


def _posts_per_month(facts: Facts) -> np.ndarray:
    """A list is fetched only so far back, so a busy blog's rate is taken over the days that it covers."""
    before_list = facts.posts["age"] - facts.of_author("list_age")
    recent = facts.by_blogger(before_list <= RECENT_DAYS)
    covered = before_list.groupby(facts.posts["blogger"]).max().reindex(facts.bloggers.index).to_numpy()
    rate = recent / covered.clip(7, RECENT_DAYS) * MONTH_DAYS
    return np.where(np.isnan(last_post_ages(facts)), np.nan, rate.round(1))
