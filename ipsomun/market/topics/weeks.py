"""What changed in a week: complaints that rose, and posts that spoke ill of a brand."""

from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np

from ipsomun.market.topics.evidence import Opinionated, opinionated, sample_quotes
from ipsomun.market.topics.markets import load_market
from ipsomun.market.topics.scopes import Scope
from ipsomun.workspace import Workspace
from scoring.market.rates import Rate, real_differences
from scoring.market.topic_tally import POLARITIES, Writers

WEEKS_BEFORE = 12
FEWEST_COMPLAINTS = 3
FEWEST_NEGATIVE_CLAUSES = 2


class RisingComplaint(NamedTuple):
    scope: Scope
    """Its brand, writers and days."""
    topic: str
    now: Rate
    before: Rate
    """In the twelve weeks before."""
    quote: str
    is_ours: bool


def rising_complaints(workspace: Workspace, product: str, since: date, until: date) -> list[RisingComplaint]:
    """Of each brand, by buyers and unpaid bloggers, beyond chance. Ours first, then the surest."""
    market, found = load_market(workspace, product), []
    tally, negative = market.tally, POLARITIES.index("negative")
    earlier = since - timedelta(weeks=WEEKS_BEFORE), since - timedelta(days=1)
    for writers in (Writers.BOUGHT, Writers.UNPAID):
        week = Scope(writers, since=since, until=until)
        now, before = week.of(market), week._replace(since=earlier[0], until=earlier[1]).of(market)
        (hits, totals), (old_hits, old_totals) = (
            each.counts(each.brand, len(tally.brands)) for each in (now, before)
        )
        chances = real_differences(
            hits[..., negative],
            totals[:, None],
            old_hits[..., negative],
            old_totals[:, None],
            FEWEST_COMPLAINTS,
        )
        for brand, place in np.argwhere(~np.isnan(chances)).tolist():
            rate = Rate(int(hits[brand, place, negative]), int(totals[brand]))
            old = Rate(int(old_hits[brand, place, negative]), int(old_totals[brand]))
            if rate.hits >= FEWEST_COMPLAINTS and rate.hits * old.total > old.hits * rate.total:
                scope, topic = week.of_brand(tally.brands[brand]), tally.topics[place]
                quote = "".join(sample_quotes(workspace, market, scope, topic, "negative"))
                rising = RisingComplaint(scope, topic, rate, old, quote, scope.brand in market.ours)
                found.append((not rising.is_ours, chances[brand, place], rising))
    return [rising for *_, rising in sorted(found, key=lambda each: each[:2])]


def negative_posts(
    workspace: Workspace, product: str, since: date, until: date, brands: Collection[str] | None = None
) -> list[Opinionated]:
    """Posts mainly about `brands`, by default ours, with more clauses of complaint than of praise."""
    market = load_market(workspace, product)
    tally = market.tally
    is_post = tally.writers >= list(Writers).index(Writers.UNPAID)
    is_meant = (
        is_post & tally.is_within(since, until) & tally.is_of(market.ours if brands is None else brands)
    )
    posts = opinionated(workspace, market, tally.row_keys[is_meant].tolist())
    return [post for post in posts if _is_negative(post)]


def _is_negative(post: Opinionated) -> bool:
    praise, complaints = (len({each.quote for each in post.said(polarity=side)}) for side in POLARITIES)
    return complaints > praise and complaints >= FEWEST_NEGATIVE_CLAUSES
