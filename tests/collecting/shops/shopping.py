"""A workspace that is pointed at the practice site's shops."""

import sqlalchemy as sa

from ipsomun.collecting.crawl_reviews import crawl_reviews
from ipsomun.warehouse.tables.shop import reviews
from ipsomun.workspace import Workspace


class Shopping:
    def __init__(self, site, monkeypatch):
        self.site, self.stock = site, site.stock
        for name, value in site.environment.items():
            monkeypatch.setenv(name, value)
        self.workspace = Workspace.open()
        self.coupang, self.smartstore, self.brandstore, self.oliveyoung, self.amazon = site.stock.listings

    def crawl(self, *listings, stars=(), **settings):
        """The report on each listing's reviews."""
        for name, value in settings.items():
            setattr(self.workspace.settings.crawl, name, value)
        self.site.requests.clear()
        self.reports = crawl_reviews(self.workspace, [listing.url for listing in listings], stars)
        by_page = {report.target: report for report in self.reports if report.source.endswith("reviews")}
        found = [by_page[listing.url] for listing in listings]
        return found if len(found) > 1 else found[0]

    def stored(self, listing):
        query = sa.select(reviews).where(reviews.c.listing_id == listing.address.listing_id)
        return {int(row["review_id"]): row for row in self.workspace.warehouse.rows(query)}

    def has_all_of(self, listing):
        return set(self.stored(listing)) >= {review.number for review in listing.reviews}
