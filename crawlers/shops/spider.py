"""The spider of every shop. What differs between them is in each shop's own module."""

from collections.abc import Callable, Iterator
from typing import Any

from crawlers.engine.process import Job
from crawlers.engine.replies import Steps, Unread, understanding
from crawlers.engine.spider import PoliteSpider, Stage
from crawlers.shops.saved import SHOPS
from crawlers.shops.visit import Errand, Visit


class ShopSpider(PoliteSpider):
    """Its plan is a list of errands, all in one shop."""

    name = "shop"

    def __init__(self, job: Job, send: Callable[[Any], None]) -> None:
        self.shop = SHOPS[job.plan[0].address.shop]
        self.site = self.shop.site
        super().__init__(job, send)

    def stages(self) -> Iterator[Stage]:
        yield [self._read_shop(self.job.plan)]

    def _read_shop(self, plan: list[Errand]) -> Steps[None]:
        visits = [Visit(errand) for errand in plan]
        # All product pages come first, as a sign-in wall on one list of reviews ends the shop's crawl.
        firsts: dict[str, tuple[Visit, Unread | None]] = {}
        for visit in visits:
            if (url := visit.errand.address.url) not in firsts:
                unread = yield from self._read("products", visit, self.shop.read_product)
                firsts[url] = visit, unread
        for visit in visits:
            first, unread = firsts[visit.errand.address.url]
            visit.product = first.product
            yield from self._read(
                "reviews", visit, self.shop.read_reviews, unread if self.shop.needs_product else None
            )

    def _read(
        self,
        part: str,
        visit: Visit,
        read: Callable[[Visit], Steps[None]],
        hindrance: Unread | None = None,
    ) -> Steps[Unread | None]:
        with (
            self.reading(f"{self.site.name} {part}", visit.errand.address.url) as visit.reading,
            understanding(),
        ):
            if hindrance:
                raise hindrance.again()
            yield from read(visit)
        return visit.reading.unread
