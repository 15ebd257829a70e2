"""How recent each product's own data is, and each blogger's posts on it."""

import pandas as pd

from scoring.influencers.facts import Facts
from scoring.influencers.matrix.fading import faded


def newest_data(facts: Facts, pairs: pd.DataFrame) -> pd.Series:
    """By product: when the newest of its posts in `pairs` was seen or written. Never after `as_of`."""
    seen = facts.posts[["observed_at", "posted_at"]].max(axis=1).clip(upper=facts.as_of)
    newest = seen.iloc[pairs["post"]].groupby(pairs["product"].to_numpy()).max()
    return newest.reindex(range(len(facts.products)))


def product_dates(facts: Facts, about: pd.DataFrame, *, is_literal: bool) -> pd.Series:
    """A search dates its product. A newer post that another search found does not make the list fresh."""
    if is_literal:
        return pd.Series(facts.as_of, range(len(facts.products)), facts.posts["posted_at"].dtype)
    return newest_data(facts, facts.hits).fillna(newest_data(facts, about))


def with_faded_evidence(cells: pd.DataFrame, dates: pd.Series) -> pd.DataFrame:
    """Ages count back from each product's date, so that newer data on other products ages nobody."""
    ages = dates.reindex(cells["product"]).set_axis(cells.index) - cells["last_posted_at"]
    days = (ages / pd.Timedelta(days=1)).to_numpy(float)
    evidence = cells["evidence"].to_numpy(float, copy=True)
    for rows in cells.groupby("product").indices.values():
        evidence[rows] = faded(evidence[rows], days[rows])
    return cells.assign(evidence=evidence)
