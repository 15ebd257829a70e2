"""Which phrases are followed for a product or a campaign."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta

import sqlalchemy as sa

from crawlers.records.search import as_searched
from ipsomun.campaigns.store import Campaign, all_campaigns
from ipsomun.errors import UserError
from ipsomun.products.watch_list import campaigns_of
from ipsomun.warehouse.products import StoredProduct, find_product
from ipsomun.warehouse.tables.market.positions import fact_search_readings

_reading = fact_search_readings.c


def own_phrases(product: StoredProduct) -> list[str]:
    return _distinct([product["name"], *product["search_phrases"]])


def keywords_of(campaign: Campaign) -> list[str]:
    return _distinct(campaign.brief.target_words)


def followed_for(connection: sa.Connection, campaign: Campaign) -> list[str]:
    """Its keywords, and then its product's phrases."""
    phrases = keywords_of(campaign)
    with suppress(UserError):  # An undone import may have taken the product away.
        phrases += own_phrases(find_product(connection, campaign.brief.product))
    return _distinct(phrases)


def followed_phrases(product: StoredProduct, campaigns: list[Campaign]) -> list[str]:
    """Those that are searched for now."""
    return _distinct([*own_phrases(product), *(each for one in campaigns for each in keywords_of(one))])


def campaigns_for(connection: sa.Connection, product: StoredProduct) -> list[Campaign]:
    """Newest first."""
    names = campaigns_of(connection, product)
    return [campaign for campaign in all_campaigns(connection) if campaign.name in names]


def is_running(campaign: Campaign, today: date) -> bool:
    """Until the last of its posts may be taken down."""
    brief = campaign.brief
    return today <= (brief.deadline or brief.starts_on) + timedelta(days=brief.retention_days)


def keywords_beside(
    connection: sa.Connection, products: list[StoredProduct], today: date
) -> dict[str, list[str]]:
    """What a crawl of some products searches for besides their own phrases: running campaigns' keywords."""
    campaigns = (each for product in products for each in campaigns_for(connection, product))
    running = (campaign for campaign in campaigns if is_running(campaign, today))
    own = [phrase for product in products for phrase in own_phrases(product)]
    return unread_keywords(connection, running, today, but=own)


def unread_keywords(
    connection: sa.Connection, campaigns: Iterable[Campaign], today: date, but: Iterable[str] = ()
) -> dict[str, list[str]]:
    """By product, the campaigns' keywords whose top has not been read today."""
    read = connection.scalars(sa.select(_reading.phrase).where(_reading.day == today, _reading.has_top))
    taken, keywords = {*read, *but}, defaultdict(list)
    for campaign in campaigns:
        for keyword in keywords_of(campaign):
            if keyword not in taken:
                taken.add(keyword)
                keywords[campaign.brief.product].append(keyword)
    return dict(keywords)


def _distinct(phrases: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(as_searched, phrases))))
