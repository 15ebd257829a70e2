"""A week's digest of each product."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from ipsomun.errors import UserError
from ipsomun.market.brands.ours import brands_of_ours
from ipsomun.market.digest.campaign_news import due_findings
from ipsomun.market.digest.news import KINDS, News, Week
from ipsomun.market.digest.opinion_news import opinion_findings
from ipsomun.market.digest.post_news import post_findings
from ipsomun.market.digest.search_news import search_findings
from ipsomun.market.positions.phrases import campaigns_for, is_running
from ipsomun.warehouse.products import StoredProduct, all_products, find_product
from ipsomun.warehouse.schema import now
from ipsomun.workspace import Workspace
from scoring.notes import Note

State = Literal["news", "quiet", "partly_read", "unread"]
FIRST_DAY = date(2003, 1, 1)
"""Naver Blog is no older."""


@dataclass(frozen=True)
class Digest:
    product: str
    week: Week
    news: list[News]
    read: list[Note]
    gaps: list[Note]
    hints: list[Note]

    @property
    def state(self) -> State:
        """Only a week that was looked at can be quiet."""
        if self.news:
            return "news"
        return "unread" if not self.read else "partly_read" if self.gaps else "quiet"

    @property
    def verdict(self) -> Note:
        state = "not_whole" if self.news and not self.read else self.state
        return Note(f"digest.state.{state}", count=len(self.news), read=self.read)


def week_ending(until: date | None) -> Week:
    today = now().date()
    if until and not FIRST_DAY <= until <= today:
        raise UserError("digest.no_such_week", day=until.isoformat())
    return Week.ending(until or today)


def product_digest(workspace: Workspace, name: str, week: Week) -> Digest:
    with workspace.warehouse.read() as connection:
        product = find_product(connection, name)
    return _digest(workspace, product, week)


def all_digests(workspace: Workspace, week: Week) -> list[Digest]:
    """Of the products that are watched, have a campaign running, or have data or news of that week."""
    with workspace.warehouse.read() as connection:
        products = all_products(connection)
        followed = {
            product["name"]
            for product in products
            if product["is_watched"]
            or any(is_running(campaign, week.until) for campaign in campaigns_for(connection, product))
        }
    digests = (_digest(workspace, product, week) for product in products)
    return [digest for digest in digests if digest.product in followed or digest.state != "unread"]


def _digest(workspace: Workspace, product: StoredProduct, week: Week) -> Digest:
    today = now().date()
    with workspace.warehouse.read() as connection:
        searches = search_findings(connection, product, week)
        is_recent = week.until >= today - timedelta(days=7)
        campaigns = campaigns_for(connection, product) if is_recent else []
        ours = brands_of_ours(connection, product["product_key"])
    sources = (
        post_findings(workspace, product, week),
        opinion_findings(workspace, product, week),
        searches,
        due_findings(workspace, campaigns, today),
    )
    return Digest(
        product["name"],
        week,
        sorted((news for each in sources for news in each.news), key=lambda news: KINDS.index(news.kind)),
        read=[note for each in sources for note in each.read],
        gaps=[note for each in sources for note in each.gaps],
        hints=[note for each in sources for note in each.hints] + [Note("digest.no_brand")] * (not ours),
    )
